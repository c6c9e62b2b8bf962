"""A page's own title: without the name of its site, section or release, and with its page number."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from onefold.dedup_core.text.page_numbers import split_title

_UNSPACED = r"\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
SEPARATOR = re.compile(
    rf"(\s*[|｜]\s*|\s+(?:[-–—·•»«›/]|--|::?|>>?)\s+|:\s+|(?<=[{_UNSPACED}])[_—-]+ ?| ?[_—-]+(?=[{_UNSPACED}]))"
)
MAX_TITLE_CHARACTERS = 1000  # an unclosed <title> swallows the whole page
LONGEST_HEADLINE = 250  # a longer heading or first line is a paragraph
MAX_PARTS = 12  # a title with more is a list of keywords
LONGER = 1.5  # a headline is at least this many times as long as the site's name beside it
SHARED_WORDS = 0.3  # of a headline's words: with so many in the title, the two are wordings of one thing
DETAIL_WORDS = 2  # a town or a colour has no more
NAME_SLACK = 12  # letters that a site's name may have beside its host's: "The Example Blog" at example.org

_NOT_LETTERS = re.compile(r"[\W_]+")
_BAR = re.compile(r"[|｜_»«›·•]|::")  # sets off a site's name; a dash or a colon is as often part of the headline
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]|[^\W_]+")
_UNSEEN = re.compile("[¶🔗\uf0c1\u200b\u200e\u200f\u202a\u202b\u202c\ufeff]")
_EDITION = re.compile(
    r".*\b(?:documentation|dokumentation|manual|docs|wiki|(?:versi[oó]n|versão|release|バージョン|版本|версия) ?\d\S*)"
    r"(?: \(?v?\d\S*)?",
    re.IGNORECASE,
)
_LOOSE_SEPARATOR = re.compile(r"\A[|｜–—-] | [|｜–—-]\Z")  # a template leaves it where a part is empty
# What programs write into a file's properties when its author gave no title.
_PLACEHOLDER = re.compile(
    r"(?:untitled|document|dokument|slide|title|word document|powerpoint presentation)\W*\d*|Microsoft \w+ - .*"
    r"|.*\.(?:docx?|dvi|indd|odt|pdf|pptx?|ps|qx[dp]|rtf|tex|txt|xlsx?)|[\W\d_]*",
    re.IGNORECASE,
)


class Title(NamedTuple):
    text: str
    is_draft: bool = False  # nothing on the page shows which part of it, if any, is the site's name
    headline: str = ""  # of a draft: one that the title has nothing of, and that names the page if all have this title


def one_line(title: str) -> str:
    return " ".join(_UNSEEN.sub("", title[:MAX_TITLE_CHARACTERS]).split())


@lru_cache(maxsize=256)
def letters(text: str) -> str:
    """What two spellings of one title have in common."""
    return _NOT_LETTERS.sub("", text).casefold()


def document_title(stated: str, text: str) -> str:
    """The title in a PDF's or Word file's properties, or else its first line."""
    if not _PLACEHOLDER.fullmatch(title := one_line(stated)):
        return title
    first = text[: LONGEST_HEADLINE + 1].partition("\n")[0]
    return first if len(first) <= LONGEST_HEADLINE else ""


class SiteName:
    """Recognises the site's name, by the names that the page gives it and by its host."""

    def __init__(self, stated: Iterable[str], host: str) -> None:
        host = host.removeprefix("www.")
        labels = [letters(label) for label in host.split(".")[:-1] if not label.isdigit()]
        names = [part for name in stated for part in (name, SEPARATOR.split(name)[0])]
        self._names = {letters(name).removeprefix("the") for name in (*names, host, *labels)} - {""}

    def is_surely(self, text: str) -> bool:
        return letters(text).removeprefix("the") in self._names

    def is_likely(self, text: str) -> bool:
        found = letters(text)
        names = (name for name in self._names if len(name) >= 4 or text.casefold().startswith(f"{name} "))
        has_name = any(name in found and len(found) <= len(name) + NAME_SLACK for name in names)
        return has_name or self.is_surely(text) or bool(_EDITION.fullmatch(text))


class _Parts:
    """A title cut at its separators."""

    def __init__(self, title: str) -> None:
        self._pieces = SEPARATOR.split(_LOOSE_SEPARATOR.sub("", title), MAX_PARTS)
        self.count = len(self._pieces) // 2 + 1

    def joined(self, first: int, stop: int) -> str:
        return "".join(self._pieces[2 * first : 2 * stop - 1])

    def separator(self, part: int) -> str:
        """The one before this part."""
        return self._pieces[2 * part - 1]

    def page_number(self) -> str:
        """The part or end of a part that numbers the page, with its separator."""
        for part in range(self.count):
            rest, number = split_title(text := self.joined(part, part + 1))
            if number:
                return f" {text[len(rest) :]}" if letters(rest) or not part else self.separator(part) + text
        return ""


