"""Which files a path stands for, and the format of each."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, get_args

from onefold.dedup_core.errors import InputError

Format = Literal["jsonl", "json", "csv", "warc", "html", "txt"]
FORMATS: tuple[Format, ...] = get_args(Format)
Paths = Iterable[str | os.PathLike[str]]

_SUFFIXES: dict[str, Format] = {f".{name}": name for name in FORMATS} | {
    ".jl": "jsonl",
    ".jsonlines": "jsonl",
    ".ndjson": "jsonl",
    ".tsv": "csv",
    ".htm": "html",
    ".xhtml": "html",
}
_HTML_START = re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml.*?>\s*)?(<!--.*?-->\s*)?<(!doctype )?html", re.I | re.S)
_JSON_START = re.compile(rb'^\W{0,8}[{\[]\0?\s*\0?["{\]]', re.M)
_HTML_START_BYTES = 1024


def find_files(paths: Paths) -> list[Path]:
    """The files named, and the pages in the folders named, in an order that is the same on every machine."""
    files: list[Path] = []
    for path in map(Path, paths):
        if path.is_dir():
            pages = sorted(_pages_in(path))
            if not pages:
                raise InputError(f"the folder {path} has no .html or .txt file: name other files, as in {path}/*.jsonl")
            files += pages
        elif path.exists() or str(path) == "-":
            files.append(path)
        else:
            raise InputError(f"there is no file or folder {path}")
    return files


def format_of(path: Path, head: bytes) -> Format:
    """By the file's name, or else by its first bytes."""
    if named := _named_format(path):
        return named
    if head.startswith(b"WARC/"):
        return "warc"
    if _HTML_START.match(head[:_HTML_START_BYTES]):
        return "html"
    if _JSON_START.search(head) or not head.strip():
        return "jsonl"
    if not path.suffix:
        return "csv"
    raise InputError(f"not a format that Onefold reads: give one of {', '.join(FORMATS)}, with --format if need be")


def _named_format(path: Path) -> Format | None:
    name = re.sub(r"\.(gz|xz|bz2)$", "", path.name.lower())
    return _SUFFIXES.get(name[name.rfind(".") :])


def _pages_in(folder: Path) -> Iterator[Path]:
    """Mirrors keep pages under names such as `story?id=7`, so a file of no known kind is looked into."""
    for path in folder.iterdir():
        if path.name.startswith("."):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _pages_in(path)
        elif path.is_file() and (_named_format(path) or _looks_like_html(path)) in ("html", "txt"):
            yield path


def _looks_like_html(path: Path) -> Format | None:
    with path.open("rb") as file:
        return "html" if _HTML_START.match(file.read(_HTML_START_BYTES)) else None
