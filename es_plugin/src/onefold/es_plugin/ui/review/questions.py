"""The review queue as the API gives it."""

import msgspec

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.learning.queue import ReviewQueue
from onefold.es_plugin.search.planner import MAX_SIZE
from onefold.es_plugin.storage.backend import MAX_DEPTH
from onefold.es_plugin.storage.protocol import Store


class Question(msgspec.Struct, frozen=True):
    """Whether `b` is a copy of `a`, which it joined or nearly joined."""

    a: str
    b: str
    folded: bool
    probability: float  # that they are copies; 0 or 1 where a rule decided
    rule: str  # that decided, or that what was learned overruled


class Queue(msgspec.Struct, frozen=True):
    """A page of the pairs whose answers would teach most. A correction that names both takes a pair out."""

    total: int
    questions: tuple[Question, ...]


def check_page(page: int, size: int) -> None:
    if not (1 <= size <= MAX_SIZE and 1 <= page <= MAX_DEPTH // size):
        raise InputError(
            f"there is no page {page} of {size} pairs: a page holds 1 to {MAX_SIZE:,} of the first {MAX_DEPTH:,}"
        )


def queue(store: Store, page: int, size: int) -> Queue:
    check_page(page, size)
    waiting = ReviewQueue(store)
    questions = (
        Question(one.placement.nearest, one.id, bool(one.group), one.placement.probability, one.placement.rule)
        for one in waiting.entries((page - 1) * size, size)
    )
    return Queue(waiting.total, tuple(questions))
