"""Corrects the words that a store lacks, from the words that it has."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from onefold.es_plugin.query.analysis import is_word
from onefold.es_plugin.query.parser import Part
from onefold.es_plugin.storage.backend import Backend

SHORTEST_WORD = 4  # letters; a shorter word is one edit from dozens of others
LETTERS_FOR_ANY_EDIT = 6  # below this, a changed letter mostly gives another real word: Yale is not "male"
LETTERS_FOR_TWO_EDITS = 9
SHORTEST_HALF = 4  # letters of each of two words that were typed without the space
MOST_WORDS = 4  # corrected in one query; one with more unknown words is in another language

_AROUND = re.compile(r"\w(?:.*\w)?")


def corrections(unknown: Sequence[Part], backend: Backend) -> dict[Part, str]:
    """The nearest word, and of equally near ones the commonest; or else two words that were typed as one."""
    parts = [part for part in unknown if len(part.term.tokens[0]) >= SHORTEST_WORD and is_word(part.term.tokens[0])]
    words = list(dict.fromkeys(part.term.tokens[0] for part in parts))
    if not 0 < len(words) <= MOST_WORDS:
        return {}
    similar = backend.similar(words)
    near = {word: [other for other in similar.get(word, ()) if _is_near(word, other)] for word in words}
    halves = {
        word: [(word[:at], word[at:]) for at in range(SHORTEST_HALF, len(word) - SHORTEST_HALF + 1)] for word in words
    }
    tokens = {token for word in words for group in (near[word], *halves[word]) for token in group}
    frequencies = backend.frequencies(sorted(tokens)) if tokens else None
    counts = frequencies.tokens if frequencies else {one: 1 for some in near.values() for one in some}
    best = {}
    for word in words:
        # People seldom get the first letter wrong.
        choices = [(OSA.distance(word, one), one[0] != word[0], -counts.get(one, 0), one) for one in near[word]]
        choices += [(2, False, -min(counts.get(half, 0) for half in pair), " ".join(pair)) for pair in halves[word]]
        if present := [choice for choice in choices if choice[2]]:
            best[word] = min(present)[-1]
    return {part: best[part.term.tokens[0]] for part in parts if part.term.tokens[0] in best}


def corrected(query: str, replacements: dict[Part, str]) -> str:
    for part in sorted(replacements, key=lambda part: -part.start):
        # Punctuation around the word stays.
        written = replacements[part].join(_AROUND.split(part.typed, 1))
        query = query[: part.start] + written + query[part.start + len(part.typed) :]
    return query


def _is_near(word: str, other: str) -> bool:
    if len(word) < LETTERS_FOR_ANY_EDIT:
        swapped, doubled = sorted(word) == sorted(other), len(word) > len(other) and set(word) == set(other)
        dropped = len(word) < len(other) and word[0] == other[0]
        changed = len(word) == len(other) > SHORTEST_WORD and word[:2] == other[:2]
        if not (swapped or doubled or dropped or changed):
            return False
    return is_word(other) and 0 < OSA.distance(word, other) <= (2 if len(word) >= LETTERS_FOR_TWO_EDITS else 1)
