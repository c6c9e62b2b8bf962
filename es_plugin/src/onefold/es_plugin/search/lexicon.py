"""What a store's vocabulary says about a query's words: their other forms, and how common each is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Protocol

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import analyse, is_word
from onefold.es_plugin.query.languages import Languages, language_of, prefixes_of, stemmer
from onefold.es_plugin.storage.backend import Frequencies

WORDS_FOR_A_PREFIX = 300  # looked at in the search for a word's forms
MOST_WORDS_WIDENED = 60  # of one query; later words match only as they were typed
MOST_FORMS = 24  # of one word, that are counted
READ_CHARACTERS = 20_000  # of each text that stands in for a vocabulary


class Vocabulary(Protocol):
    """The part of `Backend` that knows words."""

    def languages(self) -> dict[str, int]: ...

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]: ...

    def frequencies(self, tokens: Sequence[str], also: Sequence[str] = ()) -> Frequencies | None: ...


class Lexicon(NamedTuple):
    forms: Mapping[str, Mapping[str, tuple[str, ...]]]  # each word's other forms, best first, with `Form.languages`
    frequencies: Frequencies | None

    def documents(self, token: str) -> int:
        return self.frequencies.tokens.get(token, 0) if self.frequencies else 0


class TextVocabulary:
    """The words of some documents, for an index whose own cannot be read."""

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self._documents = list(documents)

    @cached_property
    def _words(self) -> set[str]:
        """Most of the work, and a query needs it only if some word of it may have other forms."""
        texts = (f"{document.title}\n{document.text[:READ_CHARACTERS]}" for document in self._documents)
        return {word for text in texts for word in analyse(text).words}

    def languages(self) -> dict[str, int]:
        return Counter(map(language_of, self._documents))

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        wanted = tuple(prefixes)
        found = sorted(word for word in self._words if word.startswith(wanted))
        return {prefix: [word for word in found if word.startswith(prefix)][:limit] for prefix in prefixes}

    def frequencies(self, tokens: Sequence[str], also: Sequence[str] = ()) -> None:
        return None


def look_up(vocabulary: Vocabulary, tokens: Mapping[str, Languages], also: Sequence[str]) -> Lexicon:
    """`tokens` gives the languages in which each may have other forms. `also` is as in `Backend.frequencies`."""
    words = [token for token, languages in tokens.items() if languages.likely and is_word(token)][:MOST_WORDS_WIDENED]
    beginnings = {word: {one: prefixes_of(word, one) for one in chain(*tokens[word])} for word in words}
    prefixes = {
        prefix: ending for word in words for some in beginnings[word].values() for prefix, ending in some.items()
    }
    listed = vocabulary.words(prefixes, WORDS_FOR_A_PREFIX) if prefixes else {}
    forms = {word: _forms(word, tokens[word], beginnings[word], listed) for word in words}
    counted = list(dict.fromkeys([*tokens, *chain(*forms.values())]))
    lexicon = Lexicon(forms, vocabulary.frequencies(counted, also) if counted else None)
    for word, others in forms.items() if lexicon.frequencies else ():
        ranked = sorted((bool(only), -lexicon.documents(form), form) for form, only in others.items())
        forms[word] = {form: others[form] for _, documents, form in ranked if documents}
    return lexicon


def _forms(
    word: str, languages: Languages, prefixes: Mapping[str, Iterable[str]], listed: Mapping[str, Sequence[str]]
) -> dict[str, tuple[str, ...]]:
    """Of the words that are `listed` under its `prefixes` in some language, those that have its stem there."""
    found: dict[str, tuple[str, ...]] = {}
    for language in (*languages.rare, *languages.likely):
        stem = stemmer(language)
        wanted = stem(word)
        for form in {other for prefix in prefixes[language] for other in listed.get(prefix, ())} - {word}:
            if stem(form) == wanted:
                found[form] = (*found.get(form, ()), language) if language in languages.rare else ()
    return {form: found[form] for form in sorted(found, key=lambda one: (bool(found[one]), len(one), one))[:MOST_FORMS]}
