"""What a document is, by itself and in the light of its neighbours."""

from enum import IntEnum

TRIMMED = 0.65  # a member with less of the core's content does not represent it


class Genre(IntEnum):
    """What sort of page a document is. Stores keep these numbers."""

    ARTICLE = 0
    NO_TEXT = 1  # empty, tiny, or a cookie or login page
    DIGEST = 2  # it has the whole texts of several other documents
    LISTING = 3  # as extraction found


class Extent(IntEnum):
    """How much of its story a document has, best first. Stores keep these numbers."""

    WHOLE = 0
    PARTIAL = 1  # a trimmed copy, or the first page of a split article
    LATER_PAGE = 2
