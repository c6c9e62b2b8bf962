"""The clusters of Onefold's own index, whose documents each carry theirs as a label."""

from collections.abc import Mapping, Sequence

from onefold.es_plugin.server.catalog import sites_by_cluster
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.folding.ranking import Clusters, Match, Members, Ranking, aggregated, narrowed
from onefold.es_plugin.server.queries import top_values
from onefold.es_plugin.server.sources import among, column, from_columns, id_of

LISTED_COPIES = 10  # beside a hit

_LABELS = from_columns("cluster", "order", "long_id", "site", "rank", "demoted", "added")


class LabelledClusters(Clusters):
    source = "labels"
    labelled = collapsible = True
    counted_by = "onefold.cluster_hash"

    def fetching(self, first_round: bool) -> Json:
        return {"_source": False, "docvalue_fields": _LABELS["docvalue_fields"]}

    def identify(self, hits: Sequence[Json], first_round: bool) -> list[Match]:
        matches = []
        for hit in hits:
            order, _, short_id = column(hit, "order").partition("\t")
            hit.setdefault("_id", short_id)  # the server could read it only by unpacking the source
            found = Match(hit, id_of(hit), column(hit, "cluster"), order, column(hit, "site"))
            matches.append(found if found.cluster else Match.alone(hit, hit["_id"]))
        return matches

    def members(self, ranking: Ranking, clusters: Sequence[str]) -> dict[str, Members]:
        found = super().members(ranking, clusters)
        if ranking.complete or not clusters:
            return found
        body = narrowed(ranking.body, among("cluster", clusters))
        first = _LABELS | {"size": 1 + LISTED_COPIES, "sort": ["onefold.order"]}
        each = top_values("cluster", len(clusters)) | {"aggs": {"first": {"top_hits": first}}}
        # Aggregations do not see a `post_filter`.
        matching = {"filter": body.pop("post_filter", {"match_all": {}}), "aggs": {"clusters": each}}
        answer = ranking.send(body | {"size": 0, "aggs": {"matching": matching}})
        for bucket in aggregated(answer["aggregations"], "matching", "clusters")["buckets"]:
            hits = aggregated(bucket, "first")["hits"]["hits"]
            found[bucket["key"]] = Members(self.identify(hits, first_round=False), bucket["doc_count"])
        return found

    def sites(self, ranking: Ranking, clusters: Sequence[str]) -> Mapping[str, Mapping[str, int]]:
        return sites_by_cluster(ranking.send, clusters)
