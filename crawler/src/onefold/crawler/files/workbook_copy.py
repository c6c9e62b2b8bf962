"""Copies an Excel workbook without some of its rows, and with all else: sheets, formats, formulas, links and charts.

The libraries that edit workbooks drop charts and the values of formulas, and leave references behind when rows move. So
the workbook, a ZIP archive of XML parts, is copied part by part, and only what names a row is changed.
"""

import posixpath
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from lxml import etree

from onefold.crawler.files.cell_references import Deletion, after_deletions, copied
from onefold.dedup_core.errors import InputError

Element = Any

WORKBOOK, CONTENT_TYPES, STRINGS = "xl/workbook.xml", "[Content_Types].xml", "xl/sharedStrings.xml"
LARGE_PART = 1 << 30  # bytes; only such a part is written as ZIP64, which not all spreadsheets read

_PARSING: dict[str, Any] = {"resolve_entities": False, "huge_tree": True}
_MACROS_TYPE = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
_PLAIN_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
_SHEET_PARTS = ("table", "comments", "threadedComment", "drawing", "vmlDrawing")  # by their type of relationship
_OTHER_PARTS = ("xl/charts/chart", WORKBOOK)  # they name a sheet with each row
_CHART_CACHES = ("{*}numCache", "{*}strCache", "{*}multiLvlStrCache")  # a chart's copy of its cells' values
_RULES = ("{*}formula", "{*}formula1", "{*}formula2")  # of conditional formats and validations


def is_excel_workbook(path: Path) -> bool:
    """As opposed to .xls and .ods."""
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return WORKBOOK in archive.namelist()


def copy_workbook(output: IO[bytes], source: Path, deleted: Mapping[str, Sequence[int]], *, with_macros: bool) -> None:
    """`deleted` has the numbers of the rows to leave out, by their sheet's name."""
    try:
        with ZipFile(source) as old, ZipFile(output, "w", ZIP_DEFLATED) as new:
            _Copy(old, new, {sheet: Deletion(rows) for sheet, rows in deleted.items()}, with_macros).write()
    except (etree.XMLSyntaxError, KeyError, ValueError) as error:
        raise InputError(f"the workbook cannot be copied ({error}): keep its rows as .csv instead") from None


