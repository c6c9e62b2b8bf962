"""Fills a new embedded store with all that can be read of an old or damaged one."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

import msgspec
from msgspec.structs import replace
from tqdm import tqdm

from onefold.dedup_core.batches import batches
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.embedded import texts
from onefold.es_plugin.embedded.checksums import unsealed
from onefold.es_plugin.embedded.notes import NOTE_COLUMNS, SPARE_META, whole_notes
from onefold.es_plugin.storage.content_ids import note_former_ids
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import fill_gaps
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.upgrade.format1 import former_entry, former_settings
from onefold.es_plugin.upgrade.salvage import Salvage
from onefold.es_plugin.write.records import make_records
from onefold.es_plugin.write.restore import FormerEntry, restore
from onefold.es_plugin.write.settle import settle

BATCH_DOCUMENTS = 2000
BATCH_CHARACTERS = 2_000_000  # bounds memory

Row = TypeVar("Row")


def say(message: str) -> None:
    print(f"onefold: {message}", file=sys.stderr)


def copy_store(source: Salvage, version: int, new: Store) -> int:
    """Returns how many of the documents had lost their texts."""
    _copy_notes(source.notes("kind, id, note") if version == 1 else whole_notes(source.notes(NOTE_COLUMNS)), new)
    settings = _settings(source, version, new)
    new.set_meta({"settings": msgspec.to_builtins(settings)})
    lost: list[str] = []
    total = source.value("SELECT count(*) FROM entries")
    with tqdm(desc="Rebuilding", total=total and 2 * total, unit=" steps", leave=False, disable=None) as bar:
        if version == 1:
            rows = _counted(_format_1(source, lost), bar.update)
            restore(new, settings, _batches(rows, lambda row: len(row.document.text)))
            note_former_ids(new)
        else:
            for batch in _batches(_counted(_format_2(source, lost), bar.update), lambda row: len(row[0].text)):
                entries = {entry.id: entry for _, entry in batch if entry}
                records = make_records([document for document, _ in batch], settings, entries)
                new.put(records, [record.entry.rank for record in records])
        settle(new, lambda: settings, bar.update)
    for name in lost:
        say(f"the stored text of {name!r} is damaged: index that document again")
    return len(lost)


def _copy_notes(notes: Iterator[tuple[str, str, str]], new: Store) -> None:
    for batch in _batches(notes, lambda note: len(note[2])):
        by_kind: dict[str, dict[str, str]] = defaultdict(dict)
        for kind, key, note in batch:
            by_kind[kind][key] = note
        for kind, some in by_kind.items():
            new.add_notes(kind, some)
    fill_gaps(new)


def _settings(source: Salvage, version: int, new: Store) -> Settings:
    """`new` has the notes already, and among them the spare copy."""
    stored, (kind, key) = source.value("SELECT CAST(meta AS BLOB) FROM state"), SPARE_META
    with suppress(msgspec.DecodeError, SettingError):
        if version == 1:
            return former_settings(msgspec.json.decode(stored or "{}"))
        meta = msgspec.json.decode(unsealed(stored) or new.read_notes(kind, [key]).get(key, ""))
        return Settings().changed(meta.get("settings"))
    say("the settings are lost, and the defaults take their place: give any others to `onefold recluster`")
    return Settings()


def _format_1(source: Salvage, lost: list[str]) -> Iterator[FormerEntry]:
    """A document whose text is lost stays, empty, with its corrections. `lost` gets each damaged one's id."""
    for number in source.numbers("entries", "contents"):
        entry = source.value("SELECT entry FROM entries WHERE number = ?", number)
        stored = source.value("SELECT CAST(document AS TEXT) FROM contents WHERE number = ?", number)
        parts = {"text": ""}
        with suppress(msgspec.DecodeError, TypeError):
            parts = msgspec.json.decode(stored)
        try:
            former = former_entry(entry or "", **parts)
        except (msgspec.DecodeError, TypeError):
            lost.append(source.value("SELECT id FROM entries WHERE number = ?", number) or parts.get("id", ""))
            continue
        if "id" not in parts:
            lost.append(former.document.id)
        yield former


def _format_2(source: Salvage, lost: list[str]) -> Iterator[tuple[Document, Entry | None]]:
    """A document whose entry is damaged starts afresh. `lost` gets the id of each whose text is."""
    for number in source.numbers("texts"):
        packed = source.value("SELECT CAST(document AS BLOB) FROM texts WHERE number = ?", number)
        if document := texts.unpack(packed):
            entry = source.entry(number)
            yield document, replace(entry, version=None) if entry and entry.id == document.id else None
        elif entry := source.entry(number):
            lost.append(entry.id)


def _counted(rows: Iterator[Row], advance: Callable[[int], object]) -> Iterator[Row]:
    for row in rows:
        advance(1)
        yield row


def _batches(rows: Iterator[Row], size_of: Callable[[Row], int]) -> Iterator[list[Row]]:
    return batches(rows, size_of, BATCH_CHARACTERS, BATCH_DOCUMENTS)
