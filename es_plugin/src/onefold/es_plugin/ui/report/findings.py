"""All that the report says."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from onefold.es_plugin.ui.report.audit import Audit, audit
from onefold.es_plugin.ui.report.copying import Flow, flows
from onefold.es_plugin.ui.report.pages import Page, TextOf, grouped

SURE = 0.97  # a merge with a higher probability is not worth a person's look

# A field's name, the rows that `distinct` would keep for it, two of its values in one cluster, and their rows' ids.
DifferingField = tuple[str, int, tuple[Any, Any], tuple[str, str]]


class Cluster(NamedTuple):
    members: Sequence[Page]  # the representative first
    sites: int


class Findings:
    """Each part is worked out when it is first wanted. `text_of` reads a page's text again."""

    def __init__(self, pages: Sequence[Page], text_of: TextOf, fields: Sequence[DifferingField]) -> None:
        self.pages, self.text_of, self.fields = pages, text_of, fields
        self.copies = [page for page in pages if not page.representative]

    @cached_property
    def reasons(self) -> list[tuple[str, int]]:
        return Counter(page.reason for page in self.copies).most_common()

    @cached_property
    def clusters(self) -> list[Cluster]:
        """Those that have copies, the largest first."""
        return [
            Cluster(sorted(group, key=lambda page: not page.representative), len({page.site for page in group} - {""}))
            for group in grouped(self.pages, lambda page: page.cluster)
        ]

    @cached_property
    def sizes(self) -> dict[int, int]:
        """The number of clusters of each size."""
        return Counter(Counter(page.cluster for page in self.pages).values())

    @cached_property
    def unsure(self) -> list[Page]:
        """The copies whose merge is in doubt, the least sure first."""
        doubted = (page for page in self.copies if page.probability <= SURE)
        return sorted(doubted, key=lambda page: (page.probability, page.share or 0))

    @cached_property
    def sites(self) -> list[tuple[str, int, int]]:
        """Each site's pages and copies, those with the most copies first."""
        pages, copies = Counter(page.site for page in self.pages), Counter(page.site for page in self.copies)
        found = ((site, count, copies[site]) for site, count in pages.items() if site)
        return sorted(found, key=lambda one: (-one[2], -one[1], one[0]))

    @cached_property
    def flows(self) -> list[Flow]:
        return flows(cluster.members for cluster in self.clusters if cluster.sites > 1)

    @cached_property
    def audit(self) -> Audit:
        return audit(self.pages, self.text_of)
