"""The encoding of a text that does not declare one."""

from functools import lru_cache


@lru_cache(maxsize=1)  # a file is asked about once for the warning, and again to be read
def guess_encoding(start: bytes) -> str:
    if start.isascii():
        return "utf-8"
    from chardet import EncodingEra, detect  # slow to load

    return detect(start, encoding_era=EncodingEra.MODERN_WEB, prefer_superset=True)["encoding"] or "utf-8"
