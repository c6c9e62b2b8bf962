"""Snippets and highlights, in the page's own spelling and script whichever the query used."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape
from itertools import islice
from typing import NamedTuple

from onefold.es_plugin.query.analysis import Term, stream
from onefold.es_plugin.query.parser import parse

SNIPPET_CHARACTERS = 240  # two or three lines
LEAD_CHARACTERS = 60  # of them, before the first match
FIRST_PIECE = 1_500  # a text is read in growing pieces, until a passage holds every term: most do so early
LARGEST_PIECE = 200_000  # bounds the memory
MATCHES_WEIGHED = 50  # of one term in one piece: more would seldom give a better passage
WORD_CHARACTERS = 25  # a cut moves this far to fall on a space; scripts without spaces are cut anywhere

_SENTENCE_END = re.compile(r"[.!?]\s|[。！？\n]")
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")


class Snippet(NamedTuple):
    text: str
    html: str  # escaped, with <mark> around the matches


class _Match(NamedTuple):
    start: int
    end: int
    term: int


def snippet(text: str, terms: Sequence[Term]) -> Snippet:
    """The first passage that holds the most terms; with none, the text's beginning."""
    matches = _best_passage(text, terms)
    start = _opening(text, matches[0].start) if matches else 0
    end = max(start + SNIPPET_CHARACTERS, matches[0].end if matches else 0)
    if end < len(text):
        space = text.rfind(" ", max([end - WORD_CHARACTERS, *(match.end for match in matches)]), end)
        end = _past_marks(text, end) if space < 0 else space
    passage = _BLANKS.sub(" ", text[start:end]).strip()
    before, after = "…" if start else "", "…" if end < len(text) else ""
    return Snippet(before + passage + after, before + _marked(passage, terms) + after)


def highlight(text: str, query: str) -> str:
    """All of a short text, such as a title, as escaped HTML with <mark> around the query's matches."""
    return _marked(text, parse(query).required)


def _matches(text: str, terms: Sequence[Term], limit: int | None = None) -> list[_Match]:
    if not terms:
        return []
    tokens, offsets = stream(text)
    tokens += " "

    def places(number: int, term: Term) -> Iterator[_Match]:
        words = " ".join(term.tokens)
        needle = f" {words}" if term.prefix else f" {words} "
        at = -1
        while (at := tokens.find(needle, at + 1)) >= 0:
            yield _Match(offsets.item(at + 1), offsets.item(at + len(words)) + 1, number)

    return sorted(match for number, term in enumerate(terms) for match in islice(places(number, term), limit))


def _best_passage(text: str, terms: Sequence[Term]) -> list[_Match]:
    best: list[_Match] = []
    most, start, size = 0, 0, FIRST_PIECE
    overlap = SNIPPET_CHARACTERS + 2 * max((len(" ".join(term.tokens)) for term in terms), default=0)
    while start < len(text) and most < len(terms):
        piece = text[start : start + size + overlap]
        # A match at a cut may be part of a longer word; the overlap shows it whole in another piece.
        cuts = 0 if start else -1, len(piece) if start + len(piece) < len(text) else -1
        found = _matches(piece, terms, MATCHES_WEIGHED)
        found = [match for match in found if match.start != cuts[0] and match.end != cuts[1]]
        for at, first in enumerate(found):
            reach = max(first.end, first.start + SNIPPET_CHARACTERS - LEAD_CHARACTERS)
            near = [match for match in found[at : at + MATCHES_WEIGHED] if match.end <= reach]
            if (held := len({match.term for match in near})) > most:
                most, best = held, [_Match(start + match.start, start + match.end, match.term) for match in near]
            if most == len(terms):
                break
        start, size = start + size, min(size * 4, LARGEST_PIECE)
    return best


def _opening(text: str, match: int) -> int:
    """Where to begin before a match: with a sentence if one is near, else with a word."""
    start = match - LEAD_CHARACTERS
    if start <= 0:
        return 0
    if sentence := _SENTENCE_END.search(text, start, match):
        return sentence.end()
    return text.find(" ", start, start + WORD_CHARACTERS) + 1 or _past_marks(text, start)


def _past_marks(text: str, at: int) -> int:
    """An accent or a vowel sign must not be parted from its letter."""
    end = min(len(text), at + WORD_CHARACTERS)
    while at < end and unicodedata.category(text[at])[0] == "M":
        at += 1
    return at


def _marked(text: str, terms: Sequence[Term]) -> str:
    spans: list[list[int]] = []
    for match in _matches(text, terms):
        end = _past_marks(text, match.end)
        if spans and match.start <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], end)
        else:
            spans.append([match.start, end])
    html, done = [], 0
    for start, end in spans:
        html.append(f"{escape(text[done:start])}<mark>{escape(text[start:end])}</mark>")
        done = end
    return "".join(html) + escape(text[done:])
