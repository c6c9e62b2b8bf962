"""One file of the user's: the documents that its records give, and the problems that are reported of it."""

import os
import shutil
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from reprlib import repr as brief
from tempfile import mkdtemp
from typing import Any

from msgspec.structs import replace

from onefold.crawler.dates import DateOrder, agreed_order, parse_date
from onefold.crawler.dotted_names import dotted_names
from onefold.crawler.extraction.fragments import is_html
from onefold.crawler.fields import Fields, has_content_field, lifted, match_fields, no_such_field, to_document
from onefold.crawler.files.compression import DAMAGE
from onefold.crawler.files.decimals import Columns
from onefold.crawler.files.formats import MEDIA_TYPES, Format
from onefold.crawler.files.problems import Problem, ProblemRuns
from onefold.crawler.files.records import ReadOptions, format_for, read_records
from onefold.crawler.files.rows import unwrapped, with_own_names
from onefold.crawler.files.source import (
    STANDARD_INPUT,
    Layout,
    Notice,
    Records,
    Sheet,
    copy_of_pipe,
    encoding_notices,
    is_on_disk,
    open_source,
)
from onefold.crawler.identity.seen import SeenIds
from onefold.crawler.ids import record_id
from onefold.dedup_core.document import Document, well_formed
from onefold.dedup_core.errors import InputError

OUR_FIELDS = Fields()

_NUMBERING = {"json": ": item ", "warc": ": record ", "parquet": ": row ", "xlsx": ": row "}
_PLAIN = {"id", "text", "url"}


# A document with its file's index in the run, its position among the file's `records`, and its number in messages.
Found = tuple[Document, tuple[int, int, int]]


