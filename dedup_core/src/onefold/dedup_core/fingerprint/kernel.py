"""The kernel that reads a text once and writes its fingerprint. Stores keep what it writes: see `layout`.

A run's hash is a gear hash: the sum of one random word, a gear, for each folded character, shifted left as later
characters come. Old characters fall off the top, so the shift sets the run's length: 12 letters or 4 Han characters for
the sketch.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.hashing import MIX
from onefold.dedup_core.jit import inner_kernel, lean_kernel, signed
from onefold.dedup_core.text.folding import TABLE_SIZE, WIDE_LETTERS, WIDEST_FOLD, Kind, code_points, table
from onefold.dedup_core.text.signs import SIGNS, sign_at
from onefold.dedup_core.text.titles import LONGEST_HEADLINE

Words = NDArray[np.uint32]
Hashes = NDArray[np.uint64]

SKETCH_RUNS = 160  # a short text keeps about this many runs, so that its shares are not noise
SKETCH_SPARSEST = 8  # a longer one keeps one run in this many
SKETCH_MOST = 8192  # and a book this many
SKETCH_CAPACITY = 2 * SKETCH_MOST  # for a text that repeats one run
KEYS_FEWEST = 16  # enough for a trimmed and edited copy to share some
KEYS_SPARSEST = 128
KEYS_MOST = 64
OPENING_KEYS = 3
_OPENING = 200  # letters: as much as a teaser or a shop's short description has
_KEY_LETTERS = 16
GRAMS_MOST = 96
LINKS = layout.HEADER - layout.SITE  # the header words that `prepare` computes
MOST_WORDS = layout.HEADER + 2 * (2 * KEYS_MOST + OPENING_KEYS + 9) + GRAMS_MOST  # all but the sketch

# A character's entry in the gear table: its weight in letters, flags, and above them its random word.
_WEIGHT, _SIGN, _GARBLED, _EXPANDS = 3, 4, 8, 16
_FLAG_BITS = 8
_EURO = ord("€")
_ALL = 1 << 32
_GRAM_LETTERS = 6  # or two Han characters
_GRAM = u64((1 << 5 * _GRAM_LETTERS) - 1)
_GRAM_BITS = 12
_GRAM_SLOTS = 1 << _GRAM_BITS  # each holds one gram of the title, whose low bit tells that the text has it
_IS_KEPT, _IS_KEY = u64(1), u64(1 << 32)  # in the low bits of a run's two hashes, which are not compared


class Scratch(NamedTuple):
    """Room for one document at a time."""

    title: Hashes  # a gear for each character
    text: Hashes
    key_runs: Hashes
    runs: Hashes
    in_title: Words

    @classmethod
    def for_texts(cls, longest: int) -> "Scratch":
        title, *for_text = (np.empty(WIDEST_FOLD * size + 1, u64) for size in (LONGEST_HEADLINE, *[longest] * 3))
        return cls._make((title, *for_text, np.zeros(_GRAM_SLOTS, np.uint32)))


@cache
def gear_table() -> Hashes:
    folds, kinds = table()
    random = (folds[:, 0].astype(u64) + u64(1)) * MIX
    random = (random ^ (random >> u64(31))) * MIX
    random = (random ^ (random >> u64(29))) << u64(_FLAG_BITS)
    flags = np.zeros(len(Kind), u64)
    flags[[Kind.LETTER, Kind.UNSPACED, Kind.DIGIT, Kind.WIDE, Kind.GARBLED]] = 1, 1, 1, WIDE_LETTERS, _GARBLED
    gears: Hashes = np.where(kinds >= Kind.LETTER.value, random, u64(0)) | flags[kinds]
    gears[code_points(SIGNS)] |= u64(_SIGN)
    gears[list(map(ord, "ÂÃÐÑâ"))] |= u64(_GARBLED)  # before a sign, as in "Ã©": UTF-8 that was read as Windows-1252
    gears[folds[:, 1] != 0] |= u64(_EXPANDS)
    return gears


@inner_kernel
def _gears(codes: Words, gear_of: Hashes, folds: Words, gears: Hashes) -> tuple[int, int]:
    """Look up each letter, digit and sign. Returns (letters, garbled)."""
    count = garbled = 0
    for at in range(len(codes)):
        gear = gear_of[min(codes[at], TABLE_SIZE - 1)]
        if gear & u64(_SIGN | _GARBLED | _EXPANDS):
            if gear & u64(_SIGN):
                sign = u64(sign_at(codes, at, folds))
                gear = (sign * MIX) << u64(_FLAG_BITS) | u64(sign != 0)
            if gear & u64(_GARBLED):
                following = codes[at + 1] if at + 1 < len(codes) else 0
                garbled += not gear & u64(_WEIGHT) or 0xA0 <= following <= 0xBF or following == _EURO
            if gear & u64(_EXPANDS):
                for part in folds[codes[at], 1:]:
                    if part:
                        gears[count] = gear
                        count += 1
                        gear = gear_of[part]
        gears[u64(count)] = gear
        count += gear & u64(_WEIGHT) != 0
    return count, garbled


@inner_kernel
def _roll(run: u64, gear: u64) -> u64:
    weight = gear & u64(_WEIGHT)
    return (run << (u64(5) * weight + (weight >> u64(1)))) + (gear >> u64(_FLAG_BITS))


@inner_kernel
def _roll_key(run: u64, gear: u64) -> u64:
    weight = gear & u64(_WEIGHT)
    return (run << (u64(4) * weight - (weight >> u64(1)))) + (gear >> u64(_FLAG_BITS))


@inner_kernel
def _high(value: u64) -> u64:
    return (value * MIX) >> u64(32)


@inner_kernel
def key_of(source: u64, kind: int) -> u64:
    mixed = (source ^ (source >> u64(32))) * MIX
    return (mixed >> u64(65 - layout.KEY_BITS)) << u64(1) | u64(kind)


@inner_kernel
def _distinct_values(header: Words) -> u64:
    values = u64(0)
    for value in header[layout.DISTINCT : layout.HEADER]:
        values = values * MIX + u64(value)
    return values


@inner_kernel
def exact_hash(header: Words) -> u64:
    """Of the text, the title and the distinct values together. With a text alone, it is the text's digest."""
    title = u64(header[layout.TITLE] if header[layout.FLAGS] & layout.TITLED else 0)
    digest = u64(header[layout.DIGEST]) | u64(header[layout.DIGEST + 1]) << u64(32)
    return digest + (title + _distinct_values(header) * MIX) * MIX


