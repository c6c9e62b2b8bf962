"""What search needs from a store. Checks, folding, paging and snippets are written once, above it, in `searcher`."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

import msgspec

from onefold.es_plugin.query.parser import Query
from onefold.es_plugin.results import Facet, Member, Overview, Search
from onefold.es_plugin.storage.entry import Entry

WINDOW = 100  # the top results that are rescored and folded: fixed, so that every page sees one order
MAX_DEPTH = 10_000  # where servers end paging
TITLE_WEIGHT = 3.0  # a title names what the page is about
PHRASE_WEIGHT = 2.0  # words in the order asked for are likelier to be the thing asked for
FACETS = 20  # sites counted beside results and in the overview: what fits on a page
SAMPLE = 20  # pages without text, and weakest merges, in the overview


class Plan(msgspec.Struct, frozen=True):
    """A checked `Search`: `since` and `until` are empty or YYYY-MM-DD, and leave out documents with no date."""

    search: Search
    query: Query  # empty if `search.query` is query DSL
    sentences: Sequence[int] = ()  # sentence hashes, all of which a document must have

    @property
    def browses(self) -> bool:
        """Whether there is nothing to score: every document matches that is not excluded or filtered out."""
        return isinstance(self.search.query, str) and not self.query.required

    @property
    def finds_nothing(self) -> bool:
        """Whether the query is only punctuation, which is not a wish to browse."""
        return isinstance(self.search.query, str) and bool(self.search.query.strip()) and self.query == Query()


class Candidate(NamedTuple):
    """A cluster's best match, or any match when collapse is off."""

    id: str
    cluster: str  # a document that has none gets a name of its own
    site: str
    rank: int | None  # None if the document has no fingerprint
    score: float


class Top(NamedTuple):
    candidates: Sequence[Candidate]
    total: int  # clusters that match, or documents when collapse is off
    documents: int  # that match
    facets: Sequence[Facet] = ()  # the largest, counted without the filter on sites, so that one can choose another
    estimated: bool = False
    receipt: Any = None  # whatever `show` wants to know


class Shown(NamedTuple):
    """The document that a result shows, and its whole cluster, whether the others match or not."""

    id: str
    url: str
    title: str
    text: str
    site: str
    published: str
    order: str
    size: int
    sites: Mapping[str, int]  # members by site


class Backend(Protocol):
    """A store's `backend()`. Several threads call it at once, and the store's `entries`, `documents` and `postings`."""

    def top(self, plan: Plan, count: int) -> Top:
        """The first `count` results, in an order that does not depend on `count`, ties included.

        By relevance, titles and `query.phrase` count more. By date, a cluster stands at its newest match, and undated
        ones come last. A plan that browses by relevance puts the clusters with the most matches first, or, with
        collapse off, goes by date.
        """

    def show(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        """By candidate id: its cluster's first matching member in (order, id), or itself when collapse is off.

        One that has gone since `top` is left out.
        """

    def members(
        self, clusters: Sequence[str], by: Literal["order", "published"], start: int, count: int
    ) -> dict[str, tuple[int, list[Entry]]]:
        """For each cluster that exists, its size and a slice of its members, without their fingerprints.

        They go by (order, id), or first by date with the undated last. The slice ends within `MAX_DEPTH`.
        """

    def marked(self, ranks: Sequence[int]) -> set[int]:
        """Those that are unsettled."""

    def hashes(self, ids: Sequence[str]) -> dict[str, Sequence[int]]:
        """Each document's keys and segment hashes, together."""

    def overview(self) -> Overview: ...


def as_member(entry: Entry, *, representative: bool) -> Member:
    return Member(
        id=entry.id,
        url=entry.url,
        title=entry.title,
        site=entry.site,
        published=entry.published,
        crawled=entry.crawled,
        cluster=entry.placement.cluster,
        representative=representative,
        pinned=entry.override.pinned,
        reason=entry.placement.reason,
        share=entry.placement.share,
    )
