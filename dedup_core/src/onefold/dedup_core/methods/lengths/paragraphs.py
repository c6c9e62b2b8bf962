"""A text's paragraphs, as the length filter sees them. A library keeps these whether or not a filter is chosen."""

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from onefold.dedup_core.methods.residues import KEY_MASK, pieces
from onefold.dedup_core.text.wrapping import LINE_BREAKS, unwrapped

Lengths = NDArray[np.int64]


def readings(text: str) -> list[list[bytes]]:
    """The text's lines. Wrapped text is read again with its lines joined, since a copy may have either form."""
    return [pieces(reading, LINE_BREAKS) for reading in dict.fromkeys((text, unwrapped(text)))]


def mark(paragraph: bytes) -> int:
    return xxh3_64_intdigest(paragraph) & KEY_MASK


def paragraph_rows(text: str) -> Lengths:
    """What a library keeps of a work: each paragraph's length and hash, and a row of zeros after each reading."""
    rows = [(len(paragraph), mark(paragraph)) for reading in readings(text) for paragraph in [*reading, b""]]
    return np.array(rows, np.int64)
