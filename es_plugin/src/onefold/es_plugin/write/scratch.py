"""A temporary file for what is too large to keep in memory."""

from tempfile import TemporaryFile
from typing import NamedTuple

from onefold.dedup_core.errors import OnefoldError


class Span(NamedTuple):
    offset: int
    length: int


class ScratchFile:
    """It has no name, so that not even a kill leaves it behind."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 - `close` closes it
        self._end, self._at_end = 0, True

    def append(self, content: bytes) -> Span:
        span = Span(self._end, len(content))
        try:
            if not self._at_end:
                self._file.seek(self._end)
            self._file.write(content)
        except OSError as error:
            raise OnefoldError(
                f"the load does not fit a temporary file ({error}): set TMPDIR to a larger disk"
            ) from None
        self._end, self._at_end = self._end + len(content), True
        return span

    def read(self, span: Span) -> bytes:
        self._at_end = False
        self._file.seek(span.offset)
        return self._file.read(span.length)

    def close(self) -> None:
        self._file.close()