def page_title(title: str, shared_title: str, headlines: Sequence[str], site: SiteName) -> Title:
    """From the <title>, the title for sharing (og:title), and the possible headlines, the likeliest first.

    A title cut too far is one that other pages share, so a part goes only if something shows that it is not the page's.
    """
    headlines = [headline for headline in headlines if letters(headline) and not site.is_surely(headline)]
    # Many manuals have their name as an <h1> on every page, and at the end of every title.
    headlines = [one for one in headlines if not (site.is_likely(one) and letters(title)[1:].endswith(letters(one)))]
    if not letters(title) or site.is_surely(title):
        is_own = letters(shared_title) and not site.is_surely(shared_title)
        return Title(shared_title if is_own else next(iter(headlines), title))
    parts = _Parts(title)
    found = _proper(parts, shared_title, headlines, site)
    return found if split_title(found.text)[1] else found._replace(text=found.text + parts.page_number())


def _proper(parts: _Parts, shared_title: str, headlines: Sequence[str], site: SiteName) -> Title:
    first, stop = _without_name(parts, site)
    rest = parts.joined(first, stop)
    if shown := _shown(parts, first, stop, headlines):
        return _around_headline(parts, first, stop, *shown, site)
    for headline in headlines:
        if site.is_surely(rest) or _rewords(headline, rest, shared_title, is_only=len(headlines) == 1):
            return Title(headline)
    is_shorter = letters(shared_title) != letters(parts.joined(0, parts.count))
    if is_shorter and (shown := _shown(parts, first, stop, [shared_title])):
        return _around_headline(parts, first, stop, *shown, site)
    if stop - first > 1 and stop == parts.count and _ends_in_name(parts, first, site):
        stop -= 1
    headline = next(iter(headlines), "")
    return Title(parts.joined(first, stop), stop - first == parts.count or bool(headline), headline)


def _without_name(parts: _Parts, site: SiteName) -> tuple[int, int]:
    """The parts that are left without the site's name, and without the tagline that follows a name at the end."""
    stops = [
        stop for stop in range(1, parts.count)
        if site.is_surely(parts.joined(stop, parts.count)) or site.is_surely(parts.joined(stop, stop + 1))
    ]  # fmt: skip
    if stops:
        return 0, stops[0]
    leads = parts.count > 1 and site.is_surely(parts.joined(0, 1)) and parts.separator(1) != ": "
    return int(leads), parts.count


def _shown(parts: _Parts, first: int, stop: int, headlines: Sequence[str]) -> tuple[int, int] | None:
    """The run of parts that the likeliest headline shows."""
    runs = {
        letters(parts.joined(start, end)): (start, end)
        for start in range(first, stop)
        for end in range(start + 1, stop + 1)
    }
    return next((runs[shown] for shown in map(letters, headlines) if shown and shown in runs), None)


def _around_headline(parts: _Parts, first: int, stop: int, start: int, end: int, site: SiteName) -> Title:
    """The parts from `start` to `end` are the headline. Those beside it may name the site, or a town or a colour."""
    headline, whole = parts.joined(start, end), Title(parts.joined(first, stop), stop - first == parts.count)
    if start > first:
        before = parts.joined(first, start)
        is_label = parts.separator(start) == ": " and not site.is_likely(before)  # as in "Review: ..."
        is_name = len(headline) < len(before) and not site.is_likely(before)  # some sites' <h1> is their name
        if is_label or is_name:
            return whole
    after = parts.joined(end, stop)
    if end + 1 == stop and not _BAR.search(parts.separator(end)) and not site.is_likely(after):
        if stop == parts.count and len(_WORD.findall(after)) <= DETAIL_WORDS:
            return whole  # "Planner - Leeds", or "Port closed - Bugle": the site's other pages will show which
        if stop < parts.count and parts.separator(end) != parts.separator(stop):
            return Title(parts.joined(start, stop))  # "Shirt - Black | Shop"
    return Title(headline)


def _rewords(headline: str, title: str, shared_title: str, is_only: bool) -> bool:
    """Whether the headline says what the title says, which is often written for search engines."""
    if letters(headline) == letters(shared_title):
        return True
    ours, theirs = (set(_WORD.findall(text.casefold())) for text in (headline, title))
    lead = set(_WORD.findall(SEPARATOR.split(title)[0].partition(" (")[0].casefold()))
    if ours < theirs:
        return False  # what only the title says may tell the page from others
    return len(ours & theirs) >= SHARED_WORDS * len(ours) or (is_only and lead <= ours)


def _ends_in_name(parts: _Parts, first: int, site: SiteName) -> bool:
    last = parts.count - 1
    proper, rest = parts.joined(first, last), parts.joined(last, parts.count)
    is_set_off = bool(_BAR.search(parts.separator(last))) and len(proper) > LONGER * len(rest)
    return parts.separator(last) != ": " and (is_set_off or site.is_likely(rest))
