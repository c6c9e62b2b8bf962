"""Ids for documents that have none of their own. Crawls and files share them; stores keep them, so none may change."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from xxhash import xxh3_64_hexdigest

from onefold.crawler.fields import FURTHER, Fields, match_fields, to_document
from onefold.dedup_core.document import Document

_SUFFIX = re.compile(r"(?:#[0-9a-f]{16})?")


def item_id(document: Document) -> str:
    """For one of a page's several items. It outlasts a change of position, price or time of scraping."""
    return f"{document.id}#{xxh3_64_hexdigest(f'{document.title} {document.text}'.encode())}"


def variant_id(document: Document) -> str:
    """For a document that any of its fields may tell from the others with its id."""
    own = _own_fields(document)
    extra = repr(sorted(own.items())) if own else ""
    details = document.title, document.url, document.published, document.canonical, document.next, extra
    return f"{document.id}#{xxh3_64_hexdigest(msgspec.json.encode((document.text, details)))}"


def named_after(base: str, id: str) -> bool:
    """Whether the id is `base`, or one that `item_id` or `variant_id` made of it."""
    return id.startswith(base) and bool(_SUFFIX.fullmatch(id, len(base)))


def record_id(
    record: Mapping[str, Any], fields: Fields, document: Document, occurrence: Callable[[str], int] = lambda digest: 1
) -> str:
    """For a record with neither an id nor a URL. `occurrence` counts identical records, where each is to be kept."""
    from onefold.es_plugin.storage.content_ids import content_digest, content_id  # `dedupe` starts without stores

    names = match_fields(tuple(record), fields)[0]
    document = msgspec.structs.replace(document, extra=_own_fields(document))
    if "html" in names:  # a better extractor must not change ids
        digest = xxh3_64_hexdigest(ascii(sorted(record.items())).encode())
    elif record[names["text"]] != document.text:  # nor where the text was HTML
        raw = to_document(record, fields, "", is_extracted=True)
        published = document.published if "published" in names else ""  # `raw` lacks the order of day and month
        digest = content_digest(Document("", raw.text, title=raw.title, published=published, extra=document.extra))
    else:
        digest = content_digest(document)
    return content_id(digest, occurrence(digest))


def _own_fields(document: Document) -> dict[str, Any]:
    """Ids in existing stores were made without the further values of lists."""
    return {name: value for name, value in document.extra.items() if not name.endswith(FURTHER)}
