"""Text to fingerprints, verdicts and clusters. No Scrapy, no engine, no storage."""

from typing import TYPE_CHECKING

from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.document import Document, Section
from onefold.dedup_core.errors import OnefoldError
from onefold.dedup_core.exports import lazy
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.verdict import Reason, Verdict

__all__ = [
    "Clustered",
    "Clusterer",
    "Document",
    "OnefoldError",
    "Reason",
    "Section",
    "Settings",
    "Verdict",
    "cluster",
    "compare",
]

if TYPE_CHECKING:
    from onefold.dedup_core.clusters.batch import cluster
    from onefold.dedup_core.clusters.comparison import compare
    from onefold.dedup_core.clusters.online import Clusterer
else:
    __getattr__ = lazy(__name__, Clusterer="clusters.online", cluster="clusters.batch", compare="clusters.comparison")
