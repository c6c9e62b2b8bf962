"""A document's look-up keys, segment hashes and sentence hashes, as the embedded store keeps them."""

from collections.abc import Sequence

import numpy as np

from onefold.dedup_core.fingerprint.layout import keys_of
from onefold.es_plugin.embedded.checksums import intact
from onefold.es_plugin.embedded.connection import Connection, packed
from onefold.es_plugin.storage.entry import Record

HASH_BYTES = 6  # they have 47 bits


def pack_hashes(hashes: Sequence[int]) -> bytes:
    return np.asarray(hashes, "<i8").reshape(-1, 1).view("u1")[:, :HASH_BYTES].tobytes()


def hashes_row(record: Record) -> tuple[bytes | None, bytes, bytes]:
    """Keys that can be read from the fingerprint are not stored again."""
    in_fingerprint = len(record.keys) and packed(record.keys) in record.entry.fingerprint
    keys = None if in_fingerprint else pack_hashes(record.keys)
    return keys, pack_hashes(record.segments), pack_hashes(record.sentences)


def read_hashes(db: Connection, ids: Sequence[str]) -> list[tuple[str, int, list[int], list[int]]]:
    """Each document's id, sort key, keys and segment hashes."""
    statement = """
        SELECT id, sort_key, fingerprint, keys, segments
        FROM entries JOIN fingerprints USING (number) JOIN hashes USING (number) WHERE id IN ({})
    """
    found = []
    for id, sort_key, fingerprint, packed_keys, segments in db.among(statement, ids):
        keys = keys_of(intact(fingerprint, "fingerprint", id)) if packed_keys is None else _unpack(packed_keys)
        found.append((id, sort_key, keys, _unpack(segments)))
    return found


def _unpack(blob: bytes) -> list[int]:
    wide = np.zeros((len(blob) // HASH_BYTES, 8), "u1")
    wide[:, :HASH_BYTES] = np.frombuffer(blob, "u1").reshape(-1, HASH_BYTES)
    hashes: list[int] = wide.view("<i8").ravel().tolist()
    return hashes
