"""JSON as stores take it."""

import json

import msgspec

from onefold.dedup_core.errors import InputError


def as_json(value: object) -> str:
    return json_bytes(value).decode()


def exact_json(value: object) -> str:
    """Also of another tool's value that has lone surrogates, which only escapes can spell."""
    try:
        return as_json(value)
    except InputError:
        if isinstance(value, dict):
            return "{" + ",".join(f"{json.dumps(name)}:{exact_json(item)}" for name, item in value.items()) + "}"
        return "[" + ",".join(map(exact_json, value)) + "]" if isinstance(value, list) else json.dumps(value)


def json_bytes(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError as error:
        raise InputError(f"{error.object!r:.80} holds a lone surrogate, which is not text: remove it") from None
