"""The clusters of Onefold's own index, whose documents each carry theirs as a label."""

from collections.abc import Sequence

from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.folding.ranking import (
    CLUSTER,
    Clusters,
    Match,
    Members,
    Ranking,
    aggregated,
    label_of,
    narrowed,
)
from onefold.es_plugin.server.queries import top_values
from onefold.es_plugin.server.sources import column

ORDER = "onefold.order"
LISTED_COPIES = 10  # beside a hit


class LabelledClusters(Clusters):
    source = "labels"
    labelled = collapsible = True

    def fetching(self, first_round: bool) -> Json:
        return {"_source": False, "docvalue_fields": [ORDER]}

    def identify(self, hits: Sequence[Json], first_round: bool) -> list[Match]:
        return [
            Match(hit, hit["_id"], str(label), column(hit, "order"))
            if (label := label_of(hit))
            else Match.alone(hit, hit["_id"])
            for hit in hits
        ]

    def members(self, ranking: Ranking, clusters: Sequence[str]) -> dict[str, Members]:
        found = super().members(ranking, clusters)
        labels = [cluster for cluster in clusters if found[cluster].first[0].order]
        if ranking.complete or not labels:
            return found
        body = narrowed(ranking.body, {"terms": {CLUSTER: labels}})
        first = {"size": 1 + LISTED_COPIES, "sort": [ORDER], "_source": False, "docvalue_fields": [CLUSTER, ORDER]}
        each = top_values("cluster", len(labels)) | {"aggs": {"first": {"top_hits": first}}}
        # Aggregations do not see a `post_filter`.
        matching = {"filter": body.pop("post_filter", {"match_all": {}}), "aggs": {"clusters": each}}
        answer = ranking.send(body | {"size": 0, "aggs": {"matching": matching}})
        for bucket in aggregated(answer["aggregations"], "matching", "clusters")["buckets"]:
            hits = aggregated(bucket, "first")["hits"]["hits"]
            found[bucket["key"]] = Members(self.identify(hits, first_round=False), bucket["doc_count"])
        return found
