"""The settings that a store was built with, and whether it has work left."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from onefold.dedup_core.judge_version import JUDGE_VERSION
from onefold.dedup_core.settings import Settings, recorded_settings
from onefold.es_plugin.storage.protocol import Changes, Store


def stored_settings(store: Store, initial: Settings | None = None) -> Settings:
    """A store that has none yet takes `initial`, if that is given. Of several processes, the first decides."""
    meta = store.meta()
    if initial and "settings" not in meta:
        with store.writing() as commit:
            if "settings" not in (meta := store.meta()):
                meta |= {"settings": msgspec.to_builtins(initial), "judge": JUDGE_VERSION}
                commit(Changes(meta=meta))
    return settings_in(meta)


def settings_in(meta: Mapping[str, Any]) -> Settings:
    return _checked(msgspec.json.encode(meta.get("settings", {})))


@lru_cache(maxsize=8)  # every transaction asks
def _checked(settings: bytes) -> Settings:
    return recorded_settings(msgspec.json.decode(settings))


def change_meta(store: Store, **changes: Any) -> None:
    """None removes a key."""
    with store.writing() as commit:
        meta = store.meta()
        if (changed := {name: value for name, value in (meta | changes).items() if value is not None}) != meta:
            commit(Changes(meta=changed))


def is_settled(store: Store) -> bool:
    """Whether settling would find nothing to do. Unlike settling, this loads no kernels and writes nothing."""
    meta = store.meta()
    outdated = "reclustering" in meta or meta.get("judge", JUDGE_VERSION) != JUDGE_VERSION
    return not (outdated or store.interrupted() or store.queue(1))
