"""Finds a query's words in a text, in any of their forms."""

import sys
from collections.abc import Iterator, Sequence, Set
from copy import copy
from itertools import compress, groupby, repeat
from math import fsum, log
from os.path import commonprefix
from typing import NamedTuple, Self

from onefold.dedup_core.document import Document
from onefold.dedup_core.text.folding import code_points
from onefold.es_plugin.query.analysis import Stream, joined_words, spaced_tokens
from onefold.es_plugin.query.clauses import Clause, Query
from onefold.es_plugin.query.languages import SHORTEST_PREFIX, beginning_of, language_of, stem_in
from onefold.es_plugin.query.variants import substitutes_in, variants

FEW_BEGINNINGS = 16  # splitting a text costs as much as searching it for this many

_NO_CLAUSES: Set[int] = frozenset()


class Match(NamedTuple):
    start: int
    end: int
    clause: int  # its number in the matcher


class Matcher:
    def __init__(self, query: Query) -> None:
        # The exact title and the whole query in a row are made of the other clauses. But a name's parts, when they
        # stand apart, are about something else.
        words = [clause for clause in query.bonus if clause.is_name or not clause.derived]
        self.clauses: Sequence[Clause] = (*query.required, *query.optional, *words)
        # The clauses of each whole token, of each stem, and of each other form as it stands among a text's tokens.
        self._words: dict[str, set[int]] = {}
        self._stems: dict[str, set[int]] = {}
        self._phrases: dict[str, set[int]] = {}
        for number, clause in enumerate(self.clauses):
            for tokens, prefix in (form.term for form in clause.forms):
                if len(tokens) == 1 and not prefix:
                    self._words.setdefault(tokens[0], set()).add(number)
                else:
                    self._phrases.setdefault(f" {' '.join(tokens)}{'' if prefix else ' '}", set()).add(number)
            for stem in clause.stems:
                self._stems.setdefault(stem.token, set()).add(number)
        self._stem, self._stem_beginnings = stem_in(""), tuple(set(map(beginning_of, self._stems)))
        alike = groupby(sorted(self._words), lambda word: word[:SHORTEST_PREFIX])
        beginnings = {commonprefix(list(words)) for _, words in alike}  # noqa: RUF071
        self._beginnings = {one for one in beginnings if not one.startswith(self._stem_beginnings)}
        self._beginnings.update(self._stem_beginnings)
        self._letters = {number: letters for number, one in enumerate(self.clauses) if (letters := _letters_of(one))}
        self._spelled: dict[str, list[Match]] = {}  # the results of `_in_other_spellings`
        self.required = set(range(len(query.required)))  # the clauses that every hit has
        self.names = {number for number, clause in enumerate(self.clauses) if clause.is_name}
        counts = [max(form.documents for form in clause.forms) for clause in self.clauses]
        # In the choice of a passage a rare word counts more, and one that was not counted is taken to be common.
        self.weights = [1 + log(max(counts) / count) if count else 1.0 for count in counts]
        self._total_weight = fsum(compress(self.weights, (not clause.derived for clause in self.clauses)))
        for name in self.names:  # it has every word, even in a text with too many matches of one to list them all
            self.weights[name] += self._total_weight
        self.longest = max(map(len, [*self._words, *self._phrases]), default=0)

    def for_document(self, document: Document) -> Self:
        """A matcher that stems words in the document's language."""
        if not self._stems:
            return self
        other = copy(self)
        other._stem, other._spelled = stem_in(language_of(document)), {}
        return other

    def matches(self, stream: Stream, limit: int = sys.maxsize) -> list[Match]:
        """In order; at most `limit` of each form."""
        place = stream.offsets.item
        found = {
            Match(place(start), place(end - 1) + 1, number)
            for start, end, numbers in self._occurrences(stream.tokens, limit)
            for number in numbers
        }
        # Listing a text's other spellings is slow, so it is done only for a word that it seems to lack.
        if lacking := self._letters.keys() - {match.clause for match in found}:
            for at, words in _stretches_with({one for number in lacking for one in self._letters[number]}, stream):
                if words not in self._spelled:
                    self._spelled[words] = self._in_other_spellings(words)
                found.update(Match(at + start, at + end, number) for start, end, number in self._spelled[words])
        return sorted(found)

    def marks(self, matches: Sequence[Match]) -> list[Match]:
        """The matches to highlight. Pieces of a word help to rank, but are not marked."""
        return [match for match in matches if not self.clauses[match.clause].derived]

    def share(self, found: Set[int]) -> float:
        """The share of the query's total weight that these clauses have."""
        return fsum(self.weights[one] for one in found if not self.clauses[one].derived) / self._total_weight

    def missing(self, found: Set[int]) -> tuple[str, ...]:
        """The typed words that these clauses do not cover. A word that was cut into pieces needs half of them."""
        words: dict[str, list[bool]] = {}
        for number, clause in enumerate(self.clauses):
            if not clause.derived:
                words.setdefault(clause.word or clause.typed, []).append(number in found)
        return tuple(word for word, pieces in words.items() if 2 * sum(pieces) < len(pieces))

    def _occurrences(self, tokens: str, limit: int) -> Iterator[tuple[int, int, Set[int]]]:
        """The start and the end of each in these tokens, and its clauses."""
        numbers: Set[int]
        find, seen = tokens.find, dict[str, int]()
        for phrase, numbers in self._phrases.items():
            at, room = 0, limit
            while room and (at := find(phrase, at) + 1):
                yield at, at + len(phrase.strip()), numbers
                room -= 1
        for beginning in self._beginnings_in(tokens):
            end = 0
            while at := find(beginning, end) + 1:
                word = tokens[at : (end := find(" ", at))]
                if numbers := self._clauses_of(word):
                    seen[word] = count = seen.get(word, 0) + 1
                    if count <= limit:
                        yield at, end, numbers

    def _beginnings_in(self, tokens: str) -> list[str]:
        """What to search these tokens for, to meet every word that matches."""
        if len(self._beginnings) <= FEW_BEGINNINGS and "" not in self._beginnings:
            return [f" {beginning}" for beginning in self._beginnings]
        words = set(tokens.split())
        alike = compress(words, map(str.startswith, words, repeat(self._stem_beginnings))) if self._stems else ()
        return [f" {word} " for word in {*words.intersection(self._words), *filter(self._clauses_of, alike)}]

    def _clauses_of(self, word: str) -> Set[int]:
        numbers = self._words.get(word, _NO_CLAUSES)
        if self._stems and (by_stem := self._stems.get(self._stem(word))):
            return by_stem | numbers
        return numbers

    def _in_other_spellings(self, text: str) -> list[Match]:
        """Such as Wi-Fi for wifi, or NextSailing for sailing. The whole word is the match."""
        others = [(f" {word} ", start, end) for word, start, end in joined_words(text)]
        if spellings := variants(text):
            spelled = spaced_tokens([one.text for one in spellings])
            others += [(tokens, one.start, one.end) for tokens, one in zip(spelled, spellings, strict=True)]
        return [
            Match(start, end, number)
            for tokens, start, end in others
            for _, _, numbers in self._occurrences(tokens, 1)
            for number in numbers
        ]


