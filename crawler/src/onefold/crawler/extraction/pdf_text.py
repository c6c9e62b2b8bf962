"""Puts the lines of a PDF's sheets together again: whole words in paragraphs, without running heads, and an outline."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

from onefold.crawler.extraction.file_titles import LARGER, Line
from onefold.crawler.extraction.titles import letters
from onefold.dedup_core.document import Section

MARGIN_LINES = 2  # at the top and at the bottom of a sheet, where running heads and page numbers stand
RUNNING_SHEETS = 3  # a line in the margins of so many sheets is a running head
PAGE_LABEL_LETTERS = 12  # a running head with no more, such as "Page 2 of 9", is only a page number
FULL_LINE = 0.8  # of the usual width: a shorter line ends its paragraph
SHORTEST_WORD = 3  # letters, of half a compound that also stands alone in the text
SHORTEST_PART = 4  # and of one that does not
SOFT_HYPHEN = "\xad"
ANSWER = "✎ "  # begins a line that was filled in to a form

_NUMBER = re.compile(r"\d{1,5}")
_SENTENCE_END = re.compile(r"""[.!?:。！？]["'”’)」）]*\Z""")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_BROKEN_WORD = re.compile(r"(-?)([^\W\d_]{1,40})[-‐\xad]\Z")
_WORD_END = re.compile(r"(\w+)(-?)")
_COMPOUND = re.compile(r"\w+(?:-\w+)*")
# TeX's older fonts have no table to Unicode. They give these codes for ligatures, and set an accent before its letter.
_TEX_LIGATURES = dict(
    zip("\x0b\x0c\x0d\x0e\x0f\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl") * 2, strict=True)
)
_TEX_ACCENTS = dict(zip("¨´ˆ˜¸˚ˇ˘", "\u0308\u0301\u0302\u0303\u0327\u030a\u030c\u0306", strict=True))
_LIGATURE = re.compile("[\ufb00-\ufb06\x0b-\x0f\x1b-\x1f](?:(?<=[A-Za-z].)|(?=[a-z]{2})|(?<=[\ufb00-\ufb06]))")
_ACCENT = re.compile("([¨´ˆ˜¸˚ˇ˘])([A-Za-zı])")
_CONTROL = re.compile("[\x00-\x1f]")


class Sheet(NamedTuple):
    lines: list[Line]
    answers: list[str]  # what was filled in to its form fields


class Bookmark(NamedTuple):
    sheet: int  # counted from 0
    level: int
    heading: str


@dataclass(slots=True)
class _Placed:
    """A line in the flow of the whole text."""

    text: str
    size: float
    sheet: int
    is_aside: bool = False  # such as a footnote: a paragraph may go on past it
    is_heading: bool = False
    offset: int = 0


def legible(line: str) -> str:
    """With letters for ligatures, accents on their letters, and single spaces."""

    def accented(found: re.Match[str]) -> str:
        letter = unicodedata.normalize("NFC", found[2].replace("ı", "i") + _TEX_ACCENTS[found[1]])
        return letter if len(letter) == 1 and found[0] != "´s" else found[0]  # people type that for an apostrophe

    if not line.isprintable() or not line.isascii():
        line = _LIGATURE.sub(lambda one: _TEX_LIGATURES.get(one[0]) or unicodedata.normalize("NFKC", one[0]), line)
        line = _CONTROL.sub(" ", _ACCENT.sub(accented, line.replace("\0", "")))
    return " ".join(line.split())


def text_and_outline(sheets: Sequence[Sheet], bookmarks: Sequence[Bookmark]) -> tuple[str, tuple[Section, ...]]:
    """The sections are those of the bookmarks, or else the sheets, which have no headings."""
    placed = _placed(sheets)
    starts = list(_bookmarked(placed, bookmarks))
    if not starts and len(sheets) > 1:
        firsts = (next((line for line in lines if not line.is_aside), None) for lines in placed)
        starts = [(line, Bookmark(line.sheet, 1, "")) for line in firsts if line]
    text = _flowed([line for lines in placed for line in lines])
    outline = [Section(line.offset, mark.level, mark.heading, f"page={mark.sheet + 1}") for line, mark in starts]
    return text, tuple(sorted(outline, key=lambda section: section.offset))


def _placed(sheets: Sequence[Sheet]) -> list[list[_Placed]]:
    """Each sheet's lines. Of those that the margins repeat, with or without a page number, only the first stays."""
    margins = [
        {
            at: _forms(lines[at].text, number)
            for at in (*range(len(lines))[:MARGIN_LINES], *range(len(lines))[-MARGIN_LINES:])
        }
        for number, (lines, _) in enumerate(sheets)
    ]
    counts = Counter(form for margin in margins for form in set().union(*margin.values()))
    least = max(min(RUNNING_SHEETS, len(sheets)), 2)
    placed, seen = [], set[str]()
    for number, (sheet, margin) in enumerate(zip(sheets, margins, strict=True)):
        kept = []
        for at, (text, size) in enumerate(sheet.lines):
            repeated = {form for form in margin.get(at, ()) if counts[form] >= least}
            says_something = text in repeated or not repeated or sum(map(str.isalpha, text)) > PAGE_LABEL_LETTERS
            if says_something and seen.isdisjoint(repeated):
                kept.append(_Placed(text, size, number, is_aside=bool(repeated)))
            seen |= repeated
        _mark_footnotes(kept)
        placed.append(kept + [_Placed(ANSWER + answer, 0, number, is_aside=True) for answer in sheet.answers])
    return placed


