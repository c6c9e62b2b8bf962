"""The names that most programs need. Each is imported when it is first used, so `import onefold` is quick."""

from importlib import import_module
from pkgutil import extend_path
from typing import TYPE_CHECKING

# In a checkout, the four subpackages lie in four source folders. So this stays a namespace package: it finds them all,
# and tells import-linter, which would otherwise look only in this folder.
__path__ = extend_path([], __name__)
__spec__.has_location = False

__all__ = [
    "Addon",
    "Collection",
    "Document",
    "OnefoldError",
    "Search",
    "Searcher",
    "Settings",
    "cluster",
    "cluster_frame",
    "compare",
    "folded_search",
    "read_documents",
]

if TYPE_CHECKING:
    from onefold.crawler import Addon
    from onefold.crawler.files.frames import cluster_frame
    from onefold.crawler.files.reading import read_documents
    from onefold.dedup_core import Document, OnefoldError, Settings, cluster, compare
    from onefold.es_plugin import Collection, Search, Searcher, folded_search
else:
    _MODULES = {
        "crawler": ("Addon",),
        "crawler.files.frames": ("cluster_frame",),
        "crawler.files.reading": ("read_documents",),
        "dedup_core": ("Document", "OnefoldError", "Settings", "cluster", "compare"),
        "es_plugin": ("Collection", "Search", "Searcher", "folded_search"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"onefold.{module}"), name)
        raise AttributeError(f"module 'onefold' has no attribute {name!r}")
