"""Finds the spans to mark where two documents are shown side by side."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, NamedTuple

from onefold.es_plugin.ui.rendering.display import LABEL_CHARACTERS, Span

if TYPE_CHECKING:
    from onefold.dedup_core.align.words import Swap

_RELATED = 0.1  # texts that share less have only stock phrases in common, and their figures are about other things
_CONTEXT = 20  # characters on each side of a word: enough to tell two occurrences of it apart
# A character of a script that has no spaces, a word, or a sign.
_TOKEN = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]|[^\W\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]+|\S")


class Marks(NamedTuple):
    """Spans of one text, as [start, end] in code points."""

    shared: Sequence[Span]
    figures: Sequence[Span]  # that conflict with the other text's
    differing: Sequence[Span]  # where the other text has other words in the same place


def marks(first: str, second: str, share: float) -> tuple[Marks, Marks]:
    """`share` is the part of the shorter text that the judge found in the other."""
    # These take a second to load, and a server that only searches never needs them.
    from onefold.dedup_core.align.passages import shared_passages
    from onefold.dedup_core.align.words import swaps_between

    # Search in both directions, or a passage that one text repeats would be marked only once.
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
    """Drop the spans that `other` has too. They arise when the alignment pairs the wrong repeats of a phrase."""
    return [(start, end) for start, end in spans if text[max(start - _CONTEXT, 0) : end + _CONTEXT] not in other]


def title_differences(first: str, second: str) -> tuple[list[Span], list[Span]]:
    """The spans of each title that differ from the other title, ignoring case."""
    tokens = [list(_TOKEN.finditer(title[:LABEL_CHARACTERS])) for title in (first, second)]
    spans: tuple[list[Span], list[Span]] = [], []
    if all(tokens):
        one, other = ([token[0].casefold() for token in side] for side in tokens)
        for change, *bounds in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
            for side, found, (start, end) in zip(tokens, spans, (bounds[:2], bounds[2:]), strict=True):
                if change != "equal" and start < end:
                    found.append((side[start].start(), side[end - 1].end()))
    return spans