@inner_kernel
def _add_key(out: Words, end: int, source: u64, kind: int) -> int:
    key = key_of(source, kind)
    low, high = key & u64(_ALL - 1), key >> u64(32)
    for at in range(layout.HEADER, end, 2):
        if out[at] == low and out[at + 1] == high:
            return end
    out[end], out[end + 1] = low, high
    return end + 2


@inner_kernel
def _limit(size: int, fewest: int, sparsest: int, most: int) -> u64:
    """The hash value under which runs are kept."""
    size = max(size, 1)
    return u64(min(max(_ALL * fewest // size, _ALL // sparsest), _ALL * most // size, _ALL // 3))


@inner_kernel
def _roll_runs(gears: Hashes, key_runs: Hashes, runs: Hashes) -> int:
    """Write the two runs that end at each character. Returns the text's size."""
    key_run = run = u64(0)
    size = 0
    for at in range(len(gears)):
        key_runs[at] = key_run = _roll_key(key_run, gears[at])
        runs[at] = run = _roll(run, gears[at])
        size += signed(gears[at] & u64(_WEIGHT))
    return size


@inner_kernel
def _hash_runs(gears: Hashes, key_runs: Hashes, runs: Hashes, key_limit: u64, limit: u64) -> u64:
    """Replace each of `runs` with the hashes of its last gram and of itself, and two flags. Returns the text's digest.

    No step depends on the one before, so the processor takes several at once.
    """
    digest = u64(0)
    for at in range(len(gears)):
        weight, key, hashed = gears[at] & u64(_WEIGHT), _high(key_runs[at]), _high(runs[at])
        digest += key * (key_runs[at] | u64(1))
        hashed = hashed if weight == u64(1) else (hashed * u64(_ALL // 3)) >> u64(32)
        flags = _IS_KEY * u64(key < key_limit * weight) | _IS_KEPT * u64(hashed < limit)
        runs[at] = (_high(runs[at] & _GRAM) << u64(32) | hashed) & ~(_IS_KEY | _IS_KEPT) | flags
    return digest


@inner_kernel
def _keys(gears: Hashes, key_runs: Hashes, hashes: Hashes, out: Words) -> int:
    """Keys are runs of 16 letters or 6 Han characters: a rewrite keeps some, and unrelated texts share few.

    A long text's keys are too sparse for a copy of its first lines to find it, so its opening gives a few more: its
    min-hashes. One of those is enough to make a neighbour.
    """
    end = layout.HEADER
    for at in range(len(hashes)):
        if hashes[at] & _IS_KEY and end < layout.HEADER + 4 * KEYS_MOST:
            end = _add_key(out, end, key_runs[at], 0)
    first = last = letters = 0
    for gear in gears[:_OPENING]:
        letters += signed(gear & u64(_WEIGHT))
        first, last = first + (letters < _KEY_LETTERS), last + (letters <= _OPENING)
    opening = key_runs[first:last]
    for salt in range(OPENING_KEYS if len(opening) else 0):
        least = ~u64(0)  # a hash, and under it its place
        for at in range(len(opening)):
            least = min(least, _high(opening[at] ^ (opening[at] >> u64(29 + salt))) << u64(32) | u64(at))
        end = _add_key(out, end, opening[least & u64(_ALL - 1)], layout.LINK_KEY)
    return end


@inner_kernel
def _sketch(hashes: Hashes, in_title: Words, out: Words, start: int) -> int:
    """Append the kept runs in the text's order. A run's low bit tells that words of the title come just before."""
    end, most, topical = u64(start), u64(start + SKETCH_CAPACITY), u64(0)
    for at in range(len(hashes)):
        both = hashes[at]
        slot = both >> u64(64 - _GRAM_BITS)
        if in_title[slot] >> u64(1) == both >> u64(33):
            in_title[slot], topical = in_title[slot] | u64(1), u64(1)
        out[end] = both & ~_IS_KEPT | topical
        end = min(end + (both & _IS_KEPT), most)
        topical &= ~both
    return signed(end)


@inner_kernel
def _fingerprint(title: Hashes, text: Hashes, links: Hashes, scratch: Scratch, out: Words) -> int:
    key_runs, runs, in_title = scratch.key_runs[: len(text)], scratch.runs[: len(text)], scratch.in_title
    size = _roll_runs(text, key_runs, runs)
    limit = _limit(size, SKETCH_RUNS, SKETCH_SPARSEST, SKETCH_MOST)
    digest = _hash_runs(text, key_runs, runs, _limit(size, KEYS_FEWEST, KEYS_SPARSEST, KEYS_MOST), limit)
    end = _keys(text, key_runs, runs, out)
    title_hash = u64(0)
    for gear in title:
        title_hash = title_hash * MIX + (gear >> u64(_FLAG_BITS))
    for at in range(LINKS):
        out[layout.SITE + at] = links[at]
    out[layout.SIZE], out[layout.LIMIT] = size, limit
    out[layout.DIGEST], out[layout.DIGEST + 1] = digest, digest >> u64(32)
    out[layout.TITLE] = _high(title_hash)
    if size:
        end = _add_key(out, end, digest, layout.LINK_KEY)
    if title_hash and out[layout.FLAGS] & layout.TITLED:
        end = _add_key(out, end, title_hash, layout.LINK_KEY)
    if size:
        end = _add_key(out, end, exact_hash(out), layout.LINK_KEY)
    for link in links[layout.PAGE - layout.SITE : layout.FLAGS - layout.SITE]:
        if link:
            end = _add_key(out, end, link, layout.LINK_KEY)
    values = _distinct_values(out)
    if values:  # among one advertisement's hundred towns, this finds the copy for the same town
        end = _add_key(out, end, values + (title_hash if title_hash else digest), layout.LINK_KEY)
    out[layout.KEYS_END] = keys_end = end

    run = u64(0)
    letters = 0
    for at in range(min(len(title), GRAMS_MOST)):
        run = _roll(run, title[at])
        letters += signed(title[at] & u64(_WEIGHT))
        if letters >= _GRAM_LETTERS or at == len(title) - 1:
            out[end] = _high(run & _GRAM)
            in_title[out[end] >> 32 - _GRAM_BITS] = out[end] & 0xFFFFFFFE
            end += 1
    out[layout.GRAMS_END] = grams_end = end
    end = _sketch(runs, in_title, out, end)
    found = 0
    for at in range(keys_end, grams_end):
        found += in_title[out[at] >> 32 - _GRAM_BITS] == out[at] | 1
    for at in range(keys_end, grams_end):
        in_title[out[at] >> 32 - _GRAM_BITS] = 0
    out[layout.TITLE_IN_TEXT] = 100 * found // max(grams_end - keys_end, 1)
    return end


@lean_kernel
def write_fingerprints(
    codes: Words, lengths: NDArray[np.int64], links: Hashes, gear_of: Hashes, folds: Words, out: Words,
    ends: NDArray[np.int64], scratch: Scratch,
) -> None:  # fmt: skip
    """`codes` holds each document's title and text in turn, `lengths` their lengths."""
    title, text = scratch.title, scratch.text
    read = written = 0
    for document in range(len(ends)):
        middle = read + lengths[2 * document]
        title_count, _ = _gears(codes[read:middle], gear_of, folds, title)
        read = middle + lengths[2 * document + 1]
        count, garbled = _gears(codes[middle:read], gear_of, folds, text)
        fingerprint = out[written:]
        written += _fingerprint(title[:title_count], text[:count], links[document], scratch, fingerprint)
        fingerprint[layout.GARBLED] = garbled
        ends[document] = written
