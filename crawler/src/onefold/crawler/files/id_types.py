"""Ids are text inside Onefold. Those that came as numbers are given back as numbers."""

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from onefold.es_plugin.storage.protocol import Store

_ID_TYPES = "id_types"  # the table of what its ids of digits were given as
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,39}")


def with_typed_id(row: dict[str, Any], id_types: set[type]) -> dict[str, Any]:
    """An id of digits is a number again if all such ids came as numbers."""
    for name in ("id", "copy_of", "reference") if id_types == {int} else ():
        if _INTEGER.fullmatch(str(row.get(name))):
            row[name] = int(row[name])
    return row


def record_id_types(store: "Store", id_types: set[type]) -> None:
    if id_types:
        store.write_rows(_ID_TYPES, {kind.__name__: "" for kind in id_types})


def stored_id_types(store: "Store") -> set[type]:
    recorded = store.read_rows(_ID_TYPES, ["int", "str"])
    return {kind for kind in (int, str) if kind.__name__ in recorded}
