"""Says why two stored documents are, or are not, in one cluster."""

from operator import attrgetter

from msgspec.structs import replace

from onefold.dedup_core.clusters.comparison import verdict_in
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.verdict import Reason, Verdict
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.neighbourhood import Neighbourhood, look_up
from onefold.es_plugin.storage.protocol import Store


def explain(store: Store, settings: Settings, first: Entry, second: Entry) -> Verdict:
    """The method's verdict on the pair, unless a person has overruled it."""
    longer, shorter = sorted((first, second), key=attrgetter("rank"))
    found = look_up(store, [shorter])
    around = Neighbourhood.around(store, [longer, shorter], found, settings)
    around.assume_all_but(())
    neighbours = around.neighbours(found).others.tolist()
    verdict = verdict_in(around.pool, around.numbers[shorter.rank], around.numbers[longer.rank], neighbours)

    together = first.placement.cluster == second.placement.cluster
    if first.override.group and first.override.group == second.override.group:
        return verdict if verdict.copy else replace(verdict, reason=Reason.MERGED)
    if not together and verdict.copy and (first.override.split_from or second.override.split_from):
        return replace(verdict, reason=Reason.SPLIT)
    if together and not verdict.copy:
        return replace(verdict, evidence_for=(*verdict.evidence_for, "they are in one cluster through other members"))
    if verdict.copy and not together:
        note = "they are in different clusters: a member must match its cluster's longest text too"
        return replace(verdict, evidence_against=(*verdict.evidence_against, note))
    return verdict
