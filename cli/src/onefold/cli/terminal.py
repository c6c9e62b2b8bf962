"""Writes to the terminal. Crawled text may hold escape sequences, which must not reach it."""

import re
import sys

import click
import msgspec

LONGEST_WARNING = 1000  # characters; an id or URL in it may be far longer

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+")


def harmless(text: str) -> str:
    """Control characters, line breaks and overrides of direction become spaces."""
    return _CONTROLS.sub(" ", text)


def harmless_json(value: object) -> bytes:
    """JSON in which those characters are escaped, so it still reads as the same value."""
    encoded = msgspec.json.encode(value).decode()
    return _CONTROLS.sub(lambda run: "".join(f"\\u{ord(control):04x}" for control in run[0]), encoded).encode()


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def warn(message: str) -> None:
    """One line on standard error, clear of any progress bar."""
    if len(message) > LONGEST_WARNING:
        message = f"{message[: LONGEST_WARNING // 2]}...{message[-LONGEST_WARNING // 2 :]}"
    click.echo(("\r\x1b[K" if sys.stderr.isatty() else "") + harmless(message), err=True)
