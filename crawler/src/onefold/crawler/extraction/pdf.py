"""The text, title and date of a PDF, read with PDFium."""

import re
import threading
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress

import pypdfium2

from onefold.crawler.dates import parse_date
from onefold.crawler.extraction.language import language_of
from onefold.crawler.extraction.media import PDF
from onefold.crawler.extraction.page import MAX_UNPACKED_BYTES, Page, check_size, too_large_unpacked
from onefold.crawler.extraction.titles import document_title
from onefold.dedup_core.document import MAX_TEXT_CHARACTERS
from onefold.dedup_core.errors import InputError

MARGIN_LINES = 2  # at the top and at the bottom of a sheet, where running heads and page numbers stand
RUNNING_SHEETS = 3  # a line in the margins of so many sheets is a running head
FULL_LINE = 0.8  # of the usual width: a shorter line ends its paragraph
LEAST_CHARACTERS_A_SHEET = 5  # with fewer, the text is only the page numbers that were stamped on a scan
PIECE_BYTES = 4096  # unpacked at a time: zlib copies what follows a stream's end
DICTIONARY_BYTES = 1000  # before a stream, in which to look for what kind it is

_PDFIUM = threading.Lock()  # the library may be used by one thread at a time
_STREAM = re.compile(rb">>\s*stream\r?\n")
_IMAGE = re.compile(rb"/Subtype\s*/Image\b")
_DATE = re.compile(r"(?:D:)?(\d{8})")
_NUMBER = re.compile(r"\d{1,5}")
_SENTENCE_END = re.compile(r"""[.!?:。！？]["'”’)」）]*\Z""")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_HYPHENS = dict.fromkeys(map(ord, "\x02\ufffe\xad"))  # PDFium's marks for a word that was broken at a line's end


def read_pdf(content: bytes, url: str = "", encoding: str | None = None) -> Page:
    check_size(content, "PDF")
    _check_unpacked_size(content)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as pdf:
            sheets = list(_sheets(pdf))
            title, created = pdf.get_metadata_value("Title"), pdf.get_metadata_value("CreationDate")
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise InputError("the PDF is encrypted: give a copy that opens without a password") from None
        raise InputError(f"the PDF is broken: {error}") from None
    text = "\n".join(_paragraphs(_without_running_heads(sheets)))
    if sum(map(str.isalpha, text[:100_000])) < min(LEAST_CHARACTERS_A_SHEET * max(len(sheets), 1), 1000):
        raise InputError("the PDF has no text, as a scan has none: run it through OCR first")
    day = _DATE.match(created)
    return Page(
        text,
        document_title(title, text),
        parse_date(day[1]) if day else "",
        page_type="content",
        language=language_of(text),
        media_type=PDF,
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


def _sheets(pdf: pypdfium2.PdfDocument) -> Iterator[list[str]]:
    """The lines of each sheet."""
    room = MAX_TEXT_CHARACTERS
    for sheet in pdf:
        with closing(sheet), closing(sheet.get_textpage()) as characters:
            text = characters.get_text_range().translate(_HYPHENS)
        if (room := room - len(text)) < 0:
            raise InputError(f"the PDF has over {MAX_TEXT_CHARACTERS:,} characters, the limit: cut it into parts")
        yield [line for raw in text.replace("\0", "").splitlines() if (line := " ".join(raw.split()))]


def _without_running_heads(sheets: list[list[str]]) -> list[str]:
    """All lines but those that the margins repeat, with or without a page number. One without is kept once."""
    margins = [
        {
            at: _forms(lines[at], number)
            for at in (*range(len(lines))[:MARGIN_LINES], *range(len(lines))[-MARGIN_LINES:])
        }
        for number, lines in enumerate(sheets)
    ]
    counts = Counter(form for margin in margins for form in set().union(*margin.values()))
    least = max(min(RUNNING_SHEETS, len(sheets)), 2)
    kept, seen = [], set()
    for lines, margin in zip(sheets, margins, strict=True):
        for at, line in enumerate(lines):
            repeated = {form for form in margin.get(at, ()) if counts[form] >= least}
            if not repeated or (line in repeated and line not in seen):
                kept.append(line)
            seen |= repeated
    return kept


def _forms(line: str, sheet: int) -> set[str]:
    """The line, and the line with its first or last numbers counted from this sheet, so that page numbers are equal."""
    numbers = list(_NUMBER.finditer(line))
    return {line} | {f"{line[: n.start()]}\0{int(n[0]) - sheet}\0{line[n.end() :]}" for n in numbers[:1] + numbers[-2:]}


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """Joins the lines that only the sheet's width broke."""
    widths = sorted(map(len, lines))
    full = FULL_LINE * widths[len(widths) * 3 // 4] if widths else 0
    paragraph: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        paragraph.append(line)
        goes_on = following[:1].islower() or (len(line) >= full and not _SENTENCE_END.search(line[-4:]))
        if not goes_on or not following:
            yield "".join(paragraph)
            paragraph = []
        elif not (_UNSPACED.match(line[-1]) and _UNSPACED.match(following)):
            paragraph.append(" ")
