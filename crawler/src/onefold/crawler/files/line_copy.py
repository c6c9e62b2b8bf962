"""Copies the chosen records of CSV and JSON Lines files as they stand there: quotes, spaces, line ends and encoding."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import IO

from onefold.crawler.files.source import JSON_LINES, Layout, lines_of, open_source
from onefold.crawler.files.tables import FORMULA_START

# A file, and for each of its records the number of its first line and whether it is kept.
Choice = tuple[Path, Iterable[tuple[int, bool]]]

# After +, - or @, only a function, a DDE command or another file runs anything: "+44 1632 960" and "@name" do not.
_RUNS = re.compile(r"\s*[=＝]|.*?(?:[^\W\d][\w.]{0,99}\s{0,9}\(|[|\]'].*!)", re.DOTALL)


def copy_lines(output: IO[bytes], choices: Iterable[Choice], layout: Layout) -> int:
    """The files share the layout, and the first gives the header. Returns how many cells got an apostrophe."""
    is_table = layout != JSON_LINES
    separator = re.escape(layout.separator)
    cells = re.compile(rf'"(?:[^"]++|"")*+"[^{separator}\r\n]*|[^{separator}\r\n]+')
    suspect = re.compile(rf'(?:^|[{separator}\r\n])"?\s*[-=+@＝＋－＠]')
    encode = codecs.getincrementalencoder(layout.encoding)("surrogateescape").encode
    last, count = "\n", 0

    def guarded(cell: re.Match[str]) -> str:
        nonlocal count
        text, start = cell[0], int(cell[0].startswith('"'))
        if not (FORMULA_START.match(text, start) and _RUNS.match(text, start)):
            return text
        count += 1
        return f"{text[:start]}'{text[start:]}"

    for at, (path, records) in enumerate(choices):
        with open_source(path) as (stream, _):
            text = io.TextIOWrapper(stream, layout.encoding, "surrogateescape", newline="" if is_table else "\n")
            for row in _kept(text, records, with_head=is_table and not at):
                if last[-1:] not in "\r\n":  # the previous file's end
                    output.write(encode("\r\n" if is_table else "\n"))
                last = cells.sub(guarded, row) if is_table and suspect.search(row) else row
                output.write(encode(last.removeprefix("\ufeff") if at else last))
    return count


def _kept(text: IO[str], records: Iterable[tuple[int, bool]], *, with_head: bool) -> Iterator[str]:
    """Each kept record with the blank lines that follow it. The head is whatever stands before the first record."""
    lines = lines_of(text)
    for (first, is_kept), (following, _) in pairwise(chain([(1, with_head)], records, [(0, False)])):
        own = list(filter(None, islice(lines, following - first if following else None)))
        if is_kept and own:
            yield "".join(own)
