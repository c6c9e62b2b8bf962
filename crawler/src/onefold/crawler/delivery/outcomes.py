"""What the worker process tells the crawl about each change that it was sent."""

from collections.abc import Sequence
from typing import Any

import msgspec

from onefold.es_plugin.results import Added


class Outcome(msgspec.Struct, frozen=True):
    """What became of one change. It has no `added` if it was spooled, set aside or a wall, or had no document."""

    added: Added | None = None
    segments: Sequence[int] = ()
    sentences: Sequence[int] = ()
    originals: list[dict[str, Any]] | None = None
    had_set: bool = False  # whether the store has other items of its URL
