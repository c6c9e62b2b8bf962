"""Finds a query's words in a text, in any of their forms."""

import sys
from collections.abc import Iterable, Sequence, Set
from math import log
from typing import NamedTuple, Self

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import stream
from onefold.es_plugin.query.clauses import Clause, Query
from onefold.es_plugin.query.parser import parse
from onefold.es_plugin.search.expansion import expand
from onefold.es_plugin.search.lexicon import TextVocabulary
from onefold.es_plugin.storage.backend import Plan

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
        # For each form, as it stands among a text's tokens, the clauses that it is a form of.
        self._needles: dict[str, list[int]] = {}
        for number, clause in enumerate(self.clauses):
            for tokens, prefix in (form.term for form in clause.forms):
                self._needles.setdefault(f" {' '.join(tokens)}{'' if prefix else ' '}", []).append(number)
        self._words = {needle.strip() for needle in self._needles if needle.count(" ") == 2 and needle.endswith(" ")}
        self._others = [needle for needle in self._needles if needle != f" {needle.strip()} " or " " in needle.strip()]
        counts = [max(form.documents for form in clause.forms) for clause in self.clauses]
        # In the choice of a passage a rare word counts more, and one that was not counted is taken to be common.
        self.weights = [1 + log(max(counts) / count) if count else 1.0 for count in counts]
        self.longest = max(map(len, self._needles), default=0)

    @classmethod
    def of(cls, plan: Plan, documents: Iterable[Document] = ()) -> Self:
        """For an index that analyses text in its own way: it finds the forms that these documents have."""
        query = plan.search.query
        if not (documents and isinstance(query, str) and not plan.sentences):
            return cls(plan.query)
        return cls(expand(parse(query), plan.search.match, TextVocabulary(documents)).broad)

    def matches(self, text: str, limit: int = sys.maxsize) -> list[Match]:
        """In order; at most `limit` of each form."""
        if not (self.clauses and text):
            return []
        tokens, offsets, joined = stream(text)
        tokens += " "
        words = self._words.intersection(tokens.split()) if len(self._words) > FEW_WORDS else self._words
        found = []
        for needle in (*(f" {word} " for word in words), *self._others):
            at, length, room = -1, len(needle.strip()), limit
            while room and (at := tokens.find(needle, at + 1)) >= 0:
                start, end = offsets.item(at + 1), offsets.item(at + length) + 1
                found += [Match(start, end, number) for number in self._needles[needle]]
                room -= 1
        for word, first, last in joined:
            found += [Match(first, last + 1, number) for number in self._needles.get(f" {word} ", ())]
        return sorted(found)

    def missing(self, found: Set[int]) -> tuple[str, ...]:
        """The typed words that are not among these clauses. One that is cut in pieces needs half of them."""
        words: dict[str, list[bool]] = {}
        for number, clause in enumerate(self.clauses):
            words.setdefault(clause.word or clause.typed, []).append(number in found)
        return tuple(word for word, pieces in words.items() if 2 * sum(pieces) < len(pieces))
