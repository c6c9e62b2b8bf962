"""What a document's neighbours show about the document itself."""

from enum import IntEnum


class Nature(IntEnum):
    """What a document's neighbours show it to be. Stores keep these numbers."""

    ARTICLE = 0
    NO_TEXT = 1  # empty, tiny, a wall or an error page
    DIGEST = 2


class Extent(IntEnum):
    """How much of its story a document holds, best first. Stores keep these numbers."""

    WHOLE = 0
    PARTIAL = 1  # a trimmed copy, or the first page of a split article
    LATER_PAGE = 2
