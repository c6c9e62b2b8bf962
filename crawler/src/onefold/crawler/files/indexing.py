"""Loads any number of documents into a store, in flat memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import msgspec

from onefold.crawler.files.id_types import record_id_types
from onefold.crawler.files.reading import Reader
from onefold.crawler.identity.placing import MAX_ITEMS, Identities, Plan
from onefold.crawler.site_templates import SiteTemplates
from onefold.dedup_core.batches import batches
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.addresses import on_server
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.results import Added

BATCH_DOCUMENTS = 8000  # bounds memory where texts are short
BATCH_CHARACTERS = 8_000_000  # bounds memory
# A server changes a document only by indexing it again, so its batches are judged before they are written, and large.
SERVER_BATCH_DOCUMENTS = 100_000
SERVER_BATCH_CHARACTERS = 100_000_000
SETTLE_EVERY = 250_000  # documents; rare, as later arrivals have some judged again, yet a long load gets searchable

_ENCODER = msgspec.json.Encoder(enc_hook=str)


class Indexed(msgspec.Struct, frozen=True):
    """What became of the documents. Each counts once, but for `replaced` and `suffixed`, which are among `stored`."""

    stored: int = 0
    unchanged: int = 0  # the store has it as it is
    dropped: int = 0  # as a copy
    deleted: int = 0  # left out, as a person has deleted it from the store
    rejected: int = 0  # by the store
    conflicts: int = 0  # left out, as the store has an unrelated text under its id
    walled: int = 0  # left out, as it is a wall, such as a bot check, in place of a stored page
    superseded: int = 0  # the input has it again, later or more complete
    replaced: int = 0  # took the place of a stored document
    suffixed: int = 0  # got a hash after its id, as the input gives that id to other documents too


def index_documents(
    collection: Collection,
    documents: Iterable[Document],
    *,
    drop_copies: bool = False,
    replace: bool = False,
    on_rejected: Callable[[Added], object] | None = None,
    on_conflict: Callable[[Document], object] | None = None,
    on_settling: Callable[[int], object] | None = None,
) -> Indexed:
    """Store the documents and settle their clusters. After a crash, the same call finishes the work.

    A stored document is replaced by an unrelated text only under the same URL and if that is no wall, or with
    `replace`. `on_conflict` hears of each document that is left out for an unrelated text under another URL or none;
    without it, InputError is raised once the others are stored.
    """
    remote = on_server(collection.store.address)
    arriving = documents.with_repeats() if isinstance(documents, Reader) else documents
    limits = (SERVER_BATCH_CHARACTERS, SERVER_BATCH_DOCUMENTS) if remote else (BATCH_CHARACTERS, BATCH_DOCUMENTS)
    identities, templates = Identities(overwrite=replace), SiteTemplates(collection)
    counts, queued, first_conflict = Counter[str](), 0, ""
    errors: list[InputError] = []
    for batch in _with_whole_visits(batches(_until_bad_input(arriving, errors), _size, *limits)):
        plan = identities.plan(collection.store, templates.apply(batch))
        for document in plan.conflicts:
            first_conflict = first_conflict or document.id
            if on_conflict:
                on_conflict(document)
        if plan.restored:
            collection.add(plan.restored.values(), judge=False)
        stored = collection.add(plan.documents.values(), judge=remote, drop_copies=drop_copies, skip_deleted=True)
        counts.update(_counts(plan, stored))
        for added in stored:
            if added.rejected and on_rejected:
                on_rejected(added)
        if (queued := queued + len(batch)) >= SETTLE_EVERY:
            collection.settle(on_settling)
            queued = 0
    for revised in templates.revise():
        templates.rewrite(revised)
    collection.settle(on_settling)
    if isinstance(documents, Reader):
        record_id_types(collection.store, documents.id_types)
    if errors:
        raise errors[0]
    if counts["conflicts"] and not on_conflict:
        raise InputError(
            f"{counts['conflicts']:,} documents, such as {first_conflict!r}, were left out, as the store has "
            "unrelated texts under their ids: give them other ids, or pass replace=True"
        )
    return Indexed(**counts)


def _until_bad_input(documents: Iterable[Document], errors: list[InputError]) -> Iterator[Document]:
    """So that what was read before an error is stored, however large the batch."""
    try:
        yield from documents
    except InputError as error:
        errors.append(error)


def _with_whole_visits(cut: Iterator[list[Document]]) -> Iterator[list[Document]]:
    """Documents that follow one another under one id are compared, so they go with the batch in which they begin."""
    batch = next(cut, [])
    for following in cut:
        same = next((at for at, document in enumerate(following) if document.id != batch[-1].id), len(following))
        if same == len(following) and len(batch) > MAX_ITEMS:
            same = 0
        batch += following[:same]
        if following[same:]:
            yield batch
            batch = following[same:]
    if batch:
        yield batch


def _counts(plan: Plan, stored: list[Added]) -> Counter[str]:
    """A batch's part of `Indexed`."""
    counts = Counter(outcome for added in stored for outcome in _outcomes(added, plan))
    superseded = len(plan.ids) - len(plan.documents) - len(plan.conflicts) - len(plan.walls)
    counts.update(conflicts=len(plan.conflicts), walled=len(plan.walls), superseded=superseded)
    restored = len(plan.restored)  # the walls that had replaced these were counted as stored
    counts.update(walled=restored, stored=-restored, replaced=-restored)
    return counts


def _outcomes(added: Added, plan: Plan) -> Iterator[str]:
    if added.rejected:
        yield "rejected"
    elif added.deleted:
        yield "deleted"
    elif added.dropped_for:
        yield "dropped"
    elif added.unchanged:
        yield "unchanged"
    else:
        yield "stored"
        if not added.new:
            yield "replaced"
        elif added.id in plan.suffixed:
            yield "suffixed"


def _size(document: Document) -> int:
    extra = len(_ENCODER.encode(document.extra)) if document.extra else 0
    return len(document.text) + len(document.url) + len(document.title) + extra
