"""The text, title and date of a Word file (.docx), which is a ZIP archive of XML parts."""

import io
import zipfile
import zlib
from collections.abc import Iterator

from lxml import etree

from onefold.crawler.dates import parse_date
from onefold.crawler.extraction.language import language_of
from onefold.crawler.extraction.media import DOCX
from onefold.crawler.extraction.page import MAX_UNPACKED_BYTES, Page, check_size, too_large_unpacked
from onefold.crawler.extraction.titles import document_title
from onefold.dedup_core.errors import InputError

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # what an encrypted .docx is wrapped in, and what an old .doc is
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_PROPERTIES = "docProps/core.xml"
# Tags are matched in any namespace, since the strict and the transitional format differ in that alone.
_UNSEEN = ("{*}Fallback", "{*}del", "{*}moveFrom", "{*}rt", "{*}tabs")  # second renderings, deletions, ruby readings
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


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
    properties = parts.pop(_PROPERTIES, etree.Element("none"))
    text = "\n".join(line for part in (body, *parts.values()) for line in _lines(part))
    if not text:
        raise InputError("the Word file has no text: if it holds pictures of text, run them through OCR first")
    return Page(
        text,
        document_title(properties.findtext("{*}title") or "", text),
        parse_date(properties.findtext("{*}created") or ""),
        page_type="content",
        language=language_of(text),
        media_type=DOCX,
    )


def _parts(archive: zipfile.ZipFile) -> tuple[etree._Element, dict[str, etree._Element]]:
    """The main part, and the notes and properties by name."""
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
    return body, {name: parsed(name) for name in (*_NOTES, _PROPERTIES) if name in archive.namelist()}


def _lines(part: etree._Element) -> Iterator[str]:
    """A line for each paragraph, and one for each row of a table."""
    etree.strip_elements(part, *_UNSEEN)
    pieces, rows = [], 0
    for event, element in etree.iterwalk(
        part, ("start", "end"), ("{*}p", "{*}tr", "{*}t", *(f"{{*}}{name}" for name in _CHARACTERS))
    ):
        name = element.tag.rpartition("}")[2]
        if name == "tr":
            rows += 1 if event == "start" else -1
            pieces.append("\n")
        elif name == "p":
            pieces.append(" " if rows else "\n")
        elif event == "start":
            pieces.append(_CHARACTERS.get(name) or element.text or "")
    return filter(None, (" ".join(line.split()) for line in "".join(pieces).split("\n")))
