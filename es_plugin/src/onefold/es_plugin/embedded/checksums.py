"""SQLite notices a bad byte only in the structure of a page. So the values that matter carry checksums of their own."""

from xxhash import xxh32_digest

CHECKSUM_BYTES = 4


class DamagedValueError(Exception):
    """A value that cannot be done without. `Database` words it for the user."""


def sealed(content: bytes) -> bytes:
    return xxh32_digest(content) + content


def unsealed(stored: object) -> bytes | None:
    """None if it is damaged. A bad byte can also change a value's type."""
    if isinstance(stored, bytes) and stored[:CHECKSUM_BYTES] == xxh32_digest(content := stored[CHECKSUM_BYTES:]):
        return content
    return None


def intact(stored: object, what: str, id: str) -> bytes:
    """The content of a part of a document's record."""
    if (content := unsealed(stored)) is None:
        raise DamagedValueError(f"the {what} of {id!r:.200}")
    return content
