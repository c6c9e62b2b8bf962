"""A library of protected works in one SQLite file, and the pages that copy them."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
import numpy as np
from xxhash import xxh3_128_digest

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError, StoreError
from onefold.dedup_core.methods.lengths.blocks import BLOCK, BlockIndex, run_hashes
from onefold.dedup_core.methods.lengths.copies import Copy, copy_of
from onefold.dedup_core.methods.lengths.filter import LengthFilter, paragraph_rows
from onefold.dedup_core.settings import Choices, as_settings
from onefold.dedup_core.text.folding import Folded, fold, table
from onefold.es_plugin.sqlite_header import application_id

FORMAT = 2
_APPLICATION_ID = int.from_bytes(b"1fOr")
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS works (
    number INTEGER PRIMARY KEY, digest BLOB UNIQUE, paragraphs BLOB, blocks BLOB,
    id TEXT, url TEXT, title TEXT, text TEXT
);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Matched(msgspec.Struct, frozen=True):
    """Whether a page passed the length filter, and the works that it copies, the largest share first."""

    passed: bool
    copies: tuple[Copy, ...] = ()


class _Loaded(NamedTuple):
    numbers: list[int]
    lengths: LengthFilter | None
    blocks: BlockIndex


def is_library(path: str | PathLike[str]) -> bool:
    return application_id(Path(path)) == _APPLICATION_ID


def _paragraphs(text: str) -> bytes:
    return paragraph_rows(text).astype("<i8").tobytes()


def _blocks(text: str) -> bytes:
    return run_hashes(text)[::BLOCK].astype("<u8").tobytes()


def _row(work: Document) -> tuple[bytes | str, ...]:
    digest = xxh3_128_digest(msgspec.json.encode([work.id, work.text]))
    return digest, _paragraphs(work.text), _blocks(work.text), work.id, work.url, work.title, work.text


@cache
def _folding() -> bytes:
    """Names the folding table, by which paragraphs and blocks are derived from the texts."""
    return xxh3_128_digest(b"".join(part.tobytes() for part in table()))


class Originals:
    """For one thread at a time. The file holds nothing that depends on the settings, so each run may choose its own."""

    def __init__(self, path: str | PathLike[str] | None, settings: Choices = None, *, create: bool = False) -> None:
        """Without a path, the library is empty and lasts until it is closed."""
        self.settings, self._name = as_settings(settings), str(path or "the temporary library")
        new = path is None or (create and not (Path(path).exists() and Path(path).stat().st_size))
        if path is not None and not new and not is_library(path):
            raise InputError(f"{path} is not a library of originals: make one with `onefold match --add`")
        with self._reporting():
            self._db = sqlite3.connect(path or "", timeout=60, check_same_thread=False)
            self._db.create_function("paragraphs_of", 1, _paragraphs)
            self._db.create_function("blocks_of", 1, _blocks)
            if new:
                self._db.executescript(_SCHEMA)
            (found,) = self._db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            self.close()
            raise StoreError(f"{path} has format {found}, and this release reads format {FORMAT}: upgrade Onefold")
        self._loaded: _Loaded | None = None
        self._work = lru_cache(maxsize=4)(self._read_work)  # the chapters of one long work often come together

    @classmethod
    def temporary(cls, works: Iterable[Document], settings: Choices = None) -> Self:
        library = cls(None, settings)
        library.add(works)
        return library

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __len__(self) -> int:
        with self._reporting():
            return int(self._db.execute("SELECT count(*) FROM works").fetchone()[0])

    def close(self) -> None:
        self._db.close()

    def add(self, works: Iterable[Document]) -> int:
        """Append all of the works or none, and count the new ones. Another text under a known id is kept beside it."""
        self._loaded = None
        with self._reporting():
            self._bring_up_to_date()
            with self._db:
                insert = "INSERT OR IGNORE INTO works VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
                return self._db.executemany(insert, map(_row, works)).rowcount

    def match(self, page: Document) -> Matched:
        """If the settings choose a length filter, text is compared only for a page that passes it."""
        self._loaded = loaded = self._loaded or self._load()
        if loaded.lengths and not loaded.lengths.passes(page.text):
            return Matched(passed=False)
        candidates = list(loaded.blocks.candidates(run_hashes(page.text), self.settings))
        if not candidates:
            return Matched(passed=True)
        letters = fold(page.text).letters()
        copies = [copy_of(letters, *self._work(loaded.numbers[near.work]), near, self.settings) for near in candidates]
        return Matched(True, tuple(sorted(filter(None, copies), key=lambda copy: (-copy.share, -copy.work_share))))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise StoreError(f"{self._name}: {error}; check the file, its folder and the free space") from error

    def _is_up_to_date(self) -> bool:
        has_folding = self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'folding'").fetchone()
        return bool(has_folding and self._db.execute("SELECT 1 FROM folding WHERE digest = ?", [_folding()]).fetchone())

    def _bring_up_to_date(self) -> None:
        """Derives all again, in one transaction, if the library was made under another folding table."""
        if self._is_up_to_date():
            return
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if not self._is_up_to_date():  # another process may have done it meanwhile
                self._db.execute("UPDATE works SET paragraphs = paragraphs_of(text), blocks = blocks_of(text)")
                self._db.execute("CREATE TABLE IF NOT EXISTS folding (digest BLOB)")
                self._db.execute("REPLACE INTO folding (rowid, digest) VALUES (1, ?)", [_folding()])
                self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def _load(self) -> _Loaded:
        with self._reporting():
            try:
                self._bring_up_to_date()
                query = "SELECT number, blocks, iif(?, paragraphs, x'') FROM works ORDER BY number"
            except sqlite3.OperationalError:  # the file is read-only, or its disk is full
                query = "SELECT number, blocks_of(text), iif(?, paragraphs_of(text), x'') FROM works ORDER BY number"
            filtered = self.settings.length_filter != "off"
            works = self._db.execute(query, [filtered]).fetchall()
        blocks = BlockIndex([np.frombuffer(work[1], "<u8") for work in works])
        numbers = [work[0] for work in works]
        if not filtered:
            return _Loaded(numbers, None, blocks)
        rows = np.frombuffer(b"".join(work[2] for work in works), "<i8").reshape(-1, 2)
        return _Loaded(numbers, LengthFilter(rows, self.settings), blocks)

    def _read_work(self, number: int) -> tuple[Document, Folded]:
        with self._reporting():
            row = self._db.execute("SELECT id, text, url, title FROM works WHERE number = ?", [number]).fetchone()
        return Document(*row), fold(row[1]).letters()
