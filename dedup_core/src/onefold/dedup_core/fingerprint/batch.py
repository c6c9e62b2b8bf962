"""Fingerprints of many documents, side by side in one flat array."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.fields import identity, sort_key, value_of
from onefold.dedup_core.fingerprint.kernel import (
    LINKS,
    MOST_WORDS,
    SKETCH_CAPACITY,
    Scratch,
    exact_hash,
    gear_table,
    key_of,
    write_fingerprints,
)
from onefold.dedup_core.fingerprint.metadata import describe
from onefold.dedup_core.hashing import hash_of
from onefold.dedup_core.jit import lean_kernel
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.text.folding import WIDEST_FOLD, code_points, table
from onefold.dedup_core.text.words import composed_in_thread

_SIZE_CLASSES = 32  # for each doubling of length: a mended typo rarely changes a document's sort key
_ID_BITS = 53
_DEFAULTS = Settings()


class KeySource(Protocol):
    def keys(self, text: str) -> Sequence[int] | None:
        """Documents that share a key become neighbours. None stands for the default method's keys."""


class Postings(NamedTuple):
    """Which document has which key. Documents are numbered in the order of their sort keys."""

    keys: NDArray[np.int64]
    documents: NDArray[np.int64]


class Fingerprints(NamedTuple):
    """Fingerprint i is `words[starts[i]:ends[i]]`."""

    words: NDArray[np.uint32]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]

    @classmethod
    def from_bytes(cls, fingerprints: Sequence[bytes]) -> "Fingerprints":
        bounds = np.cumsum([0, *(len(fingerprint) // 4 for fingerprint in fingerprints)])
        return cls(np.frombuffer(bytearray().join(fingerprints), np.uint32), bounds[:-1], bounds[1:])

    def one(self, document: int) -> bytes:
        return self.words[self.starts[document] : self.ends[document]].tobytes()

    def to_bytes(self) -> list[bytes]:
        words = self.words.data
        return [words[start:end].tobytes() for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)]

    def field(self, field: int) -> NDArray[np.uint32]:
        return self.words[self.starts + field]

    def take(self, indexes: NDArray[np.int64]) -> "Fingerprints":
        return Fingerprints(self.words, self.starts[indexes], self.ends[indexes])

    def postings(self) -> Postings:
        count = (self.field(layout.KEYS_END) - layout.HEADER).sum() // 2
        postings = Postings(np.empty(count, np.int64), np.empty(count, np.int64))
        _gather_keys(self.words, self.starts, *postings)
        return postings

    def exact_keys(self) -> NDArray[np.int64]:
        """Each document's key for its `exact_hash`."""
        keys = np.empty(len(self.starts), np.int64)
        _gather_exact_keys(self.words, self.starts, keys)
        return keys

    def sort_keys(self, ids: Sequence[str]) -> NDArray[np.int64]:
        """The order of judging: longer texts first, ties broken by id, so that the order of arrival never matters."""
        fraction, doublings = np.frexp(self.field(layout.SIZE) + 1.0)
        size_class = doublings.astype(np.int64) * _SIZE_CLASSES + ((2 * fraction - 1) * _SIZE_CLASSES).astype(np.int64)
        id_hashes = (np.fromiter(map(hash_of, ids), np.uint64, len(ids)) >> (65 - _ID_BITS) << 1).astype(np.int64)
        sort_keys: NDArray[np.int64] = (1023 - size_class) << _ID_BITS | id_hashes
        return sort_keys


class Prepared(NamedTuple):
    """Documents as arrays. Making them needs the interpreter; `fingerprints` hardly does, and can run beside it."""

    codes: NDArray[np.uint32]
    lengths: NDArray[np.int64]
    links: NDArray[np.uint64]
    own_keys: list[Sequence[int] | None]  # a patented method's, for each document; empty for the default method

    def fingerprints(self) -> Fingerprints:
        count = len(self.links)
        sketches = min(WIDEST_FOLD * len(self.codes), SKETCH_CAPACITY * count)
        out, ends = np.empty(MOST_WORDS * count + sketches + 1, np.uint32), np.zeros(count + 1, np.int64)
        scratch = Scratch.for_texts(max(self.lengths.tolist(), default=0))
        write_fingerprints(
            composed_in_thread(self.codes),
            self.lengths,
            self.links,
            gear_table(),
            table().folds,
            out,
            ends[1:],
            scratch,
        )
        fingerprints = Fingerprints(out[: ends[-1]], ends[:-1], ends[1:])
        if not self.own_keys:
            return fingerprints
        return Fingerprints.from_bytes(list(map(layout.with_keys, fingerprints.to_bytes(), self.own_keys)))


@lean_kernel
def _gather_keys(
    words: NDArray[np.uint32], starts: NDArray[np.int64], keys: NDArray[np.int64], documents: NDArray[np.int64]
) -> None:
    count = 0
    for document, start in enumerate(starts):
        for at in range(start + layout.HEADER, start + words[start + layout.KEYS_END], 2):
            keys[count], documents[count] = np.int64(words[at]) | np.int64(words[at + 1]) << 32, document
            count += 1


@lean_kernel
def _gather_exact_keys(words: NDArray[np.uint32], starts: NDArray[np.int64], keys: NDArray[np.int64]) -> None:
    for document, at in enumerate(starts):
        keys[document] = key_of(exact_hash(words[at:]), layout.LINK_KEY)


def prepare(documents: Sequence[Document], method: KeySource | None = None, settings: Settings = _DEFAULTS) -> Prepared:
    texts: list[str] = []
    links = np.zeros((len(documents), LINKS), np.uint64)
    rows: list[int] = []
    for document in documents:
        title, row = describe(document)
        texts += title, document.text
        rows += row
    links[:, : layout.PREFERENCE - layout.SITE] = np.array(rows, np.uint64).reshape(-1, layout.PREFERENCE - layout.SITE)
    if settings.prefer_by:
        name, descending = settings.prefer_by.removeprefix("-"), settings.prefer_by.startswith("-")
        keys = np.array(
            [sort_key(value_of(document, name), descending=descending) for document in documents], np.uint64
        )
        links[:, layout.PREFERENCE - layout.SITE], links[:, layout.PREFERENCE + 1 - layout.SITE] = keys, keys >> 32
    for column, name in enumerate(settings.distinct, layout.DISTINCT - layout.SITE):
        links[:, column] = [identity(value_of(document, name)) for document in documents]
    own_keys = [method.keys(document.text) for document in documents] if method else []
    return Prepared(code_points("".join(texts)), np.fromiter(map(len, texts), np.int64, len(texts)), links, own_keys)


def fingerprint(
    documents: Sequence[Document], method: KeySource | None = None, settings: Settings = _DEFAULTS
) -> Fingerprints:
    return prepare(documents, method, settings).fingerprints()
