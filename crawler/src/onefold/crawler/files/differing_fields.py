"""Finds the user's own fields in which folded rows differ: what `--keep` would drop with them."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from tempfile import TemporaryFile
from typing import Any, NamedTuple
from weakref import finalize

import msgspec
import numpy as np

from onefold.crawler.dotted_names import dotted_names
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.document import Document, loose_name
from onefold.dedup_core.fingerprint.fields import identity, value_of

LONGEST_LIST = 32  # a longer one, such as an embedding, is derived from the text
COUNTING_SHARE = 0.5  # of the steps between row numbers are 1, though some rows were removed or a new file began
MANY_ROWS = 20  # in fewer, numbers that count up from over 1 may be years or sizes

_WHOLE_NUMBER = re.compile(r"[0-9]{1,15}(\.0)?")


class DifferingField(NamedTuple):
    name: str
    rows: int  # that the setting `distinct` would keep in addition, if it named this field
    example: tuple[Any, Any]  # two values from one cluster
    ids: tuple[str, str]  # of the rows that have them


class OwnFields:
    """Holds the documents' own fields in a temporary file until their clusters are known."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 (closed by `finalize`)
        self._ends = array("q", [0])
        finalize(self, self._file.close)

    def watch(self, documents: Iterable[Document]) -> Iterator[Document]:
        encode = msgspec.json.Encoder(enc_hook=str).encode
        for document in documents:
            size = 0
            if document.extra:
                fields = {
                    name: value
                    for name, value in document.extra.items()
                    if not (isinstance(value, list) and len(value) > LONGEST_LIST)
                }
                size = self._file.write(encode(fields))
            self._ends.append(self._ends[-1] + size)
            yield document

    def differing(self, rows: Sequence[Clustered], ignored: str = "") -> list[DifferingField]:
        """`rows` has a result for each document that was watched. The field that differs most rarely comes first."""
        members = defaultdict(list)
        for at, row in enumerate(rows if self._ends[-1] else ()):
            members[row.cluster].append(at)
        counts: Counter[str] = Counter()
        examples: dict[str, DifferingField] = {}
        for places in members.values():
            places.sort(key=lambda at: not rows[at].representative)
            if len(places) == 1 or not rows[places[0]].representative:
                continue
            for name, values in self._values(places).items():
                if len(values) > 1 and loose_name(name) != loose_name(ignored):
                    (at, one), (other_at, other), *_ = values.values()
                    counts[name] += len(values) - 1
                    examples.setdefault(name, DifferingField(name, 0, (one, other), (rows[at].id, rows[other_at].id)))
        names = sorted((name for name in counts if not self._numbers_the_rows(name)), key=counts.__getitem__)
        return [examples[name]._replace(rows=counts[name]) for name in names]

    def _numbers_the_rows(self, name: str) -> bool:
        """Whether the field counts up by one, mostly: from row to row, or in some order with no number twice."""
        numbers = array("q")
        for at in range(len(self._ends) - 1):
            if not _WHOLE_NUMBER.fullmatch(value := str(value_of(self._document(at), name))):
                return False
            numbers.append(int(float(value)))
        steps = np.diff(np.sort(numbers) if len(set(numbers)) == len(numbers) else numbers)
        return bool(np.mean(steps == 1) > COUNTING_SHARE) and (min(numbers) <= 1 or len(numbers) >= MANY_ROWS)

    def _document(self, at: int) -> Document:
        self._file.seek(self._ends[at])
        fields = self._file.read(self._ends[at + 1] - self._ends[at])
        return Document("", "", extra=msgspec.json.decode(fields or b"{}"))

    def _values(self, places: list[int]) -> dict[str, dict[int, tuple[int, Any]]]:
        """For each field its values as `distinct` tells them apart, each with the first of the places that has it."""
        found: defaultdict[str, dict[int, tuple[int, Any]]] = defaultdict(dict)
        for at in places:
            document = self._document(at)
            for name in dotted_names(document.extra):
                if key := identity(value := value_of(document, name)):
                    found[name].setdefault(key, (at, value))
        return found
