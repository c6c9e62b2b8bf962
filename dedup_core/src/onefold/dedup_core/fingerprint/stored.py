"""What two stored fingerprints say of each other, without the judge and its kernels."""

import struct

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.settings import MOST_DISTINCT


def distinct_values(fingerprint: bytes) -> tuple[int, ...]:
    """A hash for each of the fields `settings.distinct`; 0 stands for no value."""
    return struct.unpack_from(f"<{MOST_DISTINCT}I", fingerprint, 4 * layout.DISTINCT)


def digest(fingerprint: bytes) -> int:
    """Equal for texts that are the same once folded."""
    return layout.word(fingerprint, layout.DIGEST + 1) << 32 | layout.word(fingerprint, layout.DIGEST)


def resemblance(first: bytes, second: bytes) -> float:
    """The Jaccard index of the two sketches. Only the same text reaches 1."""
    if digest(first) == digest(second):
        return 1.0
    limit = min(layout.word(first, layout.LIMIT), layout.word(second, layout.LIMIT))
    runs, other_runs = _runs(first, limit), _runs(second, limit)
    return len(runs & other_runs) / (len(runs | other_runs) + 1)


def _runs(fingerprint: bytes, limit: int) -> set[int]:
    sketch = memoryview(fingerprint).cast("I")[layout.word(fingerprint, layout.GRAMS_END) :]
    return {run >> 1 for run in sketch if run < limit}  # the lowest bit is a flag
