"""Says whether search folds two stored documents, and why."""

from collections.abc import Sequence
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from onefold.dedup_core.clusters.comparison import verdict_in
from onefold.dedup_core.clusters.distinct import conflict
from onefold.dedup_core.fingerprint.stored import distinct_values
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.verdict import Reason, Verdict
from onefold.es_plugin.judging.neighbourhood import around_pairs
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction, Log, read_log
from onefold.es_plugin.storage.protocol import Store


class Cause(StrEnum):
    """What put two documents into one cluster, or into two."""

    ONE_PAGE = "one_page"
    TEXTS = "texts"  # the verdict on the two
    OTHER_MEMBERS = "other_members"  # the verdicts on other members, against the one on the two
    CORRECTION = "correction"
    DISTINCT = "distinct"


_HEADLINES = {
    (Cause.ONE_PAGE, True): "This is one page, compared with itself",
    (Cause.TEXTS, True): "These pages are copies, so search folds them",
    (Cause.TEXTS, False): "These pages are not copies, so search shows both",
    (Cause.OTHER_MEMBERS, True): "Search folds these pages, since other copies connect them",
    (Cause.OTHER_MEMBERS, False): "These pages look like copies, but they are in two clusters, so search shows both",
    (Cause.CORRECTION, True): "Search folds these pages, since a person merged them",
    (Cause.CORRECTION, False): "Search shows both pages, since a person split them",
    (Cause.DISTINCT, False): "Search shows both pages, since their clusters differ in {fields}",
}


class Explanation(NamedTuple):
    folded: bool
    cause: Cause
    of_texts: Verdict  # the method's own
    correction: Correction | None = None  # one that names both

    def headline(self, settings: Settings) -> str:
        """Whether search folds the two, and why."""
        return _HEADLINES[self.cause, self.folded].format(fields=" or ".join(settings.distinct))

    @property
    def verdict(self) -> Verdict:
        """The method's verdict, unless it is overruled."""
        found = self.of_texts
        if self.folded == found.copy:
            return found
        if self.cause == Cause.OTHER_MEMBERS and self.folded:
            return replace(found, evidence_for=(*found.evidence_for, "they are in one cluster through other members"))
        if self.cause == Cause.OTHER_MEMBERS:
            note = "they are in different clusters, since one of them matches another text better, or not its cluster"
            return replace(found, evidence_against=(*found.evidence_against, note))
        reason = Reason.DISTINCT if self.cause == Cause.DISTINCT else Reason.MERGED if self.folded else Reason.SPLIT
        return replace(found, reason=reason, probability=float(self.folded), rule="")


def explain(store: Store, settings: Settings, pairs: Sequence[tuple[Entry, Entry]]) -> list[Explanation]:
    """Each pair is judged among the neighbours of its shorter text, as settling judges it."""
    by_sort_key = [sorted(pair, key=attrgetter("sort_key")) for pair in pairs]
    pool, numbered = around_pairs(store, by_sort_key, settings)
    log, explanations = read_log(store), []
    for (longer, shorter), (shorter_number, neighbours, longer_number) in zip(by_sort_key, numbered, strict=True):
        if longer.id == shorter.id:
            explanations.append(Explanation(True, Cause.ONE_PAGE, Verdict(Reason.SAME_TEXT, 1.0)))
            continue
        verdict = verdict_in(pool, shorter_number, longer_number, neighbours)
        explanations.append(_explained(store, log, longer, shorter, verdict))
    return explanations


def _explained(store: Store, log: Log, first: Entry, second: Entry, verdict: Verdict) -> Explanation:
    folded = first.placement.cluster == second.placement.cluster
    one_group = first.group_id == second.group_id
    correction = log.decided(first.id, second.id)
    if correction and (correction.kind == "same") != folded:
        correction = None  # a later one has overruled it
    if not folded and conflict(distinct_values(first.fingerprint), distinct_values(second.fingerprint)):
        return Explanation(folded, Cause.DISTINCT, verdict)
    if correction or (folded and not one_group):
        return Explanation(folded, Cause.CORRECTION, verdict, correction)
    if one_group and not folded:
        members = store.entries("cluster", [first.placement.cluster, second.placement.cluster])
        split = any(found.kind == "different" for found in log.about(member.id for member in members))
        return Explanation(folded, Cause.CORRECTION if split else Cause.DISTINCT, verdict)
    return Explanation(folded, Cause.TEXTS if folded == verdict.copy else Cause.OTHER_MEMBERS, verdict)
