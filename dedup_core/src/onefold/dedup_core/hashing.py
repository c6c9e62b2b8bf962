"""The hashing that several stages share."""

import numpy as np
from xxhash import xxh3_64_intdigest

# 2**64 over the golden ratio: multiplying by it spreads low bits over the high ones.
MIX = np.uint64(0x9E3779B97F4A7C15)


def hash_of(text: str) -> int:
    return xxh3_64_intdigest(text.encode("utf-8", "surrogatepass"))
