"""Write the character table that folding reads, from Python's Unicode data and OpenCC's dictionaries.

The table is shipped, not built on each machine, so that every Python version makes the same fingerprints and search
tokens. A changed table is a new store format.
"""

import json
import sys
import unicodedata
from itertools import groupby
from pathlib import Path

import opencc

from onefold.dedup_core.text.folding import TABLE_FILE, TABLE_SIZE, WIDEST_FOLD, Kind

UNSPACED = [(0x0E00, 0x0EFF), (0x1000, 0x109F), (0x1780, 0x17FF), (0x3040, 0x30FF), (0x31F0, 0x31FF)]
WIDE = [(0x3005, 0x3007), (0x3400, 0x9FFF), (0xAC00, 0xD7A3), (0xF900, 0xFAFF), (0x20000, 0x323AF)]
# Marks that writers may leave out: Latin, Greek and Cyrillic accents, Hebrew points, Arabic vowels, loose kana
# voicing marks, variation selectors. Indic and Thai marks are parts of letters, and stay.
OPTIONAL_MARKS = [(0x0300, 0x06FF), (0x1AB0, 0x1AFF), (0x1DC0, 0x20FF), (0x3099, 0x309A), (0xFE00, 0xFE2F)]
# Letters that keyboards exchange, and ligatures and letters with a stroke, which Unicode does not decompose.
SPELLINGS = str.maketrans("ىیکıøłđ", "ييكiold") | str.maketrans({"œ": "oe", "æ": "ae"})
TATWEEL = "\u0640"
CONVERTERS = [opencc.OpenCC(name) for name in ("tw2s", "hk2s", "t2s")]


def within(character: str, ranges: list[tuple[int, int]]) -> bool:
    return any(low <= ord(character) <= high for low, high in ranges)


def plain_kind(character: str) -> Kind:
    category = unicodedata.category(character)
    if character.isspace():
        return Kind.SPACE
    if character == "\ufffd" or "\x80" <= character <= "\x9f":
        return Kind.GARBLED
    if category == "Cf" or character == TATWEEL or (category[0] == "M" and within(character, OPTIONAL_MARKS)):
        return Kind.IGNORED
    if category == "Nd":
        return Kind.DIGIT
    if within(character, WIDE):
        return Kind.WIDE
    if category[0] in "LMN":
        return Kind.UNSPACED if within(character, UNSPACED) else Kind.LETTER
    return Kind.PUNCTUATION


def fold_once(character: str) -> str:
    if within(character, WIDE):
        character = unicodedata.normalize("NFKC", character)
        for converter in CONVERTERS:
            character = converter.convert(character)
        return character
    if character.isdecimal():
        return str(int(character))
    parts = unicodedata.normalize("NFKC", character).casefold().translate(SPELLINGS)
    if not any(within(part, UNSPACED + WIDE) for part in parts):
        parts = unicodedata.normalize("NFKD", parts)
    return "".join(part for part in parts if plain_kind(part) != Kind.IGNORED)


def fold(character: str) -> str:
    """Fold until nothing changes; a character whose fold the table cannot hold stays itself."""
    kind, folded = plain_kind(character), character
    if kind in (Kind.SPACE, Kind.GARBLED, Kind.IGNORED):
        return character
    for _ in range(4):
        folded = "".join(map(fold_once, folded))
    letters = [plain_kind(part) >= Kind.LETTER for part in folded]
    fits = 0 < len(folded) <= WIDEST_FOLD and all(ord(part) < TABLE_SIZE for part in folded)
    # A symbol stays a symbol: "Acme™" is the word "acme".
    alike = all(letters) if kind >= Kind.LETTER else len(folded) == 1 and not any(letters)
    return folded if fits and alike else character


def main(target: Path) -> None:
    characters = list(map(chr, range(TABLE_SIZE)))
    folds = {character: fold(character) for character in characters}
    changed = {character: folded for character, folded in folds.items() if folded != character}
    kinds = [plain_kind(folds[character][0]) for character in characters]
    table = {
        "source": f"Unicode {unicodedata.unidata_version}; OpenCC {opencc.__version__} (Apache-2.0)",
        "kinds": [[int(kind), len(list(run))] for kind, run in groupby(kinds)],
        "capitals": "".join(character for character in characters if unicodedata.category(character) == "Lu"),
        "characters": "".join(changed),
        "folds": "".join(folded.ljust(WIDEST_FOLD) for folded in changed.values()),
    }
    target.write_text(json.dumps(table, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else TABLE_FILE)
