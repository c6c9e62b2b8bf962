"""An index of all the suffixes of some texts. A suffix array with its LCP array is a PAT tree in compact form."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydivsufsort import divsufsort, kasai  # type: ignore[import-untyped]
from pydivsufsort.dll import libdivsufsort  # type: ignore[import-untyped]

from onefold.dedup_core.text.folding import weights

Codes = NDArray[np.uint32]
Numbers = NDArray[np.int32]


class Suffixes(NamedTuple):
    """The texts stand end to end, each followed by one closing place. A rank is a place in the suffixes' order."""

    starts: Numbers  # of each text, and the end of the last
    owners: Numbers  # by rank: the suffix's text
    before: Numbers  # by place: the weight of all that precedes it
    order: Numbers  # by rank: the place where the suffix starts
    common: Numbers  # by rank: the characters that it shares with the next suffix, within their texts

    def sizes(self) -> Numbers:
        return np.diff(self.before[self.starts])

    def depths(self) -> Numbers:
        """By rank: the weight of what the suffix shares with the next."""
        return self.before.take(self.order + self.common) - self.before.take(self.order)


def _symbols(codes: Codes) -> NDArray[np.unsignedinteger]:
    """The characters numbered densely, since sorting takes time in proportion to their bytes."""
    if codes.max() < 256:
        return codes.astype(np.uint8)
    alphabet = np.flatnonzero(np.bincount(codes))
    numbers = np.empty(alphabet[-1] + 1, np.min_scalar_type(len(alphabet)))
    numbers[alphabet] = np.arange(len(alphabet))
    return numbers.take(codes)


def index_suffixes(texts: Sequence[Codes]) -> Suffixes:
    """Index one or more folded texts, which have no zeros."""
    closing = np.zeros(1, np.uint32)
    codes = np.concatenate([part for text in texts for part in (text, closing)])
    starts = np.cumsum([0, *(len(text) + 1 for text in texts)], dtype=np.int32)
    before = np.zeros(len(codes) + 1, np.int32)
    np.cumsum(weights(codes), dtype=np.int32, out=before[1:])
    symbols = _symbols(codes)
    if hasattr(libdivsufsort, "omp_set_num_threads"):
        libdivsufsort.omp_set_num_threads(1)  # on a busy machine, its threads wait far longer than a page takes to sort
    order = divsufsort(symbols)
    owners = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(starts)).take(order)
    common = np.minimum(kasai(symbols, order), (starts[1:] - 1).take(owners) - order)
    return Suffixes(starts, owners, before, order, common)
