"""Search on a backfilled index: the owner's index finds and ranks, and the catalog says what is a copy of what."""

from collections.abc import Sequence
from typing import Literal

from onefold.dedup_core.clusters.membership import cluster_name
from onefold.dedup_core.document import Document
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.foreign.backend import ForeignBackend, Match, Scan
from onefold.es_plugin.foreign.labels import CLUSTER, ORDER
from onefold.es_plugin.foreign.owner import Owner
from onefold.es_plugin.foreign.reading import among, read_at
from onefold.es_plugin.foreign.schema import text_at
from onefold.es_plugin.foreign.sources import Location, Source, digest
from onefold.es_plugin.query.clauses import Query
from onefold.es_plugin.results import Overview, Search
from onefold.es_plugin.server import sources as stored
from onefold.es_plugin.server.catalog import entry_of
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import CLUSTERED
from onefold.es_plugin.storage.backend import MAX_DEPTH, Backend, Candidate, Plan, Shown, Top, demoted
from onefold.es_plugin.storage.entry import Entry

TRIED_MEMBERS = 100  # of a cluster, in representative order: if none of them matches, the best match is shown

_EVERYTHING = Plan(Search(), Query())


class BackfilledBackend(ForeignBackend):
    """A document that the owner has added or rewritten since the last backfill is a result of its own."""

    first_round = 150  # usually enough for a first page and the window of unsettled copies after it

    def __init__(self, owner: Owner, side: Connection, side_backend: Backend) -> None:
        super().__init__(owner.connection, owner.schema, owner.vocabulary)
        self._owner, self._side, self._side_backend = owner, side, side_backend

    @property
    def labelled(self) -> bool:
        return self._owner.binding.labels and self.schema.type_of(CLUSTER) in ("long", "keyword")

    def top(self, plan: Plan, count: int) -> Top:
        return self._side_backend.top(plan, count) if _needs_no_text(plan) else super().top(plan, count)

    def show(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        if _needs_no_text(plan):
            return self._side_backend.show(plan, top, candidates)
        scan: Scan = top.matches
        clustered = [candidate for candidate in candidates if candidate.rank is not None]
        shown = (
            self._side_backend.show(_EVERYTHING, Top(clustered, 0, 0, matches=CLUSTERED), clustered)
            if clustered
            else {}
        )
        matches = list(scan.matches)
        copied = {one.cluster for one in clustered if one.id in shown and shown[one.id].size > 1}
        if plan.search.collapse and copied and not scan.complete:
            members = self.members(sorted(copied), "order", 0, min(TRIED_MEMBERS, MAX_DEPTH // len(copied)))
            unread = {entry.id for _, entries in members.values() for entry in entries}
            unread -= {match.candidate.id for match in matches}
            if rows := self._owner.sources.get(unread):
                matches += self.scan(plan, 0, among(row.location for row in rows.values())).matches
        matches.sort(key=lambda match: (match.order, match.candidate.id), reverse=True)
        firsts = {match.candidate.result(plan.search): match for match in matches}
        for one in candidates:
            # A candidate may come from an earlier scan, of the documents that have every word.
            first = firsts.get(one.result(plan.search), Match(one, "", {}))
            whole = shown.get(one.id, Shown(one.id, "", 1, {one.site: 1}))
            shown[one.id] = whole._replace(id=first.candidate.id, order=first.order)
        return shown

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        return self._owner.documents(ids)

    def members(
        self, clusters: Sequence[str], by: Literal["order", "published", "added"], start: int, count: int
    ) -> dict[str, tuple[int, list[Entry]]]:
        return self._side_backend.members(clusters, by, start, count)

    def marked(self, ranks: Sequence[int]) -> set[int]:
        return self._side_backend.marked(ranks)

    def hashes(self, ids: Sequence[str]) -> dict[str, Sequence[int]]:
        return self._side_backend.hashes(ids)

    def doubtful(self, start: int, count: int) -> tuple[int, list[Entry]]:
        return self._side_backend.doubtful(start, count)

    def overview(self) -> Overview:
        return self._side_backend.overview()

    def query(self, plan: Plan) -> Json:
        query = super().query(plan)
        if not (plan.sentences or plan.search.changed_since):
            return query
        known = Search(changed_since=plan.search.changed_since, collapse=False)
        top = self._side_backend.top(Plan(known, Query(), plan.sentences), MAX_DEPTH)
        if top.total > len(top.candidates):
            return query  # so many pass that `identify` soon finds enough
        rows = self._owner.sources.get(candidate.id for candidate in top.candidates)
        return {"bool": {"must": query, "filter": among(row.location for row in rows.values())}}

    def sorting(self, plan: Plan) -> list[Json]:
        """The members of large clusters have the late orders, so these are read first."""
        by_labels = [{ORDER: {"order": "desc", "unmapped_type": "long"}}] * (self.labelled and plan.by_size)
        return by_labels or super().sorting(plan)

    def reads_few_whole(self, plan: Plan) -> bool:
        return not self.labelled

    def fetching(self, first: bool) -> Json:
        return {"_source": False, "seq_no_primary_term": True}

    def identify(self, plan: Plan, hits: Sequence[Json], first: bool) -> list[Match]:
        by_location = {Location.of(hit): hit for hit in hits}
        rows = self._owner.sources.at(list(by_location))
        # The owner may only have counted a view, or sent the same text again.
        unsure = [place for place, hit in by_location.items() if place not in rows or not rows[place].is_current(hit)]
        fields = self.schema.fields
        now = read_at(self.connection, unsure, {"_source": list(fields[:3])})
        sources = {place: hit.get("_source", {}) for place, hit in now.items()}
        changed = {
            place for place in sources if place not in rows or rows[place].digest != digest(sources[place], fields)
        }
        entries = self._entries([row.id for place, row in rows.items() if place not in changed])
        since, matches = plan.search.changed_since, []
        for place, hit in by_location.items():
            score = hit["_score"] or 0.0
            if place in rows and place not in changed and (entry := entries.get(rows[place].id)):
                candidate = Candidate(entry.id, entry.placement.cluster, entry.site, entry.rank, score, demoted(entry))
                if (entry.changed or entry.crawled) >= since:
                    matches.append(Match(candidate, entry.order, hit))
            else:
                id, site = _id_at(place, rows.get(place)), site_of(text_at(sources.get(place, {}), fields.url))
                matches.append(Match(Candidate(id, cluster_name(f"\0{id}"), site, None, score), "", hit))
        return self._largest_first(matches) if plan.by_size and matches else matches

    def _entries(self, ids: Sequence[str]) -> dict[str, Entry]:
        body = stored.from_columns("entry") | {"query": stored.among("_id", list(map(stored.short, ids)))}
        hits = self._side.search(body | {"size": len(ids)}, brief=True)["hits"]["hits"] if ids else ()
        return {entry.id: entry for entry in map(entry_of, hits)}

    def _largest_first(self, matches: Sequence[Match]) -> list[Match]:
        clusters = self.members(sorted({match.candidate.cluster for match in matches}), "order", 0, 1)
        sizes = (float(clusters.get(match.candidate.cluster, (1,))[0]) for match in matches)
        sized = (
            match._replace(candidate=match.candidate._replace(score=size, demoted=False))
            for match, size in zip(matches, sizes, strict=True)
        )
        return sorted(sized, key=lambda match: -match.candidate.score)


def _needs_no_text(plan: Plan) -> bool:
    """Whether the catalog alone can answer."""
    search = plan.search
    own_fields = plan.filters or plan.sort_column or search.facet_fields or search.filters or search.rescore
    return plan.browses and not (plan.query.excluded or own_fields)


def _id_at(location: Location, row: Source | None) -> str:
    """The id of a document that the store does not know as it is now. `row` may be that of another with its `_id`."""
    if row is None:
        return location.id
    return row.id if row.location == location else location.qualified
