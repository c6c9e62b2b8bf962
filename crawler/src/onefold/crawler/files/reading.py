"""Streams documents out of users' files, reporting what cannot be read and going on."""

import os
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path
from reprlib import repr as brief

import msgspec
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from onefold.crawler.dates import DateOrder, order_shown, parse_date
from onefold.crawler.fields import Fields, match_fields, no_such_field, to_document
from onefold.crawler.files.formats import Format, Paths, find_files, format_of
from onefold.crawler.files.json_records import holds_lines, json_items, json_lines
from onefold.crawler.files.pages import page_record
from onefold.crawler.files.problems import Problem, ProblemRuns, refuse
from onefold.crawler.files.seen import SeenIds, details
from onefold.crawler.files.source import DAMAGE, STANDARD_INPUT, Records, as_text, open_source
from onefold.crawler.files.tables import table_rows
from onefold.crawler.files.warc import warc_pages
from onefold.dedup_core.document import Document, well_formed
from onefold.dedup_core.errors import InputError

_OUR_FIELDS = Fields()
_NUMBERING = {"jsonl": ":", "csv": ":", "json": ": item ", "warc": ": record "}
_PAGES = ("warc", "html", "txt")  # their records have our own field names


def read_documents(
    paths: Paths,
    fields: Fields = _OUR_FIELDS,
    *,
    on_problem: Callable[[Problem], object] | None = None,
    on_progress: Callable[[int], object] | None = None,
    format: Format | None = None,
    encoding: str | None = None,
    date_order: DateOrder = "",
) -> Iterator[Document]:
    """The documents in files and folders, or in standard input for "-", each id once.

    `on_problem` hears of whatever is left out, and reading goes on; without it that raises InputError. A path that
    does not exist raises at once. `on_progress` gets the number of bytes just read.
    """
    try:
        " ".encode(encoding or "utf-8")
    except LookupError:
        raise InputError(f"there is no encoding {encoding!r}: give one such as utf-8, cp1252 or gb18030") from None
    run = _Run(fields, on_problem or refuse, on_progress or _ignore, format, encoding, date_order, SeenIds())
    return chain.from_iterable(_File(path, run).documents() for path in find_files(paths))


def _ignore(size: int) -> None:
    pass


def _marked(document: Document) -> Document:
    """The document with a hash of its content after its id: the same in every run, so a rerun adds nothing."""
    content = msgspec.json.encode((document.text, details(document)))
    return replace(document, id=f"{document.id}#{xxh3_64_hexdigest(content)}")


class _Run(msgspec.Struct, frozen=True):
    fields: Fields
    on_problem: Callable[[Problem], object]
    on_progress: Callable[[int], object]
    format: Format | None
    encoding: str | None
    date_order: DateOrder
    seen: SeenIds


class _File:
    def __init__(self, path: Path, run: _Run) -> None:
        self._path, self._run = path, run
        self._name = "standard input" if path == STANDARD_INPUT else well_formed(str(path))
        self._on_disk = path != STANDARD_INPUT and path.is_file()
        self._format: Format = "jsonl"
        self._warned_of_date = False

    def documents(self) -> Iterator[Document]:
        run, fields = self._run, self._run.fields
        problems = ProblemRuns(self._place, run.on_problem)
        # Ids made from the full path keep files of one name in different folders apart in a store.
        origin = os.fsencode(self._path.resolve()).decode(errors="backslashreplace") if self._on_disk else "stdin"
        unfound = {part for part in fields.__struct_fields__ if getattr(fields, part) != part}
        names = None
        for number, record in self._records(run.on_progress):
            try:
                if not isinstance(record, dict):
                    raise record if isinstance(record, InputError) else InputError(f"{brief(record)} is not an object")
                if self._format in _PAGES:
                    fields, unfound = _OUR_FIELDS, set()
                if fields.id != "id" and "id" not in match_fields(tuple(record), fields)[0]:
                    raise InputError(no_such_field(repr(fields.id), tuple(record)))
                fallback = f"{origin}:{number}" if number else origin
                document = to_document(record, fields, fallback, run.date_order)
            except InputError as error:
                problems.add(number, str(error))
                continue
            if problems.count:
                problems.flush()
            if unfound:
                names = tuple(record)
                unfound -= match_fields(names, fields)[0].keys()
            if not self._on_disk and document.id == fallback:  # a pipe has no name to tell it from the last one
                document = _marked(document)
            if not document.published and "published" in document.extra:
                document = self._dated(document, number)
            differs = run.seen.differs(document)
            if differs is None:
                yield document
            elif differs and run.seen.differs(renamed := _marked(document)) is None:
                message = f"a different document has the id {document.id!r}: this one is kept as {renamed.id!r}"
                run.on_problem(Problem(self._place(str(number)), message, left_out=0))
                yield renamed
        problems.flush()
        if unfound and names:
            wanted = " or ".join(repr(getattr(fields, part)) for part in sorted(unfound))
            run.on_problem(Problem(self._name, no_such_field(wanted, names)))

    def _place(self, numbers: str) -> str:
        return f"{self._name}{_NUMBERING[self._format]}{numbers}" if numbers != "0" else self._name

    def _records(self, on_progress: Callable[[int], object]) -> Records:
        """What concerns the whole file, or ends its reading, has the number 0."""
        fields, encoding = self._run.fields, self._run.encoding
        try:
            with open_source(self._path, on_progress) as (stream, head):
                self._format = self._run.format or format_of(self._path, head)
                if self._format in ("json", "jsonl"):
                    self._format = "jsonl" if holds_lines(head, self._format == "jsonl") else "json"
                match self._format:
                    case "jsonl":
                        yield from json_lines(stream, head, encoding)
                    case "json":
                        yield from json_items(stream, head, encoding, fields)
                    case "csv":
                        yield from table_rows(as_text(stream, head, encoding), fields)
                    case "warc":
                        yield from warc_pages(stream, encoding)
                    case page:
                        yield 0, page_record(stream, page == "html", encoding)
        except InputError as error:
            yield 0, error
        except (*DAMAGE, UnicodeError) as error:
            yield 0, InputError(f"cannot be read to its end: {error}")

    def _dated(self, document: Document, number: int) -> Document:
        """A second try at a date that could not be read alone."""
        extra = dict(document.extra)
        value = extra.pop("published")
        ambiguous = parse_date(value, "day-first") and not self._run.date_order
        if ambiguous and self._date_order:
            return replace(document, published=parse_date(value, self._date_order), extra=extra)
        if not self._warned_of_date:
            self._warned_of_date = True
            fault = "may be day or month first: say which with --date-order" if ambiguous else "is not a date"
            message = f"{brief(value)} {fault}; documents with such a value are kept, undated"
            self._run.on_problem(Problem(self._place(str(number)), message, left_out=0))
        return document

    @cached_property
    def _date_order(self) -> DateOrder:
        """The order of day and month, if other dates in the file prove it and none contradicts them."""
        orders: set[DateOrder] = set()
        for _, record in self._records(_ignore) if self._on_disk else ():
            if isinstance(record, dict) and (name := match_fields(tuple(record), self._run.fields)[0].get("published")):
                orders.add(order_shown(record[name]))
        orders.discard("")
        return orders.pop() if len(orders) == 1 else ""
