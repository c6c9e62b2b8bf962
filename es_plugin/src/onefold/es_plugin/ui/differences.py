"""Where two documents' titles and own fields differ."""

import re
from difflib import SequenceMatcher

import msgspec

from onefold.dedup_core.document import Document
from onefold.dedup_core.learning.fields import differs, own_fields

Span = tuple[int, int]

_SHOWN_CHARACTERS = 200  # of a title, or of a field's name or value
# A character of a script that has no spaces, a word, or a sign.
_TOKEN = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]|[^\W\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]+|\S")


class Field(msgspec.Struct, frozen=True):
    """One of the user's own fields, with the beginning of its value in each document; "" for none."""

    name: str
    a: str
    b: str
    differs: bool  # both have a value, and not the same


def compared_fields(first: Document, second: Document) -> tuple[Field, ...]:
    """Those that differ come first."""
    of_first, of_second = own_fields(first), own_fields(second)
    fields = (
        Field(_shown(name), _shown(of_first.get(name)), _shown(of_second.get(name)), differs(first, second, name))
        for name in of_first | of_second
    )
    return tuple(sorted(fields, key=lambda field: not field.differs))


def _shown(value: object) -> str:
    text = ", ".join(map(_shown, value)) if isinstance(value, list | tuple) else "" if value is None else str(value)
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"


def title_differences(first: str, second: str) -> tuple[list[Span], list[Span]]:
    """The runs of each title that the other lacks in that place. Case makes no difference."""
    tokens = [list(_TOKEN.finditer(title[:_SHOWN_CHARACTERS])) for title in (first, second)]
    spans: tuple[list[Span], list[Span]] = [], []
    if all(tokens):
        one, other = ([token[0].casefold() for token in side] for side in tokens)
        for change, *bounds in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
            for side, found, (start, end) in zip(tokens, spans, (bounds[:2], bounds[2:]), strict=True):
                if change != "equal" and start < end:
                    found.append((side[start].start(), side[end - 1].end()))
    return spans
