"""The text, outline, title and date of a Word file (.docx), which is a ZIP archive of XML parts."""

import io
import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from lxml import etree

from onefold.crawler.dates import parse_date
from onefold.crawler.extraction.file_titles import Line, body_size, file_title
from onefold.crawler.extraction.language import language_of
from onefold.crawler.extraction.media import DOCX
from onefold.crawler.extraction.page import MAX_UNPACKED_BYTES, Page, check_size, too_large_unpacked
from onefold.dedup_core.document import Section
from onefold.dedup_core.errors import InputError

OPENING_LINES = 12  # the title stands among these
SIZED_LINES = 100  # at the start, which show the size of the running text
DEFAULT_SIZE = 10  # points, where no style says another
OUTLINE_LEVELS = 6  # as in HTML

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # what an encrypted .docx is wrapped in, and what an old .doc is
_PROPERTIES, _STYLES = "docProps/core.xml", "word/styles.xml"
_NOTES = re.compile(r"word/(?:foot|end)notes\.xml")
_MARGINS = re.compile(r"word/(?:head|foot)er\d*\.xml")
_HEADING_STYLE = re.compile(r"heading ?([1-9])")  # files name the built-in styles in English, whatever Word shows
# Tags are matched in any namespace, since the strict and the transitional format differ in that alone.
_UNSEEN = ("{*}Fallback", "{*}del", "{*}moveFrom", "{*}rt", "{*}tabs")  # second renderings, deletions, ruby readings
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TEXT_TAGS = tuple(f"{{*}}{name}" for name in ("p", "tr", "t", "ddList", *_CHARACTERS))


class _Style(NamedTuple):
    size: float = DEFAULT_SIZE  # infinite for the style "Title", which beats any size
    level: int = 0  # of a heading


