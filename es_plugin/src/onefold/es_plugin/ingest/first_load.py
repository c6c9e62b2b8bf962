"""Clusters a first load in a temporary embedded store, so that a server writes each document once and looks none up."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from onefold.dedup_core.batches import batches
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.fingerprint.layout import keys_of
from onefold.es_plugin.embedded.store import EmbeddedStore
from onefold.es_plugin.ingest.naming import current_round
from onefold.es_plugin.ingest.settle import BATCH
from onefold.es_plugin.storage.entry import Record
from onefold.es_plugin.storage.protocol import Rejection, Store

BYTES_AT_ONCE = 24 << 20  # of documents; each batch ends in a refresh, and small segments must soon be merged
NOTES_AT_ONCE = 2_000

_CONTENTS = msgspec.json.Decoder(tuple[Document, list[int], list[int]])


def is_unused(store: Store) -> bool:
    """Whether it has no documents and never had any, so that no correction or cluster id bears on a load."""
    return current_round(store) == 1 and not store.count()


@contextmanager
def first_load(store: Store, on_rejected: Callable[[Rejection], object]) -> Iterator[Store]:
    """A stand-in for an unused store. What it is given is written to the store at the end, also after bad input."""
    with TemporaryDirectory(prefix="onefold-") as folder, closing(_Staging(Path(folder))) as staging:
        staging.set_meta(store.meta())
        try:
            yield staging
        except InputError:
            _publish(staging, store, on_rejected)
            raise
        _publish(staging, store, on_rejected)


class _Staging(EmbeddedStore):
    """Keeps the texts in a plain file beside it, where they are neither indexed nor compressed."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "staging.db", create=True)
        self._contents = (folder / "contents").open("w+b")
        self._places: dict[str, tuple[int, int]] = {}  # by id, the offset and length in `_contents`
        self.note_kinds: set[str] = set()

    def put(self, records: Sequence[Record], marks: Sequence[int]) -> list[Rejection]:
        bare = [Record(record.entry, Document(record.entry.id, ""), record.keys, (), ()) for record in records]
        rejections = super().put(bare, marks)
        offset = self._contents.seek(0, os.SEEK_END)
        for record in records:
            length = self._contents.write(msgspec.json.encode((record.document, record.segments, record.sentences)))
            self._places[record.entry.id] = offset, length
            offset += length
        return rejections

    def delete(self, ids: Sequence[str], marks: Sequence[int]) -> None:
        super().delete(ids, marks)
        for id in ids:
            self._places.pop(id, None)

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        return {id: self._read(id)[0] for id in ids if id in self._places}

    def add_notes(self, kind: str, notes: Mapping[str, str]) -> None:
        self.note_kinds.add(kind)
        super().add_notes(kind, notes)

    def add_note_once(self, kind: str, key: str, note: str) -> str:
        self.note_kinds.add(kind)
        return super().add_note_once(kind, key, note)

    def close(self) -> None:
        self._contents.close()
        super().close()

    def records(self) -> Iterator[list[Record]]:
        """In batches, in the order of arrival: texts from one source compress better together."""
        for ids in batches(self._places, lambda id: self._places[id][1], BYTES_AT_ONCE, BATCH):
            entries = {entry.id: replace(entry, version=None) for entry in self.entries("id", ids)}
            contents = ((entries[id], *self._read(id)) for id in ids if id in entries)
            yield [Record(entry, document, keys_of(entry.fingerprint), *rest) for entry, document, *rest in contents]

    def _read(self, id: str) -> tuple[Document, list[int], list[int]]:
        offset, length = self._places[id]
        self._contents.seek(offset)
        return _CONTENTS.decode(self._contents.read(length))


def _publish(staging: _Staging, store: Store, on_rejected: Callable[[Rejection], object]) -> None:
    """The documents are written with their marks, which go only once the store is known to equal the staging."""
    ranks: set[int] = set()
    for records in staging.records():
        marks = [record.entry.rank for record in records]
        ranks.update(marks)
        rejections = store.put(records, marks)
        store.add_notes("rejected", {rejection.id: rejection.reason for rejection in rejections})
        for rejection in rejections:
            on_rejected(rejection)
    for kind in sorted(staging.note_kinds):
        notes = staging.notes(kind)
        while some := dict(islice(notes, NOTES_AT_ONCE)):
            store.add_notes(kind, some)
    if staging.unsettled(1).ranks or store.count() != len(ranks):  # one was rejected, or another writer is at work
        return
    while (work := store.unsettled(BATCH)).ranks and ranks.issuperset(work.ranks):
        store.commit([], [], work)
