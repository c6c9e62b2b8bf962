"""The methods that can judge documents in place of the default."""

from onefold.dedup_core.methods.pat_tree import PatTreeMethod
from onefold.dedup_core.methods.segments import SegmentMethod
from onefold.dedup_core.settings import Settings


def method_for(settings: Settings) -> SegmentMethod | PatTreeMethod | None:
    """None for the default method. The others have `keys(text)`, and `judge(text, longer_texts)` for the verdicts."""
    if settings.method == "default":
        return None
    return SegmentMethod(settings) if settings.method == "segments" else PatTreeMethod(settings)
