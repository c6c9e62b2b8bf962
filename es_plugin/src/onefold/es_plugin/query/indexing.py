"""The tokens that both stores index for a document. A change here is a new store format."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import Analysed, analyse, spaced_tokens
from onefold.es_plugin.query.fields import leaves
from onefold.es_plugin.query.headings import names_of, plain_heading
from onefold.es_plugin.query.variants import variants

MAX_FIELD_CHARACTERS = 100_000  # of a document's own fields that are searched
GAP = " 0gap0 "  # a token that nobody types, so that no phrase goes from one text into the next

_NOT_PROSE = re.compile(r"\s*(?:<|data:|https?://)")  # markup and addresses would match words that nobody sees


class Searched(NamedTuple):
    title: Analysed
    text: Analysed
    keywords: Analysed  # the user's own fields, and other spellings of words
    headings: Analysed  # whose words the text has too, and the keys of the title and of the sections' names


def field_text(document: Document) -> str:
    """The values of the user's own fields, a line each."""
    values = (str(value) for _, value in leaves(document.extra) if not isinstance(value, bool) and value == value)
    return "\n".join(value for value in values if not _NOT_PROSE.match(value))[:MAX_FIELD_CHARACTERS]


def searched_tokens(document: Document) -> Searched:
    title, text, fields = analyse(document.title), analyse(document.text), field_text(document)
    others = _analysed_apart([fields, *_other_spellings(document.title, document.text, fields)])
    joined = [*title.joined, *text.joined, *others.joined]
    names = [name for section in document.outline for name in names_of(section)]
    keys = {title_key(title.tokens), *map(heading_key, spaced_tokens(names) if names else ())}
    keywords = others._replace(tokens=" ".join([others.tokens, *joined]), joined=joined)
    plain = list(dict.fromkeys(map(plain_heading, document.outline)))
    headings = _analysed_apart([*plain, *_other_spellings(*plain)])
    return Searched(title, text, keywords, headings._replace(tokens=" ".join([headings.tokens, *sorted(keys)]).strip()))


def _other_spellings(*texts: str) -> list[str]:
    return [one.text for one in variants("\n".join(texts))] if texts else []


def _analysed_apart(texts: Iterable[str]) -> Analysed:
    return analyse(GAP.join(filter(None, texts)))


def title_key(tokens: str) -> str:
    """One token that only documents with this very title have."""
    return _key("0t", tokens)


def heading_key(tokens: str) -> str:
    """One token that only documents with a section of this very name have."""
    return _key("0h", tokens)


def _key(prefix: str, tokens: str) -> str:
    words = tokens.split()
    return prefix + xxh3_64_hexdigest(" ".join(words).encode()) if words else ""
