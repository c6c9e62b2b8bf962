"""What a search asks, and what searches and writes answer: the same on every store."""

from collections.abc import Mapping
from typing import Any, Literal
from urllib.parse import quote

import msgspec

from onefold.dedup_core.verdict import Reason


class Search(msgspec.Struct, frozen=True, kw_only=True):
    """`query` is words, "phrases", OR and -words; empty browses the most copied stories; a mapping is query DSL."""

    query: str | Mapping[str, Any] = ""
    match: Literal["best", "every", "all"] = "best"  # "every" needs every word in some form, and "all" as it was typed
    sites: tuple[str, ...] = ()
    since: str = ""  # published on or after this day, as 2026-03-01
    until: str = ""  # published on or before this day
    changed_since: str = ""  # stored or changed on or after this day, or instant: 2026-03-01T08:30:00Z
    filters: tuple[str | Mapping[str, Any], ...] = ()  # "town=Leeds", "price>=10", "price<=20"; on servers, DSL too
    rescore: Mapping[str, Any] | None = None  # a native rescore clause in place of ours, on servers
    sort: str = "relevance"  # "date" or "added" for the newest first; a field: "price" for the lowest, or "-price"
    collapse: bool = True
    facets: bool = False  # count the results on each site
    facet_fields: tuple[str, ...] = ()  # count the results for each value of these fields
    facet_size: int = 20  # sites or values in one facet
    page: int = 1
    size: int = 10


class Hit(msgspec.Struct, frozen=True, kw_only=True):
    """One result. `snippet` is plain text; `highlight` is the same as escaped HTML with <mark> around the matches."""

    id: str
    url: str
    title: str
    snippet: str
    cluster: str
    copies: int  # the cluster's other members
    highlight: str
    site: str
    sites: int  # that hold those copies
    published: str
    score: float
    title_highlight: str = ""  # the title, marked as `highlight` is
    missing: tuple[str, ...] = ()  # the query's words that the document lacks
    fields: Mapping[str, Any] = {}  # the user's own fields
    section: str = ""  # the heading of the part that answers best; empty for the top of the page
    section_highlight: str = ""  # that heading, marked as `highlight` is
    anchor: str = ""  # the URL's fragment that leads there, without "#" and not percent-encoded
    added: str = ""  # the instant at which the match that gave the cluster its place was first stored

    @property
    def link(self) -> str:
        """The address of its best section. A PDF's anchor is "page=3"."""
        return f"{self.url.partition('#')[0]}#{quote(self.anchor, safe='=')}" if self.anchor and self.url else self.url


class Facet(msgspec.Struct, frozen=True):
    site: str
    count: int  # clusters, or documents when collapse is off


class FieldFacet(msgspec.Struct, frozen=True):
    value: str
    count: int  # clusters, or documents when collapse is off


class Results(msgspec.Struct, frozen=True, kw_only=True):
    total: int  # clusters that match, or documents when collapse is off
    hits: tuple[Hit, ...]
    folded: int = 0  # matching documents that stand behind another
    estimated: bool = False  # whether the total and the facets' counts are estimates
    facets: tuple[Facet, ...] = ()
    field_facets: Mapping[str, tuple[FieldFacet, ...]] = {}
    partial: int = 0  # of the total, those that lack some of the words of a short query
    corrected: str = ""  # the query that was searched, if its spelling was corrected
    suggested: str = ""  # a query that was not searched, with a far commoner word in place of a rare one


class Member(msgspec.Struct, frozen=True, kw_only=True):
    """A document as a member of its cluster."""

    id: str
    url: str
    title: str
    site: str
    published: str
    crawled: str
    cluster: str
    representative: bool
    pinned: bool
    reason: Reason  # why it joined; UNRELATED for the core, and MERGED for the core of a story that was merged in
    share: float  # of the shorter text, between it and `joined`
    joined: str = ""  # the id of the document that it joined
    probability: float = 0.0  # that it is a copy of that one
    missing: bool = False  # whether its address answers 404


class Cluster(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    members: tuple[Member, ...]  # in representative order
    why_representative: str


class SiteShare(msgspec.Struct, frozen=True):
    site: str
    documents: int
    copies: int  # of those, the ones that another document represents


class Overview(msgspec.Struct, frozen=True, kw_only=True):
    documents: int
    clusters: int
    unsettled: int
    no_text: int
    cluster_sizes: Mapping[int, int]  # size: number of clusters
    sites: tuple[SiteShare, ...]  # the largest
    no_text_pages: tuple[Member, ...]  # a sample
    weakest_merges: tuple[Member, ...]  # the first merges in the review queue
    estimated: bool = False
    to_review: int = 0  # the least sure merges and the nearest misses


class Added(msgspec.Struct, frozen=True):
    """What became of a document. `cluster` keeps leading to its story, though the cluster may get another id."""

    id: str
    cluster: str
    copy: bool = False
    no_text: bool = False
    unchanged: bool = False
    rejected: str = ""  # the store's reason
    dropped_for: str = ""  # the id of the stored document that it repeats
    new: bool = False  # whether its id was not stored before
    deleted: bool = False  # whether it was left out, since a person deleted it
