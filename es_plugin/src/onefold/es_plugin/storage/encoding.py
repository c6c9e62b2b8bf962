"""JSON as stores take it."""

import msgspec

from onefold.dedup_core.errors import InputError


def as_json(value: object) -> str:
    return json_bytes(value).decode()


def json_bytes(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError as error:
        raise InputError(f"{error.object!r:.80} holds a lone surrogate, which is not text: remove it") from None
