"""Which files a path stands for, and the format of each."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal, get_args

from onefold.crawler.extraction import media
from onefold.crawler.files.problems import Problem
from onefold.dedup_core.errors import InputError

Format = Literal["jsonl", "json", "csv", "parquet", "xlsx", "warc", "html", "txt", "md", "pdf", "docx"]
FORMATS: tuple[Format, ...] = get_args(Format)
Paths = Iterable[str | os.PathLike[str]]

# The formats in which a file is one document.
MEDIA_TYPES: dict[Format, str] = {
    "html": media.HTML,
    "txt": media.TEXT,
    "md": media.MARKDOWN,
    "pdf": media.PDF,
    "docx": media.DOCX,
}
COMPRESSION_SUFFIX = re.compile(r"\.(gz|xz|bz2|zstd?)$")
KINDS_SHOWN = 8  # of the files that a folder has beside its documents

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
_PAGE_START_BYTES = 1024


def find_files(paths: Paths, on_problem: Callable[[Problem], object] | None = None) -> list[Path]:
    """The files named, and those of the folders named, in an order that is the same on every machine."""
    files: list[Path] = []
    for path in map(Path, paths):
        if path.is_dir():
            files += _files_of_folder(path, on_problem)
        elif path.exists() or str(path) == "-":
            files.append(path)
        else:
            raise InputError(f"there is no file or folder {path}")
    return files


def format_of(path: Path, head: bytes) -> Format:
    """By the file's name, or else by its first bytes."""
    if head.startswith(b"PAR1\x15"):
        return "parquet"
    if head.startswith(b"PK\x03\x04") and b"xl/" in head and named_format(path) != "docx":
        return "xlsx"
    if known := named_format(path) or _page_format(head):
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


def _page_format(head: bytes) -> Format | None:
    return "html" if _HTML_START.match(head[:_PAGE_START_BYTES]) else _BY_MEDIA_TYPE.get(media.media_type_of(head=head))


def _files_of_folder(folder: Path, on_problem: Callable[[Problem], object] | None) -> list[Path]:
    """The documents, or if there are none, the files of records. Beside pages, those are a site's own data."""
    formats = {path: named_format(path) or _page_format(_start_of(path)) for path in sorted(_walk(folder))}
    chosen = [path for path, format in formats.items() if format in MEDIA_TYPES]
    chosen = chosen or [path for path, format in formats.items() if format]
    skipped = formats.keys() - chosen
    counts = Counter(suffix_of(path) or "without a suffix" for path in sorted(skipped))
    kinds = ", ".join(f"{count:,} {suffix}" for suffix, count in counts.most_common(KINDS_SHOWN))
    if not chosen:
        raise InputError(f"the folder {folder} has no file that Onefold reads" + (f", only {kinds}" if kinds else ""))
    if skipped and on_problem:
        message = f"skipped {len(skipped):,} of its files ({kinds}{', ...' if len(counts) > KINDS_SHOWN else ''})"
        if tables := sorted(path for path in skipped if formats[path]):
            message += f"; to read records, name their files, such as {tables[0]}"
        on_problem(Problem(str(folder), message, left_out=0))
    return chosen


def _walk(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith((".", "~$")):  # hidden, or the lock that Word and Excel keep beside an open file
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path)
        elif path.is_file():
            yield path


def _start_of(path: Path) -> bytes:
    """Mirrors keep pages under names such as `story?id=7`, so a file of no known kind is looked into."""
    try:
        with path.open("rb") as file:
            return file.read(_PAGE_START_BYTES)
    except OSError:
        return b""
