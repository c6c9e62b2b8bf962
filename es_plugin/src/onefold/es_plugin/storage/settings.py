"""The settings that a store was built with."""

import msgspec

from onefold.dedup_core.settings import Settings
from onefold.es_plugin.storage.protocol import Store


def stored_settings(store: Store, initial: Settings | None = None) -> Settings:
    meta = store.meta({"settings": msgspec.to_builtins(initial)} if initial else None)
    return Settings().changed(meta.get("settings", {}))
