"""The names by which people look a section up. They are indexed, so a change here is a new store format."""

import re

from onefold.dedup_core.document import DEFINED_TERM, Section

LONGEST_HEADING = 200  # characters that are indexed; a longer one is a paragraph in a heading's markup

_NUMBERING = re.compile(r"\W*(?:[A-Z]\.)?\d[\d.]*\s+")
_DEFAULT_VALUE = re.compile(r"\s=\s")
_DOTTED = re.compile(r"\.|::")


def plain_heading(section: Section) -> str:
    """Without its number, as in "8.1.4. Serial Types", and for a defined term without its arguments."""
    heading = section.heading[:LONGEST_HEADING]
    if number := _NUMBERING.match(heading):
        heading = heading[number.end() :]
    if section.level != DEFINED_TERM:
        return heading
    name = heading.partition("(")[0] if "(" in heading else _DEFAULT_VALUE.split(heading, 1)[0]
    return heading if name == heading else name.rstrip() or heading


def names_of(section: Section) -> list[str]:
    """The plain heading. For "class feeds.Feed(url)", which defines a term, also "feeds.Feed" and "Feed"."""
    heading = plain_heading(section)
    words = heading.split()
    if not words or (section.level != DEFINED_TERM and len(words) > 1):
        return [heading]
    return list(dict.fromkeys([heading, words[-1], _DOTTED.split(words[-1])[-1]]))
