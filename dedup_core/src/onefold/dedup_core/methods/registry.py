"""The methods that can judge documents in place of the default."""

from collections.abc import Sequence
from typing import Protocol

from onefold.dedup_core.fingerprint.batch import KeySource
from onefold.dedup_core.methods.pat_tree import PatTreeMethod
from onefold.dedup_core.methods.segments import SegmentMethod
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.verdict import Verdict


class PatentedMethod(KeySource, Protocol):
    def judge(self, text: str, neighbours: Sequence[str]) -> list[Verdict]:
        """One verdict for each neighbour. None of them is shorter than `text`."""


def method_for(settings: Settings) -> PatentedMethod | None:
    """None for the default method."""
    methods: dict[str, PatentedMethod] = {"segments": SegmentMethod(settings), "pat-tree": PatTreeMethod(settings)}
    return methods.get(settings.method)
