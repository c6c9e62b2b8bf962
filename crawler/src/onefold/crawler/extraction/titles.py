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
MAX_NAME_PARTS = 4  # a section, the name and its tagline

_PAGE_NAME = re.compile(r"[a-z0-9]+(?:[_:/-][a-z0-9]+)+")
_RELEASE = re.compile(r"\d+(?:\.\w+)*")
_BRACKETED_END = re.compile(r" (?:\((?:[^()]|\([^()]*\))*\)|\[[^][]*\])\Z")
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


class Title(NamedTuple):
    text: str
    is_open: bool = False  # nothing on the page shows which part of it, if any, is the site's name
    second: str = ""  # what names the page instead, should its site's other pages have the same title


def one_line(title: str) -> str:
    return " ".join(_UNSEEN.sub("", title[:MAX_TITLE_CHARACTERS]).split())


@lru_cache(maxsize=256)
def letters(text: str) -> str:
    """What two spellings of one title have in common."""
    return _NOT_LETTERS.sub("", text).casefold()


def affixes(title: str) -> dict[str, str]:
    """Each start and end that could be a site's name, with its release blanked, and the title that it would leave.

    An ellipsis stands for that rest: "… - The Valley Post", "The Valley Post: …".
    """
    cuts = [found.span() for found in SEPARATOR.finditer(title) if found.start() > 0 and found.end() < len(title)]
    rests = {f"{title[:end]}…": title[end:] for _, end in cuts[:MAX_NAME_PARTS]}
    rests |= {f"…{title[start:]}": title[:start] for start, _ in cuts[-MAX_NAME_PARTS:]}
    if bracketed := _BRACKETED_END.search(title):
        rests[f"…{bracketed[0]}"] = title[: bracketed.start()]
    # A part without a word is a date or a number, and two pages may differ in nothing else.
    return {_RELEASE.sub("0", affix): rest for affix, rest in rests.items() if rest and any(map(str.isalpha, affix))}


def readable(title: str, headline: str) -> str:
    """The headline, if the title is only the page's name in a wiki or a folder: "sport:cup_final"."""
    return headline if " " in headline and _PAGE_NAME.fullmatch(title) else title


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


def page_title(title: str, shared_title: str, headlines: Sequence[str], site: SiteName, url: str = "") -> Title:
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
    found = _proper(parts, shared_title, headlines, site, url)
    if not found.second and (shown := _shown(parts, 0, parts.count, [found.text])):  # it may have taken the wrong part
        found = found._replace(second=parts.joined(0, shown[0]) if shown[0] else parts.joined(shown[1], parts.count))
    return found if split_title(found.text)[1] else found._replace(text=found.text + parts.page_number())


def _proper(parts: _Parts, shared_title: str, headlines: Sequence[str], site: SiteName, url: str) -> Title:
    first, stop = _without_name(parts, site)
    rest = parts.joined(first, stop)
    if shown := _shown(parts, first, stop, headlines):
        return _around_headline(parts, first, stop, *shown, site)
    for headline in headlines:
        if site.is_surely(rest) or _rewords(headline, rest, shared_title, url, is_only=len(headlines) == 1):
            return Title(headline)
    is_shorter = letters(shared_title) != letters(parts.joined(0, parts.count))
    if is_shorter and (shown := _shown(parts, first, stop, [shared_title])):
        return _around_headline(parts, first, stop, *shown, site)
    if stop - first > 1 and stop == parts.count and _ends_in_name(parts, first, site):
        stop -= 1
    headline = next(iter(headlines), "")
    return Title(readable(parts.joined(first, stop), headline), stop - first == parts.count or bool(headline), headline)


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


def _rewords(headline: str, title: str, shared_title: str, url: str, is_only: bool) -> bool:
    """Whether the headline says what the title says, which is often written for search engines.

    A site makes a page's address of its proper name, so that is a witness. A front page's headline is a slogan.
    """
    if letters(headline) == letters(shared_title):
        return True
    path, _, query = url.partition("#")[0].partition("//")[2].partition("/")[2].partition("?")
    if url and not path and not query:
        return False
    ours, theirs, address, slug = map(_words, (headline, title, path, path.rstrip("/").rpartition("/")[2]))
    is_in_address = _overlap(ours, slug) > _overlap(theirs, slug)
    if ours < theirs:  # what only the title says may tell the page from others, unless the address does without it
        return is_in_address and not query and not any(word.isdigit() or word in theirs - ours for word in address)
    if is_in_address or headline.endswith("."):
        return is_in_address
    lead = _words(SEPARATOR.split(title)[0].partition(" (")[0])
    return len(ours & theirs) >= SHARED_WORDS * len(ours) or (is_only and lead <= ours)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(len(one) + len(other), 1)


def _ends_in_name(parts: _Parts, first: int, site: SiteName) -> bool:
    last = parts.count - 1
    proper, rest = parts.joined(first, last), parts.joined(last, parts.count)
    is_set_off = bool(_BAR.search(parts.separator(last))) and len(proper) > LONGER * len(rest)
    return parts.separator(last) != ": " and (is_set_off or site.is_likely(rest))
