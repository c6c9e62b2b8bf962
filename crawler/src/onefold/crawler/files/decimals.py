"""Decides whether "2.500" is 2.5 or 2500, by the other values in its column."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from reprlib import repr as brief
from typing import Any, Literal

import msgspec

from onefold.dedup_core.document import loose_name
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.text.numbers import Number, parse_number, with_decimal_comma

DecimalMark = Literal["", "point", "comma"]

LONGEST_UNIT = 4  # characters, as in "km/h"; a number with more around it begins a text

_THREE_DIGITS = re.compile(rb"[.,][0-9]{3}(?![0-9])|\xef\xbc[\x8c\x8e]")  # or a full-width comma or point


@dataclass
class _Evidence:
    """What the values of one column show."""

    marks: set[str] = field(default_factory=set)  # the decimal marks that they prove
    largest_clear: float = -math.inf
    least_ambiguous: float = math.inf

    def add(self, number: Number) -> None:
        self.marks.update(number.decimal_mark)
        if number.ambiguous:
            self.least_ambiguous = min(self.least_ambiguous, abs(number.value))
        else:
            self.largest_clear = max(self.largest_clear, abs(number.value))


class Columns:
    """The columns of numbers in one file or frame.

    Stores and `prefer_by` read an ambiguous number with a decimal point, so in a column with decimal commas it is
    respelled. All other values stay as they were written.
    """

    def __init__(
        self,
        records: Callable[[], Iterable[Mapping[str, Any]]] | None,
        warn: Callable[[str], object],
        given: DecimalMark = "",
        names: Collection[str] | None = None,
        *,
        in_crawl: bool = False,
    ) -> None:
        """`records` reads all the records afresh; a pipe has none, and is judged on the values that came so far.

        `given` holds for the columns that prove no mark. Only the columns in `names` are looked at, or else all.
        A crawl is warned where a file is refused, since it cannot be run again at no cost.
        """
        self._records, self._warn, self._given, self._in_crawl = records, warn, given, in_crawl
        self._names = None if names is None else set(map(loose_name, names))
        self._evidence: defaultdict[str, _Evidence] = defaultdict(_Evidence)
        self._has_commas: dict[str, bool] = {}
        self._surveyed = False

    def respelled(self, fields: dict[str, Any]) -> dict[str, Any]:
        """The same object if nothing in it changes. Raises InputError for a column that must be asked about."""
        # Searching the encoded fields is far faster than parsing each value.
        if self._records and not _THREE_DIGITS.search(msgspec.json.encode(fields, enc_hook=str)):
            return fields
        result: dict[str, Any] = self._mapped(fields, "", self._respelled)
        return result

    def _mapped(self, value: Any, name: str, change: Callable[[str, str, Number], str]) -> Any:
        """Applies `change` to each text that is a number. Dots lead into objects, and a list gives several values."""
        if isinstance(value, str):
            wanted = self._names is None or loose_name(name) in self._names
            number = parse_number(value) if wanted else None
            return change(name, value, number) if number and len(number.unit) <= LONGEST_UNIT else value
        changed = value
        if isinstance(value, dict):
            changed = {key: self._mapped(item, f"{name}.{key}" if name else key, change) for key, item in value.items()}
        elif isinstance(value, list) and value and isinstance(value[0], str | dict):  # not an embedding, which is long
            changed = [self._mapped(item, name, change) for item in value]
        return value if changed == value else changed

    def _noted(self, name: str, text: str, number: Number) -> str:
        self._evidence[name].add(number)
        return text

    def _respelled(self, name: str, text: str, number: Number) -> str:
        if not self._records:
            self._noted(name, text, number)
        if not number.ambiguous:
            return text
        if name not in self._has_commas:
            self._has_commas[name] = self._decide(name, text)
        return with_decimal_comma(text) if self._has_commas[name] else text

    def _decide(self, name: str, example: str) -> bool:
        if self._records and not self._surveyed:
            self._surveyed = True
            for record in self._records():
                self._mapped(dict(record), "", self._noted)
        evidence = self._evidence[name]
        if len(evidence.marks) == 1:
            return evidence.marks == {","}
        if self._given:
            return self._given == "comma"
        remedy = "give --decimal point or --decimal comma (in Python, decimal=)"
        question = (
            f"the field {name!r} does not show whether {brief(example)} has a decimal mark or a thousands separator: "
            + ("set ONEFOLD_DECIMAL to point or comma" if self._in_crawl else remedy)
        )
        # Beside 999, "2.500" is the smaller number if it has a decimal point, and the larger if not.
        matters = evidence.largest_clear > evidence.least_ambiguous and "." in example and "," not in example
        if matters and not self._in_crawl:
            raise InputError(question)
        self._warn(f"{question}; it is read as {getattr(parse_number(example), 'value', ''):g}")
        return False
