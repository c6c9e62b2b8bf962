"""Corrects the words that a store lacks, and offers far commoner words for those that it hardly has."""

import re
from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

from rapidfuzz.distance import OSA

from onefold.es_plugin.query.analysis import Term, is_word
from onefold.es_plugin.query.clauses import Clause, Query, exact
from onefold.es_plugin.query.parser import Part
from onefold.es_plugin.results import Search
from onefold.es_plugin.search.expansion import Expansion
from onefold.es_plugin.storage.backend import Backend, Plan

SHORTEST_WORD = 4  # letters; a shorter word is one edit from dozens of others
LETTERS_FOR_ANY_EDIT = 6  # below this, a changed letter mostly gives another real word: Yale is not "male"
LETTERS_FOR_TWO_EDITS = 9
SHORTEST_HALF = 2  # letters of each part, when a word is split in two
MOST_WORDS = 4  # corrected in one query; one with more unknown words is in another language
FEW_DOCUMENTS = 5  # a word in no more documents than this may be a typo that they share
FAR_COMMONER = 10  # times as many documents must have a word that is offered in its place

_AROUND = re.compile(r"\w(?:.*\w)?")


class Spelling(NamedTuple):
    corrected: Mapping[Part, str] = {}  # words that the store has in no form
    offered: Mapping[Part, str] = {}


def check_spelling(expansion: Expansion, backend: Backend) -> Spelling:
    """Gives the nearest word, and of equally near ones the commonest; or else two words that were typed as one."""
    having = cache(partial(_count_documents, backend))
    most = FEW_DOCUMENTS if expansion.short else 0
    doubtful = {
        part: clause
        for part, clause in expansion.words.items()
        if len(part.term.tokens[0]) >= SHORTEST_WORD and is_word(part.term.tokens[0])
        if (counted := _surely_having(clause)) <= most and (counted or not expansion.counted or having(clause) <= most)
        if expansion.counted or part.typed.lower() == part.term.tokens[0]  # that index may not fold as we do
    }
    words = list(dict.fromkeys(part.term.tokens[0] for part in doubtful))
    if not 0 < len(words) <= MOST_WORDS:
        return Spelling()
    similar = backend.similar(words)
    near = {word: [other for other in similar.get(word, ()) if _is_near(word, other)] for word in words}
    tokens = {token for word in words for group in (near[word], *_halves(word)) for token in group}
    frequencies = backend.frequencies(sorted(tokens)) if tokens else None
    counts = frequencies.tokens if frequencies else {one: 1 for some in near.values() for one in some}
    corrected: dict[Part, str] = {}
    offered: dict[Part, str] = {}
    for part, clause in doubtful.items():
        word, least = part.term.tokens[0], max(FAR_COMMONER * _surely_having(clause), 1)
        # People seldom get the first letter wrong.
        choices = [(OSA.distance(word, one), one[0] != word[0], -counts.get(one, 0), one) for one in near[word]]
        for pair in _halves(word):
            if (rarer := min(counts.get(half, 0) for half in pair)) < least:
                continue
            if min(map(len, pair)) >= SHORTEST_WORD and not having(clause):  # the parts of a compound may stand apart
                choices.append((2, False, -rarer, " ".join(pair)))
            if expansion.short:
                choices.append((1, True, -having(exact(" ".join(pair), Term(pair))), " ".join(pair)))
        if choices := [choice for choice in choices if -choice[2] >= least]:
            found = having(clause)
            if common := [choice for choice in choices if -choice[2] >= FAR_COMMONER * found]:
                (offered if found else corrected)[part] = min(common)[-1]
    return Spelling(corrected, offered)


def respelled(query: str, replacements: Mapping[Part, str]) -> str:
    for part in sorted(replacements, key=lambda part: -part.start):
        # Punctuation around the word stays.
        written = replacements[part].join(_AROUND.split(part.typed, 1))
        query = query[: part.start] + written + query[part.start + len(part.typed) :]
    return query


def _surely_having(clause: Clause) -> int:
    """The fewest documents that may have the word in some form, by the counts that are at hand."""
    return max(form.documents for form in clause.forms if not form.languages)


def _count_documents(backend: Backend, clause: Clause) -> int:
    return backend.top(Plan(Search(query=clause.typed, collapse=False), Query((clause,))), 1).total


def _halves(word: str) -> list[tuple[str, str]]:
    return [(word[:at], word[at:]) for at in range(SHORTEST_HALF, len(word) - SHORTEST_HALF + 1)]


def _is_near(word: str, other: str) -> bool:
    if len(word) < LETTERS_FOR_ANY_EDIT:
        swapped, doubled = sorted(word) == sorted(other), len(word) > len(other) and set(word) == set(other)
        dropped = len(word) < len(other) and word[0] == other[0]
        changed = len(word) == len(other) > SHORTEST_WORD and word[:2] == other[:2]
        if not (swapped or doubled or dropped or changed):
            return False
    return is_word(other) and 0 < OSA.distance(word, other) <= (2 if len(word) >= LETTERS_FOR_TWO_EDITS else 1)
