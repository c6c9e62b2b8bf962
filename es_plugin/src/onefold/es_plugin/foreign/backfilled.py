"""Search on a backfilled index: the owner's index finds and ranks, and the catalog says what is a copy of what."""

from collections.abc import Sequence

from onefold.dedup_core.document import Document
from onefold.es_plugin.foreign.backend import ForeignBackend
from onefold.es_plugin.foreign.clusters import CatalogClusters
from onefold.es_plugin.foreign.labels import CLUSTER, ORDER
from onefold.es_plugin.foreign.owner import Owner
from onefold.es_plugin.foreign.sources import possible_ids
from onefold.es_plugin.results import Search
from onefold.es_plugin.server.catalog import buckets_of
from onefold.es_plugin.server.clusters import ServerClusters
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.folding.ranking import Match, Ranking
from onefold.es_plugin.server.queries import all_of, plain_filters, top_values
from onefold.es_plugin.server.representatives import SITES_IN_A_CLUSTER
from onefold.es_plugin.server.search import ServerBackend
from onefold.es_plugin.server.side_indexes import SideIndexes
from onefold.es_plugin.server.sources import among
from onefold.es_plugin.storage.backend import DEMOTION, MAX_DEPTH, Candidate, Plan, Shown, Top, demoted


class BackfilledBackend(ForeignBackend, ServerClusters):
    """Implements `Backend`. A search that needs no text is answered by the catalog, which has labels of its own."""

    def __init__(self, owner: Owner, side: SideIndexes) -> None:
        ForeignBackend.__init__(self, owner.connection, owner.schema, owner.vocabulary)
        ServerClusters.__init__(self, owner.connection, side)
        self._owner, self._catalog_search = owner, ServerBackend(side.catalog.connection, side)

    def clusters(self) -> CatalogClusters:
        binding = self._owner.binding
        return CatalogClusters(
            self.connection, binding, labelled=binding.labels and self.schema.type_of(CLUSTER) == "long"
        )

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        return self._owner.documents(ids)

    def top(self, plan: Plan, count: int) -> Top:
        return self._catalog_search.top(plan, count) if self._needs_no_text(plan) else super().top(plan, count)

    def show(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        if self._needs_no_text(plan):
            return self._catalog_search.show(plan, top, candidates)
        ranking: Ranking = top.matches
        sites = self._sites([one.cluster for one in candidates if one.sort_key is not None])
        # A candidate may come from an earlier ranking, of the documents that have every word.
        copied = [name for name in sites if sum(sites[name].values()) > 1 and name in ranking.results]
        members = ranking.clusters.members(ranking, copied) if plan.search.collapse else {}
        by_id, shown = {match.id: match for match in ranking.matches}, {}
        for one in candidates:
            first = members[one.cluster].first[0] if one.cluster in members else by_id.get(one.id)
            counts = sites.get(one.cluster, {one.site: 1})
            shown[one.id] = Shown(
                first.id if first else one.id, first.order if first else "", sum(counts.values()), counts
            )
        return shown

    def request(self, plan: Plan, *, labelled: bool, patterns: bool) -> Json:
        body = super().request(plan, labelled=labelled, patterns=patterns)
        if plan.search.sort == "added":
            body["sort"] = [{"_seq_no": "desc"}]
        elif plan.by_size and labelled:  # the members of large clusters have the late orders
            body["sort"] = [{ORDER: {"order": "desc", "unmapped_type": "long"}}]
        if filters := plain_filters(Plan(Search(changed_since=plan.search.changed_since), sentences=plan.sentences)):
            known = {"query": all_of(*filters), "size": MAX_DEPTH, "_source": False}
            ids = [hit["_id"] for hit in self._side.catalog.connection.search(known, brief=True)["hits"]["hits"]]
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
            sizes = self._side.catalog.cluster_sizes(sorted({one.cluster for one in matches}))
            scores = [float(sizes.get(one.cluster, 1)) for one in matches]
        elif any("sort" in one.hit for one in matches):
            return matches
        else:
            scores = [one.hit["_score"] * (DEMOTION if one.entry and demoted(one.entry) else 1) for one in matches]
        scored = (one._replace(hit=one.hit | {"_score": score}) for one, score in zip(matches, scores, strict=True))
        return sorted(scored, key=lambda one: -one.hit["_score"])

    def _sites(self, clusters: Sequence[str]) -> dict[str, dict[str, int]]:
        """For each cluster, its number of members by site."""
        if not clusters:
            return {}
        sites = {"sites": {"terms": top_values("site", SITES_IN_A_CLUSTER)["terms"] | {"missing": ""}}}
        each = {"clusters": top_values("cluster", len(clusters)) | {"aggs": sites}}
        answer = self._side.catalog.search({"query": among("cluster", clusters), "size": 0, "aggs": each})
        return {
            bucket["key"]: {site["key"]: site["doc_count"] for site in bucket["sites"]["buckets"]}
            for bucket in buckets_of(answer, "clusters")
        }

    def _needs_no_text(self, plan: Plan) -> bool:
        search = plan.search
        own_fields = plan.filters or plan.sort_column or search.facet_fields or search.filters or search.rescore
        return self._side.catalog.complete and plan.browses and not (plan.query.excluded or own_fields)
