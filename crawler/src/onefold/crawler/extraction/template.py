"""A site's template: the lines, the ends of lines and the parts of titles that its pages repeat.

A page's text is a function of its draft and the template, which `repeats` learns from a sample of the site's drafts.
"""

import re
from collections.abc import Sequence
from itertools import compress

import msgspec
from msgspec.structs import replace
from xxhash import xxh3_64_intdigest

from onefold.crawler.extraction.pieces import (
    CHOSEN,
    DOUBTFUL,
    FIXED,
    LINK,
    RECOVERABLE,
    TAIL,
    TYPED,
    Piece,
    joined,
    pack,
    unpack,
)
from onefold.crawler.extraction.titles import Title, affixes, letters, readable
from onefold.dedup_core.document import Document

SENTENCE_WORDS = 6  # a mailing list's footer has a line with so many
FRAME_CHARACTERS = 250  # a longer line that the model is sure of is content, whatever its place holds on other pages
TITLE_PLACE = 0

# A day, a time or a copyright. A year alone may be that of a car or a wine.
_DATED = re.compile(r"\d[./-]\d\d?[./-]\d|\d:\d\d|©|\b\d\d?\D{1,16}(?:19|20)\d\d\b|(?:19|20)\d\d年")
_OPENING = re.compile(r"[^\W\d]+(?: [^\W\d]+)?")


class Template(msgspec.Struct, frozen=True, omit_defaults=True):
    """Holds no text, only hashes: of places, and of wordings in their places."""

    names: frozenset[int] = frozenset()  # starts and ends of titles, and whole titles that name the site
    everywhere: frozenset[int] = frozenset()  # wordings that go wherever they stand
    around: frozenset[int] = frozenset()  # wordings and places that go before and after the page's own text
    inner_places: frozenset[int] = frozenset()  # the places of those that go everywhere; others need no look-up
    content: frozenset[int] = frozenset()  # places whose recoverable pieces are content
    shows_build_day: bool = False  # whether the "Last updated" below its pages is the site's, and not each page's

    def apply(self, document: Document) -> Document:
        """The document as this template has it, whichever was applied before. One without a draft stays as it is."""
        if not document.draft or not (draft := unpack(document.draft, document.text)):
            return document
        if draft.footnote_date and document.published == (draft.footnote_date if self.shows_build_day else ""):
            document = replace(document, published="" if self.shows_build_day else draft.footnote_date)
        title, shown = self._title(draft.title, document.title), self._shown(draft.pieces)
        if title != draft.title.text and sum(shown) > 1:  # the headline may only now prove to be the title
            first, second, *_ = compress(range(len(shown)), shown)
            opening = draft.pieces[first]
            is_headline = not opening.traits & FIXED and letters(opening.text) == letters(title)
            shown[first] = not is_headline or bool(draft.pieces[second].traits & TAIL)
        pieces = list(compress(draft.pieces, shown))
        if not pieces or "".join(piece.text for piece in pieces)[1:] == document.text:
            return document if title == document.title else replace(document, title=title)
        text, outline = joined(pieces)
        return replace(document, title=title, text=text, outline=outline, draft=pack(draft, shown, text))

    def _title(self, drafted: Title, present: str) -> str:
        title, is_open, second = drafted
        if not title or (present not in title and present not in second):
            return present  # a user has given it
        if second and key_of(TITLE_PLACE, title) in self.names:
            title, is_open = second, True
        for _ in ("start", "end") if is_open and self.names else ():
            rests = (rest for affix, rest in affixes(title).items() if key_of(TITLE_PLACE, affix) in self.names)
            title = min(rests, key=len, default=title)
        return readable(title, second) if drafted.is_open else title

    def _shown(self, pieces: Sequence[Piece]) -> list[bool]:
        taken: list[bool] = []
        for piece in pieces:
            is_recovered = bool(piece.traits & RECOVERABLE) and piece.place in self.content
            taken.append(taken[-1] if piece.traits & TAIL else bool(piece.traits & CHOSEN) or is_recovered)
        if not self.around or not (span := self._own_span(pieces, taken)):
            return taken  # a page that has nothing of its own says what the template says
        first, last = span
        shown = taken.copy()
        for at, piece in enumerate(pieces):
            if not taken[at] or piece.traits & FIXED or at in span:
                continue
            if piece.traits & TAIL:
                shown[at] = shown[at - 1]
            elif at > last and piece.traits & (TYPED | DOUBTFUL) == TYPED | DOUBTFUL and not shown[at - 1]:
                shown[at] = False  # a mail archive's footer goes on, with the message's id or its thread in it
            elif not first < at < last:
                shown[at] = not self._is_around(piece, is_after=at > last)
            elif piece.place in self.inner_places and not piece.level:
                shown[at] = key_of(piece.place, piece.text) not in self.everywhere
        for edge in range(first), range(last + 1, len(pieces)):
            _restore(pieces, [at for at in edge if taken[at]], shown, first)
        for at, piece in enumerate(pieces):  # last, as a line that was put back has its tail again
            if piece.traits & TAIL:
                shown[at] = shown[at - 1] and key_of(piece.place, piece.text) not in self.everywhere
        return shown

    def _own_span(self, pieces: Sequence[Piece], taken: list[bool]) -> tuple[int, int] | None:
        """The first and last line of the page's own text: sure lines if it has any, and else doubtful ones."""
        lines = [at for at, piece in enumerate(pieces) if taken[at] and not piece.traits & TAIL]
        for unsure in DOUBTFUL, 0:
            sure = [at for at in lines if not pieces[at].traits & unsure]
            if (last := next((at for at in reversed(sure) if not self._is_around(pieces[at], True)), None)) is not None:
                first = next(at for at in sure if not self._is_around(pieces[at], False))
                if pieces[last].level and last != sure[-1]:  # a section of the content, though every page has it
                    last = sure[sure.index(last) + 1]
                return first, last
        return None

    def _is_around(self, piece: Piece, is_after: bool) -> bool:
        if piece.traits & FIXED or (piece.traits & (TYPED | DOUBTFUL | LINK) == TYPED and not is_after):
            return False  # what opens a preformatted text may be a program's imports
        if piece.place in self.around and (piece.traits & DOUBTFUL or len(piece.text) <= FRAME_CHARACTERS):
            return True
        is_dated = is_after and piece.traits & DOUBTFUL and dated_key(piece) in self.around
        return bool(is_dated) or key_of(piece.place, piece.text) in self.around


def _restore(pieces: Sequence[Piece], edge: list[int], shown: list[bool], first: int) -> None:
    """Puts back what the pages repeat before or after their own text, and is content all the same."""
    typed = [at for at in edge if pieces[at].traits & TYPED and not shown[at]]
    if all(len(pieces[at].text.split()) < SENTENCE_WORDS for at in typed):  # closing braces are no footer
        for at in typed:
            shown[at] = True
    follows = bool(edge) and edge[-1] < first
    for at in reversed(edge):  # a heading stays with what it heads, as "SYNOPSIS" does on every man page
        if not pieces[at].traits & TAIL:
            follows = shown[at] = shown[at] or (follows and pieces[at].level > 0)


def key_of(place: int, wording: str) -> int:
    return xxh3_64_intdigest(wording.strip().encode(), place) >> 1


def dated_key(piece: Piece) -> int:
    """Lines with a date are alike if they open alike: "Last updated on 3 May 2026". 0 for another line."""
    opening = _DATED.search(piece.text) and _OPENING.search(piece.text)
    return key_of(piece.place, f"{opening[0]}…") if opening else 0
