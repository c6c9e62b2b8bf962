"""Search on a backfilled index: the owner's index finds and ranks, and the catalog says what is a copy of what."""

from collections.abc import Sequence

from onefold.dedup_core.document import Document
from onefold.es_plugin.foreign.backend import ForeignBackend
from onefold.es_plugin.foreign.clusters import CatalogClusters, KnownIndex
from onefold.es_plugin.foreign.labels import CLUSTER, ORDER
from onefold.es_plugin.foreign.owner import Owner
from onefold.es_plugin.foreign.sources import possible_ids
from onefold.es_plugin.results import Search
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.folding.ranking import Match
from onefold.es_plugin.server.queries import all_of, filters_of
from onefold.es_plugin.server.search.overview import CatalogBackend
from onefold.es_plugin.server.search.own import OwnBackend
from onefold.es_plugin.server.side_indexes import SideIndexes
from onefold.es_plugin.server.sources import among
from onefold.es_plugin.storage.backend import DEMOTION, MAX_DEPTH, Plan, Top, demoted


class BackfilledBackend(ForeignBackend, CatalogBackend):
    """Implements `Backend`. A search that needs no text is answered by the catalog, which has labels of its own."""

    def __init__(self, owner: Owner, side: SideIndexes) -> None:
        super().__init__(owner.vocabulary)
        self.side, self._owner, self._catalog_search = side, owner, OwnBackend(side.catalog.connection, side)

    def clusters(self) -> CatalogClusters:
        known = KnownIndex(self._owner.binding, has_labels=self.schema.type_of(CLUSTER) == "long")
        return CatalogClusters(self.connection, self.side.catalog, known)

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        return self._owner.documents(ids)

    def top(self, plan: Plan, count: int) -> Top:
        search = plan.search
        own_fields = plan.filters or plan.sort_column or search.facet_fields or search.filters or search.rescore
        needs_no_text = self.side.catalog.complete and plan.browses and not (plan.query.excluded or own_fields)
        return self._catalog_search.top(plan, count) if needs_no_text else super().top(plan, count)

    def request(self, plan: Plan, *, labelled: bool, patterns: bool) -> Json:
        body = super().request(plan, labelled=labelled, patterns=patterns)
        if plan.search.sort == "added":
            body["sort"] = [{"_seq_no": "desc"}]
        elif plan.by_size and labelled:  # the members of large clusters have the late orders
            body["sort"] = [{ORDER: {"order": "desc", "unmapped_type": "long"}}]
        if filters := filters_of(Plan(Search(changed_since=plan.search.changed_since), sentences=plan.sentences)):
            known = {"query": all_of(*filters), "size": MAX_DEPTH, "_source": False}
            ids = [hit["_id"] for hit in self.side.catalog.connection.search(known, brief=True)["hits"]["hits"]]
            if len(ids) < MAX_DEPTH:  # or else so many pass that `adjust` soon finds enough
                body["query"] = {"bool": {"must": body["query"], "filter": among("_id", possible_ids(ids))}}
        return body

    def adjust(self, plan: Plan, matches: list[Match]) -> list[Match]:
        """The server knows neither listings, nor the sizes of clusters, nor when Onefold first saw a document."""
        since = plan.search.changed_since.removesuffix("T00:00:00Z")  # an entry of an earlier format has only a day
        matches = [
            one
            for one in super().adjust(plan, matches)
            if not one.entry or (one.entry.changed or one.entry.crawled) >= since
        ]
        if plan.search.sort == "added":
            return sorted(matches, key=lambda one: one.entry.crawled if one.entry else "9999", reverse=True)
        if plan.by_size:
            sizes = self.side.catalog.cluster_sizes(sorted({one.cluster for one in matches}))
            scores = [float(sizes.get(one.cluster, 1)) for one in matches]
        elif any("sort" in one.hit for one in matches):
            return matches
        else:
            scores = [one.hit["_score"] * (DEMOTION if one.entry and demoted(one.entry) else 1) for one in matches]
        return sorted(map(Match.scoring, matches, scores), key=lambda one: -one.hit["_score"])
