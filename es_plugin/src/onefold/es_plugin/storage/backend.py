"""What search needs from a store. Word forms, spelling, rescoring, paging and snippets are written once, above it."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

import msgspec

from onefold.dedup_core.document import Document
from onefold.dedup_core.judge.profile import Genre
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.query.clauses import Query
from onefold.es_plugin.query.fields import Column, Range
from onefold.es_plugin.query.sites import domains_of
from onefold.es_plugin.results import Facet, Member, Overview, Search
from onefold.es_plugin.storage.entry import Entry

WINDOW = 100  # the top results among which unsettled copies are folded: fixed, so that every page sees one order
MAX_DEPTH = 10_000  # where servers end paging
K1, B = 1.6, 0.75  # BM25's; with forms counted as one word, repeats say more than the usual 1.2 allows
TITLE_WEIGHT = 2.0  # a title names what the page is about
DEMOTION = 0.1  # of the score of a listing, which mentions many things and is about none of them
FACETS = 20  # sites counted in the overview: what fits on a page
SAMPLE = 20  # pages without text, and weakest merges, in the overview


class Plan(msgspec.Struct, frozen=True):
    """A checked `Search`.

    In `search`, `since` and `until` are empty or YYYY-MM-DD and leave out undated documents, `changed_since` is empty
    or an instant in UTC such as 2026-03-01T08:30:00Z, and `filters` holds only query DSL.
    """

    search: Search
    query: Query = Query()  # empty if `search.query` is query DSL
    sentences: Sequence[int] = ()  # sentence hashes, all of which a document must have
    filters: Mapping[str, Sequence[Sequence[Range]]] = {}  # by field: in each list, a value must be in some range
    domains: Sequence[str] = ()  # the query's `site:`: alternatives to `search.sites` that take in subdomains
    excluded_domains: Sequence[str] = ()  # its `-site:`
    sort_column: Column | None = None  # set when `search.sort` names a field
    descending: bool = False  # of `sort_column`
    spare: int = 0  # further results that are wanted unless `Top.settled`, since folding may take out so many

    def allows(self, site: str) -> bool:
        """Whether the filters on sites let this one pass."""
        domains = set(domains_of(site))
        wanted = not self.names_sites or site in self.search.sites or not domains.isdisjoint(self.domains)
        return wanted and domains.isdisjoint(self.excluded_domains)

    @property
    def names_sites(self) -> bool:
        """Whether only some sites are wanted. The facet of sites ignores this."""
        return bool(self.search.sites or self.domains)

    @property
    def browses(self) -> bool:
        """Whether there is nothing to score: every document matches that is not excluded or filtered out."""
        return isinstance(self.search.query, str) and not (self.query.required or self.query.optional)

    @property
    def is_filtered(self) -> bool:
        """Whether anything but the query leaves documents out."""
        search = self.search
        dated = search.since or search.until or search.changed_since
        by_site = self.names_sites or self.excluded_domains
        return bool(dated or by_site or search.filters or self.filters or self.sentences)

    @property
    def by_size(self) -> bool:
        """Whether the largest clusters come first."""
        search = self.search
        return self.browses and search.collapse and search.sort == "relevance" and search.rescore is None

    @property
    def finds_nothing(self) -> bool:
        """Whether the query is only punctuation, which is not a wish to browse."""
        return isinstance(self.search.query, str) and bool(self.search.query.strip()) and self.query == Query()


class Candidate(NamedTuple):
    """The match that gives a cluster its place, or any match when collapse is off."""

    id: str
    cluster: str  # a document that has none gets a name of its own
    site: str
    sort_key: int | None  # None if the document has no fingerprint
    score: float
    demoted: bool = False
    added: str = ""  # the instant at which it was first stored, if that is known

    def result(self, search: Search) -> str:
        """What the candidates that make one result have in common."""
        return self.cluster if search.collapse else self.id


class Top(NamedTuple):
    """Each facet is counted without the filter on its own field, so that one can choose another value."""

    candidates: Sequence[Candidate]
    total: int  # clusters that match, or documents when collapse is off
    documents: int  # that match
    facets: Sequence[Facet] = ()  # with `search.facets`: the `search.facet_size` largest
    estimated: bool = False
    matches: Any = None  # the backend's own description of all matching documents, which `show` gets back
    field_facets: Mapping[str, Mapping[str, int]] = {}  # as many for each of `search.facet_fields`, by `Value.key`
    settled: bool = False  # whether the store is known to have no unsettled document


class Shown(NamedTuple):
    """A cluster's first matching member, and the whole cluster, whether the others match or not."""

    id: str
    order: str
    size: int
    sites: Mapping[str, int]  # members by site

    @property
    def pinned(self) -> bool:
        """A pin is the first criterion of the order."""
        return self.order.startswith("0.")


