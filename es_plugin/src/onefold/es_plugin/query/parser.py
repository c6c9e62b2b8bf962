"""Reads a query string: words, "quoted phrases", and either after a minus sign. No string is a syntax error."""

import re
from typing import NamedTuple

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.query.analysis import Term, term

MAX_QUERY_CHARACTERS = 1_000  # a long paragraph
MAX_TERMS = 200  # with a clause for the title and one for the text, well under a server's limit of 1,024

_QUOTES = '"“”„«»「」『』＂'
_PART = re.compile(rf"((?<!\S)-(?!-))?(?:[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]?|([^\s{_QUOTES}]+))")


class Query(NamedTuple):
    """A document matches if it holds all of `required` and none of `excluded`."""

    required: tuple[Term, ...] = ()
    excluded: tuple[Term, ...] = ()
    phrase: Term | None = None  # several required terms, read as one phrase: a document that holds it ranks higher


def parts(text: str) -> tuple[list[str], list[str]]:
    """The words and phrases that are wanted, and those that are not, as they were typed.

    A quotation that is never closed runs to the end. Parts with no letter or digit are left out.
    """
    found = [(minus, quoted or word) for minus, quoted, word in _PART.findall(_checked(text)) if term(quoted or word)]
    return [part for minus, part in found if not minus], [part for minus, part in found if minus]


def parse(text: str) -> Query:
    wanted, unwanted = parts(text)
    required, excluded = _terms(wanted), _terms(unwanted)
    if (count := len(required) + len(excluded)) > MAX_TERMS:
        raise InputError(f"the query has {count} words, over the limit of {MAX_TERMS}: cut it, or put it in quotes")
    return Query(required, excluded, term(" ".join(wanted)) if len(required) > 1 else None)


def as_phrase(text: str) -> Query:
    """The whole string as one phrase, whatever quotation marks and minus signs it holds."""
    return Query(_terms([_checked(text)]))


def _checked(text: str) -> str:
    if len(text) > MAX_QUERY_CHARACTERS:
        raise InputError(f"the query has {len(text):,} characters, over the limit of {MAX_QUERY_CHARACTERS:,}: cut it")
    return text


def _terms(parts: list[str]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(filter(None, map(term, parts))))
