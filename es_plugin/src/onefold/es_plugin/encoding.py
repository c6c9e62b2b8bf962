"""Text and JSON as stores take them: UTF-8 cannot hold a lone surrogate, so it becomes U+FFFD."""

import json
import re

import msgspec

_SURROGATE = re.compile("[\ud800-\udfff]")


def well_formed(text: str) -> str:
    return _SURROGATE.sub("\ufffd", text)


def as_json(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError:
        return well_formed(json.dumps(msgspec.to_builtins(value), ensure_ascii=False))
