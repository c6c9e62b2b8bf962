"""Counts the texts that have each word. A `Counter` took a tenth of a load's time, most of it to make strings."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.jit import lean_kernel

_SPACE, _NEW_TEXT = ord(" "), ord("\n")
_FNV_PRIME = 0x100000001B3
_WORD = np.dtype([("hash", np.int64), ("last_text", np.int32), ("texts", np.int32)])


def texts_by_word(texts: Sequence[bytes]) -> dict[str, int]:
    """Each text is UTF-8 with nothing but spaces between its words."""
    joined = np.frombuffer(b"\n".join([*texts, b""]), np.uint8)
    most = np.count_nonzero((joined[:-1] > _SPACE) & (joined[1:] <= _SPACE))
    slots, words = np.zeros(1 << int(2 * most).bit_length(), np.int32), np.zeros(most + 1, _WORD)
    spelling = np.empty_like(joined)
    distinct = spelling[: _count(joined, slots, words, spelling)].tobytes().decode().split(" ")[:-1]
    return dict(zip(distinct, words["texts"][1 : len(distinct) + 1].tolist(), strict=True))


@lean_kernel
def _count(
    joined: NDArray[np.uint8], slots: NDArray[np.int32], words: NDArray[np.void], spelling: NDArray[np.uint8]
) -> int:
    """`slots` is a hash table of indexes into `words`, which begin at 1. Returns the bytes used of `spelling`."""
    distinct = used = start = hashed = 0
    text, mask = 1, len(slots) - 1
    for at in range(len(joined)):
        if joined[at] > _SPACE:
            hashed = (hashed ^ joined[at]) * _FNV_PRIME
            continue
        if at > start:
            slot = (hashed ^ hashed >> 32) & mask
            while slots[slot] and words[slots[slot]]["hash"] != hashed:
                slot = (slot + 1) & mask
            if not slots[slot]:
                slots[slot] = distinct = distinct + 1
                words[distinct]["hash"] = hashed
                for letter in range(start, at + 1):
                    spelling[used], used = max(joined[letter], _SPACE), used + 1
            word = words[slots[slot]]
            word["texts"] += word["last_text"] != text
            word["last_text"] = text
        start, hashed = at + 1, 0
        text += joined[at] == _NEW_TEXT
    return used
