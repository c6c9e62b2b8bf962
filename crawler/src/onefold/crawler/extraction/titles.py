"""Takes the site's name out of a page's title."""

import re
from collections.abc import Sequence

# Sites set their name off with a bar or an underscore; a dash or a colon is as often part of the headline.
SEPARATOR = re.compile(r"(\s*[|｜]\s*|\s+(?:[-–—·•»«/]|::|>>?)\s+|:\s+|(?<=[^\x00-\x7f])[_-]+|[_-]+(?=[^\x00-\x7f]))")
_BAR = re.compile(r"[|｜_]")
_LEADER = re.compile(r"[|｜»]|::")  # what follows a site's name that stands first
_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|part|seite|página|стр\w*)\W*)?\d{1,3}(?:\s*(?:of|/)\s*\d+)?\W*|第.{1,3}[页頁]", re.I
)
_EDITION = re.compile(r".*\b(?:documentation|manual|docs|wiki|version \d\S*)", re.I)
LONGER = 1.5  # a headline is at least this many times as long as the site's name beside it
MAX_TITLE_CHARACTERS = 1000  # an unclosed <title> swallows the whole page
LONGEST_HEADLINE = 200  # a longer first line is a paragraph
# What programs write into a file's properties when its author gave no title.
_PLACEHOLDER = re.compile(
    r"(?:untitled|document|dokument|slide|title|word document|powerpoint presentation)\W*\d*|Microsoft \w+ - .*"
    r"|.*\.(?:docx?|dvi|indd|odt|pdf|pptx?|ps|qx[dp]|rtf|tex|txt|xlsx?)|[\W\d_]*",
    re.IGNORECASE,
)


def one_line(title: str) -> str:
    return " ".join(title[:MAX_TITLE_CHARACTERS].replace("¶", "").split())


def document_title(stated: str, text: str) -> str:
    """The title in a PDF's or Word file's properties, or else its first line."""
    if not _PLACEHOLDER.fullmatch(title := one_line(stated)):
        return title
    first = text[: LONGEST_HEADLINE + 1].partition("\n")[0]
    return first if len(first) <= LONGEST_HEADLINE else ""


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


def clean_title(title: str, headlines: Sequence[str], site_name: str, host: str) -> str:
    """`title` without the parts that name the site or a section. `headlines` are the page's og:title, then its h1s.

    A title cut too far is one that other pages share, so a part that is not the site's known name goes only on two of
    three signs: the headline lacks it, a bar sets it off, it is short or names a manual.
    """
    pieces = SEPARATOR.split(title)
    parts, last = pieces[::2], len(pieces) // 2
    labels = [_letters(label) for label in host.removeprefix("www.").split(".")[:-1] if not label.isdigit()]
    names = {_letters(site_name), _letters(host.removeprefix("www.")), *labels} - {""}

    def names_site(at: int) -> bool:
        letters = _letters(parts[at])
        return letters in names or letters.removeprefix("the") in names

    def joined(first: int, end: int) -> str:
        return "".join(pieces[2 * first : 2 * end - 1])

    first, end = 0, last + 1
    while end - first > 1 and names_site(end - 1):
        end -= 1
    if end - first > 1 and names_site(first) and ":" not in pieces[1]:
        first += 1
    shown = {_letters(headline) for headline in headlines}
    if end - first > 1 and _LEADER.search(pieces[2 * first + 1]):
        proper = joined(first + 1, end)
        if _letters(proper) in shown and len(proper) > LONGER * len(parts[first]):
            return proper
    # Where a headline shows the title proper, cut there. Else only the last part is in doubt.
    stops = [stop for stop in range(first + 1, end) if _letters(joined(first, stop)) in shown]
    stop = max(stops, default=end - 1)
    proper, rest = joined(first, stop), joined(stop, end)
    if stop == first or _letters(rest) in shown or _letters(joined(first, end)) in map(_letters, headlines[1:]):
        return joined(first, end)
    separator = pieces[2 * stop - 1]
    slight = _EDITION.fullmatch(rest) or (len(proper) > LONGER * len(rest) and ":" not in separator)
    if bool(stops) + bool(_BAR.search(separator)) + bool(slight) >= 2:
        return _with_page_number(proper, pieces[2 * stop - 1 : 2 * end - 1])
    return joined(first, end)


def _with_page_number(proper: str, cut: Sequence[str]) -> str:
    """`cut` holds separators and parts in turn."""
    return proper + "".join(cut[at - 1] + cut[at] for at in range(1, len(cut), 2) if _PAGE_NUMBER.fullmatch(cut[at]))
