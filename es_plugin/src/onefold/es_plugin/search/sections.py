"""Chooses the section of a page that answers a query best."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from onefold.dedup_core.document import DEFINED_TERM, Document, Section
from onefold.es_plugin.query.analysis import Stream, spaced_tokens, streams
from onefold.es_plugin.query.headings import names_of, plain_heading
from onefold.es_plugin.search.matcher import Match, Matcher

PURITY_WEIGHT = 0.2  # of two headings with the same words of the query, the one with fewer others is better

TOP = Section(0, 0, "")  # the page as a whole


class Heading(NamedTuple):
    """How well a heading, or the title, fits a query."""

    section: Section = TOP
    text: str = ""
    share: float = 0.0  # of the weight of the query's words that it has
    purity: float = 0.0  # the share of its letters that are the query's


def outlines(documents: Sequence[Document]) -> list[Stream]:
    """Each document's title and headings, a line each."""
    return streams(["\n".join(one.replace("\n", " ") for one in _texts(document)) for document in documents])


def _texts(document: Document) -> list[str]:
    return [document.title, *map(plain_heading, document.outline)]


def matching_headings(document: Document, outline: Stream, matcher: Matcher) -> list[Heading]:
    """The title and the headings that have some of the query's words, in their order."""
    if not (marks := matcher.marks(matcher.matches(outline))):
        return []
    sections, texts = [TOP, *document.outline], outline.text.split("\n")
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    found: dict[int, list[Match]] = {}
    for match in marks:
        if match.end < starts[(at := bisect_right(starts, match.start) - 1) + 1]:
            found.setdefault(at, []).append(match)
    headings = []
    for at, matches in found.items():
        letters = sum(end - start for start, end in {match[:2] for match in matches})
        share = matcher.share({match.clause for match in matches})
        headings.append(Heading(sections[at], texts[at], share, min(letters / len(texts[at]), 1)))
    return headings


def best_heading(document: Document, outline: Stream, matcher: Matcher, typed: Sequence[str]) -> Heading:
    """The one whose name is `typed`, the query's tokens, or else the one that has most of the query.

    Of equals, the title wins, then one with an anchor (a table of contents has none), and for a name a definition.
    """
    headings = sorted(matching_headings(document, outline, matcher), key=_has_no_link)
    whole = [heading for heading in headings if heading.share == 1]
    whole.sort(key=lambda heading: (_has_no_link(heading), heading.section.level not in (TOP.level, DEFINED_TERM)))
    names = [(one, name) for one in whole for name in (names_of(one.section) if one.section.level else [one.text])]
    for (heading, _), tokens in zip(names, spaced_tokens([name for _, name in names]) if names else (), strict=True):
        if tokens.split() == typed:
            return heading._replace(purity=1.0)
    return max(headings, key=lambda heading: heading.share + PURITY_WEIGHT * heading.purity, default=Heading())


def _has_no_link(heading: Heading) -> bool:
    return heading.section is not TOP and not heading.section.anchor


def section_at(outline: Sequence[Section], offset: int) -> Section:
    """The innermost section that holds this place in the text."""
    return outline[at - 1] if (at := bisect_right(outline, offset, key=lambda section: section.offset)) else TOP


def anchor_of(outline: Sequence[Section], section: Section) -> str:
    """The section's anchor, or else the nearest before it. Levels mislead: a "Note" box may have any heading."""
    earlier = outline[: outline.index(section) + 1] if section.level else ()
    return next((other.anchor for other in reversed(earlier) if other.anchor), "")


def body_of(document: Document, section: Section) -> str:
    """Its text and that of the sections inside it, without its heading unless there is nothing else."""
    later = document.outline[document.outline.index(section) + 1 :]
    end = next((other.offset for other in later if other.level <= section.level), len(document.text))
    text = document.text[section.offset : end]
    heading = section.heading.split()  # in the text, a signature may take several lines
    parts = text.split(maxsplit=len(heading))
    body = "".join(parts[len(heading) :]) if parts[: len(heading)] == heading else text
    return body.strip() or document.text[section.offset :]