def read_docx(content: bytes, url: str = "", encoding: str | None = None) -> Page:
    check_size(content, "Word file")
    if content.startswith(_COMPOUND_FILE):
        raise InputError("the Word file is encrypted, or in the old .doc format: save it as .docx without a password")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            body, parts = _parts(archive)
    except (
        zipfile.BadZipFile,
        zlib.error,
        etree.XMLSyntaxError,
        KeyError,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise InputError(f"the Word file is broken: {error}") from None
    styles = _Styles(parts.get(_STYLES))
    properties = parts.get(_PROPERTIES, etree.Element("none"))
    lines = list(_lines(body))
    notes = [line for name, part in parts.items() if _NOTES.match(name) for line, _ in _lines(part)]
    margins = {line: None for name, part in parts.items() if _MARGINS.match(name) for line, _ in _lines(part)}
    text = "\n".join([*(line for line, _ in lines), *notes, *(line for line in margins if not line.isdigit())])
    if not text:
        raise InputError("the Word file has no text: if it holds pictures of text, run them through OCR first")
    sized = [Line(line, styles.size_of(paragraph)) for line, paragraph in lines[:SIZED_LINES]]
    return Page(
        text,
        file_title(properties.findtext("{*}title") or "", sized[:OPENING_LINES], body_size(sized), text),
        parse_date(properties.findtext("{*}created") or ""),
        page_type="content",
        language=language_of(text),
        media_type=DOCX,
        outline=tuple(_outline(lines, styles)),
    )


def _parts(archive: zipfile.ZipFile) -> tuple[etree._Element, dict[str, etree._Element]]:
    """The main part, and by name the notes, headers, footers, styles and properties."""
    room = MAX_UNPACKED_BYTES

    def parsed(name: str) -> etree._Element:
        nonlocal room
        size = archive.getinfo(name).file_size
        if (room := room - size) < 0:
            raise too_large_unpacked("Word file")
        with archive.open(name) as part:
            return etree.fromstring(part.read(size), etree.XMLParser(resolve_entities=False))

    targets = (link.get("Target", "") for link in parsed("_rels/.rels") if link.get("Type", "").endswith("Document"))
    body = parsed(next(targets, "word/document.xml").lstrip("/"))
    names = sorted(archive.namelist(), reverse=True)  # headers before footers, and footnotes before endnotes
    others = (name for name in names if name in (_PROPERTIES, _STYLES) or _NOTES.match(name) or _MARGINS.match(name))
    return body, {name: parsed(name) for name in others}


def _lines(part: etree._Element) -> Iterator[tuple[str, etree._Element]]:
    """A line for each paragraph, and one for each row of a table; each with the paragraph in which it begins."""
    _remove_unseen(part)
    pieces: list[str] = []
    rows, paragraph, first = 0, part, part
    for event, element in etree.iterwalk(part, ("start", "end"), _TEXT_TAGS):
        name, piece = element.tag.rpartition("}")[2], ""
        if name == "tr":
            rows, piece = rows + (1 if event == "start" else -1), "\n"
        elif name == "p":
            paragraph, piece = element, " " if rows else "\n"
        elif event == "start":
            piece = _chosen_entry(element) if name == "ddList" else _CHARACTERS.get(name) or element.text or ""
        if piece == "\n":
            if line := " ".join("".join(pieces).split()):
                yield line, first
            pieces.clear()
        elif pieces or piece.strip():
            first = first if pieces else paragraph
            pieces.append(piece)


def _remove_unseen(part: etree._Element) -> None:
    """Also hidden text, and the prompts of form fields that were not filled in."""
    etree.strip_elements(part, *_UNSEEN)
    for flag in list(part.iter("{*}vanish", "{*}showingPlcHdr")):
        owner = next(flag.iterancestors("{*}r", "{*}pPr", "{*}sdtPr"), None)
        if owner is not None and _value(flag) not in ("0", "false", "off"):
            is_prompt = flag.tag.endswith("showingPlcHdr")
            for text in (next(owner.iterancestors()) if is_prompt else owner).iter("{*}t"):
                text.text = ""


def _chosen_entry(drop_down: etree._Element) -> str:
    entries = dict(enumerate(map(_value, drop_down.iterfind("{*}listEntry"))))
    return f" {entries.get(_number(drop_down.find('{*}result')) or 0, '')} "


def _outline(lines: list[tuple[str, etree._Element]], styles: "_Styles") -> Iterator[Section]:
    previous = None
    for (line, paragraph), offset in zip(
        lines, accumulate((len(line) + 1 for line, _ in lines), initial=0), strict=False
    ):
        if paragraph is not previous and (level := styles.of(paragraph).level):
            yield Section(offset, min(level, OUTLINE_LEVELS), line)
        previous = paragraph


class _Styles:
    """What paragraphs get from their styles, which inherit from one another."""

    def __init__(self, part: etree._Element | None) -> None:
        part = etree.Element("none") if part is None else part
        self._defined = {_value(style, "styleId"): style for style in part.iterfind("{*}style")}
        self._default = _changed(_Style(), part.find("{*}docDefaults/{*}rPrDefault"))
        self._named = cache(self._resolved)

    def of(self, paragraph: etree._Element) -> _Style:
        return _changed(self._named(_value(paragraph.find("{*}pPr/{*}pStyle")) or "Normal"), paragraph)

    def size_of(self, paragraph: etree._Element) -> float:
        style = self.of(paragraph)
        run = next((text.getparent() for text in paragraph.iter("{*}t")), None)
        return style.size if math.isinf(style.size) else _changed(style, run).size

    def _resolved(self, id: str) -> _Style:
        lineage: dict[str, etree._Element | None] = {}
        while id and id not in lineage:
            lineage[id] = definition = self._defined.get(id)
            id = "" if definition is None else _value(definition.find("{*}basedOn"))
        style = self._default
        for id, definition in reversed(lineage.items()):
            name = (id if definition is None else _value(definition.find("{*}name"))).lower()
            heading = _HEADING_STYLE.fullmatch(name)
            style = _changed(style._replace(level=int(heading[1])) if heading else style, definition)
            style = _Style(math.inf) if name == "title" else style
        return style


def _changed(style: _Style, element: etree._Element | None) -> _Style:
    """By the properties of a style, a paragraph or a run. Word counts half points, and levels from 0; 9 is none."""
    if element is None:
        return style
    size, level = _number(element.find("{*}rPr/{*}sz")), _number(element.find("{*}pPr/{*}outlineLvl"))
    return _Style(size / 2 if size else style.size, style.level if level is None else (level + 1) % 10)


def _value(element: etree._Element | None, attribute: str = "val") -> str:
    attributes = () if element is None else element.items()
    return next((str(value) for name, value in attributes if str(name).endswith(f"}}{attribute}")), "")


def _number(element: etree._Element | None) -> int | None:
    return int(value) if (value := _value(element)[:4]).isdecimal() else None
