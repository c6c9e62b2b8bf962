"""The review queue: the least sure merges and the nearest misses, the likeliest mistake first."""

import msgspec

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.search.planner import MAX_SIZE
from onefold.es_plugin.storage.backend import MAX_DEPTH
from onefold.es_plugin.storage.protocol import Store


class Question(msgspec.Struct, frozen=True):
    """Whether `b` is a copy of `a`, which it joined or nearly joined."""

    a: str
    b: str
    folded: bool
    probability: float  # that they are copies


class Queue(msgspec.Struct, frozen=True):
    """A page of the pairs that most need a person's answer. A correction that names both takes a pair out."""

    total: int
    questions: tuple[Question, ...]


def queue(store: Store, page: int, size: int) -> Queue:
    if not (1 <= size <= MAX_SIZE and 1 <= page <= MAX_DEPTH // size):
        raise InputError(
            f"there is no page {page} of {size} pairs: a page holds 1 to {MAX_SIZE:,} of the first {MAX_DEPTH:,}"
        )
    total, entries = store.backend().doubtful((page - 1) * size, size)
    questions = (Question(one.placement.nearest, one.id, bool(one.group), one.placement.probability) for one in entries)
    # One whose other page has just gone is about to be judged again.
    stored = {other.id for other in store.entries("id", [one.placement.nearest for one in entries])} if entries else ()
    return Queue(total, tuple(question for question in questions if question.a in stored))
