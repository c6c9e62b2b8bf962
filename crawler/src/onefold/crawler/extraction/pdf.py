"""The text, outline, title and date of a PDF, read with PDFium."""

import ctypes
import logging
import math
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from statistics import median
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from onefold.crawler.dates import parse_date
from onefold.crawler.extraction.file_titles import Line, body_size, file_title
from onefold.crawler.extraction.language import language_of
from onefold.crawler.extraction.media import PDF
from onefold.crawler.extraction.page import MAX_UNPACKED_BYTES, Page, check_size, too_large_unpacked
from onefold.crawler.extraction.pdf_text import Bookmark, Sheet, legible, text_and_outline
from onefold.crawler.extraction.titles import one_line
from onefold.dedup_core.document import MAX_TEXT_CHARACTERS
from onefold.dedup_core.errors import InputError

LEAST_CHARACTERS_A_SHEET = 5  # with fewer, the text is only the page numbers that were stamped on a scan
BODY_SHEETS = 5  # at the start, which show the size of the running text
OUTLINE_LEVELS = 6  # as in HTML
PIECE_BYTES = 4096  # unpacked at a time: zlib copies what follows a stream's end
DICTIONARY_BYTES = 1000  # before a stream, in which to look for what kind it is

_PDFIUM = threading.Lock()  # the library may be used by one thread at a time
_STREAM = re.compile(rb">>\s*stream\r?\n")
_IMAGE = re.compile(rb"/Subtype\s*/Image\b")
_DATE = re.compile(r"(?:D:)?(\d{8})")
# PDFium ends a line with CR LF, or with a mark of its own in place of a hyphen.
_LINE = re.compile(r"((?:[^\r\n\ufffe]++|\r(?!\n))++)(\ufffe)?")
_TYPED_FIELDS = (pdfium.FPDF_FORMFIELD_TEXTFIELD, pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
_TICKED_FIELDS = (pdfium.FPDF_FORMFIELD_CHECKBOX, pdfium.FPDF_FORMFIELD_RADIOBUTTON)

logging.getLogger("pypdfium2").setLevel(logging.ERROR)  # it warns of odd bookmarks and forms, which harm nothing here


def read_pdf(content: bytes, url: str = "", encoding: str | None = None) -> Page:
    check_size(content, "PDF")
    _check_unpacked_size(content)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as pdf:
            pdf.init_forms()
            sheets, bookmarks = list(_sheets(pdf)), list(_bookmarks(pdf))
            title, created = pdf.get_metadata_value("Title"), pdf.get_metadata_value("CreationDate")
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise InputError("the PDF is encrypted: give a copy that opens without a password") from None
        raise InputError(f"the PDF is broken: {error}") from None
    text, outline = text_and_outline(sheets, bookmarks)
    if sum(map(str.isalpha, text[:100_000])) < min(LEAST_CHARACTERS_A_SHEET * max(len(sheets), 1), 1000):
        raise InputError("the PDF has no text, as a scan has none: run it through OCR first")
    opening = next((sheet.lines for sheet in sheets if sheet.lines), [])
    body = body_size([line for sheet in sheets[:BODY_SHEETS] for line in sheet.lines])
    day = _DATE.match(created)
    return Page(
        text,
        file_title(title, opening, body, text),
        parse_date(day[1]) if day else "",
        page_type="content",
        language=language_of(text),
        media_type=PDF,
        outline=outline,
    )


def _check_unpacked_size(content: bytes) -> None:
    """PDFium unpacks a stream whole, however large it gets. Images are not counted, since they are never unpacked."""
    room, at = MAX_UNPACKED_BYTES, 0
    while stream := _STREAM.search(content, at):
        dictionary = content[max(stream.start() - DICTIONARY_BYTES, at) : stream.start()].rpartition(b" obj")[2]
        at = stream.end()
        if not _IMAGE.search(dictionary):
            data, at = _unpacked(content, at, room)
            while data:  # a stream may be packed several times
                if (room := room - len(data)) < 0:
                    raise too_large_unpacked("PDF")
                data, _ = _unpacked(data, 0, room)


def _unpacked(packed: bytes, at: int, room: int) -> tuple[bytes, int]:
    """What the zlib stream that begins here holds, up to a byte more than there is room for, and where it ends."""
    unpacker, pieces = zlib.decompressobj(), []
    with suppress(zlib.error):  # it is not packed, or is broken from here on
        while at < len(packed) and room >= 0 and not unpacker.eof:
            piece = packed[at : at + PIECE_BYTES]
            pieces.append(unpacker.decompress(piece, room + 1))
            at, room = at + len(piece) - len(unpacker.unused_data), room - len(pieces[-1])
    return b"".join(pieces), at


def _sheets(pdf: pypdfium2.PdfDocument) -> Iterator[Sheet]:
    room = MAX_TEXT_CHARACTERS
    for sheet in pdf:
        with closing(sheet), closing(sheet.get_textpage()) as characters:
            text = characters.get_text_range()
            answers = list(filter(None, _answers(pdf.formenv, sheet))) if pdf.formenv else []
            if (room := room - len(text) - sum(map(len, answers))) < 0:
                raise InputError(f"the PDF has over {MAX_TEXT_CHARACTERS:,} characters, the limit: cut it into parts")
            sizes = _Sizes(characters, is_upright=not sheet.get_rotation())
            found = ((legible(line[1] + "-" * bool(line[2])), line) for line in _LINE.finditer(text))
            yield Sheet([Line(words, sizes.of(line)) for words, line in found if words], answers)


class _Sizes:
    """The sizes of type on one sheet."""

    def __init__(self, characters: pypdfium2.PdfTextPage, is_upright: bool) -> None:
        self._characters, self._is_upright, self._matrix = characters.raw, is_upright, pdfium.FS_MATRIX()
        self._last = 0.0

    def of(self, line: re.Match[str]) -> float:
        """By one of its characters, or by three if that shows a change. 0 for a line that runs up the margin."""
        start, end = line.span(1)
        if (middle := self._at(line.string, (start + end) // 2)) != self._last:
            sizes = middle, self._at(line.string, start), self._at(line.string, (start + 3 * end - 1) // 4)
            self._last = median(list(filter(None, sizes)) or [0])
        return self._last

    def _at(self, text: str, position: int) -> float:
        position -= text[position] == " "  # PDFium puts in spaces, which have no size
        index = pdfium.FPDFText_GetCharIndexFromTextIndex(self._characters, position)
        if not pdfium.FPDFText_GetMatrix(self._characters, index, self._matrix):
            return 0
        scale = abs(self._matrix.d) if self._is_upright else math.hypot(self._matrix.c, self._matrix.d)
        return round(float(abs(pdfium.FPDFText_GetFontSize(self._characters, index)) * scale), 1)


def _answers(form: Any, sheet: pypdfium2.PdfPage) -> Iterator[str]:
    """What a reader sees filled in to the sheet's fields. A ticked box gives its label."""

    def text(getter: Any) -> str:
        buffer = (ctypes.c_ushort * (getter(form, field, None, 0) // 2))()
        getter(form, field, buffer, ctypes.sizeof(buffer))
        return legible(" ".join(bytes(buffer).decode("utf-16-le", "replace").split()))

    for number in range(pdfium.FPDFPage_GetAnnotCount(sheet)):
        field = pdfium.FPDFPage_GetAnnot(sheet, number)
        try:
            kind = pdfium.FPDFAnnot_GetFormFieldType(form, field)
            if pdfium.FPDFAnnot_GetFlags(field) & (pdfium.FPDF_ANNOT_FLAG_HIDDEN | pdfium.FPDF_ANNOT_FLAG_NOVIEW):
                continue
            if kind in _TYPED_FIELDS:
                if not pdfium.FPDFAnnot_GetFormFieldFlags(form, field) & pdfium.FPDF_FORMFLAG_TEXT_PASSWORD:
                    yield text(pdfium.FPDFAnnot_GetFormFieldValue)
            elif kind in _TICKED_FIELDS and pdfium.FPDFAnnot_IsChecked(form, field):
                label = text(pdfium.FPDFAnnot_GetFormFieldAlternateName) or text(pdfium.FPDFAnnot_GetFormFieldName)
                yield f"{label}: {text(pdfium.FPDFAnnot_GetFormFieldExportValue)}"
        finally:
            pdfium.FPDFPage_CloseAnnot(field)


def _bookmarks(pdf: pypdfium2.PdfDocument) -> Iterator[Bookmark]:
    """Those that lead to a sheet of this file."""
    for bookmark in pdf.get_toc():
        sheet = place.get_index() if (place := bookmark.get_dest()) else None
        with suppress(UnicodeError):
            if sheet is not None and sheet < len(pdf) and (heading := one_line(legible(bookmark.get_title()))):
                yield Bookmark(sheet, min(bookmark.level + 1, OUTLINE_LEVELS), heading)
