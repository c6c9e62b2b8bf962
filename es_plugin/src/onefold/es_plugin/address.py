"""Opens the store that an address names."""

import os

from onefold.es_plugin.store import Store

DEFAULT_STORE = "onefold.db"


def open_store(address: str | os.PathLike[str] = DEFAULT_STORE, *, create: bool = False) -> Store:
    """`address` is an embedded store's file, or http(s)://host:port/index. Only `create` makes a missing store."""
    address = os.fspath(address)
    if "://" in address:
        from onefold.es_plugin.server.store import ServerStore

        return ServerStore.connect(address, create=create)
    from onefold.es_plugin.embedded.store import EmbeddedStore

    return EmbeddedStore(address, create=create)
