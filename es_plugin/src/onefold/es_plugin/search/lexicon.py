"""What a store's vocabulary says about a query's words: their other forms, and how common each is."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, Protocol

from onefold.es_plugin.query.analysis import is_word
from onefold.es_plugin.query.languages import Languages, prefixes_of, stemmer, stems_of
from onefold.es_plugin.storage.backend import Frequencies

WORDS_FOR_A_PREFIX = 300  # looked at in the search for a word's forms
MOST_WORDS_WIDENED = 60  # of one query; later words match only as they were typed
MOST_FORMS = 24  # of one word, that are counted


class Vocabulary(Protocol):
    """The part of `Backend` that knows words."""

    def languages(self) -> dict[str, int]: ...

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]: ...

    def frequencies(self, tokens: Sequence[str]) -> Frequencies | None: ...


class OneLanguage(NamedTuple):
    """Stands in for a vocabulary where all that is known is a text's language."""

    language: str = ""

    def languages(self) -> dict[str, int]:
        return {self.language: 1}

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        return {}

    def frequencies(self, tokens: Sequence[str]) -> None:
        return None


class Lexicon(NamedTuple):
    forms: Mapping[str, Mapping[str, tuple[str, ...]]]  # each word's other forms, best first, with `Form.languages`
    stems: Mapping[str, Mapping[str, tuple[str, ...]]]  # each word's stems, where the store cannot list its forms
    frequencies: Frequencies | None

    def documents(self, token: str) -> int:
        return self.frequencies.tokens.get(token, 0) if self.frequencies else 0


def look_up(vocabulary: Vocabulary, tokens: Mapping[str, Languages]) -> Lexicon:
    """`tokens` gives the languages in which each may have other forms."""
    words = [token for token, languages in tokens.items() if languages.likely and is_word(token)][:MOST_WORDS_WIDENED]
    beginnings = {word: {one: prefixes_of(word, one) for one in chain(*tokens[word])} for word in words}
    prefixes = {
        prefix: ending for word in words for some in beginnings[word].values() for prefix, ending in some.items()
    }
    listed = vocabulary.words(prefixes, WORDS_FOR_A_PREFIX) if prefixes else {}
    forms = {word: _forms(word, tokens[word], beginnings[word], listed) for word in words if listed}
    counted = list(dict.fromkeys([*tokens, *chain(*forms.values())]))
    frequencies = vocabulary.frequencies(counted) if counted else None
    # An index that analyses text in its own way may match more than it lists.
    stems = {} if listed and frequencies else {word: stems_of(word, tokens[word]) for word in words}
    lexicon = Lexicon(forms, stems, frequencies)
    for word, others in forms.items() if frequencies else ():
        ranked = sorted((bool(only), -lexicon.documents(form), form) for form, only in others.items())
        forms[word] = {form: others[form] for _, documents, form in ranked if documents}
    return lexicon


def _forms(
    word: str, languages: Languages, prefixes: Mapping[str, Iterable[str]], listed: Mapping[str, Sequence[str]]
) -> dict[str, tuple[str, ...]]:
    """The listed words that share the word's stem in one of the languages."""
    found: dict[str, tuple[str, ...]] = {}
    for language in (*languages.rare, *languages.likely):
        stem = stemmer(language)
        wanted = stem(word)
        for form in {other for prefix in prefixes[language] for other in listed.get(prefix, ())} - {word}:
            if stem(form) == wanted:
                found[form] = (*found.get(form, ()), language) if language in languages.rare else ()
    return {form: found[form] for form in sorted(found, key=lambda one: (bool(found[one]), len(one), one))[:MOST_FORMS]}
