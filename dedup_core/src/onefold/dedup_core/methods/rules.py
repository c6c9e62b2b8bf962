"""The methods that can judge documents in place of the default."""

from collections.abc import Sequence
from typing import Protocol

from onefold.dedup_core.methods.pat_tree import RunRule
from onefold.dedup_core.methods.segments import SegmentRule
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.verdict import Verdict


class Rule(Protocol):
    def keys(self, text: str) -> Sequence[int] | None:
        """Documents that share a key become neighbours. None stands for the default method's keys."""

    def judge(self, text: str, neighbours: Sequence[str]) -> list[Verdict]:
        """One verdict for each neighbour. None of them is shorter than `text`."""


def rule_for(settings: Settings) -> Rule | None:
    """None for the default method."""
    rules: dict[str, Rule] = {"segments": SegmentRule(settings), "pat-tree": RunRule(settings)}
    return rules.get(settings.method)
