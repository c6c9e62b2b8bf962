"""Finds a query's words in a text, in any of their forms."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice
from typing import NamedTuple, Self

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import stream
from onefold.es_plugin.query.clauses import Clause, Query
from onefold.es_plugin.query.parser import parse
from onefold.es_plugin.search.expansion import expand
from onefold.es_plugin.search.lexicon import TextVocabulary
from onefold.es_plugin.storage.backend import Plan


class Match(NamedTuple):
    start: int
    end: int
    clause: int  # its number in the matcher


class Matcher:
    def __init__(self, query: Query) -> None:
        # The exact title and the whole query in a row are made of the other clauses.
        words = [clause for clause in query.bonus if not clause.derived]
        self.clauses: Sequence[Clause] = (*query.required, *query.optional, *words)
        self._needles = [
            [f" {' '.join(form.term.tokens)}{'' if form.term.prefix else ' '}" for form in clause.forms]
            for clause in self.clauses
        ]
        self.longest = max((len(needle) for needles in self._needles for needle in needles), default=0)

    @classmethod
    def of(cls, plan: Plan, documents: Iterable[Document] = ()) -> Self:
        """For an index that analyses text in its own way: it finds the forms that these documents have."""
        query = plan.search.query
        if not (documents and isinstance(query, str) and not plan.sentences):
            return cls(plan.query)
        return cls(expand(parse(query), plan.search.match, TextVocabulary(documents)).broad)

    def matches(self, text: str, limit: int | None = None) -> list[Match]:
        """In order; at most `limit` of each form."""
        if not (self.clauses and text):
            return []
        tokens, offsets, joined = stream(text)
        tokens += " "

        def places(number: int, needle: str) -> Iterator[Match]:
            at, length = -1, len(needle.strip())
            while (at := tokens.find(needle, at + 1)) >= 0:
                yield Match(offsets.item(at + 1), offsets.item(at + length) + 1, number)

        found: list[Match] = []
        for number, needles in enumerate(self._needles):
            for needle in needles:
                if needle in tokens:
                    found += islice(places(number, needle), limit)
            found += (Match(first, last + 1, number) for word, first, last in joined if f" {word} " in needles)
        return sorted(found)

    def present(self, tokens: str) -> set[int]:
        """The clauses that are among these tokens, which have single spaces between them and around them."""
        return {number for number, needles in enumerate(self._needles) if any(one in tokens for one in needles)}

    def missing(self, found: Set[int]) -> tuple[str, ...]:
        """The typed words that are not among these clauses. One that is cut in pieces needs half of them."""
        words: dict[str, list[bool]] = {}
        for number, clause in enumerate(self.clauses):
            words.setdefault(clause.word or clause.typed, []).append(number in found)
        return tuple(word for word, pieces in words.items() if 2 * sum(pieces) < len(pieces))
