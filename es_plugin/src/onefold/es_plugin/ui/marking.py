"""Finds the places to mark where two texts are shown side by side."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from onefold.es_plugin.ui.differences import Span

if TYPE_CHECKING:
    from onefold.dedup_core.align.words import Swap

_RELATED = 0.1  # texts that share less have only stock phrases in common, and their figures are about other things
_CONTEXT = 20  # characters on each side of a word that tell one of its places from another


class Marks(NamedTuple):
    """Spans of one text, as [start, end] in code points."""

    shared: Sequence[Span]
    figures: Sequence[Span]  # that conflict with the other text's
    differing: Sequence[Span]  # where the other text has other words in the same place


def marks(first: str, second: str, share: float) -> tuple[Marks, Marks]:
    """`share` is the part of the shorter text that the judge found in the other."""
    # These take a second to load, which a server that only searches need not spend.
    from onefold.dedup_core.align.passages import shared_passages
    from onefold.dedup_core.align.words import swaps_between

    # Each way round, or a passage that one text repeats would be marked only once.
    shared = [
        [(one.first_start, one.first_end) for one in shared_passages(*pair)]
        for pair in ((first, second), (second, first))
    ]
    swaps = swaps_between(first, second) if all(shared) and share >= _RELATED else []
    figures = _spans([swap for swap in swaps if swap.figures], first, second)
    in_first, in_second = map(Marks, shared, figures, _spans(swaps, first, second))
    return in_first, in_second


def _spans(swaps: Sequence["Swap"], first: str, second: str) -> tuple[list[Span], list[Span]]:
    """The swaps' places in each text, in the order of that text."""
    in_second = sorted({swap.second for swap in swaps})
    return _lacking((swap.first for swap in swaps), first, second), _lacking(in_second, second, first)


def _lacking(spans: Iterable[Span], text: str, other: str) -> list[Span]:
    """Where a text repeats a phrase, an alignment may pair the wrong two, and report words that both texts have."""
    return [(start, end) for start, end in spans if text[max(start - _CONTEXT, 0) : end + _CONTEXT] not in other]
