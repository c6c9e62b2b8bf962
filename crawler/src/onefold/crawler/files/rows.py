"""A document as one flat row, which is read back as the same document."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from msgspec import to_builtins
from msgspec.structs import replace

from onefold.crawler.fields import FINDINGS
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.clusters.reasons import WHY_FIELDS, Explained, Link, explained
from onefold.dedup_core.document import Document
from onefold.dedup_core.verdict import Reason

if TYPE_CHECKING:
    from onefold.es_plugin.collection import Collection

COLUMNS = ("id", "url", "title", "text", "published", "canonical", "next")
RESULTS = ("cluster", "representative", "copy_of")
RENAMED = "extra."  # before the name of a user's field that is also one of ours

_SET_ASIDE = {"reason", "item"}  # a line of a crawl's set-aside.jsonl
_CRAWL_MARKS = {"cluster", "is_copy", "copies_of", "segment_hashes", "sentence_hashes"}
_CLUSTER_ID = re.compile("(?:[0-9a-f]{16})?")  # anything else under that name is the user's own


def document_row(document: Document, results: Mapping[str, Any] = {}) -> dict[str, Any]:
    """Its fields, then the `results`, then the user's own fields."""
    findings = FINDINGS if document.page_type or document.language or document.media_type else ()
    row = {name: getattr(document, name) for name in (*COLUMNS, *findings)} | dict(results)
    if document.outline:
        row["outline"] = to_builtins(document.outline)
    for name, value in document.extra.items():
        row[RENAMED + name if name in row or name in RESULTS or name.startswith(RENAMED) else name] = value
    return row


def unwrapped(record: dict[str, Any]) -> tuple[dict[str, Any], bool]:
    """The fields of a line that a crawl set aside or that `export --full` wrote; any other record as it is, but for
    the verdicts that a crawl set on it after storing it.

    Also says whether they are a document's, under Onefold's names and not the user's.
    """
    if "reason" in record and record.keys() == _SET_ASIDE and isinstance(item := record["item"], dict):
        if not item.keys() >= set(COLUMNS):
            return item, False
        extra = item["extra"] if isinstance(item.get("extra"), dict) else None
        row = item if extra is None else {name: value for name, value in item.items() if name != "extra"}
        return row | {RENAMED + name: value for name, value in (extra or {}).items()}, True
    if "is_copy" in record and "cluster" in record:
        marks = _CRAWL_MARKS if _CLUSTER_ID.fullmatch(str(record["cluster"] or "")) else _CRAWL_MARKS - {"cluster"}
        record = {name: value for name, value in record.items() if name not in marks}
    if "representative" not in record or not record.keys() >= {*COLUMNS, "cluster"}:
        return record, False
    # A table has empty cells in the columns that only other rows had.
    results = (*RESULTS, *WHY_FIELDS) if record.keys() >= set(WHY_FIELDS) else RESULTS
    row = {name: value for name, value in record.items() if name not in results and value not in (None, "")}
    findings = dict.fromkeys(FINDINGS, "") if "page_type" in row else {}
    if isinstance(row.get("outline"), str):  # a table holds it as JSON
        with suppress(ValueError):
            row["outline"] = json.loads(row["outline"])
    return {"text": ""} | findings | row, True


def with_own_names(document: Document) -> Document:
    return replace(document, extra={name.removeprefix(RENAMED): value for name, value in document.extra.items()})


def full_rows(collection: "Collection", *, why: bool = False) -> Iterator[dict[str, Any]]:
    """Every document with its cluster. A dropped copy also names the document that was kept for it."""
    reasons = {line.id: line for line in export_explained(collection) if line.copy_of} if why else {}
    for line, document, copy_of in collection.export_documents():
        results = {"cluster": line.cluster, "representative": line.representative}
        if why:
            results |= {name: getattr(reasons.get(line.id), name, None) for name in WHY_FIELDS}
        if copy_of:
            results |= {"copy_of": copy_of} | ({"why": "it adds nothing to the stored document"} if why else {})
        yield document_row(document, results)


def export_explained(collection: "Collection") -> Iterator[Explained]:
    """As `Collection.export`, and each folded document says what it is a copy of, and why."""
    for _, members in groupby(collection.export(), attrgetter("cluster")):
        rows, links = list(members), {}
        places = {row.id: at for at, row in enumerate(rows)}
        for entry in collection.store.for_reader().entries("id", list(places)) if len(rows) > 1 else ():
            joined = entry.placement
            if joined.reason >= Reason.SAME_TEXT and joined.nearest:
                if joined.nearest not in places:  # `distinct` or a person has parted the two
                    places[joined.nearest] = len(rows)
                    rows.append(Clustered(joined.nearest, "", "", "", representative=False))
                links[places[entry.id]] = Link(places[joined.nearest], joined.reason, joined.share, joined.probability)
        yield from (row for row in explained(rows, links) if row.cluster)


def dropped_rows(collection: "Collection") -> Iterator[dict[str, Any]]:
    """What is known of each dropped copy, but for its text."""
    for document, copy_of in collection.dropped():
        row = document_row(document, {"copy_of": copy_of})
        known = {name: value for name, value in row.items() if name != "text" and (value or name not in COLUMNS)}
        yield {"id": document.id, "copy_of": copy_of} | known
