"""The search layer: stores, ingest, collapse and rescore, and the search UI."""

from typing import TYPE_CHECKING

from onefold.dedup_core.exports import lazy

__all__ = [
    "Added",
    "Collection",
    "ForeignSearcher",
    "Hit",
    "Lesson",
    "Results",
    "Search",
    "Searcher",
    "ServerStore",
    "folded_search",
]

if TYPE_CHECKING:
    from onefold.es_plugin.collection import Collection
    from onefold.es_plugin.lesson import Lesson
    from onefold.es_plugin.proxy.folder import folded_search
    from onefold.es_plugin.results import Added, Hit, Results, Search
    from onefold.es_plugin.search.foreign import ForeignSearcher
    from onefold.es_plugin.search.searcher import Searcher
    from onefold.es_plugin.server.store import ServerStore
else:
    __getattr__ = lazy(
        __name__,
        Added="results",
        Collection="collection",
        ForeignSearcher="search.foreign",
        Hit="results",
        Lesson="lesson",
        Results="results",
        Search="results",
        Searcher="search.searcher",
        ServerStore="server.store",
        folded_search="proxy.folder",
    )
