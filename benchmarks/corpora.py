"""Inputs for the benchmarks: the evaluation data uncompressed, more of its kind, and the worst shapes."""

import json
import lzma
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from onefold.dedup_core.text.folding import TABLE_SIZE, as_text, code_points, table

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from texts import headline, prose

ALPHABETS = [(0x61, 0x7A), (0x3B1, 0x3C9), (0x430, 0x44F), (0x628, 0x63A), (0xE01, 0xE2E), (0x3041, 0x3096)]
HAN = (0x4E00, 0x9FA5)


def unpacked(files: Iterable[Path], folder: Path) -> list[Path]:
    paths = []
    for file in sorted(files):
        paths.append(folder / file.stem)
        with lzma.open(file) as packed, paths[-1].open("wb") as plain:
            shutil.copyfileobj(packed, plain)
    return paths


def records(paths: Iterable[Path]) -> Iterator[dict]:
    for path in paths:
        with path.open("rb") as lines:
            yield from map(json.loads, lines)


def write(path: Path, rows: Iterable[dict]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def enciphered(paths: list[Path], seed: int) -> Iterator[dict]:
    """The corpus with each alphabet shuffled: new texts, with the lengths, templates and copies of real ones."""
    folded, chance = table().folds[:, 0], np.random.default_rng(seed)
    cipher = np.arange(TABLE_SIZE, dtype=np.uint32)
    for low, high in [*ALPHABETS, HAN]:
        letters = np.unique(folded[low : high + 1])
        cipher[letters] = chance.permutation(letters)
    cipher = np.where(cipher[folded] != folded, cipher[folded], np.arange(TABLE_SIZE)).astype(np.uint32)
    for row in records(paths):
        row |= {"id": f"{seed}/{row['id']}", "text": as_text(cipher.take(code_points(row["text"]), mode="clip"))}
        yield row | ({"url": row["url"].replace("//", f"//s{seed}.", 1)} if "url" in row else {})


def one_story(count: int) -> Iterator[dict]:
    story = prose("story", 400)
    for number in range(count):
        text = f"{story}\n{prose(number, 10 + number % 30)}"
        yield {"url": f"https://site{number % 500}.example/{number}", "title": headline("story"), "text": text}


def one_footer(count: int) -> Iterator[dict]:
    footer = prose("footer", 250)
    for number in range(count):
        yield {
            "url": f"https://one.example/{number}",
            "title": headline(number),
            "text": f"{prose(number, 150)}\n{footer}",
        }


def one_document(count: int) -> Iterator[dict]:
    """500 bytes for each of `count`."""
    yield {"id": "book", "text": "\n".join(prose(number, 90) for number in range(count))}
