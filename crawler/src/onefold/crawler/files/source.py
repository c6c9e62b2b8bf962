"""An input file, opened: decompressed, cut into lines and decoded, all within limits."""

import io
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, AnyStr, NamedTuple

from onefold.crawler.extraction.charsets import guess_encoding
from onefold.crawler.files.compression import DAMAGE, decompressed
from onefold.dedup_core.errors import InputError

MAX_RECORD_BYTES = 128_000_000  # a line, row, JSON item or page: holds the longest text even when all of it is escaped
MAX_SKIPPED_BYTES = 1_000_000_000  # of a line that is too long; one longer still will not end
MAX_EXPANSION = 1000  # prose shrinks to a quarter, and thousands of copies of one page to a few hundredths
FREE_EXPANSION_BYTES = 64_000_000  # a small file may expand as it likes
HEAD_BYTES = 1 << 17  # enough to tell the format and the encoding

STANDARD_INPUT = Path("-")
TOO_LARGE = f"over the limit of {MAX_RECORD_BYTES:,} bytes for one document: cut it into parts"

# A format's reader yields (number in the file, record). In place of a record, which is a dict, may stand an InputError
# for one that is left out, a Notice, a Sheet or a Layout. What concerns the whole file has the number 0.
Records = Iterator[tuple[int, Any]]


class Notice(NamedTuple):
    """Something that the user should know, though no document is left out."""

    message: str


class Sheet(NamedTuple):
    """The part of the file to which the following numbers belong."""

    name: str


class Layout(NamedTuple):
    """How a file of lines was saved, so that its records can be given back in that way. It comes before them."""

    separator: str
    headings: tuple[tuple[str, str], ...] = ()  # each after its field's name, which differs if it is empty or repeated
    encoding: str = "utf-8"


JSON_LINES = Layout(separator="")  # each record is the whole line with its number


class _Counted(io.RawIOBase):
    """Passes a stream on and tells how much was read. Its `head` can be looked at first, on a pipe too."""

    def __init__(self, stream: Any, on_read: Callable[[int], object]) -> None:
        self._stream, self._on_read = stream, on_read
        self._damage: Exception | None = None
        self.head, self.count = b"", 0
        try:
            while len(self.head) < HEAD_BYTES and (piece := stream.read1(HEAD_BYTES)):
                self.head += piece
        except DAMAGE as damage:
            self._damage = damage  # raised in its turn, so that what lies before it is read
        self._unread = io.BytesIO(self.head)

    def readable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        """Only tells the position, which is how the WARC library asks for it."""
        if (offset, whence) != (0, io.SEEK_CUR):
            raise io.UnsupportedOperation("seek")
        return self.count

    def readinto(self, buffer: Any) -> int:
        size = self._unread.readinto(buffer)
        if not size and self._damage:
            raise self._damage
        size = size or self._stream.readinto1(buffer)
        self.count += size
        self._on_read(size)
        return size


@contextmanager
def open_source(path: Path, on_progress: Callable[[int], object] = int) -> Iterator[tuple[io.BufferedReader, bytes]]:
    """The file's content and its first bytes. Progress is counted in bytes as they lie on disk."""

    def check_expansion(size: int) -> None:
        if content.count > max(FREE_EXPANSION_BYTES, MAX_EXPANSION * stored.count):
            raise InputError(
                f"it expands to over {MAX_EXPANSION:,} times its size, which is the limit: "
                "if that is intended, decompress it first"
            )

    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
        content = stored = _Counted(file, on_progress)
        if unpacked := decompressed(stored, stored.head):
            content = _Counted(unpacked, check_expansion)
        yield io.BufferedReader(content, 1 << 18), content.head


@contextmanager
def seekable(path: Path, stream: IO[bytes], head: bytes) -> Iterator[IO[bytes]]:
    """For formats that are read from their end: the file itself, or a temporary copy if it is piped or compressed."""
    if is_on_disk(path):
        with path.open("rb") as file:
            if file.read(len(head)) == head:
                file.seek(0)
                yield file
                return
    with TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def copy_of_pipe(path: Path, folder: str) -> Path:
    with (
        nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as pipe,
        Path(folder, "pipe").open("wb") as copy,
    ):
        shutil.copyfileobj(pipe, copy)
    return Path(folder, "pipe")


def is_on_disk(path: Path) -> bool:
    """Whether it can be read twice, as a pipe cannot."""
    return path != STANDARD_INPUT and path.is_file()


def lines_of(stream: IO[AnyStr]) -> Iterator[AnyStr | None]:
    """The lines, with None in place of one that is too long."""
    while line := stream.readline(MAX_RECORD_BYTES):
        if len(line) < MAX_RECORD_BYTES or line[-1:] in ("\n", b"\n"):
            yield line
            continue
        del line
        piece = 1_000_000
        if not any(stream.readline(piece)[-1:] in ("", "\n", b"", b"\n") for _ in range(MAX_SKIPPED_BYTES // piece)):
            raise InputError(f"a line is {TOO_LARGE}")
        yield None


def as_text(stream: IO[bytes], head: bytes, encoding: str | None) -> io.TextIOWrapper:
    """The stream as text with plain line ends. Bytes that do not decode become lone surrogates."""
    return io.TextIOWrapper(stream, encoding or guess_encoding(head), "surrogateescape")


def encoding_notices(head: bytes) -> Records:
    """Legacy encodings can be mistaken for one another without any error, so the user is shown the guess."""
    if not (encoding := guess_encoding(head)).lower().startswith("utf"):
        sample = re.search(r"\w{0,12}[^\0-\x7f]\w{0,12}", head.decode(encoding, "replace"))
        reading = f"it is read as {encoding}" + (f", which gives {sample[0]!r}" if sample else "")
        yield 0, Notice(f"{reading}: if that is wrong, name the right encoding with --encoding")


def undecoded(text: str | bytes) -> InputError | None:
    """The error for a record that has bytes foreign to its file's encoding, if it has any."""
    try:
        text.isascii() or (text.decode() if isinstance(text, bytes) else text.encode())
    except UnicodeError:
        return InputError("some bytes are not text in the encoding assumed: name the right one with --encoding")
    return None