class Frequencies(NamedTuple):
    documents: int  # in the store
    tokens: Mapping[str, int]  # documents that have each token; one that none has may be left out


class Backend(Protocol):
    """A store's `backend()`. Several threads call it at once, and the store's `entries`, `documents` and `postings`."""

    def languages(self) -> dict[str, int]:
        """Documents by `language_of`. Counts may be rough."""

    def words(self, prefixes: Mapping[str, int], limit: int) -> dict[str, list[str]]:
        """For each prefix, up to `limit` of the store's words that have it and at most so many letters after it.

        Words of deleted documents may be among them. An index that holds stems needs no list, and gives {}.
        """

    def similar(self, words: Sequence[str]) -> dict[str, list[str]]:
        """For each word, words of the store that are within two edits of it; as for `words`, some may have gone."""

    def frequencies(self, tokens: Sequence[str]) -> Frequencies | None:
        """Counts may be rough, but are above 0 for a token that is there. None if the index has its own analysis."""

    def columns(self) -> dict[Column, int]:
        """The user's fields, and how many documents have a value in each."""

    def top(self, plan: Plan, count: int) -> Top:
        """The first `count` results, and the plan's spare ones, in an order that does not depend on how many.

        By relevance: see `Query`; the score of a `demoted` document is multiplied by `DEMOTION`. By a date or by a
        column, a cluster stands at the match that sorts first, and those without a value come last. A plan that
        browses by relevance goes by the size of the whole cluster, or, with collapse off, by date.
        """

    def show(self, plan: Plan, top: Top, candidates: Sequence[Candidate]) -> dict[str, Shown]:
        """By candidate id: its cluster's first matching member in (order, id), or itself when collapse is off.

        One that has gone since `top` is left out.
        """

    def documents(self, ids: Sequence[str]) -> dict[str, Document]:
        """The documents of candidates, by id. One that has gone is left out."""

    def sample(self, query: Query, count: int) -> list[Document]:
        """Any `count` documents that have all of `query.required`, found quickly: no scores, no totals.

        Those that have them all in the title and the headings come first. The last may be a prefix, in any script.
        """

    def members(
        self, clusters: Sequence[str], by: Literal["order", "published", "added"], start: int, count: int
    ) -> dict[str, tuple[int, list[Entry]]]:
        """For each cluster that exists, its size and a slice of its members, without their fingerprints.

        They go by (order, id), or first by that date with the undated last. The slice ends within `MAX_DEPTH`.
        """

    def hashes(self, ids: Sequence[str]) -> dict[str, Sequence[int]]:
        """Each document's keys, together with its segment hashes if the store keeps those."""

    def overview(self) -> Overview: ...

    def doubtful(self, start: int, count: int) -> tuple[int, list[Entry]]:
        """How many entries have a doubt, and a slice of them without fingerprints: most doubtful first."""


def demoted(entry: Entry) -> bool:
    """Whether it is a listing or a page without text, which rank below content."""
    return entry.page_type in ("listing", "no_text") or entry.placement.genre == Genre.NO_TEXT


def as_member(entry: Entry, *, representative: bool) -> Member:
    return Member(
        id=entry.id,
        url=entry.url,
        title=entry.title,
        site=entry.site,
        published=entry.published,
        crawled=entry.crawled[: len("2026-03-01")],
        cluster=entry.placement.cluster,
        representative=representative,
        pinned=entry.pinned,
        missing=entry.missing,
        reason=entry.placement.reason if entry.group or entry.head else Reason.MERGED,  # only a merge adds a core
        share=entry.placement.share,
        joined=entry.placement.nearest if entry.group else "",
        probability=entry.placement.probability if entry.group else 0.0,
    )
