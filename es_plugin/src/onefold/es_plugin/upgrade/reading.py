"""Reads all that can be read of an old or damaged embedded store."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec

from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.embedded import texts
from onefold.es_plugin.embedded.checksums import unsealed
from onefold.es_plugin.embedded.entries import checksum_of
from onefold.es_plugin.embedded.tables import ROW_COLUMNS, SPARE_META, whole_rows
from onefold.es_plugin.storage.protocol import RowKey
from onefold.es_plugin.upgrade.former import Former, FormerEntry, format_1_document, former_entry, former_settings
from onefold.es_plugin.upgrade.salvage import Salvage


class FormerFile:
    def __init__(self, source: Salvage, version: int) -> None:
        self._source, self._version = source, version
        self.lost: list[str] = []  # the ids of the documents whose texts are damaged

    def count(self) -> int | None:
        count: int | None = self._source.value("SELECT count(*) FROM entries")
        return count

    def rows(self) -> Iterator[tuple[RowKey, str]]:
        source = self._source
        rows = source.rows("kind, id, note") if self._version == 1 else whole_rows(source.rows(ROW_COLUMNS))
        return (((table, key), value) for table, key, value in rows)

    def settings(self) -> Settings | None:
        """None if they are lost."""
        stored = self._source.value("SELECT CAST(meta AS BLOB) FROM state")
        if self._version == 1:
            stored = stored or "{}"
        else:
            stored = unsealed(stored) or next((value for row, value in self.rows() if row == SPARE_META), "")
        with suppress(msgspec.DecodeError, SettingError):
            return former_settings(msgspec.json.decode(stored), self._version)
        return None

    def documents(self) -> Iterator[Former]:
        return self._format_1() if self._version == 1 else self._later_formats()

    def _format_1(self) -> Iterator[Former]:
        """A document whose text is lost stays, empty, with its corrections."""
        source = self._source
        for number in source.numbers("entries", "contents"):
            parts = {"text": ""}
            with suppress(msgspec.DecodeError, TypeError):
                parts = msgspec.json.decode(
                    source.value("SELECT CAST(document AS TEXT) FROM contents WHERE number = ?", number)
                )
            try:
                entry = former_entry(source.value("SELECT entry FROM entries WHERE number = ?", number) or "")
                former = Former(format_1_document(entry, **parts), entry)
            except (msgspec.DecodeError, TypeError):
                self.lost.append(source.value("SELECT id FROM entries WHERE number = ?", number) or parts.get("id", ""))
                continue
            if "id" not in parts:
                self.lost.append(entry.id)
            yield former

    def _later_formats(self) -> Iterator[Former]:
        """A document whose entry is damaged starts afresh."""
        for number in self._source.numbers("texts"):
            packed = self._source.value("SELECT CAST(document AS BLOB) FROM texts WHERE number = ?", number)
            id, entry = self._entry(number)
            if document := texts.unpack(packed):
                yield Former(document, entry if id == document.id else None)
            elif entry:
                self.lost.append(id)

    def _entry(self, number: int) -> tuple[str, FormerEntry | None]:
        """In both formats a row begins with its number and the id, and ends with JSON and a checksum."""
        *row, checksum = self._source.row("SELECT * FROM entries WHERE number = ?", number) or [None]
        return (row[1], former_entry(row[-1])) if row and checksum == checksum_of(row) else ("", None)
