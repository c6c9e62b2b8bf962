"""A text's language, and the stems that make a word's forms equal in it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from os.path import commonprefix
from typing import NamedTuple

import Stemmer  # type: ignore[import-not-found]

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import index_tokens, is_word
from onefold.es_plugin.query.stopwords import STOP_WORDS

DETECTED_CHARACTERS = 400  # of a text's beginning: about 25 function words
SMALLEST_SHARE = 0.02  # of a script's documents; the stems of a rarer language would mostly join unrelated words
MOST_LANGUAGES = 6  # that are likely for one word
SHORTEST_PREFIX = 3  # letters that all forms of a word share; shorter stems join unrelated words
SURE_STEM = 5  # letters; Snowball seldom changes a consonant of a stem that is no longer
REMEMBERED_STEMS = 50_000  # in each language: about 8 MB
LONGEST_ENDING = 8  # letters after a stem, as in "organ-izations"
ENDING_AFTER_SHORTEST = 4  # letters after a stem of three, as in "run-ning": thousands of longer words begin alike

# Those that Snowball stems, by script. The first is assumed where a text's language is not known.
_BY_SCRIPT = {
    "LATIN": "en de fr es pt it nl sv da no fi pl cs ro hu tr id ca et eu ga lt".split(),  # noqa: SIM905
    "CYRILLIC": ["ru", "sr"],
    "ARABIC": ["ar", "fa"],
    "DEVANAGARI": ["hi", "ne"],
    "GREEK": ["el"],
    "ARMENIAN": ["hy"],
    "TAMIL": ["ta"],
}
_STEMMED = {language for languages in _BY_SCRIPT.values() for language in languages}
_NORWEGIAN = ("nb", "nn")
_FUNCTION_WORDS = frozenset().union(*STOP_WORDS.values())
_LANGUAGES_OF = {word: [code for code, words in STOP_WORDS.items() if word in words] for word in _FUNCTION_WORDS}
_ARTICLES = ("وال", "بال", "كال", "فال", "لل", "ال")
_CONJUNCTIONS = ("و", "ب", "ل")  # and, with, for: written as part of the next word
_ARTICLE = re.compile(f"^(?:{'|'.join(_ARTICLES)})(?=...)")
_SHORT_I = re.compile("(?<=[аеиоуыэюя])и")


def language_of(document: Document) -> str:
    """Its own language, or else the one whose function words its text has most of; empty if there are too few."""
    if document.language:
        return "no" if document.language in _NORWEGIAN else document.language
    words = _FUNCTION_WORDS.intersection(document.text[:DETECTED_CHARACTERS].lower().split())
    votes = [language for word in words for language in _LANGUAGES_OF[word]]
    language = max(filter(set(votes).__contains__, STOP_WORDS), key=votes.count, default="")
    return language if votes.count(language) > 1 else ""


@cache
def stop_tokens(language: str) -> frozenset[str]:
    return frozenset(index_tokens(" ".join(STOP_WORDS.get(language, ()))).split())


class Languages(NamedTuple):
    """Those that a word may be in."""

    likely: Sequence[str] = ()  # its forms in these are sought in every document, whose language may be a wrong guess
    rare: Sequence[str] = ()  # its forms in each of these, only in the documents of that language


def languages_for(word: str, documents: Mapping[str, int], query: Sequence[str] = ()) -> Languages:
    """Given a store's documents by language, and the tokens of the word's query."""
    known = _languages_of_script(word[0])
    if not known:
        return Languages()
    counts = Counter({language: documents[language] for language in known if documents.get(language)})
    if known[0] == "en" or not counts:  # Latin words stand in texts of any script
        counts[known[0]] += sum(count for language, count in documents.items() if language not in known) or not counts
    votes = {language: len(stop_tokens(language).intersection(query)) for language in +counts}
    if (most := max(votes.values())) > 1:
        return Languages([language for language, count in votes.items() if count == most])
    least = SMALLEST_SHARE * counts.total()
    present = [language for language, count in counts.most_common() if count]
    likely = [language for language in present[:MOST_LANGUAGES] if counts[language] >= least]
    return Languages(likely, present[len(likely) :])


@cache
def _languages_of_script(letter: str) -> Sequence[str]:
    return _BY_SCRIPT.get(unicodedata.name(letter, " ").partition(" ")[0], ())


@cache
def stem_in(language: str) -> Callable[[str], str]:
    """Gives the stem of any token of a document in this language. Servers index these stems.

    A word in another script is stemmed in that script's usual language.
    """

    @lru_cache(REMEMBERED_STEMS)
    def stem(token: str) -> str:
        known = _languages_of_script(token[0]) if is_word(token) else ()
        found = stemmer(language if language in known else known[0])(token) if known else token
        return found if len(found) >= SHORTEST_PREFIX and token.startswith(beginning_of(found)) else token

    return stem if not language or language in _STEMMED else stem_in("")


def beginning_of(stem: str) -> str:
    """How every word begins that has this stem. An Arabic word may have letters before its stem."""
    return "" if "ar" in _languages_of_script(stem[0]) else stem[:2]


def stems_of(word: str, languages: Languages) -> dict[str, tuple[str, ...]]:
    """The word's distinct stems, each with the only languages in which it counts, or with none if it counts in all."""
    everywhere = dict.fromkeys((stem_in(language)(word) for language in languages.likely), ())
    rare: dict[str, tuple[str, ...]] = {}
    for language in languages.rare:
        stem = stem_in(language)(word)
        rare[stem] = (*rare.get(stem, ()), language)
    return rare | everywhere


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """For folded tokens."""
    stem: Callable[[str], str] = Stemmer.Stemmer(language, maxCacheSize=0).stemWord
    if language == "ar":
        # People write a final teh marbuta as heh, and Snowball takes the article off only some words.
        return lambda word: stem(_ARTICLE.sub("", word).replace("ة", "ه")).replace("ة", "ه")
    if language == "ru":
        return lambda word: stem(_SHORT_I.sub("й", word)).replace("й", "и")  # folding took the breve off
    return stem


def prefixes_of(word: str, language: str) -> dict[str, int]:
    """How the forms of a word may begin, each with the most letters that may follow."""
    stem = stemmer(language)(word)
    shared = stem if language == "ar" else commonprefix([word, stem])  # noqa: RUF071
    # A stem's last letter may be one that some forms lack: "colony" has the stem "coloni", and "making" has "make".
    doubtful = shared == stem and language != "ar" and (stem.endswith(("e", "i")) or len(stem) > SURE_STEM)
    prefix = shared[:-1] if doubtful else shared
    if len(prefix) < SHORTEST_PREFIX:
        prefix = (_ARTICLE.sub("", word) if language == "ar" else word)[:SHORTEST_PREFIX]
    ending = LONGEST_ENDING if len(prefix) > SHORTEST_PREFIX else ENDING_AFTER_SHORTEST
    return {before + prefix: ending for before in (("", *_ARTICLES, *_CONJUNCTIONS) if language == "ar" else ("",))}
