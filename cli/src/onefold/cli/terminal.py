"""Crawled text must not steer the terminal that shows it."""

import re

import msgspec

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_UNESCAPED_CONTROLS = re.compile("[\x7f-\x9f]")


def harmless(text: str) -> str:
    """Control characters, line breaks and overrides of direction become spaces."""
    return _CONTROLS.sub(" ", text)


def harmless_json(value: object) -> bytes:
    encoded = msgspec.json.encode(value).decode()
    return _UNESCAPED_CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", encoded).encode()
