"""The media types that are read as pages: their readers, their file names and their first bytes."""

from importlib import import_module
from pathlib import PurePosixPath
from typing import NamedTuple

from onefold.crawler.extraction.page import Page
from onefold.dedup_core.errors import InputError

HTML, TEXT, MARKDOWN, PDF = "text/html", "text/plain", "text/markdown", "application/pdf"
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


class Format(NamedTuple):
    module: str  # loaded when the first such page is met, since each needs a library of its own
    reader: str
    suffixes: tuple[str, ...]
    aliases: tuple[str, ...] = ()


FORMATS = {
    HTML: Format("html", "read_html", (".html", ".htm", ".xhtml"), ("application/xhtml+xml",)),
    TEXT: Format("plain", "read_text", (".txt",)),
    MARKDOWN: Format("plain", "read_markdown", (".md", ".markdown"), ("text/x-markdown",)),
    PDF: Format("pdf", "read_pdf", (".pdf",), ("application/x-pdf",)),
    DOCX: Format("office", "read_docx", (".docx",)),
}
SUFFIXES = {suffix: media_type for media_type, known in FORMATS.items() for suffix in known.suffixes}

_NAMES = {name: media_type for media_type, known in FORMATS.items() for name in (media_type, *known.aliases)}
# What servers send for a file whose kind they do not know, or that they want saved.
_VAGUE = ("", "application/octet-stream", "binary/octet-stream", "application/download", "application/force-download")
_MISNAMED = {(TEXT, MARKDOWN), ("application/zip", DOCX), ("application/msword", DOCX)}  # (as sent, by the suffix)


def media_type_of(content_type: str = "", name: str = "", head: bytes = b"") -> str:
    """The key in FORMATS for a page, or "" if it is none.

    `content_type` is the HTTP header, `name` the file's name or the URL's path, and `head` the first bytes. Give those
    that are known.
    """
    sent = content_type.partition(";")[0].strip().lower()
    named = SUFFIXES.get(PurePosixPath(name).suffix.lower(), "")
    if head.startswith(b"%PDF-"):
        return PDF
    if sent in _VAGUE or (sent, named) in _MISNAMED:
        return named or (DOCX if head.startswith(b"PK") and b"word/" in head else "")
    return _NAMES.get(sent, "")


def read_page(content: bytes, media_type: str, url: str = "", encoding: str | None = None) -> Page:
    """Raises InputError, with the cause, for a page that is encrypted, scanned, broken or too large."""
    if media_type not in FORMATS:
        raise InputError(f"{media_type!r} is not read as a page: give one of {', '.join(FORMATS)}")
    known = FORMATS[media_type]
    page: Page = getattr(import_module(f"{__package__}.{known.module}"), known.reader)(content, url, encoding)
    return page
