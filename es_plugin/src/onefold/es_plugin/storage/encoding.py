"""JSON as stores take it."""

import msgspec

from onefold.dedup_core.errors import InputError


def as_json(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError as error:
        raise InputError(f"{error.object!r:.80} holds a lone surrogate, which is not text: remove it") from None
