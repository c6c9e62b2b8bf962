"""Finds the documents that have each of many keys."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import ArrayLike, NDArray

from onefold.es_plugin.server.bulk import IN_FLIGHT
from onefold.es_plugin.server.catalog import Catalog
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.reading import PAGE
from onefold.es_plugin.server.sources import among, column, from_columns, packed, terms, unpacked

KEYS_AT_ONCE = 15_000  # as many as one page of hits answers: each further page seeks all the keys again
KEYS_TO_A_HIT = 3  # a document has about twenty and has some neighbours: one page is enough unless a key is common


def look_up(catalog: Catalog, keys: ArrayLike, limit: int) -> tuple[list[int], list[int]]:
    """As `Reader.postings`."""
    wanted = np.asarray(keys, np.int64)
    if len(wanted) > KEYS_AT_ONCE and not catalog.count():  # a first load has a million keys, and nothing to find
        return [], []
    # Cut in the order given: a document's keys then stay in one query, and it is fetched once.
    parts = map(np.sort, np.array_split(wanted, len(wanted) // KEYS_AT_ONCE + 1))
    with ThreadPoolExecutor(IN_FLIGHT) as askers:
        found = askers.map(lambda part: list(_pages(catalog.connection, part, limit)), parts)
        pages = [page for part in found for page in part]
    return [key for keys, _ in pages for key in keys], [sort_key for _, sort_keys in pages for sort_key in sort_keys]


def _pages(connection: Connection, wanted: NDArray[np.int64], limit: int) -> Iterator[tuple[list[int], list[int]]]:
    """Reads documents in order, and after each page drops the keys that have enough: a common key costs one page."""
    lacking = np.full(len(wanted), limit)
    size = min(len(wanted) // KEYS_TO_A_HIT + 8 * limit, PAGE)
    body = from_columns("packed_keys") | {"sort": ["onefold.rank"], "size": size}
    while len(wanted):
        hits = connection.search(body | {"query": among("keys", terms(packed(wanted)))})["hits"]["hits"]
        columns = [column(hit, "packed_keys") for hit in hits]
        sort_keys = np.array([hit["sort"][0] for hit in hits], np.int64).repeat([len(keys) // 8 for keys in columns])
        places, sort_keys = _first_postings(wanted, lacking, unpacked("".join(columns)), sort_keys)
        yield wanted[places].tolist(), sort_keys.tolist()
        if len(hits) < size:
            return
        lacking -= np.bincount(places, minlength=len(wanted))
        wanted, lacking = wanted[lacking > 0], lacking[lacking > 0]
        body["search_after"] = hits[-1]["sort"]


def _first_postings(
    wanted: NDArray[np.int64], lacking: NDArray[np.int64], found: NDArray[np.int64], sort_keys: NDArray[np.int64]
) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """Of the (found, sort keys) pairs, each wanted key's first few: its place in `wanted`, and the sort key."""
    places = wanted.searchsorted(found)
    asked = np.flatnonzero(wanted.take(places, mode="clip") == found)
    asked = asked[places[asked].argsort(kind="stable")]
    places, sort_keys = places[asked], sort_keys[asked]
    first = np.arange(len(places)) - places.searchsorted(places) < lacking[places]
    return places[first], sort_keys[first]
