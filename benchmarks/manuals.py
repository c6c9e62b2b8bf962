"""Public manuals in two releases each, fetched as packages with pip and apt-get. Nothing is installed."""

import re
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from corpora import write
from onefold.crawler.extraction import extract


class Manual(NamedTuple):
    source: str  # "pypi" or "debian"
    packages: dict[str, str]  # by release, the older first
    pages: str  # a pattern for the package's files, whose group is the page's path in the manual


MANUALS = {
    "django": Manual("pypi", {"4.2": "Django==4.2", "5.2": "Django==5.2"}, r"[^/]+/docs/(.+/.+)\.txt"),
    "sqlalchemy": Manual(
        "pypi", {"1.4": "SQLAlchemy==1.4.54", "2.0": "SQLAlchemy==2.0.36"}, r"[^/]+/doc/((?!build/|_).+/.+)\.html"
    ),
    "linux": Manual("debian", {"6.1": "linux-doc-6.1", "6.12": "linux-doc-6.12"}, r".*/html/_sources/(.+)\.rst\.txt"),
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
    with TemporaryDirectory() as folder, tarfile.open(_archive(manual.source, package, Path(folder)), "r|*") as archive:
        for member in archive:
            if member.isfile() and (found := re.fullmatch(manual.pages, member.name)):
                text = archive.extractfile(member).read().decode(errors="replace")
                text = extract(text).text if member.name.endswith(".html") else text
                if len(re.findall(r"[\u3040-\u9fff]|\w+", text)) >= LEAST_WORDS:
                    yield found[1], {"text": text}


def _archive(source: str, package: str, folder: Path) -> Path:
    print(f"fetching {package}", file=sys.stderr)
    if source == "pypi":
        only_source = "--no-deps", "--no-binary", package.partition("==")[0]
        _run(sys.executable, "-m", "pip", "download", *only_source, package, folder=folder)
        return next(folder.glob("*.tar.gz"))
    _run("apt-get", "download", package, folder=folder)
    with (folder / "files.tar").open("wb") as archive:
        subprocess.run(["dpkg-deb", "--fsys-tarfile", next(folder.glob("*.deb"))], stdout=archive, check=True)
    return folder / "files.tar"


def _run(*argv: str, folder: Path) -> None:
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise OSError(f"`{' '.join(argv)}` failed: {done.stderr.strip()[-300:]}")
