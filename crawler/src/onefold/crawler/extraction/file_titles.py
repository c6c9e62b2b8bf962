"""The title of a PDF or Word file: the one in its properties if the text bears it out, or else its largest heading."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from onefold.crawler.extraction.titles import LONGEST_HEADLINE, letters, one_line

LARGER = 1.1  # times the size of the body's type: from here on a line stands out as a heading
LEAST_LETTERS = 3  # a large line with fewer is an initial, a logo or a chapter's number
MOST_LINES = 4  # of a title
LONG_LINE = 50  # characters, of a line that may have been wrapped
CHECKED_CHARACTERS = 10_000  # at the text's start, in which the words of a true title occur

_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]|[^\W\d_]{2,}")
_UNSPACED_BREAK = re.compile(r"(?<=[\u3000-\u30ff\u3400-\u9fff]) (?=[\u3000-\u30ff\u3400-\u9fff])")
# What programs write into a file's properties when its author gave no title.
_PLACEHOLDER = re.compile(
    r"(?:untitled|document|dokument|slide|title|word document|powerpoint presentation)\W*\d*|Microsoft \w+ - .*"
    r"|.*\.(?:docx?|dvi|eps|indd|odt|pdf|pptx?|ps|qx[dp]|rtf|tex|txt|xlsx?)|[\W\d_]*",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|\S+@\S+")


class Line(NamedTuple):
    text: str
    size: float  # of its type, in points; 0 if that is unknown


def body_size(lines: Sequence[Line]) -> float:
    """The size in which most characters are set."""
    characters: Counter[float] = Counter()
    for line in lines:
        characters[line.size] += len(line.text)
    return max(characters, key=characters.__getitem__, default=0)


def file_title(stated: str, opening: Sequence[Line], body: float, text: str) -> str:
    """`opening` has the lines of the first page, and `body` is the size of the running text."""
    stated = "" if _PLACEHOLDER.fullmatch(stated := one_line(stated)) else stated
    lines = [line for line in opening if _may_be_title(line.text)]
    heading = _largest(lines, body)
    if stated and (not heading or _is_borne_out(stated, text)):  # else it is left over from a template
        return stated
    first, following, *_ = *(line.text for line in lines if line.size >= body / LARGER), "", ""
    return heading or ("" if following[:1].islower() and len(first) > LONG_LINE else first)  # not half a sentence


def _may_be_title(line: str) -> bool:
    count = sum(map(str.isalpha, line)) * (1 if line.isascii() else 2)  # two Chinese characters make a title
    return count >= LEAST_LETTERS and len(line) <= LONGEST_HEADLINE and not _ADDRESS.fullmatch(line)


def _largest(lines: Sequence[Line], body: float) -> str:
    """The first run of lines in the largest type, if that stands out."""
    largest = max((line.size for line in lines), default=0)
    if largest < LARGER * body or not largest:
        return ""
    run = next(list(run) for is_large, run in groupby(lines, lambda line: line.size == largest) if is_large)
    run = run if len(run) <= MOST_LINES else run[:1]  # the authors are in the same type
    heading = _UNSPACED_BREAK.sub("", " ".join(line.text for line in run)).rstrip(" *∗†")  # the mark of a footnote
    return one_line(heading) if len(heading) <= LONGEST_HEADLINE else ""


def _is_borne_out(title: str, text: str) -> bool:
    words, known = _WORD.findall(title.casefold()), letters(text[:CHECKED_CHARACTERS])
    return 2 * sum(word in known for word in words) > len(words)
