"""Opens the store that an address names."""

import os
import re

from onefold.dedup_core.errors import SettingError
from onefold.es_plugin.storage.protocol import Store

DEFAULT_STORE = "onefold.db"
_HOST_AND_PORT = re.compile(r"(?:[^/@]+@)?[\w.-]{2,}:\d+(?:/|\Z)")


def on_server(address: str) -> bool:
    return "://" in address


def open_store(address: str | os.PathLike[str] = DEFAULT_STORE, *, create: bool = False) -> Store:
    """`address` is an embedded store's file, or http(s)://host:port/index. Only `create` makes a missing store."""
    address = os.fspath(address)
    if _HOST_AND_PORT.match(address):
        raise SettingError("the store's address begins like host:port: write http:// before it, or ./ if it is a file")
    if on_server(address):
        from onefold.es_plugin.server.store import ServerStore

        return ServerStore.connect(address, create=create)
    from onefold.es_plugin.embedded.store import EmbeddedStore

    return EmbeddedStore(address, create=create)
