"""The methods that can judge documents in place of the default."""

from onefold.dedup_core.methods.pat_tree import PatTreeMethod
from onefold.dedup_core.methods.segments import SegmentMethod
from onefold.dedup_core.settings import Settings

# Each has `keys(text)`, and `judge(text, neighbours)`, which gives a verdict on each of these longer texts.
PatentedMethod = SegmentMethod | PatTreeMethod


def method_for(settings: Settings) -> PatentedMethod | None:
    """None for the default method."""
    methods: dict[str, PatentedMethod] = {"segments": SegmentMethod(settings), "pat-tree": PatTreeMethod(settings)}
    return methods.get(settings.method)
