"""Tells whose SQLite file a path is, without opening it as a database."""

from pathlib import Path


def application_id(path: Path) -> int:
    """The number that the file's program has put into its header; 0 if the path is no SQLite file."""
    if not path.is_file():
        return 0
    with path.open("rb") as file:
        header = file.read(72)
    return int.from_bytes(header[68:]) if header.startswith(b"SQLite format 3\0") else 0