def _forms(line: str, sheet: int) -> set[str]:
    """The line, and the line with its first or last numbers counted from this sheet, so that page numbers are equal."""
    numbers = list(_NUMBER.finditer(line))
    return {line} | {f"{line[: n.start()]}\0{int(n[0]) - sheet}\0{line[n.end() :]}" for n in numbers[:1] + numbers[-2:]}


def _mark_footnotes(lines: list[_Placed]) -> None:
    """Where only smaller type follows a broken word, the word goes on at the top of the next sheet."""
    largest_below = 0.0
    for at in reversed(range(len(lines))):
        if lines[at].size > LARGER * largest_below and _BROKEN_WORD.search(lines[at].text[-42:]):
            for note in lines[at + 1 :]:
                note.is_aside = True
        if not lines[at].is_aside and not lines[at].text.isdigit():
            largest_below = max(largest_below, lines[at].size or float("inf"))


def _bookmarked(placed: list[list[_Placed]], bookmarks: Sequence[Bookmark]) -> Iterator[tuple[_Placed, Bookmark]]:
    """Each bookmark with the line that has its heading, or else with the line at which the search for it began."""
    previous = Bookmark(-1, 0, "")
    start = 0
    for bookmark in bookmarks:
        lines, wanted = placed[bookmark.sheet], letters(bookmark.heading).lstrip("0123456789")
        start = start if bookmark.sheet == previous.sheet else 0
        for at in range(start, len(lines)):
            if not lines[at].is_heading and _is_heading(letters(lines[at].text).lstrip("0123456789"), wanted):
                start, lines[at].is_heading, lines[at].is_aside = at, True, False
                break
        if lines:
            yield lines[start], bookmark
        previous = bookmark


def _is_heading(line: str, heading: str) -> bool:
    """Also with a label such as "A" before it, or as the first of the heading's lines. Both are only letters."""
    shorter, longer = sorted((line, heading), key=len)
    return (
        bool(shorter)
        and (longer.endswith(shorter) or heading.startswith(line))
        and 2 * len(shorter) >= min(len(longer), 40)
    )


def _flowed(lines: list[_Placed]) -> str:
    """A line for each paragraph. Notes each line's offset."""
    body = [line for line in lines if not line.is_aside]
    widths = sorted(len(line.text) for line in body)
    full = FULL_LINE * widths[len(widths) * 3 // 4] if widths else 0
    words = _Words(lines)
    joints = {id(after): _joint(before, after, full, words) for before, after in pairwise(body)}
    pieces: list[str] = []
    length = 0
    for line in _asides_last(lines, joints):
        joint = joints.get(id(line), "\n") if pieces else ""
        if pieces and joint in ("", "-", SOFT_HYPHEN) and pieces[-1].endswith(("-", "‐", SOFT_HYPHEN)):
            pieces[-1], length = pieces[-1][:-1], length - 1
        line.offset = length + len(joint)
        pieces.append(joint + line.text)
        length += len(pieces[-1])
    return "".join(pieces)


def _asides_last(lines: list[_Placed], joints: dict[int, str]) -> Iterator[_Placed]:
    """An aside waits for the end of the paragraph that it interrupts."""
    waiting: list[_Placed] = []
    for line in lines:
        if line.is_aside:
            waiting.append(line)
            continue
        if joints.get(id(line), "\n") == "\n":
            yield from waiting
            waiting.clear()
        yield line
    yield from waiting


def _joint(before: _Placed, after: _Placed, full: float, words: "_Words") -> str:
    """What stands between two lines. For a broken word, that takes the place of its hyphen."""
    first, second = before.text, after.text
    if after.is_heading:
        return "\n"
    if first[-1] in "-‐\xad" and (start := _BROKEN_WORD.search(first[-42:])) and (end := _WORD_END.match(second)):
        return words.hyphen(start[2], end[1], in_compound=bool(start[1] or end[2]))
    sizes_differ = max(before.size, after.size) > LARGER * min(before.size, after.size) > 0
    is_cut = len(first) >= full and not sizes_differ and not _SENTENCE_END.search(first[-4:])
    if not (is_cut or second[0].islower()) or (before.is_heading and sizes_differ):
        return "\n"
    return "" if _UNSPACED.match(first[-1]) and _UNSPACED.match(second) else " "


class _Words:
    """How the text spells its words where no line's end breaks them."""

    def __init__(self, lines: list[_Placed]) -> None:
        self._counts: Counter[str] = Counter()
        for token, count in Counter(" ".join(line.text for line in lines).casefold().split()).items():
            if token.isalpha():
                self._counts[token] += count
                continue
            for parts in (compound.split("-") for compound in _COMPOUND.findall(token)):
                for spelling in chain(parts, map("-".join, pairwise(parts))):
                    self._counts[spelling] += count

    def hyphen(self, start: str, end: str, *, in_compound: bool) -> str:
        """Nothing between syllables, and a hyphen between a compound's parts.

        In doubt it is a soft hyphen, which does not show, and with which search finds both the word and its parts.
        """
        first, second = start.casefold(), end.casefold()
        joined, hyphenated = self._counts[first + second], self._counts[f"{first}-{second}"]
        if joined or hyphenated:
            return "" if joined >= hyphenated else "-"
        if start[-1].islower() != end[0].islower() or end[0].isdigit():
            return "-"
        are_words = self._counts[first] > 1, self._counts[second] > 1  # each is counted once where it is broken off
        if (in_compound and any(are_words)) or (all(are_words) and min(len(start), len(end)) >= SHORTEST_WORD):
            return "-"
        return SOFT_HYPHEN if min(len(start), len(end)) >= SHORTEST_PART else ""
