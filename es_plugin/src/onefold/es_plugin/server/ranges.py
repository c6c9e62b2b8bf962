"""Filters on the user's fields that a server runs even where `search.allow_expensive_queries` is false.

Such a server refuses a range of keywords, but not of IPv6 addresses, which are sixteen bytes that sort. So a value's
key is indexed in steps of twelve bytes, each after a hash of the field and of the steps before it.
"""

from collections.abc import Iterator

from xxhash import xxh32_digest

from onefold.es_plugin.query.fields import Range, Value, split_key
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.sources import column_prefix

STEP = 12  # bytes
_HIGHEST = b"\xff"  # no UTF-8 has this byte


def points_of(value: Value) -> list[str]:
    """What `onefold.points` holds for a value."""
    column, key = column_prefix(value.column).encode(), split_key(value.key)[0].encode()
    return [_point(column + key[:at], key[at : at + STEP]) for at in range(0, len(key) + 1, STEP)]


def within(keys: Range) -> list[Json]:
    """Queries, of which a document matches one if it has a value in the range."""
    bounds = _between(column_prefix(keys.column).encode(), keys.low.encode(), keys.high.encode())
    return [{"range": {"onefold.points": some}} for some in bounds] if keys.low <= keys.high else []


def _between(before: bytes, low: bytes, high: bytes) -> Iterator[Json]:
    """For keys that begin with `before`. One that has a bound's whole step is decided by its next step."""
    first, last = low[:STEP], high[:STEP]
    low_goes_on, high_goes_on = len(first) == STEP, len(last) == STEP
    if low_goes_on and first == last:
        yield from _between(before + first, low[STEP:], high[STEP:])
        return
    yield {"gt" if low_goes_on else "gte": _point(before, first), "lt" if high_goes_on else "lte": _point(before, last)}
    if low_goes_on:
        yield from _between(before + first, low[STEP:], _HIGHEST)
    if high_goes_on:
        yield from _between(before + last, b"", high[STEP:])


def _point(before: bytes, step: bytes) -> str:
    return (xxh32_digest(before) + step.ljust(STEP, b"\0")).hex(":", 2)
