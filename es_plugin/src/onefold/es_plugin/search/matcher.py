"""Finds a query's words in a text, in any of their forms."""

import sys
from collections.abc import Sequence, Set
from copy import copy
from itertools import compress, repeat
from math import fsum, log
from typing import NamedTuple, Self

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import joined_words, spaced_tokens, stream
from onefold.es_plugin.query.clauses import Clause, Query
from onefold.es_plugin.query.languages import beginning_of, language_of, stem_in
from onefold.es_plugin.query.variants import has_substitutes, variants

FEW_WORDS = 12  # splitting a text costs as much as searching it for this many


class Match(NamedTuple):
    start: int
    end: int
    clause: int  # its number in the matcher


class Matcher:
    def __init__(self, query: Query) -> None:
        # The exact title and the whole query in a row are made of the other clauses.
        words = [clause for clause in query.bonus if not clause.derived]
        self.clauses: Sequence[Clause] = (*query.required, *query.optional, *words)
        # For each form, as it stands among a text's tokens, and for each stem: the clauses that it belongs to.
        self._needles: dict[str, set[int]] = {}
        self._stems: dict[str, set[int]] = {}
        for number, clause in enumerate(self.clauses):
            for tokens, prefix in (form.term for form in clause.forms):
                self._needles.setdefault(f" {' '.join(tokens)}{'' if prefix else ' '}", set()).add(number)
            for stem in clause.stems:
                self._stems.setdefault(stem.token, set()).add(number)
        self._words = {needle.strip() for needle in self._needles if needle.count(" ") == 2 and needle.endswith(" ")}
        self._others = {needle: numbers for needle, numbers in self._needles.items() if needle[1:-1] not in self._words}
        self._stem, self._beginnings = stem_in(""), tuple(set(map(beginning_of, self._stems)))
        self._letters = {number: letters for number, one in enumerate(self.clauses) if (letters := _letters_of(one))}
        self.required = set(range(len(query.required)))  # the clauses that every hit has
        counts = [max(form.documents for form in clause.forms) for clause in self.clauses]
        # In the choice of a passage a rare word counts more, and one that was not counted is taken to be common.
        self.weights = [1 + log(max(counts) / count) if count else 1.0 for count in counts]
        self.longest = max(map(len, self._needles), default=0)

    def for_document(self, document: Document) -> Self:
        """A matcher that stems words in the document's language."""
        if not self._stems:
            return self
        other = copy(self)
        other._stem = stem_in(language_of(document))
        return other

    def matches(self, text: str, limit: int = sys.maxsize) -> list[Match]:
        """In order; at most `limit` of each form."""
        if not (self.clauses and text):
            return []
        tokens, offsets = stream(text)
        tokens += " "
        found = []
        for needle, numbers in self._needles_for(tokens).items():
            at, length, room = -1, len(needle.strip()), limit
            while room and (at := tokens.find(needle, at + 1)) >= 0:
                start, end = offsets.item(at + 1), offsets.item(at + length) + 1
                found += [Match(start, end, number) for number in numbers]
                room -= 1
        if self._may_be_spelled_otherwise({match.clause for match in found}, text, tokens):
            found += self._in_other_spellings(text)
        return sorted(set(found))

    def marks(self, matches: Sequence[Match]) -> list[Match]:
        """The matches to highlight. Pieces of a word help to rank, but are not marked."""
        return [match for match in matches if not self.clauses[match.clause].derived]

    def share(self, found: Set[int]) -> float:
        """The share of the query's total weight that these clauses have."""
        words = [number for number, clause in enumerate(self.clauses) if not clause.derived]
        return fsum(self.weights[one] for one in words if one in found) / fsum(self.weights[one] for one in words)

    def missing(self, found: Set[int]) -> tuple[str, ...]:
        """The typed words that these clauses do not cover. A word that was cut into pieces needs half of them."""
        words: dict[str, list[bool]] = {}
        for number, clause in enumerate(self.clauses):
            if not clause.derived:
                words.setdefault(clause.word or clause.typed, []).append(number in found)
        return tuple(word for word, pieces in words.items() if 2 * sum(pieces) < len(pieces))

    def _may_be_spelled_otherwise(self, found: Set[int], text: str, tokens: str) -> bool:
        """Listing a text's other spellings is slow, so it is done only for a word that it seems to lack."""
        if not (
            lacking := [one for number, letters in self._letters.items() if number not in found for one in letters]
        ):
            return False
        return any(map(tokens.replace(" ", "").__contains__, lacking)) or has_substitutes(text)

    def _in_other_spellings(self, text: str) -> list[Match]:
        """Such as Wi-Fi for wifi, or NextSailing for sailing. The whole word is the match."""
        others = [(f" {word} ", start, end) for word, start, end in joined_words(text)]
        if spellings := variants(text):
            spelled = spaced_tokens([one.text for one in spellings])
            others += [(tokens, one.start, one.end) for tokens, one in zip(spelled, spellings, strict=True)]
        together = "".join(tokens for tokens, _, _ in others)
        return [
            Match(start, end, number)
            for needle, numbers in self._needles_for(together).items()
            if needle in together
            for tokens, start, end in others
            if needle in tokens
            for number in numbers
        ]

    def _needles_for(self, tokens: str) -> dict[str, set[int]]:
        """What is worth searching these tokens for, each with its clauses."""
        if not self._stems and len(self._words) <= FEW_WORDS:
            return self._needles
        words = set(tokens.split())
        needles = self._others | {f" {word} ": self._needles[f" {word} "] for word in words & self._words}
        for word in compress(words, map(str.startswith, words, repeat(self._beginnings))) if self._stems else ():
            if numbers := self._stems.get(self._stem(word)):
                needles[f" {word} "] = needles.get(f" {word} ", set()) | numbers
        return needles


def _letters_of(clause: Clause) -> set[str]:
    """A matching text, with its spaces removed, contains one of these. A stem may change its last letter."""
    forms = ("".join(form.term.tokens) for form in clause.forms if all(map(_is_spaced, form.term.tokens)))
    return {*forms, *(stem.token[:-1] for stem in clause.stems)}


def _is_spaced(token: str) -> bool:
    return len(token) > 2 or token.isascii()
