"""Which files the paths that a user names stand for."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from onefold.crawler.files.formats import MEDIA_TYPES, PAGE_START_BYTES, Format, named_format, page_format, suffix_of
from onefold.crawler.files.problems import Problem
from onefold.dedup_core.errors import InputError

Paths = Iterable[str | os.PathLike[str]]

KINDS_SHOWN = 8  # of the files that a folder has beside its documents


class Listing:
    """The files named, and those of the folders named, in an order that is the same on every machine."""

    def __init__(self, paths: Paths) -> None:
        self.named = dict.fromkeys(map(Path, [paths] if isinstance(paths, str | Path) else paths)).keys()
        self.files: list[Path] = []
        self.warnings: list[Problem] = []  # of the folders' other files
        for path in self.named:
            if path.is_dir():
                self._add_folder(path)
            elif path.exists() or str(path) == "-":
                self.files.append(path)
            else:
                raise InputError(f"there is no file or folder {path}")

    def _add_folder(self, folder: Path) -> None:
        """Its documents, or if there are none, its files of records. Beside pages, those are a site's own data."""
        formats = {path: _format_of(path) for path in sorted(_walk(folder))}
        chosen = [path for path, format in formats.items() if format in MEDIA_TYPES]
        chosen = chosen or [path for path, format in formats.items() if format]
        skipped = sorted(formats.keys() - chosen)
        counts = Counter(
            "linked folder" if path.is_dir() else suffix_of(path) or "without a suffix" for path in skipped
        )
        kinds = ", ".join(f"{count:,} {suffix}" for suffix, count in counts.most_common(KINDS_SHOWN))
        if not chosen:
            only = f", only {kinds}" if kinds else ""
            raise InputError(f"the folder {folder} has no file that Onefold reads{only}")
        self.files += chosen
        if skipped:
            more = ", ..." if len(counts) > KINDS_SHOWN else ""
            message = f"skipped {len(skipped):,} of its files ({kinds}{more})"
            if table := next(filter(formats.get, skipped), None):
                message += f"; to read records, name their files, such as {table}"
            self.warnings.append(Problem(str(folder), message, left_out=0))


def _walk(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith((".", "~$")):  # hidden, or the lock that Word and Excel keep beside an open file
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path)
        elif path.is_file() or path.is_dir():
            yield path


def _format_of(path: Path) -> Format | None:
    return None if path.is_dir() else named_format(path) or page_format(_start_of(path))


def _start_of(path: Path) -> bytes:
    """Mirrors keep pages under names such as `story?id=7`, so a file of no known kind is looked into."""
    try:
        with path.open("rb") as file:
            return file.read(PAGE_START_BYTES)
    except OSError:
        return b""
