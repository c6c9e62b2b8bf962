"""How values are written on a page. Crawled text becomes markup only here, and always escaped."""

import re
from collections.abc import Hashable, Iterable, Mapping
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup, escape

Span = tuple[int, int]  # a start and an end, in code points

LABEL_CHARACTERS = 200  # a title is cut here: some pages put a whole article in theirs
HEADING_CHARACTERS = 80  # about a headline
NAMES_LISTED = 3  # documents on each side of a correction
PAGES_BESIDE = 2  # numbers offered on each side of the current page

_WEB_URL = re.compile(r"https?://[^\s/\\]", re.IGNORECASE)
_TAIL = re.compile(r"[^\w\s]{1,4}")  # a passage ends at a letter, and its accents and punctuation belong with it
# The language picks the font: Chinese and Japanese draw the same characters differently.
_LANGUAGES = {"ja": "[ぁ-ゖァ-ヺ]", "ko": "[가-힣]", "zh": "[一-鿿]", "th": "[ก-๛]"}
_SIZE_BANDS = (1, 2, 3, 4, 5, 10, 20, 50, 100, 1_000, 10_000)  # where each bar of the chart begins
_MARKS = ("{}", "<mark>{}</mark>", '<em class="differing">{}</em>', '<strong class="figure">{}</strong>')


class Bar(NamedTuple):
    label: str
    clusters: int
    documents: int


def address(path: str, parameters: Mapping[str, Any] | None = None, **changes: Any) -> str:
    """A URL on this server, with `changes` made to the `parameters`. Empty values are left out."""
    chosen = {**(parameters or {}), **changes}.items()
    query = "&".join(_encoded(name, tuple(one) if isinstance(one, list) else one) for name, one in chosen if one)
    return f"{path}?{query}" if query else path


@lru_cache(maxsize=64, typed=True)  # every link of a results page repeats the search's parameters
def _encoded(name: str, value: Hashable) -> str:
    return urlencode({name: value}, doseq=True)


def is_web_url(url: str) -> bool:
    return bool(_WEB_URL.match(url))


def cut(text: str, length: int = LABEL_CHARACTERS) -> str:
    return text if len(text) <= length else text[:length] + "…"


def first_words(text: str) -> str:
    """A heading for a text that has no title: its first line, cut at a space if it is long."""
    line = " ".join(text.lstrip()[: 2 * HEADING_CHARACTERS].partition("\n")[0].split())
    if len(line) <= HEADING_CHARACTERS:
        return line
    space = line.rfind(" ", HEADING_CHARACTERS // 2, HEADING_CHARACTERS + 1)
    return line[: HEADING_CHARACTERS if space < 0 else space] + "…"


def label(document: Any) -> str:
    return cut(document.title.strip() or document.url.strip() or document.id)


def script(text: str) -> Markup:
    """The `dir` and `lang` attributes for an element that holds this text."""
    language = next((name for name, letters in _LANGUAGES.items() if re.search(letters, text[:LABEL_CHARACTERS])), "")
    return Markup('dir="auto" lang="{}"').format(language) if language else Markup('dir="auto"')


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def percent(share: float) -> str:
    """Rounded, but never up to 100% or down to 0%."""
    return f"{min(max(round(share * 100), share > 0), 99 + (share >= 1)):d}%"


def sentence(message: str) -> str:
    """Capitalise a message and end it with a full stop. A URL at its start keeps its case."""
    return re.sub(r"\A[a-z](?=[a-z]* )", lambda first: first[0].upper(), message).removesuffix(".") + "."


def with_code(message: str) -> Markup:
    """Escape a message, and set its `backticked` parts as code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(message))))


def day(published: str) -> str:
    parsed = _moment(published)
    return f"{parsed.day} {parsed:%b %Y}" if parsed else cut(published, 30)


def moment(time: str) -> str:
    return f"{day(time)}, {time[11:16]} UTC"


def later(published: str, first: str) -> str:
    """Such as "3 hours later"; "" if `published` is not after `first`, or either is not a date."""
    if "T" not in published or "T" not in first:
        published, first = published[:10], first[:10]
    end, start = _moment(published), _moment(first)
    for unit, minutes in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if end and start and (count := (end - start) // timedelta(minutes=minutes)) > 0:
            return f"{counted(count, unit)} later"
    return ""


def _moment(published: str) -> datetime | None:
    try:
        return datetime.fromisoformat(published).replace(tzinfo=None)
    except ValueError:
        return None  # another tool's index may hold anything


def paragraphs(
    text: str, shared: Iterable[Span] = (), figures: Iterable[Span] = (), differing: Iterable[Span] = ()
) -> list[Markup]:
    """The text's lines, with these spans marked."""
    kinds = bytearray(len(text))
    for kind, spans in enumerate((shared, differing, figures), start=1):
        for start, end in spans:
            if kind == 1 and (tail := _TAIL.match(text, end)):
                end = tail.end()
            kinds[start:end] = bytes([kind]) * (end - start)
    lines = []
    for line in re.finditer(r"\S.*", text):
        runs = groupby(range(*line.span()), kinds.__getitem__)
        html = (_MARKS[kind].format(escape("".join(map(text.__getitem__, places)))) for kind, places in runs)
        lines.append(Markup("".join(html)))
    return lines


def page_numbers(page: int, last: int) -> list[int]:
    """The page numbers that a pager offers: the first, the last, and those near `page`."""
    return sorted({1, last, *range(max(page - PAGES_BESIDE, 1), min(page + PAGES_BESIDE, last) + 1)})


def size_bars(cluster_sizes: Mapping[int, int]) -> list[Bar]:
    """A histogram of cluster sizes, which ends at the largest cluster."""
    largest = max(cluster_sizes, default=0)
    bars = []
    for low, beyond in zip(_SIZE_BANDS, (*_SIZE_BANDS[1:], largest + 1), strict=True):
        if low <= largest:
            sizes = {size: count for size, count in cluster_sizes.items() if low <= size < beyond}
            name = f"{low:,}" if beyond == low + 1 else f"{low:,}–{beyond - 1:,}"
            bars.append(Bar(name, sum(sizes.values()), sum(size * count for size, count in sizes.items())))
    return bars
