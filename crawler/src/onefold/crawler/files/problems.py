"""What was wrong with an input, and where."""

from collections.abc import Callable
from typing import get_args

import msgspec

from onefold.dedup_core.errors import InputError


class Problem(msgspec.Struct, frozen=True):
    place: str  # the file, and the lines or records if there are any: "a.jsonl:7", "a.json: item 3-9"
    message: str
    left_out: int = 1  # how many records or files it kept from being read; 0 for a warning
    kind: type[InputError] = InputError

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


def refuse(problem: Problem) -> None:
    """Stop at the first record that would be left out."""
    if problem.left_out:
        raise problem.kind(str(problem))


class ProblemRuns:
    """Reports one file's problems. Records in a row with the same fault, such as a wrong field, make one problem."""

    def __init__(self, place: Callable[[str], str], on_problem: Callable[[Problem], object]) -> None:
        self._place, self._on_problem = place, on_problem
        self.count = 0
        self._message, self._kind, self._first, self._last = "", InputError, 0, 0

    def add(self, number: int, error: InputError) -> None:
        if str(error) != self._message or not self.count:
            self.flush()
            self._message, self._kind, self._first = str(error), type(error), number
        self._last = number
        self.count += 1

    def flush(self) -> None:
        count, self.count = self.count, 0
        if count:
            numbers = f"{self._first}-{self._last}" if count > 1 else str(self._first)
            self._on_problem(Problem(self._place(numbers), self._message, count, self._kind))


def check_choice(name: str, value: object, choices: object) -> None:
    """`choices` is a Literal. Any other value would be taken for one of them, and the input misread."""
    if value not in get_args(choices):
        known = ", ".join(repr(choice) for choice in get_args(choices) if choice)
        raise InputError(f"there is no {name} {value!r}: give one of {known}")
