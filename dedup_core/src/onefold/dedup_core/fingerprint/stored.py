"""What two stored fingerprints say of each other, without the judge and its kernels."""

from functools import lru_cache

from onefold.dedup_core.fingerprint import layout

REMEMBERED_TEXTS = 512  # each of a page's items is compared with all the others


def distinct_values(fingerprint: bytes) -> tuple[int, ...]:
    """A hash for each of the fields `settings.distinct`; 0 stands for no value."""
    return layout.header(fingerprint)[layout.DISTINCT :]


def digest(fingerprint: bytes) -> int:
    """Equal for texts that are the same once folded."""
    return layout.word(fingerprint, layout.DIGEST + 1) << 32 | layout.word(fingerprint, layout.DIGEST)


def resemblance(first: bytes, second: bytes) -> float:
    """The Jaccard index of the two sketches. Only the same text reaches 1."""
    if digest(first) == digest(second):
        return 1.0
    runs, other_runs = map(set, sampled_alike(first, second))
    return len(runs & other_runs) / (len(runs | other_runs) + 1)


def sampled_alike(first: bytes, second: bytes) -> tuple[list[int], list[int]]:
    """The two sketches, with the denser one thinned out to the runs that the other would keep."""
    limit = min(layout.word(first, layout.LIMIT), layout.word(second, layout.LIMIT))
    return _runs(first, limit), _runs(second, limit)


@lru_cache(maxsize=REMEMBERED_TEXTS)
def _runs(fingerprint: bytes, limit: int) -> list[int]:
    sketch = memoryview(fingerprint).cast("I")[layout.word(fingerprint, layout.GRAMS_END) :]
    return [run >> 1 for run in sketch if run < limit]  # the lowest bit is a flag
