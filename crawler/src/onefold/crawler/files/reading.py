"""Streams documents out of users' files, reporting what cannot be read and going on."""

from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import Literal, TypeVar

import numpy as np
from msgspec.structs import replace

from onefold.crawler.dates import DateOrder
from onefold.crawler.fields import Fields
from onefold.crawler.files.decimals import DecimalMark
from onefold.crawler.files.formats import Format
from onefold.crawler.files.input_file import OUR_FIELDS, Found, InputFile
from onefold.crawler.files.listing import Listing, Paths
from onefold.crawler.files.problems import Problem, refuse
from onefold.crawler.files.records import ReadOptions
from onefold.crawler.identity.seen import SeenIds
from onefold.crawler.ids import variant_id
from onefold.crawler.site_templates import with_templates
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError

Result = TypeVar("Result")

REPEATS_SHOWN = 5  # of a file; the rest are only counted


class Reader(Iterator[Document]):
    """The documents of some files, each id once. `read_documents` makes one."""

    def __init__(self, files: list[InputFile], options: ReadOptions, in_order: bool) -> None:
        self.files, self.id_types = files, options.id_types
        self.first_ids: dict[str, str] = {}  # of the documents that got a suffix, the id that they came with
        # For each document given so far: its file's index, and its position among that file's records.
        self.file_indexes, self.positions = array("q"), array("q")
        self._found: Iterator[Found] = chain.from_iterable(file.documents(index) for index, file in enumerate(files))
        self._documents = self._final_documents(in_order)

    def __iter__(self) -> Iterator[Document]:
        return self._documents

    def __next__(self) -> Document:
        return next(self._documents)

    def peek(self) -> Document | None:
        """Reads as far as the first document, which is not lost."""
        first = list(islice(self._found, 1))
        self._found = chain(first, self._found)
        return first[0][0] if first else None

    def on_each(self, action: Callable[[Document], object]) -> None:
        """Call this with each document as it is read."""

        def seen(found: Found) -> Found:
            action(found[0])
            return found

        self._found = map(seen, self._found)

    def at_end(self, action: Callable[[], object]) -> None:
        """Call this once the last document has been read."""

        def ending() -> Iterator[Found]:
            action()
            yield from ()

        self._found = chain(self._found, ending())

    def with_repeats(self) -> Iterator[Document]:
        """In place of iterating: every document under the id that it came with, for a caller that compares them."""
        return map(itemgetter(0), self._found)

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
        for found in self._found:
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


def read_documents(
    paths: Paths | Listing,
    fields: Fields = OUR_FIELDS,
    *,
    on_problem: Callable[[Problem], object] | None = None,
    on_progress: Callable[[int], object] | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    date_order: DateOrder = "",
    decimal: DecimalMark = "",
    compared: Collection[str] | None = None,
    made_ids: Literal["content", "place"] = "content",
    rereadable: bool = False,
    in_order: bool = True,
) -> Reader:
    """An iterator over the documents in files and folders, or in standard input for "-", each id once.

    `on_problem` hears of whatever is left out, and reading goes on; without it that raises InputError. A path that
    does not exist raises at once. `on_progress` gets the number of bytes just read. A record with neither an id nor a
    URL is named by its content, or with `made_ids="place"` by its file and line, which is not safe to store.

    `decimal` says how to read "2.500" in a column whose other values do not show it. That is asked only of the
    `compared` fields, or of all. With `rereadable`, a pipe is copied to a temporary file, so its rows can be kept.
    HTML pages wait until their sites' templates are known. Unless `in_order`, other documents overtake them.
    """
    try:
        " ".encode(encoding or "utf-8")
    except LookupError:
        raise InputError(f"there is no encoding {encoding!r}: give one such as utf-8, cp1252 or gb18030") from None
    report = on_problem or refuse
    options = ReadOptions(
        fields, report, on_progress or int, format, encoding, date_order, made_ids, decimal, compared, rereadable
    )
    listing = paths if isinstance(paths, Listing) else Listing(paths)
    for warning in listing.warnings:
        report(warning)
    return Reader(
        [InputFile(file, options, in_folder=file not in listing.named) for file in listing.files], options, in_order
    )
