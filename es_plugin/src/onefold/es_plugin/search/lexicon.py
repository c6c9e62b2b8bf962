"""What a store's vocabulary says about a query's words: their other forms, and how common each is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import analyse, is_word
from onefold.es_plugin.query.languages import language_of, prefixes_of, stemmer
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
    forms: Mapping[str, Sequence[str]]  # each word's other forms, commonest first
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


def look_up(vocabulary: Vocabulary, tokens: Mapping[str, Sequence[str]], also: Sequence[str]) -> Lexicon:
    """`tokens` gives the languages in which each may have other forms. `also` is as in `Backend.frequencies`."""
    words = [token for token, languages in tokens.items() if languages and is_word(token)][:MOST_WORDS_WIDENED]
    beginnings = {(word, language): prefixes_of(word, language) for word in words for language in tokens[word]}
    prefixes = {prefix: ending for some in beginnings.values() for prefix, ending in some.items()}
    listed = vocabulary.words(prefixes, WORDS_FOR_A_PREFIX) if prefixes else {}
    found: dict[str, set[str]] = {word: set() for word in words}
    for (word, language), some in beginnings.items():
        stem = stemmer(language)
        wanted = stem(word)
        found[word].update(other for prefix in some for other in listed.get(prefix, ()) if stem(other) == wanted)
    forms = {
        word: sorted(others - {word}, key=lambda form: (len(form), form))[:MOST_FORMS] for word, others in found.items()
    }
    counted = list(dict.fromkeys([*tokens, *(form for others in forms.values() for form in others)]))
    lexicon = Lexicon(forms, vocabulary.frequencies(counted, also) if counted else None)
    if lexicon.frequencies:
        forms |= {word: sorted(filter(lexicon.documents, forms[word]), key=lexicon.documents)[::-1] for word in words}
    return lexicon
