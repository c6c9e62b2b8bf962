"""Keeps texts for the few that will be read again: in memory at first, then in a file."""

from array import array
from codecs import BOM_UTF16
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, islice
from tempfile import SpooledTemporaryFile
from threading import Lock
from weakref import finalize

from onefold.dedup_core.errors import OnefoldError

_IN_MEMORY = 32 << 20  # bytes


class Spool:
    """Texts are numbered in the order of adding. The file has no name, and goes with the spool."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - it is closed by `finalize`
        self._bounds = array("q", [0])
        self._lock = Lock()
        finalize(self, self._file.close)

    def add(self, text: str) -> int:
        """Returns the text's number."""
        self.reserve([text])()
        return len(self._bounds) - 2

    def reserve(self, texts: Sequence[str]) -> Callable[[], None]:
        """Numbers the texts. Returns the function that writes them, which any thread may call."""
        # Python makes these encodings by little more than copying, several times as fast as UTF-8.
        encoded = [text.encode("ascii" if text.isascii() else "utf-16") for text in texts]
        start = self._bounds[-1]
        self._bounds.extend(islice(accumulate(map(len, encoded), initial=start), 1, None))
        return partial(self._write, start, b"".join(encoded))

    def read(self, number: int) -> str:
        with self._lock:
            self._file.seek(self._bounds[number])
            encoded = self._file.read(self._bounds[number + 1] - self._bounds[number])
        return encoded.decode("utf-16" if encoded.startswith(BOM_UTF16) else "ascii")

    def _write(self, start: int, encoded: bytes) -> None:
        try:
            with self._lock:
                self._file.seek(start)
                self._file.write(encoded)
        except OSError as error:
            raise OnefoldError(
                f"the texts do not fit a temporary file ({error}): set TMPDIR to a larger disk"
            ) from None