class _Copy:
    def __init__(self, old: ZipFile, new: ZipFile, deletions: dict[str, Deletion], with_macros: bool) -> None:
        self._old, self._new, self._deletions, self._with_macros = old, new, deletions, with_macros
        # A spreadsheet makes the order of calculation again, and refuses an .xlsx file that has macros.
        self._unwanted = ("calcChain",) if with_macros else ("calcChain", "vbaProject")
        self._waiting = dict.fromkeys(name for name in old.namelist() if not self._is_unwanted(name))
        self._strings_used: set[str] = set()
        self._texts_lost: set[str] = set()  # of the shared strings that only deleted rows had

    def write(self) -> None:
        self._edit(CONTENT_TYPES, self._edit_list_of_parts)
        self._edit(_relationships_name(WORKBOOK), self._edit_list_of_parts)
        parts = {id: target for id, _, target in self._relationships(WORKBOOK)}
        for sheet in self._parsed(WORKBOOK).iterfind("{*}sheets/{*}sheet"):
            self._write_sheet(parts[_relationship_id(sheet)], sheet.get("name"))
        if STRINGS in self._waiting:
            self._stream(STRINGS, "{*}si", self._edit_string, lambda root: None)
        for _, kind, target in self._relationships(WORKBOOK):
            if kind == "pivotCacheDefinition":
                self._edit(target, partial(self._empty_pivot_cache, target))
        for name in list(self._waiting):
            if name.startswith(_OTHER_PARTS) and name.endswith(".xml"):
                self._edit(name, lambda root: self._move_references(root, ""))
            else:
                with self._old.open(name) as part, self._create(name) as copy:
                    shutil.copyfileobj(part, copy)

    def _write_sheet(self, part: str, sheet: str) -> None:
        rows = _Rows(sheet, self._deletions, self._strings_used)
        root = self._stream(part, "{*}row", rows.edit, lambda root: self._move_references(root, sheet))
        links = {_relationship_id(link) for link in root.iterfind("{*}hyperlinks/{*}hyperlink")}

        def remove_lost_links(relationships: Element) -> None:
            for one in list(relationships):
                if one.get("Type", "").endswith("/hyperlink") and one.get("Id") not in links:
                    relationships.remove(one)

        self._edit(_relationships_name(part), remove_lost_links)
        for _, kind, target in self._relationships(part):
            if kind in _SHEET_PARTS:
                self._edit(target, lambda root: self._move_references(root, sheet))

    def _empty_pivot_cache(self, part: str, cache: Element) -> None:
        """A pivot table counts its own copy of the rows, which a spreadsheet makes again when it opens the file."""
        source = cache.find("{*}cacheSource/{*}worksheetSource")
        if source is None or _relationship_id(source) or source.get("sheet") not in (None, *self._deletions):
            return  # its rows are another file's or another sheet's
        self._move_references(cache, "")
        cache.attrib.update({"refreshOnLoad": "1", "missingItemsLimit": "0", "recordCount": "0"})
        for number, label in enumerate(cache.iterfind(".//{*}sharedItems/{*}s")):  # tables name these by position
            if label.get("v") in self._texts_lost:
                label.attrib.update({"v": f"(deleted {number})", "u": "1"})
        for _, _, records in self._relationships(part):
            self._edit(records, lambda root: root.clear())

    def _move_references(self, root: Element, sheet: str) -> None:
        """In anything but a sheet's rows. What belongs to deleted rows alone, such as a link or a comment, goes."""
        for formula in root.iter("{*}f", "{*}definedName", "{*}calculatedColumnFormula", *_RULES):
            # A rule is written for the first row that it applies to; if that is deleted, the next takes its place.
            before = formula.text
            formula.text = before and after_deletions(before, sheet, self._deletions, least_rows=1)
            for cache in list(formula.itersiblings(*_CHART_CACHES)) if formula.text != before else ():
                formula.getparent().remove(cache)
        for element in root.xpath("//*[@location]"):  # a link within the workbook
            element.set("location", after_deletions(element.get("location"), sheet, self._deletions))
        for settings in root.iter("{*}calcPr"):
            settings.set("fullCalcOnLoad", "1")  # the stored results still count the deleted rows
        least_rows = 2 if _name(root) == "table" else 0  # a table needs a row below its header
        for element in root.xpath("//*[@ref or @sqref or local-name() = 'sqref'][local-name() != 'selection']"):
            deletion = self._deletions.get(element.get("sheet", sheet), Deletion())
            attribute = next((name for name in ("ref", "sqref") if name in element.attrib), "")
            areas = (deletion.area(area, least_rows) for area in element.get(attribute or "none", element.text).split())
            if not (left := " ".join(filter(None, areas))):
                _remove(element if attribute else element.getparent())
            elif attribute:
                element.set(attribute, left)
            else:
                element.text = left
        if sheet in self._deletions:
            _move_drawings(root, self._deletions[sheet])

    def _edit_string(self, shared: Element, number: int) -> bool:
        """Cells name a shared string by its position, so one that only deleted rows had is emptied, not removed."""
        if str(number) not in self._strings_used:
            self._texts_lost.add("".join(shared.itertext("{*}t")))
            shared.clear()
            etree.SubElement(shared, etree.QName(etree.QName(shared).namespace, "t"))
        return True

    def _edit_list_of_parts(self, root: Element) -> None:
        for entry in list(root):
            if self._is_unwanted(entry.get("PartName") or entry.get("Target", "")):
                root.remove(entry)
            elif entry.get("ContentType") == _MACROS_TYPE and not self._with_macros:
                entry.set("ContentType", _PLAIN_TYPE)

    def _is_unwanted(self, part: str) -> bool:
        return posixpath.basename(part).startswith(self._unwanted)

    def _relationships(self, part: str) -> Iterator[tuple[str, str, str]]:
        """The id, the last word of the type, and the name of each part that this one refers to."""
        if _relationships_name(part) in self._old.namelist():
            for one in self._parsed(_relationships_name(part)):
                target = posixpath.normpath(posixpath.join(posixpath.dirname(part), one.get("Target", "")))
                yield one.get("Id"), posixpath.basename(one.get("Type", "")), target.lstrip("/")

    def _parsed(self, part: str) -> Element:
        recover = part.endswith(".vml")  # Excel leaves the tags of line breaks open in these
        return etree.fromstring(self._old.read(part), etree.XMLParser(recover=recover, **_PARSING))

    def _create(self, part: str) -> IO[bytes]:
        del self._waiting[part]
        return self._new.open(part, "w", force_zip64=self._old.getinfo(part).file_size > LARGE_PART)

    def _edit(self, part: str, change: Callable[[Element], None]) -> None:
        if part in self._waiting:
            change(root := self._parsed(part))
            with self._create(part) as copy:
                copy.write(_serialised(root))

    def _stream(
        self, part: str, tag: str, edit: Callable[[Element, int], bool], edit_rest: Callable[[Element], None]
    ) -> Element:
        """Holds one of the elements with this tag at a time. `edit` says whether it stays. Returns the part's rest."""
        place = etree.ProcessingInstruction("onefold")
        with self._old.open(part) as source, TemporaryFile() as edited, self._create(part) as copy:
            elements: Any = etree.iterparse(source, tag=tag, **_PARSING)
            list_tag = "sheetData" if tag == "{*}row" else "sst"
            listed = (element for _, element in elements if _name(element.getparent()) == list_tag)
            for number, element in enumerate(listed):
                if edit(element, number):
                    edited.write(etree.tostring(element, encoding="utf-8", with_tail=False))
                if not number:
                    element.addprevious(place)
                element.getparent().remove(element)
            edit_rest(elements.root)
            before, _, after = _serialised(elements.root).partition(etree.tostring(place))
            copy.write(before)
            edited.seek(0)
            shutil.copyfileobj(edited, copy)
            copy.write(after)
        return elements.root