def _letters_of(clause: Clause) -> set[str]:
    """A matching text, with its spaces removed, contains one of these. A stem may change its last letter."""
    forms = ("".join(form.term.tokens) for form in clause.forms if all(map(_is_spaced, form.term.tokens)))
    letters = {*forms, *(stem.token[:-1] for stem in clause.stems)}
    return {one for one in letters if not any(map(one.__contains__, letters - {one}))}


def _stretches_with(letters: Set[str], stream: Stream) -> Iterator[tuple[int, str]]:
    """The start and the text of each stretch between spaces that may have some of these letters in another spelling."""
    text, squeezed = stream.text, stream.tokens.replace(" ", "")
    if any(typed in one for typed in substitutes_in(text) for one in letters):
        yield 0, text
    elif present := [one for one in letters if one in squeezed]:
        offsets = stream.offsets[code_points(stream.tokens[:-1]) != ord(" ")]
        for one in present:
            at, end = -1, 0
            while (at := squeezed.find(one, at + 1)) >= 0:
                if (place := offsets.item(at)) >= end:
                    start, end = text.rfind(" ", 0, place) + 1, text.find(" ", place) % (len(text) + 1)
                    yield start, text[start:end]


def _is_spaced(token: str) -> bool:
    return len(token) > 2 or token.isascii()
