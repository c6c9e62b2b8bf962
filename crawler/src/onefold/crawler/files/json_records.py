"""JSON Lines, and JSON files of any size."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

import msgspec

from onefold.crawler.fields import Fields
from onefold.crawler.files.json_layouts import is_record, records_of
from onefold.crawler.files.source import JSON_LINES, MAX_RECORD_BYTES, TOO_LARGE, Records, as_text, lines_of, undecoded
from onefold.dedup_core.errors import InputError

READ_CHARACTERS = 1 << 20
LONGEST_TOKEN = 16  # a literal or escape that the window's end cuts in two fails no farther back

_ITEM_START = re.compile(r"[^\s,\[\]\ufeff]")  # Scrapy appends a second array to the first, or never closes one
_SPREAD = re.compile(r"[\s\ufeff]*(\[\s*[{\]]|\{\s*\n|\{.*[,\[{]\s*\n[ \t]+\S)")
_ONE_A_LINE = re.compile(r"[\s\ufeff]*\{.*\}\s*\n\s*\{")
_LENIENT = json.JSONDecoder(strict=False)  # takes NaN, lone surrogates and raw control characters, as msgspec does not


def holds_lines(head: bytes, named_lines: bool) -> bool:
    """Whether the file has one record a line. Its name decides only where its start does not."""
    start = head.decode(json.detect_encoding(head), "replace").replace("\r", "\n")
    return not _SPREAD.match(start) if named_lines else bool(_ONE_A_LINE.match(start))


def holds_records(start: str, fields: Fields) -> bool:
    """Whether the first line of a text is a JSON record."""
    return is_record(_lenient(start.lstrip("\ufeff").lstrip().partition("\n")[0]), fields)


def json_lines(stream: IO[bytes], head: bytes, encoding: str | None, fields: Fields) -> Records:
    """A file's only line may be a whole table, as programs write JSON without line breaks."""
    encoding = encoding or json.detect_encoding(head)
    plain = encoding in ("utf-8", "utf-8-sig") and (b"\n" in head or b"\r" not in head)
    lines = _parsed(lines_of(stream) if plain else lines_of(as_text(stream, head, encoding)))
    first = next(lines, None)
    try:
        second = next(lines, None)
    except Exception:
        yield from filter(None, [first])
        raise
    if first and not second and (records := records_of(first[1], fields, maybe_item=True)) != [first[1]]:
        yield from enumerate(records, first[0])
    elif first:
        if plain:
            yield 0, JSON_LINES
        yield from chain(filter(None, (first, second)), lines)


def _parsed(lines: Iterator[str | bytes | None]) -> Records:
    decode = msgspec.json.Decoder().decode
    for number, line in enumerate(lines, 1):
        if line is None:
            yield number, InputError(f"the line is {TOO_LARGE}")
        elif not line.isspace():
            try:
                record = decode(line)
            except (ValueError, RecursionError):
                record = undecoded(line) or _lenient(line if isinstance(line, str) else line.decode())
                if record is None:
                    continue
            yield number, record


def _lenient(line: str) -> object:
    line = line.lstrip("\ufeff").strip().removesuffix(",")
    try:
        return _LENIENT.decode(line) if line else None
    except (ValueError, RecursionError) as error:
        return InputError(f"not valid JSON: {_reason(error)}")


def _reason(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return "nested too deep" if isinstance(error, RecursionError) else "a number is too long"


def json_items(stream: IO[bytes], head: bytes, encoding: str | None, fields: Fields) -> Records:
    """The records in the objects of an array, or in objects that follow one another."""
    encoding = encoding or json.detect_encoding(head)
    in_array = head.decode(encoding, "replace").lstrip("\ufeff \t\r\n").startswith("[")
    items = _values(as_text(stream, head, encoding))
    return enumerate((record for item in items for record in records_of(item, fields, maybe_item=in_array)), 1)


def _values(text: IO[str]) -> Iterator[Any]:
    """Parses within a window of the text, which grows while an item runs past its end."""
    window, at, first_line, ended = "", 0, 1, False
    while (at := _skip_separators(window, at)) < len(window) or not ended:
        try:
            value, end = _LENIENT.raw_decode(window, at)
        except (ValueError, RecursionError) as error:
            where = getattr(error, "pos", at)
            full = len(window) - at >= MAX_RECORD_BYTES
            start = window.rfind("\n", 0, at) + 1
            indent = window[start:at] if window[start:at].isspace() else ""
            if ended or not (_reason(error).startswith("Unterminated") or len(window) - where < LONGEST_TOKEN):
                following = window.find(f"\n{indent}{{", at)  # the next item begins as this one did
                if following >= 0 or ended or full:
                    line = first_line + window.count("\n", 0, where)
                    fault = f"not valid JSON in line {line}: {_reason(error)}"
                    if following < 0:
                        raise InputError(f"{fault}; nothing after that was read") from None
                    yield InputError(fault)
                    at = following
                    continue
            if full:
                raise InputError(f"an item is {TOO_LARGE}") from None
            buffered = len(window) - at
            more = text.read(min(max(READ_CHARACTERS, buffered), MAX_RECORD_BYTES - buffered))
            first_line += window.count("\n", 0, at)
            window, at, ended = indent + window[at:] + more, len(indent), not more
        else:
            yield undecoded(window[at:end]) or value
            at = end


def _skip_separators(window: str, at: int) -> int:
    found = _ITEM_START.search(window, at)
    return found.start() if found else len(window)
