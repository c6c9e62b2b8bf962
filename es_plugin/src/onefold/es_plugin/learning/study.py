"""Learns from a store's answers, and tries what was learned on a sample of its pairs."""

from collections.abc import Sequence
from typing import NamedTuple

from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.judge.scorer import needed_score
from onefold.dedup_core.learned import Learned
from onefold.dedup_core.learning.applying import overruled
from onefold.dedup_core.learning.fitting import fit
from onefold.dedup_core.learning.wording import findings
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.learning.answers import answered_pairs, measure, measure_answers
from onefold.es_plugin.learning.queue import ReviewQueue
from onefold.es_plugin.lesson import ChangedPair, Lesson
from onefold.es_plugin.storage.log import Correction
from onefold.es_plugin.storage.protocol import Store

_TRIED = 40  # pairs; each takes some milliseconds, while a person waits for the next question


def study(store: Store, settings: Settings, corrections: Sequence[Correction]) -> Lesson:
    """What the answers teach, without the pairs that it would change. Each time, it starts from the default judge."""
    if settings.method != "default":
        raise SettingError(
            f"{store.address} uses the method {settings.method!r}, and only the default method learns: "
            "run `onefold recluster --method default` first"
        )
    given = answered_pairs(store, corrections)
    answers = measure_answers(store, settings, given)
    learned, held_out_wrong = fit(answers, needed_score(settings.strictness))
    return Lesson(
        learned=learned,
        answers=len(answers.same),
        unusable=len(given) - len(answers.same),
        default_wrong=int(answers.against.sum()),
        held_out_wrong=held_out_wrong,
        findings=tuple(findings(learned, answers)) if learned else (),
    )


class Trial(NamedTuple):
    """What would become of a sample of the pairs whose verdicts are in question."""

    tried: int
    joined: list[ChangedPair]
    parted: list[ChangedPair]


def try_out(store: Store, settings: Settings, learned: Learned, queue: ReviewQueue) -> Trial:
    """A quick preview for the review page. `changes.foresee` gives the full list, by judging the whole store."""
    known = {one.key: one for one in [*queue.waiting, *queue.sure_merges]}.values()
    concerned = [
        one for one in known if one.topic.may_change(learned) or one.topic.may_change(settings.learned or learned)
    ]
    sample = sorted(concerned, key=lambda one: one.key)[:_TRIED]
    entries = {entry.id: entry for entry in store.entries("id", sorted({id for one in sample for id in one.ids}))}
    pairs = [(entries[a], entries[b]) for a, b in (one.ids for one in sample) if a in entries and b in entries]
    measured, changeable = measure(store, settings, pairs)
    changed = changeable & overruled(learned, measured, needed_score(settings.strictness))[0]
    trial = Trial(len(pairs), [], [])
    for (longer, shorter), copies, new in zip(pairs, measured.copies != changed, changed, strict=True):
        was_overruled = shorter.placement.reason == Reason.LEARNED_COPY
        if copies != (longer.placement.cluster == shorter.placement.cluster) and (new or was_overruled):
            (trial.joined if copies else trial.parted).append(ChangedPair(longer.id, shorter.id))
    return trial
