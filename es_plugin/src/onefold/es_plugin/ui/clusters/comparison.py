"""Two stored documents, the verdict on them, and the places in their texts that it rests on."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import NotFoundError
from onefold.dedup_core.learning.fields import differs, own_fields
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.storage.settings import stored_settings
from onefold.es_plugin.ui.clusters.marking import Marks, marks, title_differences
from onefold.es_plugin.ui.rendering.display import Span, cut
from onefold.es_plugin.ui.rendering.headings import headed

SHOWN_CHARACTERS = 50_000  # of one text on one page: half an hour's reading


class Stored(NamedTuple):
    entry: Entry
    document: Document


class Field(msgspec.Struct, frozen=True):
    """One of the user's own fields, with the beginning of its value in each document; "" for none."""

    name: str
    a: str
    b: str
    differs: bool  # both have a value, and not the same


class Side(msgspec.Struct, frozen=True, kw_only=True):
    """One of two compared documents. `shared`, `figures` and `differing` are [start, end] in code points of `text`."""

    id: str
    url: str
    title: str
    differing_in_title: tuple[Span, ...]
    site: str
    published: str
    cluster: str
    cluster_size: int
    joined: str  # the id of the document that it joined
    characters: int  # of the whole text
    text: str  # its beginning
    shared: tuple[Span, ...]
    figures: tuple[Span, ...]  # that conflict with the other's
    differing: tuple[Span, ...]  # where the other has other words in the same place


class Comparison(msgspec.Struct, frozen=True, kw_only=True):
    """Whether search folds two documents, and the verdict on them. `share` is of the shorter text, 0 to 1."""

    folded: bool
    headline: str
    settled: bool  # if not, `folded` may change in a moment
    correction: str  # the id of a correction that names both, and decides
    copy: bool
    reason: Reason
    why: str
    why_by_texts: str  # differs from `why` if a correction or a distinct value overrules the texts
    share: float
    probability: float  # that they are copies, by their texts
    rule: str  # that decided on their texts, if one did
    evidence_for: tuple[str, ...]
    evidence_against: tuple[str, ...]
    learned: bool  # what was learned from people's answers overruled the default judge
    fields: tuple[Field, ...]
    a: Side
    b: Side


def stored(store: Store, id_or_url: str) -> Stored:
    entry = Collection(store, create=False).find(id_or_url)
    if document := store.documents([entry.id]).get(entry.id):
        return Stored(entry, document)
    raise NotFoundError(f"the text of {entry.id!r:.200} has just been deleted, or is damaged: search again")


def comparison(store: Store, a: str, b: str) -> Comparison:
    # The judge takes a second to load, and a server that only searches never needs it.
    from onefold.es_plugin.judging.explanation import explain

    first, second, settings = stored(store, a), stored(store, b), stored_settings(store)
    (found,) = explain(store, settings, [(first.entry, second.entry)])
    texts = first.document.text[:SHOWN_CHARACTERS], second.document.text[:SHOWN_CHARACTERS]
    in_titles = title_differences(first.entry.title, second.entry.title)
    sizes = store.cluster_sizes(sorted({first.entry.placement.cluster, second.entry.placement.cluster}))
    sides = map(partial(_side, sizes), (first, second), in_titles, marks(*texts, found.of_texts.share))
    verdict = found.verdict
    return Comparison(
        folded=found.folded,
        headline=found.headline(settings),
        settled=not store.queued_among([first.entry.sort_key, second.entry.sort_key]),
        correction=found.correction.id if found.correction else "",
        copy=verdict.copy,
        reason=verdict.reason,
        why=verdict.why,
        why_by_texts=found.of_texts.why,
        share=verdict.share,
        probability=found.of_texts.probability,
        rule=found.of_texts.rule,
        evidence_for=verdict.evidence_for,
        evidence_against=verdict.evidence_against,
        learned=found.of_texts.reason in (Reason.LEARNED_APART, Reason.LEARNED_COPY),
        fields=_compared_fields(first.document, second.document),
        a=next(sides),
        b=next(sides),
    )


def headed_comparison(store: Store, a: str, b: str) -> Comparison:
    """For pages, which show a heading even for a document that has no title."""
    found = comparison(store, a, b)
    first, second = headed(store, [found.a, found.b])
    return replace(found, a=first, b=second)


def _compared_fields(first: Document, second: Document) -> tuple[Field, ...]:
    """Fields that differ come first."""
    in_first, in_second = own_fields(first), own_fields(second)
    fields = (
        Field(cut(name), _as_text(in_first.get(name)), _as_text(in_second.get(name)), differs(first, second, name))
        for name in in_first | in_second
    )
    return tuple(sorted(fields, key=lambda field: not field.differs))


def _as_text(value: object) -> str:
    return cut(
        ", ".join(map(_as_text, value)) if isinstance(value, list | tuple) else "" if value is None else str(value)
    )


def _side(sizes: Mapping[str, int], found: Stored, in_title: Iterable[Span], in_text: Marks) -> Side:
    entry, document = found
    return Side(
        id=entry.id,
        url=entry.url,
        title=entry.title,
        differing_in_title=tuple(in_title),
        site=entry.site,
        published=entry.published,
        cluster=entry.placement.cluster,
        cluster_size=sizes.get(entry.placement.cluster, 1),
        joined=entry.placement.nearest if entry.group else "",
        characters=len(document.text),
        text=document.text[:SHOWN_CHARACTERS],
        shared=tuple(in_text.shared),
        figures=tuple(in_text.figures),
        differing=tuple(in_text.differing),
    )
