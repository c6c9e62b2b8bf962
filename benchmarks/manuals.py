"""Public manuals in two releases each, fetched as packages with pip and apt-get. Nothing is installed."""

import re
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from corpora import write
from onefold.crawler.extraction import extract


class Manual(NamedTuple):
    source: str  # "sdist" or "wheel" from PyPI, or "debian"
    packages: dict[str, str]  # by release, the older first
    pages: str  # a pattern for the package's files, whose group is the page's path in the manual


MANUALS = {
    "django": Manual("sdist", {"4.2": "Django==4.2", "5.2": "Django==5.2"}, r"[^/]+/docs/(.+/.+)\.txt"),
    "sqlalchemy": Manual(
        "sdist", {"1.4": "SQLAlchemy==1.4.54", "2.0": "SQLAlchemy==2.0.36"}, r"[^/]+/doc/((?!build/|_).+/.+)\.html"
    ),
    "linux": Manual("debian", {"6.1": "linux-doc-6.1", "6.12": "linux-doc-6.12"}, r".*/html/_sources/(.+)\.rst\.txt"),
    "awscli": Manual("wheel", {"1.22": "awscli==1.22.0", "1.32": "awscli==1.32.0"}, r"awscli/examples/(.+)\.rst"),
    "cmake": Manual("wheel", {"3.22": "cmake==3.22.6", "3.31": "cmake==3.31.6"}, r".*/Help/(.+)\.rst"),
}
LEAST_WORDS = 50  # a shorter page is a table of contents or a pointer to another


def documents_file(name: str, cache: Path) -> Path:
    """JSON Lines of the pages that both releases have, with the ids `RELEASE/PATH`. Made once, and kept in `cache`."""
    path = cache / f"{name}.jsonl"
    if not path.exists():
        manual = MANUALS[name]
        releases = {release: dict(_pages(manual, package)) for release, package in manual.packages.items()}
        in_both = sorted(set.intersection(*map(set, releases.values())))
        rows = (
            {"id": f"{release}/{page}", "url": f"https://{name}.example/{release}/{page}", **pages[page]}
            for release, pages in releases.items()
            for page in in_both
        )
        cache.mkdir(parents=True, exist_ok=True)
        write(path.with_suffix(".part"), rows).rename(path)
    return path


def _pages(manual: Manual, package: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Every tool gets the same text: a page's source, or the main text that Onefold extracts from its HTML."""
    with TemporaryDirectory() as folder:
        for name, content in _files(_archive(manual.source, package, Path(folder))):
            if found := re.fullmatch(manual.pages, name):
                text = content.read().decode(errors="replace")
                text = extract(text).text if name.endswith(".html") else text
                if len(re.findall(r"[\u3040-\u9fff]|\w+", text)) >= LEAST_WORDS:
                    yield found[1], {"text": text}


def _files(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if path.suffix == ".whl":
        with zipfile.ZipFile(path) as wheel:
            yield from ((name, wheel.open(name)) for name in wheel.namelist())
    else:
        with tarfile.open(path, "r|*") as archive:
            yield from ((member.name, archive.extractfile(member)) for member in archive if member.isfile())


def _archive(source: str, package: str, folder: Path) -> Path:
    print(f"fetching {package}", file=sys.stderr)
    if source != "debian":
        form = "--no-binary" if source == "sdist" else "--only-binary"
        _run(
            sys.executable,
            "-m",
            "pip",
            "download",
            "--no-deps",
            form,
            package.partition("==")[0],
            package,
            folder=folder,
        )
        return next(folder.iterdir())
    _run("apt-get", "download", package, folder=folder)
    with (folder / "files.tar").open("wb") as archive:
        subprocess.run(["dpkg-deb", "--fsys-tarfile", next(folder.glob("*.deb"))], stdout=archive, check=True)
    return folder / "files.tar"


def _run(*argv: str, folder: Path) -> None:
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise OSError(f"`{' '.join(argv)}` failed: {done.stderr.strip()[-300:]}")
