"""Picks a page's content from its lines of text, in which links and facts are marked.

What a site puts around a story, such as the date, a telephone number and a copyright notice, would make two copies of
it look like different reports. What a shop or a manual puts there, a price or a signature, tells two pages apart.
"""

import re
from typing import NamedTuple

# Text is measured in bytes of UTF-8, which weigh scripts more alike than characters do.
LINK_COST = 2  # for each byte of a line that is mostly links: prose beyond a menu is seldom the article's
LINE_COST = 20  # stray labels are not worth reaching for
MENU_COST_CAP = 400  # a long paragraph is worth crossing any one menu or table of contents for
MENU_SHARE = 0.8  # a line with this share of links is dropped wherever it stands
RIVAL_SHARE = 0.3  # of the best run's worth: the article may be the lesser of two, and must not be lost
SENTENCE_BYTES = 20  # a shorter line is a label, even with a full stop
CLAUSE_BYTES = 70  # a longer line needs no full stop, unless it looks like a dateline or a trail of links
PARAGRAPH_BYTES = 200  # a longer line is prose whatever it looks like
LIST_LINES = 4  # so many plain short lines in a row are a list, a table or a verse

LINK_START, LINK_END, FACT = "\ufdd0", "\ufdd1", "\ufdd2"  # non-characters, which no page holds
LINK = re.compile(f"{LINK_START}[^{LINK_END}]*{LINK_END}?")
_SENTENCE_END = re.compile(r"""[.!?。！？…।؟]["'”’»」』)）]*\Z""")
_PRICE = re.compile(r"[$€£¥￥₹]\s?\d|\d\s?(?:[€元円]|USD|EUR|GBP)")
_FRAME = re.compile(r"\b(?:19|20)\d\d(?!\d)|\d:\d\d|https?://|www\.|\w@\w| [>»›] |\d{3}-\d{4}|[|【]|[:：]\Z")
_NOTICE = re.compile(
    r"©|(?i:all rights reserved)|版[权權]所有|(?:版[权權]|免[责責]|\A.{0,5})[声聲]明[:：]|本[网網站]|無断転載"
)


class Line(NamedTuple):
    text: str
    worth: int  # negative for a label or a line of a menu
    linked: float  # the share of it that is links
    fact: bool


def unmarked(text: str) -> str:
    """The text without marks, on one line."""
    return " ".join(text.replace(LINK_START, "").replace(LINK_END, "").replace(FACT, "").split())


def content(marked_text: str, title: str) -> str:
    """From the headline to the last run of lines that is worth much, without the labels around the prose."""
    lines = _lines(marked_text, title)
    runs = _runs(lines)
    least = RIVAL_SHARE * max((worth for _, _, worth in runs), default=0)
    kept = [(first, stop) for first, stop, worth in runs if worth >= least] or [(0, len(lines))]
    start, end = kept[0][0], kept[-1][1]
    headlines = [at for at, line in enumerate(lines) if title.startswith(line.text) and 3 * len(line.text) > len(title)]
    start = max((at for at in headlines if at <= start), default=start)
    end = max([end, *(stop for first, stop, _ in runs if headlines and first <= headlines[0] + 1 < stop)])
    while end < len(lines) and not lines[end].linked:
        end += 1
    chosen = [line for line in lines[start:end] if line.linked <= MENU_SHARE]
    return "\n".join(line.text for line in _trimmed(chosen, title) or chosen or lines)


def _lines(marked_text: str, title: str) -> list[Line]:
    lines, in_link = [], False
    summary = tuple(f"{title.partition('(')[0]} {dash} " for dash in "-–—")  # in ls(1): "ls - list directory contents"
    for marked in filter(None, marked_text.split("\n")):
        marked = LINK_START + marked if in_link else marked
        in_link = marked.rfind(LINK_START) > marked.rfind(LINK_END)
        if text := unmarked(marked):
            size = len(text.encode())
            plain = len(unmarked(LINK.sub("", marked)).encode()) if LINK_START in marked else size
            linked, fact = size - plain, plain > 0 and (FACT in marked or text.startswith(summary))
            worth = plain if fact else plain - LINE_COST - (LINK_COST * linked if linked > plain else 0)
            lines.append(Line(text, worth, linked / size, fact))
    return lines


def _runs(lines: list[Line]) -> list[tuple[int, int, int]]:
    """(start, end, worth) of each run of lines that outweighs the menus within it."""
    runs: list[tuple[int, int, int]] = []
    total = menu_cost = 0
    for at, line in enumerate(lines):
        worth = max(line.worth, menu_cost - MENU_COST_CAP)
        menu_cost = menu_cost - worth if worth < 0 else 0
        if total == 0 and worth > 0:
            runs.append((at, at, 0))
        total = max(total + worth, 0)
        if total and total > runs[-1][2]:
            runs[-1] = (runs[-1][0], at + 1, total)
    return runs


def _is_plain(line: Line) -> bool:
    return not line.linked and not _FRAME.search(line.text)


def _trimmed(lines: list[Line], title: str) -> list[Line]:
    """From the first line of content to the last; nothing if there is none."""

    def is_content(at: int, step: int) -> bool:
        text, size = lines[at].text, len(lines[at].text.encode())
        if text in title or _NOTICE.search(text):
            return False
        if size >= PARAGRAPH_BYTES or (size >= SENTENCE_BYTES and _SENTENCE_END.search(text)):
            return True
        row = lines[at : at + LIST_LINES] if step > 0 else lines[max(at + 1 - LIST_LINES, 0) : at + 1]
        listed = len(row) == LIST_LINES and all(map(_is_plain, row))
        return lines[at].fact or listed or (size >= CLAUSE_BYTES and _is_plain(lines[at])) or bool(_PRICE.search(text))

    start = next((at for at in range(len(lines)) if is_content(at, 1)), len(lines))
    end = next((at for at in reversed(range(start, len(lines))) if is_content(at, -1)), start)
    return lines[start : end + 1]
