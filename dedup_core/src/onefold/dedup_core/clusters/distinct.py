"""Divides a cluster by its members' values in the fields `settings.distinct`.

It is done after the cluster is made, so that a member without a value cannot link two members whose values differ.
"""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

Values = tuple[int, ...]  # a hash for each field; 0 stands for no value


class Valued(NamedTuple):
    """A member, by any number that is its own, and the number of the member that it joined."""

    member: int
    values: Values
    joined: int


def conflict(first: Values, second: Values) -> bool:
    return any(one and other and one != other for one, other in zip(first, second, strict=True))


def combined(values: Iterable[Values]) -> Values:
    """Each field's value among members that do not conflict."""
    return tuple(map(max, zip(*values, strict=True)))


def divide_by_values(members: Iterable[Valued]) -> list[list[int]]:
    """Parts in which no two members conflict. `members` come in the order of judging.

    One that lacks a value stays with the member that it joined, if it can.
    """
    parts: list[list[int]] = []
    part_values: list[Values] = []
    part_of: dict[int, int] = {}
    complete: dict[Values, int] = {}  # the parts that have a value in every field, so that most need no search
    incomplete: list[int] = []
    for member, values, joined in members:
        places = chain(
            [complete[values]] if values in complete else [],
            [part_of[joined]] if joined in part_of else [],
            incomplete if all(values) else range(len(parts)),
        )
        place = next((place for place in places if not conflict(values, part_values[place])), len(parts))
        if place == len(parts):
            parts.append([])
            part_values.append(values)
            incomplete += [] if all(values) else [place]
        parts[place].append(member)
        part_of[member], part_values[place] = place, combined([values, part_values[place]])
        if all(part_values[place]):
            complete.setdefault(part_values[place], place)
    return parts
