"""Folds a search on any index, after finding out where that index's clusters are."""

import time
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from onefold.dedup_core.errors import StoreError
from onefold.dedup_core.settings import Choices, Settings, as_settings
from onefold.es_plugin.foreign.binding import find_binding
from onefold.es_plugin.foreign.clusters import CatalogClusters, KnownIndex, WindowClusters
from onefold.es_plugin.foreign.schema import Fields
from onefold.es_plugin.proxy.parameters import as_body, as_parameter
from onefold.es_plugin.server.catalog import Catalog
from onefold.es_plugin.server.connection import Client, Connection, Json, RefusedError
from onefold.es_plugin.server.folding.answer import UnfoldableError, fold
from onefold.es_plugin.server.folding.labelled import LabelledClusters
from onefold.es_plugin.server.folding.ranking import CLUSTER, Clusters
from onefold.es_plugin.server.mapping import NotAStoreError, read_index

KNOWN_SECONDS = 10  # for which it is remembered where an index's clusters are, unless a search fails
MOST_KNOWN = 1_000  # indexes and callers


class _Known(NamedTuple):
    until: float
    clusters: Callable[[Connection], Clusters]


class Folder:
    """Safe in threads. `fields` and `settings` serve an index that has no stored clusters.

    `count` stands in for the `track_total_hits` of a search that has none.
    """

    def __init__(self, fields: Fields, settings: Settings, count: int = 0) -> None:
        self._fields, self._settings = fields, settings
        self._defaults = {"track_total_hits": count} if count else {}
        self._known: dict[Hashable, _Known] = {}

    def search(self, connection: Connection, body: Json, parameters: Json, caller: Hashable = None) -> Json:
        """What one `caller` was allowed to find out is not used for another."""
        # On the same replicas, documents with equal scores have one order on every page.
        parameters = {"preference": f"onefold-{len(str(body.get('query')))}", **parameters}
        send = partial(connection.request, "POST", f"/{connection.index}/_search", brief=True, **parameters)
        key, body = (connection.index, caller), self._defaults | body
        if (known := self._known.get(key)) and time.monotonic() < known.until:
            try:
                return fold(send, known.clusters(connection), body)
            except StoreError:  # the index may have been replaced, or its catalog removed
                self._known.pop(key, None)
        clusters = self._find_clusters(connection)
        self._known = {} if len(self._known) >= MOST_KNOWN else self._known
        self._known[key] = _Known(time.monotonic() + KNOWN_SECONDS, clusters)
        return fold(send, clusters(connection), body)

    def _find_clusters(self, connection: Connection) -> Callable[[Connection], Clusters]:
        text = self._fields.text
        path = f"/{connection.index}/_field_caps"
        mapped = connection.request("GET", path, brief=True, fields=f"{CLUSTER},{text}")["fields"]
        label_types = list(mapped.get(CLUSTER, ()))
        try:
            if binding := find_binding(connection):
                known, catalog = KnownIndex(binding, has_labels=label_types == ["long"]), binding.side_indexes.catalog
                if read_index(connection.to(catalog), brief=True).meta["store"].get("first_run"):
                    return lambda _: WindowClusters(binding.fields, self._settings)
                return lambda caller: CatalogClusters(caller, Catalog(caller.to(catalog)), known)
        except NotAStoreError:
            if self._fields == Fields():
                raise
        except RefusedError as error:
            if error.status != 403:  # reading the mapping takes the privilege `view_index_metadata`
                raise
        if label_types == ["keyword"]:
            return lambda _: LabelledClusters()
        if text not in mapped:
            raise UnfoldableError(
                f"the index has no catalog that this user may read, and no field {text!r}: run `onefold backfill`, "
                "or name the field that holds the text"
            )
        return lambda _: WindowClusters(self._fields, self._settings)


_folders: WeakKeyDictionary[Any, dict[Hashable, Folder]] = WeakKeyDictionary()


def folded_search(
    client: "Client",
    index: str,
    body: Mapping[str, Any],
    *,
    text_field: str = "",
    settings: Choices = None,
    **parameters: Any,
) -> Json:
    """The answer to `POST /index/_search`, with one hit for each cluster. `parameters` are those of its URL.

    `text_field` and `settings` serve an index that was never backfilled. A search that cannot be folded is answered
    by the server as it is, and `answer["onefold"]` says why.
    """
    parameters = {name: as_parameter(value) for name, value in parameters.items()}
    connection, chosen = Connection(index, client), as_settings(settings)
    folder = Folder(Fields(text_field or "text"), chosen)
    folder = _folders.setdefault(client, {}).setdefault((text_field, repr(chosen)), folder)
    try:
        return folder.search(connection, *as_body(dict(body), parameters))
    except UnfoldableError as error:
        answer = connection.request("POST", f"/{index}/_search", body, brief=True, **parameters)
        return answer | {"onefold": {"folded": False, "reason": str(error)}}