class _Rows:
    """Renumbers the rows of one sheet, which come in order."""

    def __init__(self, sheet: str, deletions: dict[str, Deletion], strings_used: set[str]) -> None:
        self._sheet, self._deletions, self._strings_used = sheet, deletions, strings_used
        self._deletion = deletions.get(sheet, Deletion())
        self._number = 0
        self._shared: dict[str, tuple[str, str]] = {}  # the formulas that many cells share, each with its first cell

    def edit(self, row: Element, _: int) -> bool:
        self._number = int(row.get("r", self._number + 1))
        for formula in row.iter("{*}f"):  # also in a deleted row, whose formula later rows may share
            self._move_formula(formula)
        if self._number in self._deletion:
            return False
        number = str(self._deletion.row(self._number))
        row.set("r", number)
        for cell in row:
            if address := cell.get("r"):
                cell.set("r", address.rstrip("0123456789") + number)
            if cell.get("t") == "s":
                self._strings_used.add(cell.findtext("{*}v", "").strip())
        return True

    def _move_formula(self, formula: Element) -> None:
        if formula.get("t") == "shared":  # after a deletion the cells' formulas are no longer alike
            address = formula.getparent().get("r", "A1")
            first = self._shared.setdefault(formula.get("si"), (formula.text or "", address))
            formula.text = formula.text or copied(*first, address)
            formula.attrib.clear()
        if area := formula.get("ref"):
            formula.set("ref", self._deletion.area(area))
        formula.text = formula.text and after_deletions(formula.text, self._sheet, self._deletions)


def _move_drawings(root: Element, deletion: Deletion) -> None:
    """Pictures, charts and the boxes of comments. They count rows from 0."""
    for row in list(root.iter("{*}row", "{*}Row")):
        shape = row.getparent().getparent()
        starts_here = _name(row.getparent()) != "to"
        belongs_to_row = _name(row) == "Row" or shape.find("{*}pic") is not None
        if starts_here and belongs_to_row and int(row.text) + 1 in deletion and shape.getparent() is not None:
            shape.getparent().remove(shape)
        row.text = str(deletion.row(int(row.text) + 1) - 1)


def _remove(element: Element) -> None:
    """With the list that it was the last member of: a spreadsheet calls an empty one damaged."""
    if (parent := element.getparent()) is None:
        return
    parent.remove(element)
    if "count" in parent.attrib:
        parent.set("count", str(len(parent)))
    if not len(parent) and _name(parent) != "commentList":
        _remove(parent)


def _name(element: Element) -> str:
    return str(etree.QName(element).localname)


def _relationship_id(element: Element) -> str:
    return next((value for name, value in element.attrib.items() if name.endswith("}id")), "")


def _relationships_name(part: str) -> str:
    return f"{posixpath.dirname(part)}/_rels/{posixpath.basename(part)}.rels"


def _serialised(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)
