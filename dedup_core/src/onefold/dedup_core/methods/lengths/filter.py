"""Lengths (CN105893503): the lengths of a page's paragraphs alone rule out that it copies any of many originals."""

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from onefold.dedup_core.jit import inner_kernel, kernel
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.residues import KEY_MASK, pieces
from onefold.dedup_core.text.wrapping import LINE_BREAKS, unwrapped

Lengths = NDArray[np.int64]

_FIELD_BITS = 21
_FIELD_MOST = (1 << _FIELD_BITS) - 1


def _readings(text: str) -> list[list[bytes]]:
    """The text's lines. Wrapped text is read again with its lines joined, since a copy may have either form."""
    return [pieces(reading, LINE_BREAKS) for reading in dict.fromkeys((text, unwrapped(text)))]


def _hash(paragraph: bytes) -> int:
    return xxh3_64_intdigest(paragraph) & KEY_MASK


def paragraph_rows(text: str) -> Lengths:
    """What a library keeps of a work: each paragraph's length and hash, and a row of zeros after each reading."""
    rows = [(len(paragraph), _hash(paragraph)) for reading in _readings(text) for paragraph in [*reading, b""]]
    return np.array(rows, np.int64)


@kernel
def self_similarity(lengths: Lengths) -> Lengths:
    """For each place, the most lengths that both begin the sequence and end there, short of all of them."""
    table, matched = np.zeros_like(lengths), 0
    for at in range(1, len(lengths)):
        while matched and lengths[at] != lengths[matched]:
            matched = table[matched - 1]
        matched += lengths[at] == lengths[matched]
        table[at] = matched
    return table


@kernel
def patent_match(library: Lengths, page: Lengths, tolerance: int, total_tolerance: int) -> bool:
    """The patent's own search for the whole sequence. Its skip assumes exact matches, so it can pass over a copy."""
    table = self_similarity(page)
    start = matched = total = 0
    while start + len(page) <= len(library):
        error = abs(page[matched] - library[start + matched])
        total += error
        if error <= tolerance and total <= total_tolerance:
            matched += 1
            if matched == len(page):
                return True
        else:
            kept = table[matched - 1] if matched else 0
            start, matched, total = start + max(matched - kept, 1), kept, 0
    return False


@inner_kernel
def _key(first_cell: int, second_cell: int, third: int) -> int:
    cells = min(first_cell, _FIELD_MOST) << _FIELD_BITS | min(second_cell, _FIELD_MOST)
    return cells << _FIELD_BITS | min(third, _FIELD_MOST)


@kernel
def _keys(library: Lengths, tolerance: int, keys: Lengths) -> None:
    """Cells are as wide as the range that a tolerance allows, so a length has to be sought in at most two."""
    width = 2 * tolerance + 1
    for at in range(len(keys)):
        keys[at] = _key(library[at] // width, library[at + 1] // width, library[at + 2])


@inner_kernel
def _stands_at(library: Lengths, start: int, run: Lengths, tolerance: int, total_tolerance: int) -> bool:
    if start + len(run) > len(library):
        return False
    total = 0
    for at in range(len(run)):
        error = abs(run[at] - library[start + at])
        if error > tolerance:
            return False
        total += error
    return total <= total_tolerance


@kernel
def _any_run(
    library: Lengths, keys: Lengths, starts: Lengths, page: Lengths, size: int, tolerance: int, total_tolerance: int
) -> bool:
    """Whether any `size` consecutive lengths of the page stand in the library. `keys` are sorted, with `starts`."""
    width = 2 * tolerance + 1
    for at in range(len(page) - size + 1):
        run = page[at : at + size]
        for first in range(max(run[0] - tolerance, 0) // width, (run[0] + tolerance) // width + 1):
            for second in range(max(run[1] - tolerance, 0) // width, (run[1] + tolerance) // width + 1):
                rank = np.searchsorted(keys, _key(first, second, max(run[2] - tolerance, 0)))
                while rank < len(keys) and keys[rank] <= _key(first, second, run[2] + tolerance):
                    if _stands_at(library, starts[rank], run, tolerance, total_tolerance):
                        return True
                    rank += 1
    return False


class LengthFilter:
    """All the originals as one sequence of paragraph lengths, from their `paragraph_rows` end to end."""

    def __init__(self, rows: Lengths, settings: MethodSettings) -> None:
        self._settings = settings
        lengths, hashes = rows.T
        kept, reading_of = lengths > settings.length_threshold, np.cumsum(lengths == 0)
        self._library = lengths[kept]
        keys = np.empty(max(len(self._library) - 2, 0), np.int64)
        _keys(self._library, settings.length_tolerance, keys)
        self._starts = np.argsort(keys)
        self._keys = keys[self._starts]
        # A work with few paragraphs has no run, and one edit can break a page's only run. So paragraphs count too.
        short = np.bincount(reading_of[kept])[reading_of[kept]] < settings.length_run
        self._hashes = set(hashes[kept][short | (self._library >= settings.run_low)].tolist())

    def passes(self, text: str) -> bool:
        """Whether the text may be a copy, and so has to be compared."""
        return any(map(self._passes, _readings(text)))

    def _passes(self, lines: list[bytes]) -> bool:
        settings = self._settings
        paragraphs = [line for line in lines if len(line) > settings.length_threshold]
        if len(paragraphs) < settings.length_run:
            return True
        page = np.array(list(map(len, paragraphs)), np.int64)
        tolerances = settings.length_tolerance, settings.length_total_tolerance
        if settings.length_filter == "patent":
            return patent_match(self._library, page, *tolerances)
        if settings.length_filter == "whole":
            return _any_run(self._library, self._keys, self._starts, page, len(page), *tolerances)
        found = _any_run(self._library, self._keys, self._starts, page, settings.length_run, *tolerances)
        return found or not self._hashes.isdisjoint(map(_hash, paragraphs))
