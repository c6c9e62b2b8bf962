"""Ids for records that have neither an id nor a URL. They follow from the content, wherever the record stands."""

import re
from collections import Counter
from itertools import islice
from typing import TYPE_CHECKING

import msgspec
from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.document import Document

if TYPE_CHECKING:
    from onefold.es_plugin.storage.protocol import Store

PREFIX = "doc-"
DOCUMENTS_AT_ONCE = 500

_HASHED = re.compile(r"#[0-9a-f]{16}\Z")  # one of several items under one id
_FORMER_IDS = "former_ids"
_SORTED = msgspec.json.Encoder(order="sorted")
# Format 1 named such a record by its file's path and its line, by its line in a pipe and a hash, or in a crawl
# by a hash alone.
_FORMER_ID = re.compile(
    r"((?:/|[A-Z]:\\|\\\\).*):\d+(?:#[0-9a-f]{16})?|(stdin)(?::\d+)?#[0-9a-f]{16}|[0-9a-f]{16}", re.S
)


def content_digest(document: Document) -> str:
    return xxh3_64_hexdigest(_SORTED.encode((document.text, document.title, document.published, document.extra)))


def content_id(digest: str, occurrence: int) -> str:
    """Identical records of one file are counted, so that each is kept. It does not matter which gets which id."""
    return f"{PREFIX}{digest}" if occurrence == 1 else f"{PREFIX}{digest}-{occurrence}"


def text_key(document: Document) -> str:
    """What a record keeps when a field such as its scrape date gives it another id; "" if its id is its own."""
    is_made = document.id.startswith(PREFIX) or _HASHED.search(document.id)
    return xxh3_64_hexdigest(_SORTED.encode((document.url, document.title, document.text))) if is_made else ""


def record_former_ids(store: "Store") -> None:
    """Part of the migration from format 1: such documents keep their ids, and are found again by their content."""
    occurrences: Counter[tuple[str, str]] = Counter()
    entries = (entry for entry in store.scan("any") if not entry.url)
    matches = filter(None, (_FORMER_ID.fullmatch(entry.id) for entry in entries))
    while files := {match[0]: match[1] or match[2] or "" for match in islice(matches, DOCUMENTS_AT_ONCE)}:
        rows = {}
        for former, document in sorted(store.documents(list(files)).items()):
            digest = content_digest(document)
            occurrences[files[former], digest] += 1
            rows[content_id(digest, occurrences[files[former], digest])] = former
        store.write_rows(_FORMER_IDS, rows)


def with_former_ids(store: "Store", documents: list[Document]) -> list[Document]:
    """Those of the documents that the store has had since format 1 get the id that they have there."""
    made = [document.id for document in documents if document.id.startswith(PREFIX)]
    if not made or not (former := store.read_rows(_FORMER_IDS, made)):
        return documents
    return [msgspec.structs.replace(document, id=former.get(document.id, document.id)) for document in documents]
