"""The format of a file, by its name or its first bytes."""

import re
from pathlib import Path
from typing import Literal, get_args

from onefold.crawler.extraction import media
from onefold.dedup_core.errors import InputError

Format = Literal["jsonl", "json", "csv", "parquet", "xlsx", "warc", "html", "txt", "md", "pdf", "docx"]
FORMATS: tuple[Format, ...] = get_args(Format)

# The formats in which a file is one document.
MEDIA_TYPES: dict[Format, str] = {
    "html": media.HTML,
    "txt": media.TEXT,
    "md": media.MARKDOWN,
    "pdf": media.PDF,
    "docx": media.DOCX,
}
COMPRESSION_SUFFIX = re.compile(r"\.(gz|xz|bz2|zstd?)$")
PAGE_START_BYTES = 1024  # an XML declaration and a comment may come before <html>

_BY_MEDIA_TYPE = {media_type: name for name, media_type in MEDIA_TYPES.items()}
_SUFFIXES: dict[str, Format] = {f".{name}": name for name in FORMATS} | {
    ".jl": "jsonl",
    ".jsonlines": "jsonl",
    ".ndjson": "jsonl",
    ".tsv": "csv",
    ".tab": "csv",
    ".pq": "parquet",
    ".xlsm": "xlsx",
    ".xls": "xlsx",
    ".ods": "xlsx",
    ".wet": "warc",
}
_HTML_START = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml.*?>\s*)?(<!--.*?-->\s*)?<(!doctype )?html", re.I | re.S)
_JSON_START = re.compile(rb'^\W{0,8}[{\[]\0?\s*\0?["{\]]', re.M)


def format_of(path: Path, head: bytes) -> Format:
    """By the file's name, or else by its first bytes."""
    if head.startswith(b"PAR1\x15"):
        return "parquet"
    if head.startswith(b"PK\x03\x04") and b"xl/" in head and named_format(path) != "docx":
        return "xlsx"
    if known := named_format(path) or page_format(head):
        return known
    if head.startswith(b"WARC/"):
        return "warc"
    if head.startswith(b"PK\x03\x04") or head[257:262] == b"ustar":
        raise InputError("this is an archive of files: unpack it, and name the folder")
    if _JSON_START.search(head) or not head.strip():
        return "jsonl"
    if not suffix_of(path):
        return "csv"
    raise InputError(f"not a format that Onefold reads: give one of {', '.join(FORMATS)}, with --format if need be")


def suffix_of(path: Path) -> str:
    """The suffix that says the format, which is the one before that of any compression."""
    return Path(COMPRESSION_SUFFIX.sub("", path.name.lower())).suffix


def named_format(path: Path) -> Format | None:
    suffix = suffix_of(path)
    return _SUFFIXES.get(suffix) or _BY_MEDIA_TYPE.get(media.SUFFIXES.get(suffix, ""))


def page_format(head: bytes) -> Format | None:
    return "html" if _HTML_START.match(head[:PAGE_START_BYTES]) else _BY_MEDIA_TYPE.get(media.media_type_of(head=head))
