"""Gets documents by id, as they are now, refreshed or not."""

from collections.abc import Iterator, Sequence
from typing import Any

from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.sources import short

TEXTS_AT_ONCE = 200  # bounds an answer that holds whole documents

# Fit to be written back: from 9.2, Elasticsearch leaves vectors out of a source unless a pattern includes them.
WHOLE_SOURCE: Json = {"_source_includes": "*"}


def get(connection: Connection, ids: Sequence[str], **params: Any) -> Iterator[Json]:
    """A hit for each id. One that is not `found` has no source."""
    ids = list(dict.fromkeys(map(short, ids)))
    for at in range(0, len(ids), TEXTS_AT_ONCE):
        body = {"ids": ids[at : at + TEXTS_AT_ONCE]}
        yield from connection.request("POST", f"/{connection.index}/_mget", body, **params)["docs"]