class InputFile:
    def __init__(self, path: Path, options: ReadOptions, *, in_folder: bool) -> None:
        self.path, self._options, self._in_folder = path, options, in_folder
        self.name = "standard input" if path == STANDARD_INPUT else well_formed(str(path))
        self.on_disk = is_on_disk(path)
        self.format: Format = "jsonl"
        self.layout: Layout | None = None
        self.is_read_whole = False  # as opposed to one that broke off
        self._sheet = ""
        self._warned_of_date = False

    @property
    def has_pages(self) -> bool:
        """Then its records are Onefold's own, with its own field names."""
        return self.format == "warc" or self.format in MEDIA_TYPES

    @cached_property
    def content(self) -> Path:
        """Where the bytes are read from."""
        if self.on_disk or not (self._options.rereadable or self._options.fields.renamed() - {"text", "id"}):
            return self.path
        folder = mkdtemp(prefix="onefold-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return copy_of_pipe(self.path, folder)

    def documents(self, index: int) -> Iterator[Found]:
        options, fields = self._options, self._options.fields
        problems, occurrences = ProblemRuns(self.place, options.on_problem), SeenIds()
        usual_names = not fields.renamed() and bool(fields.id)
        textless = 0, ""  # how many rows, and where the first is
        for position, (number, record) in enumerate(self.records(options.on_progress)):
            try:
                if not isinstance(record, dict):
                    self._report(record, number, problems)
                    continue
                flat = record if usual_names else lifted(record, fields)
                document = (usual_names and _plain_document(record)) or self._document(flat)
            except InputError as error:
                problems.add(number, error)
                continue
            if not document.text and self.format in ("csv", "xlsx") and not (document.title or document.url):
                textless = textless[0] + 1, textless[1] or self.place(str(number))
            if problems.count:
                problems.flush()
            if document.extra and not document.published and "published" in document.extra:
                document = self._dated(document, number)
            if not document.id:
                document = replace(document, id=self._made_id(document, flat, number, occurrences))
            elif document.id[-1].isdigit() and document.id.removeprefix("-").isdigit():
                self._note_id_type(flat)
            if document.extra and options.compared != () and not unwrapped(flat)[1]:
                document = self._with_clear_numbers(document, number)  # after the id, which must not change by it
            yield document, (index, position, number)
        problems.flush()
        if textless[0]:
            message = f"rows with no text, such as totals or units, are kept as documents: {textless[0]:,} from here on"
            options.on_problem(Problem(textless[1], message, left_out=0))

    def usable_records(self) -> Iterator[dict[str, Any]]:
        """A look ahead at the user's own records that have a field for the content."""
        with suppress(InputError, *DAMAGE), open_source(self.content) as (_, head):  # `documents` reports a fault
            self.format = format_for(self.path, head, self._options, in_folder=self._in_folder)
        for record in () if self.has_pages else self._flat_records():
            if has_content_field(tuple(item := unwrapped(record)[0]), self._options.fields):
                yield item

    def place(self, numbers: str) -> str:
        if numbers == "0":
            return self.name
        return f"{self.name}{self._sheet and f': sheet {self._sheet!r}'}{_NUMBERING.get(self.format, ':')}{numbers}"

    def warn(self, number: int, message: str) -> None:
        self._options.on_problem(Problem(self.place(str(number)), message, left_out=0))

    def records(self, on_progress: Callable[[int], object] = lambda size: None) -> Records:
        try:
            with open_source(self.content, on_progress) as (stream, head):
                self.format = format_for(self.path, head, self._options, in_folder=self._in_folder)
                if self.format in ("csv", "txt") and not self._options.encoding:
                    yield from encoding_notices(head)
                yield from read_records(self.format, self.content, stream, head, self._options)
            self.is_read_whole = True
        except InputError as error:
            yield 0, error
        except (*DAMAGE, UnicodeError) as error:
            yield 0, InputError(f"cannot be read to its end: {error}")

    def _report(self, other: object, number: int, problems: ProblemRuns) -> None:
        """For whatever a reader gives in place of a record."""
        if isinstance(other, Layout):
            self.layout = other
        elif isinstance(other, Sheet):
            problems.flush()
            self._sheet = other.name
        elif isinstance(other, Notice):
            problems.flush()
            self.warn(0, other.message)
        else:
            problems.add(
                number, other if isinstance(other, InputError) else InputError(f"{brief(other)} is not an object")
            )

    def _document(self, record: dict[str, Any]) -> Document:
        """Its id is empty if the record has neither an id nor a URL."""
        item, is_ours = unwrapped(record)
        fields = OUR_FIELDS if is_ours or self.has_pages else self._options.fields
        if fields.id not in ("id", "") and "id" not in match_fields(tuple(item), fields)[0]:
            raise InputError(no_such_field(repr(fields.id), tuple(dotted_names(item))))
        document = to_document(item, fields, "", self._options.date_order, is_extracted=is_ours or self.has_pages)
        return with_own_names(document) if is_ours else document

    def _made_id(self, document: Document, record: dict[str, Any], number: int, occurrences: SeenIds) -> str:
        """A file that is one document is named by its path, as a page is by its URL."""
        if self._options.made_ids == "place" or (self.on_disk and not number):
            return ":".join(str(part) for part in (self._origin, self._sheet, number) if part)
        return record_id(unwrapped(record)[0], self._options.fields, document, occurrences.count)

    @cached_property
    def _origin(self) -> str:
        """The full path, which keeps files of one name in different folders apart."""
        return os.fsencode(self.path.resolve()).decode(errors="backslashreplace") if self.on_disk else "stdin"

    def _note_id_type(self, record: dict[str, Any]) -> None:
        given = record.get(match_fields(tuple(record), self._options.fields)[0].get("id", ""))
        self._options.id_types.add(int if isinstance(given, int | float) else str)

    def _with_clear_numbers(self, document: Document, number: int) -> Document:
        try:
            extra = self._columns.respelled(document.extra)
        except InputError as error:
            raise InputError(f"{self.place(str(number))}: {error}") from None
        return document if extra is document.extra else replace(document, extra=extra)

    @cached_property
    def _columns(self) -> Columns:
        records = self._flat_records if is_on_disk(self.content) else None
        return Columns(records, partial(self.warn, 0), self._options.decimal, self._options.compared)

    def _dated(self, document: Document, number: int) -> Document:
        """A second try at a date that could not be read alone."""
        extra = dict(document.extra)
        value = extra.pop("published")
        ambiguous = parse_date(value, "day-first") and not self._options.date_order
        if ambiguous and self._date_order:
            return replace(document, published=parse_date(value, self._date_order), extra=extra)
        if not self._warned_of_date:
            self._warned_of_date = True
            fault = "may be day or month first: say which with --date-order" if ambiguous else "is not a date"
            self.warn(number, f"{brief(value)} {fault}; documents with such a value are kept, undated")
        return document

    @cached_property
    def _date_order(self) -> DateOrder:
        return agreed_order(self._dates()) if is_on_disk(self.content) else ""

    def _dates(self) -> Iterator[object]:
        for record in self._flat_records():
            names = match_fields(tuple(record), self._options.fields)[0]
            yield record[names["published"]] if "published" in names else ""

    def _flat_records(self) -> Iterator[dict[str, Any]]:
        """A second reading of the file, for what its columns as a whole prove."""
        return (lifted(record, self._options.fields) for _, record in self.records() if isinstance(record, dict))


def _plain_document(record: dict[str, Any]) -> Document | None:
    """What `to_document` gives for a record of only a text, an id and a URL, in a third of the time; else None."""
    if record.keys() <= _PLAIN:
        name, text, url = record.get("id", ""), record.get("text"), record.get("url", "")
        if type(name) is type(text) is type(url) is str and "\0" not in text and "\0" not in name + url:
            return None if is_html(text) else Document(name.strip() or url.strip(), text, url.strip())
    return None
