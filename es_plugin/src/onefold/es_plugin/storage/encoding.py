"""JSON as stores take it: UTF-8 cannot hold a lone surrogate, so it becomes U+FFFD."""

import json

import msgspec

from onefold.dedup_core.document import well_formed


def as_json(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:
        return well_formed(json.dumps(msgspec.to_builtins(value), ensure_ascii=False))
