"""gzip, xz, bzip2 and zstd: known by their first bytes when read, and by the file's name when written."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import IO, Any, NamedTuple

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError)  # what a damaged or unreadable file raises
ZSTD_WINDOW_BITS = 31  # the most that `zstd --long` writes; large public dumps use it


class Codec(NamedTuple):
    start: bytes  # a pattern
    suffixes: tuple[str, ...]
    reader: Callable[[IO[bytes]], Any]
    writer: Callable[[IO[bytes]], Any]


CODECS = (
    Codec(rb"\x1f\x8b", (".gz",), gzip.open, lambda file: gzip.GzipFile("", "wb", 6, file, mtime=0)),
    Codec(rb"\xfd7zXZ\x00", (".xz",), lzma.open, lambda file: lzma.open(file, "wb")),  # noqa: SIM115
    Codec(rb"BZh[1-9]1AY", (".bz2",), bz2.open, lambda file: bz2.open(file, "wb")),  # noqa: SIM115
    Codec(
        rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18",  # a frame, or the skippable one with which pzstd begins
        (".zst", ".zstd"),
        lambda file: zstd.open(file, options={zstd.DecompressionParameter.window_log_max: ZSTD_WINDOW_BITS}),
        lambda file: zstd.open(file, "wb"),
    ),
)


def decompressed(stream: io.RawIOBase, head: bytes) -> Any:
    """A reader of the stream's content, or None if it is not compressed."""
    return next((codec.reader(io.BufferedReader(stream)) for codec in CODECS if re.match(codec.start, head)), None)


def compressing(file: IO[bytes], name: str) -> AbstractContextManager[IO[bytes]]:
    """A writer to the file, which compresses if the name asks for that. Closing it leaves the file open."""
    return next((codec.writer(file) for codec in CODECS if name.lower().endswith(codec.suffixes)), nullcontext(file))
