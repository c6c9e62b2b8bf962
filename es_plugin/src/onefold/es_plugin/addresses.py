"""Opens the store that an address names."""

import os
import re
from contextlib import suppress
from typing import Any

from onefold.dedup_core.errors import SettingError
from onefold.es_plugin.storage.protocol import Store

DEFAULT_STORE = "onefold.db"
_HOST_AND_PORT = re.compile(r"(?:[^/@]+@)?[\w.-]{2,}:\d+(?:/|\Z)")


def on_server(address: str) -> bool:
    return "://" in address


def open_store(address: str | os.PathLike[str] = DEFAULT_STORE, *, create: bool = False, **options: Any) -> Store:
    """`address` is an embedded store's file, or http(s)://host:port/index. Only `create` makes a missing store.

    `options` are for a server: those of `ServerStore.connect`. The index may be a backfilled one.
    """
    address = os.fspath(address)
    if _HOST_AND_PORT.match(address):
        raise SettingError("the store's address begins like host:port: write http:// before it, or ./ if it is a file")
    if on_server(address) or options.get("client"):
        from onefold.es_plugin.foreign.store import open_on_server

        return open_on_server(address, create=create, **options)
    from onefold.es_plugin.embedded.errors import DamagedStoreError, OldFormatError
    from onefold.es_plugin.embedded.store import EmbeddedStore

    # Only a writer rebuilds a damaged file: a reader may have come upon one that is still being copied.
    with suppress(OldFormatError, *[DamagedStoreError] * create):
        return EmbeddedStore(address, create=create)
    from onefold.es_plugin.upgrade.embedded import upgrade_file

    upgrade_file(address)
    return EmbeddedStore(address)
