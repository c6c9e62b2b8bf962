"""Snippets and highlights, in the page's own spelling and script whichever the query used."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import compress
from math import fsum
from typing import NamedTuple

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import stream
from onefold.es_plugin.query.languages import language_of
from onefold.es_plugin.query.parser import parse
from onefold.es_plugin.search.expansion import expand
from onefold.es_plugin.search.lexicon import OneLanguage
from onefold.es_plugin.search.matcher import Match, Matcher

SNIPPET_CHARACTERS = 240  # two or three lines
LEAD_CHARACTERS = 60  # of them, before the first match
FIRST_PIECE = 3_000  # a text is read in growing pieces, until a passage has every word: most do so early
ENOUGH_CHARACTERS = 10_000  # past these, a text is read only to learn whether it has a word at all
LARGEST_PIECE = 48_000  # its arrays stay in the processor's cache
MATCHES_WEIGHED = 50  # of one term in one piece: more would seldom give a better passage
WORD_CHARACTERS = 25  # a cut moves this far to fall on a space; scripts without spaces are cut anywhere

_SENTENCE_END = re.compile(r"[.!?]\s|[。！？\n]")
_SYLLABLE_END = re.compile("[\\u1160-\\u11ff\\uff9e\\uff9f]")  # decomposed Hangul, and half-width voicing marks
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")


class Snippet(NamedTuple):
    text: str
    html: str  # escaped, with <mark> around the matches
    found: frozenset[int] = frozenset()  # the matcher's clauses that the whole text has
    first_match: int = 0  # of the passage: its place in the text


def snippet(text: str, matcher: Matcher) -> Snippet:
    """The first passage that has the most of the query's words, and the rarest; with none, the text's beginning."""
    best, seen, found = _best_passage(text, matcher)
    start = _opening(text, best[0].start) if best else 0
    end = max(start + SNIPPET_CHARACTERS, best[0].end if best else 0)
    if end < len(text):
        space = text.rfind(" ", max([end - WORD_CHARACTERS, *(match.end for match in best)]), end)
        end = _past_marks(text, end) if space < 0 else space
    inside = _moved((one for one in seen if start <= one.start and one.end <= end), -start)
    passage = text[start:end]
    before, after = "…" if start else "", "…" if end < len(text) else ""
    plain, html = (before + _on_one_line(one) + after for one in (passage, marked(passage, matcher.marks(inside))))
    return Snippet(plain, html, frozenset(found), best[0].start if best else 0)


def _on_one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if line.isprintable() else _BLANKS.sub(" ", line).strip()


def highlight(text: str, query: str) -> str:
    """All of a short text, such as a title, as escaped HTML with <mark> around the query's words."""
    if not query:
        return escape(text)
    document = Document("", text)
    matcher = Matcher(expand(parse(query), "best", OneLanguage(language_of(document))).broad).for_document(document)
    return marked(text, matcher.marks(matcher.matches(stream(text))))


def _best_passage(text: str, matcher: Matcher) -> tuple[list[Match], list[Match], set[int]]:
    """The passage's matches, those near it, and the clauses that were seen anywhere."""
    best: list[Match] = []
    around: list[Match] = []
    found: set[int] = set()
    unweighed = set(range(len(matcher.clauses)))
    most, origin, start, size = 0.0, 0, 0, FIRST_PIECE
    everything = fsum(matcher.weights)
    overlap = 2 * (SNIPPET_CHARACTERS + matcher.longest)
    while start < len(text) and most < everything:
        piece = text[start : start + size + overlap]
        # A match at a cut may be part of a longer word; the overlap shows it whole in another piece.
        cuts = 0 if start else -1, len(piece) if start + len(piece) < len(text) else -1
        matches = matcher.matches(stream(piece), MATCHES_WEIGHED)
        matches = [one for one in matches if one.start != cuts[0] and one.end != cuts[1]]
        clauses = {match.clause for match in matches}
        found |= clauses
        # A passage that begins in the overlap is left to the next piece, which has its end too.
        last = size + overlap // 2 if cuts[1] > 0 else len(text)
        unweighed -= {match.clause for match in matches if match.start < last}
        possible = fsum(matcher.weights[clause] for clause in clauses)
        for at, stop, weight in _passages(matches, matcher.weights):
            if most >= possible or matches[at].start >= last:
                break
            if weight > most:
                most, best, around, origin = weight, matches[at:stop], matches, start
        if cuts[1] < 0 or (not unweighed and start + size > ENOUGH_CHARACTERS):
            break
        start, size = start + size, min(size * 4, LARGEST_PIECE)
    near = [one for one in around if -LEAD_CHARACTERS <= one.start - best[0].start <= overlap]
    return _moved(best, origin), _moved(near, origin), found


def _moved(matches: Iterable[Match], by: int) -> list[Match]:
    return [Match(start + by, end + by, clause) for start, end, clause in matches]


def _passages(matches: Sequence[Match], weights: Sequence[float]) -> Iterator[tuple[int, int, float]]:
    """The bounds in `matches` of each passage that may be better than the one before, and the weight of its clauses."""
    inside, stop = [0] * len(weights), 0  # for each clause, its matches in the passage
    for at, (start, end, clause) in enumerate(matches):
        reach, gained = max(end, start + SNIPPET_CHARACTERS - LEAD_CHARACTERS), False
        while stop < len(matches) and (added := matches[stop]).end <= reach:
            gained |= not inside[added.clause]
            inside[added.clause] += 1
            stop += 1
        if gained:
            yield at, stop, fsum(compress(weights, inside))
        inside[clause] -= 1


def _opening(text: str, match: int) -> int:
    """Where to begin before a match: with a sentence if one is near, else with a word."""
    start = match - LEAD_CHARACTERS
    if start <= 0:
        return 0
    if sentence := _SENTENCE_END.search(text, start, match):
        return sentence.end()
    return text.find(" ", start, start + WORD_CHARACTERS) + 1 or _past_marks(text, start)


def _past_marks(text: str, at: int) -> int:
    """An accent, a vowel sign or the rest of a syllable must not be parted from its letter."""
    end = min(len(text), at + WORD_CHARACTERS)
    while at < end and (unicodedata.category(text[at])[0] == "M" or _SYLLABLE_END.match(text, at)):
        at += 1
    return at


def marked(text: str, matches: Sequence[Match]) -> str:
    """Escaped HTML, with <mark> around the matches."""
    spans: list[list[int]] = []
    for match in matches:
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
