"""A text as one byte for each folded letter, cut at separators: the form that the methods hash and measure."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint.layout import KEY_BITS, LINK_KEY
from onefold.dedup_core.text.folding import Kind, code_points, fold, table

KEY_MASK = (1 << KEY_BITS) - 1 - LINK_KEY
_DROPPED, _SEPARATOR, _LIGATURE = b"\0", b"\1", b"\2"
_MODULUS = 251  # wider than an alphabet, so two letters of one alphabet never share a residue


@lru_cache(maxsize=16)
def _residue_table(separators: str) -> NDArray[np.uint8]:
    folds, kinds = table()
    residues = np.where(kinds >= Kind.LETTER.value, folds[:, 0] % _MODULUS + 3, ord(_DROPPED)).astype(np.uint8)
    residues[np.isin(folds[:, 0], fold(separators).codes)] = ord(_SEPARATOR)
    residues[folds[:, 1] != 0] = ord(_LIGATURE)
    return residues


def pieces(text: str, separators: str) -> list[bytes]:
    """The residues of the letters and digits between separators, for each piece that has any."""
    residues = _residue_table(separators).take(code_points(text), mode="clip").tobytes()
    if _LIGATURE in residues:
        residues = _residue_table(separators).take(fold(text).codes, mode="clip").tobytes()
    return list(filter(None, residues.translate(None, _DROPPED).split(_SEPARATOR)))
