"""The tokens that a store indexes beside a document's title and text. A change here is a new store format."""

import re

from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import index_tokens
from onefold.es_plugin.query.fields import leaves

MAX_FIELD_CHARACTERS = 100_000  # of a document's own fields that are searched

_NOT_PROSE = re.compile(r"\s*(?:<|data:|https?://)")  # markup and addresses would match words that nobody sees


def field_text(document: Document) -> str:
    """The values of the user's own fields, a line each."""
    values = (str(value) for _, value in leaves(document.extra) if not isinstance(value, bool) and value == value)
    return "\n".join(value for value in values if not _NOT_PROSE.match(value))[:MAX_FIELD_CHARACTERS]


def field_tokens(document: Document) -> str:
    return index_tokens(field_text(document)) if document.extra else ""


def title_key(tokens: str) -> str:
    """One token that only documents with this very title have."""
    words = tokens.split()
    return f"0t{xxh3_64_hexdigest(' '.join(words).encode())}" if words else ""
