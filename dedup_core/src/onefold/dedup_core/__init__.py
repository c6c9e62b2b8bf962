"""Text to fingerprints, verdicts and clusters. No Scrapy, no engine, no storage."""

from typing import TYPE_CHECKING

from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import OnefoldError
from onefold.dedup_core.exports import lazy
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.verdict import Reason, Verdict

__all__ = ["Clustered", "Clusterer", "Document", "OnefoldError", "Reason", "Settings", "Verdict", "cluster", "compare"]

if TYPE_CHECKING:
    from onefold.dedup_core.clusterer import Clusterer
    from onefold.dedup_core.clustering import cluster
    from onefold.dedup_core.comparing import compare
else:
    __getattr__ = lazy(__name__, Clusterer="clusterer", cluster="clustering", compare="comparing")
