"""The tokens that both stores index for a document. A change here is a new store format."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.batches import batches
from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import Analysed, analyse_all, spaced_tokens
from onefold.es_plugin.query.fields import leaves
from onefold.es_plugin.query.headings import names_of, plain_heading
from onefold.es_plugin.query.variants import variants

MAX_FIELD_CHARACTERS = 100_000  # of a document's own fields that are searched
GAP = " 0gap0 "  # a token that nobody types, so that no phrase goes from one text into the next

_CHARACTERS_AT_ONCE = 50_000  # their arrays stay in the processor's cache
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


def searched_tokens(documents: Sequence[Document]) -> Iterator[Searched]:
    for batch in batches(documents, lambda document: len(document.text), _CHARACTERS_AT_ONCE):
        texts = [(one.title, one.text, _keywords(one), _headings(one)) for one in batch]
        for document, *analysed in zip(batch, *map(analyse_all, zip(*texts, strict=True)), strict=True):
            yield _searched(document, *analysed)


def _keywords(document: Document) -> str:
    fields = field_text(document) if document.extra else ""
    return _with_other_spellings([fields], document.title, document.text, fields)


def _headings(document: Document) -> str:
    headings = list(dict.fromkeys(map(plain_heading, document.outline)))
    return _with_other_spellings(headings, *headings) if headings else ""


def _with_other_spellings(texts: Sequence[str], *sources: str) -> str:
    return GAP.join(filter(None, [*texts, *(one.text for one in variants("\n".join(sources)))]))


def _searched(document: Document, title: Analysed, text: Analysed, keywords: Analysed, headings: Analysed) -> Searched:
    if joined := [*title.joined, *text.joined, *keywords.joined]:
        keywords = keywords._replace(tokens=" ".join([keywords.tokens, *joined]), joined=joined)
    names = [name for section in document.outline for name in names_of(section)]
    if keys := {title_key(title.tokens), *map(heading_key, spaced_tokens(names) if names else ())} - {""}:
        headings = headings._replace(tokens=" ".join([headings.tokens, *sorted(keys)]).strip())
    return Searched(title, text, keywords, headings)


def title_key(tokens: str) -> str:
    """One token that only documents with this very title have."""
    return _key("0t", tokens)


def heading_key(tokens: str) -> str:
    """One token that only documents with a section of this very name have."""
    return _key("0h", tokens)


def _key(prefix: str, tokens: str) -> str:
    words = tokens.split()
    return prefix + xxh3_64_hexdigest(" ".join(words).encode()) if words else ""
