"""Two stored documents, the verdict on them, and the places in their texts that it rests on."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import NotFoundError
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store

SHOWN_CHARACTERS = 50_000  # of one text on one page: half an hour's reading

Span = tuple[int, int]


class Stored(NamedTuple):
    entry: Entry
    document: Document


class Side(msgspec.Struct, frozen=True, kw_only=True):
    """One of two compared documents. `shared` and `figures` are [start, end] in code points of `text`."""

    id: str
    url: str
    title: str
    site: str
    published: str
    cluster: str
    characters: int  # of the whole text
    text: str  # its beginning
    shared: tuple[Span, ...]
    figures: tuple[Span, ...]  # that conflict with the other's


class Comparison(msgspec.Struct, frozen=True, kw_only=True):
    """The verdict on two documents, judged among their neighbours. `share` is of the shorter text, 0 to 1."""

    copy: bool
    reason: Reason
    why: str
    share: float
    evidence_for: tuple[str, ...]
    evidence_against: tuple[str, ...]
    a: Side
    b: Side


def stored(store: Store, id_or_url: str) -> Stored:
    entry = Collection(store, create=False).find(id_or_url)
    if document := store.documents([entry.id]).get(entry.id):
        return Stored(entry, document)
    raise NotFoundError(f"the document {entry.id!r:.200} has just been deleted: search again")


def joined(store: Store, id_or_url: str) -> str:
    """The id of the core that a document was measured against; "" for a core, or a document that stands alone."""
    entry = Collection(store, create=False).find(id_or_url)
    return next((core.id for core in store.entries("rank", [entry.placement.core]) if core.id != entry.id), "")


def comparison(store: Store, a: str, b: str) -> Comparison:
    # These take a second to load, which a server that only searches need not spend.
    from onefold.dedup_core.align.passages import shared_passages
    from onefold.dedup_core.clusters.comparison import conflicting_figures

    first, second = stored(store, a), stored(store, b)
    verdict = Collection(store, create=False).explain(first.entry.id, second.entry.id)
    texts = first.document.text[:SHOWN_CHARACTERS], second.document.text[:SHOWN_CHARACTERS]
    figures = conflicting_figures(*texts)
    return Comparison(
        copy=verdict.copy,
        why=verdict.why,
        **msgspec.structs.asdict(verdict),
        # Each way round, or a passage that one text repeats would be marked only once.
        a=_side(first, [(found.first_start, found.first_end) for found in shared_passages(*texts)], figures[0]),
        b=_side(second, [(found.first_start, found.first_end) for found in shared_passages(*texts[::-1])], figures[1]),
    )


def _side(found: Stored, shared: Iterable[Span], figures: Iterable[Span]) -> Side:
    entry, document = found
    return Side(
        id=entry.id,
        url=entry.url,
        title=entry.title,
        site=entry.site,
        published=entry.published,
        cluster=entry.placement.cluster,
        characters=len(document.text),
        text=document.text[:SHOWN_CHARACTERS],
        shared=tuple(shared),
        figures=tuple(figures),
    )
