"""A page's draft: its text in pieces, from which the text can be written again once the site's template is known.

A document carries its draft as a string. The string repeats nothing of the document's text: of a piece that the text
shows, it has only the length.
"""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import msgspec
from xxhash import xxh32_intdigest

from onefold.crawler.extraction.titles import Title
from onefold.dedup_core.document import Section

# A piece's traits, as bits.
CHOSEN = 1  # the page alone shows it to be content
DOUBTFUL = 2  # the model thinks it more likely not to be content
LINK = 4  # a link or a button
TAIL = 8  # an element at the end of a line, such as an edit link; it goes if the piece before it goes
FIXED = 16  # code, a definition, or a row of a table: never part of a template
RECOVERABLE = 32  # not chosen, but content if the site has text of each page's own in its place
MENU = 64  # a button, or a line of links with a few words between: "Next: ..., Up: ..."
TYPED = 128  # a line of a preformatted text that may not be code, such as a mail


class Piece(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    """A line, or the tail of one."""

    text: str  # begins with what sets it off from the piece before: a line break, or for a tail perhaps a blank
    place: int = 0  # a hash of its element's tag and names, which is the same on the other pages of its site
    traits: int = CHOSEN
    level: int = 0  # if it begins a section
    anchor: str = ""


class Draft(NamedTuple):
    pieces: list[Piece]  # none if the text is final
    title: Title
    footnote_date: str = ""  # the page's date, if it has only that of a change, below its content


class _Packed(msgspec.Struct, array_like=True, gc=False):
    checksum: int  # of the text that it was packed for
    title: Title
    texts: list[int | str]  # the length of a piece that the text shows
    places: list[int]
    traits: list[int]
    sections: list[tuple[int, int, str]]  # a piece's number, level and anchor
    footnote_date: str = ""


_PACKED_START = re.compile(r'\[\d+,\["')
_DECODER = msgspec.json.Decoder(_Packed)


def joined(pieces: Sequence[Piece]) -> tuple[str, tuple[Section, ...]]:
    """The text, and its outline."""
    texts = [piece.text for piece in pieces]
    outline = []
    # The text lacks the first line break, so a line begins at the offset that its break would have had.
    for at, (piece, offset) in enumerate(zip(pieces, accumulate(map(len, texts), initial=0), strict=False)):
        if piece.level:
            tail = texts[at + 1] if at + 1 < len(texts) and pieces[at + 1].traits & TAIL else ""
            outline.append(Section(offset, piece.level, " ".join((piece.text + tail).split()), piece.anchor))
    return "".join(texts)[1:], tuple(outline)


def pack(draft: Draft, shown: Sequence[bool], text: str) -> str:
    """`text` is that of the pieces that are `shown`."""
    pieces = draft.pieces
    if not (pieces or draft.title.is_open or draft.title.second):
        return ""
    packed = _Packed(
        _checksum(text),
        draft.title,
        [len(piece.text) if is_shown else piece.text for piece, is_shown in zip(pieces, shown, strict=True)],
        [piece.place for piece in pieces],
        [piece.traits for piece in pieces],
        [(number, piece.level, piece.anchor) for number, piece in enumerate(pieces) if piece.level],
        draft.footnote_date,
    )
    return msgspec.json.encode(packed).decode()


def unpack(draft: str, text: str) -> Draft | None:
    """None if there is no draft for this text: somebody has changed the text, and so it is final."""
    try:
        packed = _DECODER.decode(draft)
        if packed.checksum != _checksum(text):
            return None
        pieces, text, at = [], "\n" + text, 0
        for given, place, traits in zip(packed.texts, packed.places, packed.traits, strict=True):
            if isinstance(given, str):
                pieces.append(Piece(given, place, traits))
            else:
                pieces.append(Piece(text[at : at + given], place, traits))
                at += given
        for number, level, anchor in packed.sections:
            pieces[number].level, pieces[number].anchor = level, anchor
    except (ValueError, IndexError):
        return None
    return Draft(pieces, packed.title, packed.footnote_date)


def is_draft(value: object) -> bool:
    """Whether a record's field of that name is ours, which it is not if it says that a post is unpublished."""
    return isinstance(value, str) and (not value or bool(_PACKED_START.match(value)))


def with_final_title(draft: str) -> str:
    """For a page whose title a user has given."""
    packed = _DECODER.decode(draft) if draft else None
    if not packed or not packed.texts:
        return ""
    return msgspec.json.encode(msgspec.structs.replace(packed, title=Title(""))).decode()


def _checksum(text: str) -> int:
    return xxh32_intdigest(text.encode(errors="replace"))
