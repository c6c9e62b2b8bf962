"""Keeps documents' titles and texts for the few that will be read again: in memory at first, then in a file."""

import os
from array import array
from collections.abc import Sequence
from itertools import accumulate, islice
from tempfile import SpooledTemporaryFile
from weakref import finalize

import msgspec

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import OnefoldError
from onefold.dedup_core.fingerprint.fields import identity, value_of
from onefold.dedup_core.learned import Learned

_IN_MEMORY = 32 << 20  # bytes


class Spool:
    """Documents are numbered in the order of adding. The file has no name, and goes with the spool.

    If something was `learned`, the address and the fields that it has weights for are kept too.
    """

    def __init__(self, learned: Learned | None = None) -> None:
        self._learned = learned
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - it is closed by `finalize`
        self._bounds = array("q", [0])
        finalize(self, self._file.close)

    def add(self, documents: Sequence[Document]) -> None:
        records = [msgspec.msgpack.encode((one.title, one.text, *self._details(one))) for one in documents]
        try:
            self._file.seek(0, os.SEEK_END)
            self._file.write(b"".join(records))
        except OSError as error:
            raise OnefoldError(
                f"the texts do not fit a temporary file ({error}): set TMPDIR to a larger disk"
            ) from None
        self._bounds.extend(islice(accumulate(map(len, records), initial=self._bounds[-1]), 1, None))

    def _details(self, document: Document) -> tuple[object, ...]:
        if not self._learned:
            return ()
        # Values are only ever compared, so their hashes will do.
        fields = {name: identity(value_of(document, name)) or None for name in self._learned.names("field")}
        return document.url, fields

    def read(self, number: int) -> Document:
        """Only what was kept of it."""
        self._file.seek(self._bounds[number])
        title, text, *details = msgspec.msgpack.decode(self._file.read(self._bounds[number + 1] - self._bounds[number]))
        url, fields = details or ("", {})
        return Document("", text, url, title, extra=fields)
