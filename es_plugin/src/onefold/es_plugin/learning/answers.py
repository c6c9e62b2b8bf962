"""Reads a store's merges and splits as answers on pairs, and measures stored pairs for learning."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from onefold.dedup_core.clusters.measuring import measure_pairs
from onefold.dedup_core.learning.fitting import Answers
from onefold.dedup_core.learning.inputs import Flags, Measured
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.judging.neighbourhood import around_pairs
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction
from onefold.es_plugin.storage.protocol import Store

MOST_ANSWERS = 1000  # the newest; fitting takes the cube of their number
_PAIRS_OF_A_CORRECTION = 5  # one split of 500 pages is one decision, and must not drown the others


class Answer(NamedTuple):
    longer: Entry
    shorter: Entry
    same: bool
    correction: str


def answered_pairs(store: Store, corrections: Sequence[Correction]) -> list[Answer]:
    """Newest first. A pair that was answered twice counts once, and one whose document has gone does not count."""
    decided = [one for one in reversed(corrections) if one.kind in ("same", "different") and not one.overruled]
    decided = decided[:MOST_ANSWERS]
    most = _PAIRS_OF_A_CORRECTION + 1
    names = sorted({name for one in decided for name in one.documents[:most] + one.others[:most]})
    entries = {entry.id: entry for entry in store.entries("id", names)} if names else {}
    answers: dict[tuple[str, str], Answer] = {}
    for correction in decided:
        for pair in _pairs(correction, entries):
            longer, shorter = sorted(pair, key=attrgetter("sort_key"))
            answer = Answer(longer, shorter, correction.kind == "same", correction.id)
            answers.setdefault((longer.id, shorter.id), answer)
    return list(answers.values())[:MOST_ANSWERS]


def _pairs(correction: Correction, entries: Mapping[str, Entry]) -> Iterator[tuple[Entry, Entry]]:
    def stored(names: Iterable[str]) -> list[Entry]:
        return [entries[name] for name in names if name in entries]

    documents, others = stored(correction.documents), stored(correction.others)
    if correction.kind == "same":
        documents, others = documents[1:] + others, documents[:1]
    for entry in documents[:_PAIRS_OF_A_CORRECTION] if others else ():
        # The verdict that a split contradicts is the one on the member that the document had joined.
        yield entry, next((other for other in others if other.id == entry.placement.nearest), others[0])


def measure(store: Store, settings: Settings, pairs: Sequence[tuple[Entry, Entry]]) -> tuple[Measured, Flags]:
    """Each (longer, shorter) pair as the default judge sees it, and whether learning can change that verdict."""
    return measure_pairs(*around_pairs(store, pairs, settings.changed({"learned": None})))


def measure_answers(store: Store, settings: Settings, answers: Sequence[Answer]) -> Answers:
    """Leaves out the answers on verdicts that learning cannot change."""
    measured, usable = measure(store, settings, [(one.longer, one.shorter) for one in answers])
    same = np.array([one.same for one in answers], np.bool_)
    numbers: dict[str, int] = {}
    decisions = np.array([numbers.setdefault(one.correction, len(numbers)) for one in answers], np.int64)
    return Answers(measured, same, decisions).take(usable)
