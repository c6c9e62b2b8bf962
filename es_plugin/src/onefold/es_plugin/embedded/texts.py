"""Documents as the embedded store keeps them: compressed JSON, with a checksum."""

import sys
from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import asdict, fields
from xxhash import xxh32_digest

from onefold.dedup_core.document import Document
from onefold.es_plugin.storage.encoding import as_json

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

LEVEL = 3  # higher levels save 3% and take twice as long
CHECKSUM_BYTES = 4

_DOCUMENT = msgspec.json.Decoder(Document)
_KEPT = {field.name: field.required for field in fields(Document)}  # the others are left out when empty


def pack(documents: Iterable[Document]) -> Iterator[bytes]:
    compressor = zstd.ZstdCompressor(LEVEL)
    for document in documents:
        known = {name: value for name, value in asdict(document).items() if name in _KEPT and (value or _KEPT[name])}
        compressed = compressor.compress(as_json(known).encode(), compressor.FLUSH_FRAME)
        yield xxh32_digest(compressed) + compressed


def is_whole(packed: object) -> bool:
    return isinstance(packed, bytes) and packed[:CHECKSUM_BYTES] == xxh32_digest(packed[CHECKSUM_BYTES:])


def unpack(packed: bytes) -> Document | None:
    """None if it is damaged."""
    return _DOCUMENT.decode(zstd.decompress(packed[CHECKSUM_BYTES:])) if is_whole(packed) else None
