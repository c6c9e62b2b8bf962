"""Streams documents out of users' files, reporting what cannot be read and going on."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any, TypeVar

import numpy as np
from msgspec.structs import replace

from onefold.crawler.dates import DateOrder
from onefold.crawler.dotted_names import dotted_names
from onefold.crawler.fields import Fields, match_fields, no_such_field
from onefold.crawler.files.decimals import DecimalMark
from onefold.crawler.files.formats import Format
from onefold.crawler.files.input_file import OUR_FIELDS, Found, InputFile
from onefold.crawler.files.listing import Listing, Paths
from onefold.crawler.files.problems import Problem, refuse
from onefold.crawler.files.records import ReadOptions
from onefold.crawler.files.source import is_on_disk
from onefold.crawler.files.templates import with_templates
from onefold.crawler.identity.seen import SeenIds
from onefold.crawler.ids import variant_id
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError

Result = TypeVar("Result")

REPEATS_SHOWN = 5  # of a file; the rest are only counted


class Reader(Iterator[Document]):
    """The documents of some files, each id once. `read_documents` makes one."""

    def __init__(self, files: list[InputFile], options: ReadOptions) -> None:
        self.files, self.id_types = files, options.id_types
        self.first_ids: dict[str, str] = {}  # of the documents that got a suffix, the id that they came with
        # For each document given so far: its file's index, and its position among that file's records.
        self.file_indexes, self.positions = array("q"), array("q")
        # What is still to be read: each document under the id that it came with, and its place.
        self.found: Iterator[Found] = _found_in(files, options.fields)
        self._documents = self._final_documents(options.in_order)

    def __iter__(self) -> Iterator[Document]:
        return self._documents

    def __next__(self) -> Document:
        return next(self._documents)

    def on_each(self, action: Callable[[Document], object]) -> None:
        """Call this with each document as it is read."""

        def seen(found: Found) -> Found:
            action(found[0])
            return found

        self.found = map(seen, self.found)

    def with_repeats(self) -> Iterator[Document]:
        """In place of iterating: every document under the id that it came with, for a caller that compares them."""
        return map(itemgetter(0), self.found)

    def in_order(self, results: Sequence[Result]) -> list[Result]:
        """Puts a result for each document that was given into the order of the files."""
        return [results[at] for at in np.lexsort((self.positions, self.file_indexes)).tolist()]

    def _final_documents(self, in_order: bool) -> Iterator[Document]:
        for document, (file_index, position, _) in with_templates(self._without_repeats(), in_order=in_order):
            self.file_indexes.append(file_index)
            self.positions.append(position)
            yield document

    def _without_repeats(self) -> Iterator[Found]:
        seen = SeenIds()
        repeats: Counter[InputFile] = Counter()
        identical: Counter[InputFile] = Counter()
        for found in self.found:
            document, (file_index, _, number) = found
            differs = seen.differs(document)
            if differs is None:
                yield found
            elif differs and seen.differs(renamed := replace(document, id=variant_id(document))) is None:
                file = self.files[file_index]
                self.first_ids[renamed.id] = document.id
                repeats[file] += 1
                if repeats[file] <= REPEATS_SHOWN:
                    message = f"a different document has the id {document.id!r}: this one is kept as {renamed.id!r}"
                    file.warn(number, message)
                yield renamed, found[1]
            else:
                identical[self.files[file_index]] += 1
        for file, count in identical.items():
            file.warn(0, f"records passed over as they repeat an earlier one in every field, its id too: {count:,}")
        for file, count in repeats.items():
            if count > REPEATS_SHOWN:
                file.warn(0, f"in all, {count:,} documents are kept with a hash after an id that another has")


def _found_in(files: list[InputFile], fields: Fields) -> Iterator[Found]:
    _check_names([file for file in files if is_on_disk(file.content)], fields)
    for index, file in enumerate(files):
        yield from file.documents(index)


def _check_names(files: list[InputFile], fields: Fields) -> None:
    """Reads ahead until each field that the user named has been seen, so that a misspelt one stores nothing."""
    unfound, last = fields.renamed(), None
    for file in files if unfound else ():
        for record in file.usable_records():
            unfound, last = unfound - match_fields(tuple(record), fields)[0].keys(), (file.name, record)
            if not unfound:
                return
    if last:
        wanted = " or ".join(repr(getattr(fields, part)) for part in sorted(unfound))
        raise InputError(f"{last[0]}: {no_such_field(wanted, tuple(dotted_names(last[1])))}")


def read_documents(
    paths: Paths | Listing, fields: Fields = OUR_FIELDS, *,
    on_problem: Callable[[Problem], object] | None = None, format: Format | None = None, encoding: str | None = None,
    date_order: DateOrder = "", decimal: DecimalMark = "", **others: Any,
) -> Reader:  # fmt: skip
    """An iterator over the documents in files and folders, or in standard input for "-", each id once.

    `ReadOptions` describes the keywords, and has some others. Without `on_problem`, the first
    record that would be left out raises InputError. A path that does not exist raises at once.
    """
    others = {name: value for name, value in others.items() if value is not None}
    options = ReadOptions(
        fields, on_problem or refuse, format=format, encoding=encoding, date_order=date_order, decimal=decimal, **others
    )
    try:
        " ".encode(options.encoding or "utf-8")
    except LookupError:
        remedy = "give one such as utf-8, cp1252 or gb18030"
        raise InputError(f"there is no encoding {options.encoding!r}: {remedy}") from None
    listing = paths if isinstance(paths, Listing) else Listing(paths)
    for warning in listing.warnings:
        options.on_problem(warning)
    return Reader([InputFile(file, options, in_folder=file not in listing.named) for file in listing.files], options)
