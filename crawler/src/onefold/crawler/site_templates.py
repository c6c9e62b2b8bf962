"""Keeps each site's template in the store, and its pages' texts and titles in step with it."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING

import msgspec

from onefold.crawler.extraction.repeats import LEAST_TITLES, SAMPLE_PAGES, learn, sample_order
from onefold.crawler.extraction.template import Template
from onefold.dedup_core.document import Document
from onefold.dedup_core.urls import site_of

if TYPE_CHECKING:
    from onefold.es_plugin.collection import Collection

TEMPLATES, QUEUE = "templates", "template_queue"  # the store's tables, by site
BATCH_PAGES = 200  # read from the store at once
FIRST_PAGES_GROWTH = 4  # a provisional template is learned again from so many times as many pages
SITES_IN_MEMORY = 100  # whose first pages are kept at hand


class _Stored(msgspec.Struct, frozen=True):
    """A site's template, which all its stored pages had when this was written."""

    template: Template = Template()
    pages: int = 0  # about how many the site had


@dataclass
class _Site:
    """A site that this run has written to."""

    stored: _Stored
    template: Template  # for arriving pages
    learned_from: int  # pages
    is_uniform: bool  # whether all its pages in the store have the stored template
    arrivals: int = 0
    first_pages: list[Document] = field(default_factory=list)


class SiteTemplates:
    """Arriving pages get the template known so far. `revise` then learns the true one, and corrects the pages.

    A site is queued in the store before its pages are written, so whoever comes next finishes after a crash.
    """

    def __init__(self, collection: "Collection") -> None:
        self._collection, self._store = collection, collection.store
        self._sites: dict[str, _Site] = {}
        self._gathering: OrderedDict[str, _Site] = OrderedDict()

    def apply(self, documents: Sequence[Document]) -> list[Document]:
        """To documents that are about to be stored."""
        arrived = defaultdict(list)
        for document in documents:
            if document.draft:
                arrived[site_of(document.url)].append(document)
        self._enqueue(arrived, only_known=False)
        for name, pages in arrived.items():
            self._learn_provisionally(name, pages)
        return [self._sites[site_of(one.url)].template.apply(one) if one.draft else one for one in documents]

    def may_lose(self, urls: Iterable[str]) -> None:
        """These pages may be removed, which can change their sites' samples."""
        self._enqueue(set(map(site_of, urls)), only_known=True)

    def revise(self, *, only_grown: bool = False) -> Iterator[list[Document]]:
        """Yields the stored documents that their sites' templates change, for the caller to pass to `rewrite`.

        `only_grown` leaves out the sites that have not doubled, so that a long crawl reads a page again only seldom.
        """
        done = {}
        queued = {name for name, _ in self._store.rows(QUEUE)}
        for name in sorted(queued | {name for name, site in self._sites.items() if site.arrivals}):
            site = self._sites.get(name)
            if site and name not in queued:  # another run has revised the site meanwhile, with another template
                site.is_uniform = False
            if only_grown and (not site or site.arrivals <= site.stored.pages):
                continue
            if site and site.is_uniform and (pages := site.stored.pages + site.arrivals) < LEAST_TITLES:
                done[name] = _Stored(pages=pages)  # a broad crawl meets thousands of such sites
                continue
            names = self._names(name)
            done[name] = _Stored(
                template := learn(chain.from_iterable(self._pages(name, names, SAMPLE_PAGES))), len(names)
            )
            if not (site and site.is_uniform and template == site.stored.template):
                for batch in self._pages(name, names, BATCH_PAGES):
                    if changed := [new for old in batch if (new := template.apply(old)) is not old]:
                        yield changed
        if done:
            self._store.write_rows(TEMPLATES, {name: msgspec.json.encode(one).decode() for name, one in done.items()})
            self._store.delete_rows(QUEUE, list(done))
        for name in done:
            self._sites.pop(name, None)
            self._gathering.pop(name, None)

    def rewrite(self, documents: list[Document]) -> None:
        """Stores revised documents. It is no news of their pages, so one that was missing stays so."""
        missing = [entry.id for entry in self._store.entries("id", [one.id for one in documents]) if entry.missing]
        self._collection.add(documents, judge=False, skip_deleted=True)
        if missing:
            self._collection.mark_missing(missing)

    def _enqueue(self, names: Iterable[str], only_known: bool) -> None:
        if not (new := [name for name in names if name not in self._sites]):
            return
        records, queued = self._store.read_rows(TEMPLATES, new), self._store.read_rows(QUEUE, new)
        if new := [name for name in new if name in records or not only_known]:
            self._store.write_rows(QUEUE, dict.fromkeys(new, "queued"))
        for name in new:
            stored, is_uniform = _Stored(), name not in records
            with suppress(KeyError, msgspec.DecodeError):  # a damaged record is learned again
                stored, is_uniform = msgspec.json.decode(records[name], type=_Stored), True
            self._sites[name] = _Site(stored, stored.template, stored.pages, is_uniform and name not in queued)

    def _learn_provisionally(self, name: str, pages: list[Document]) -> None:
        """From a new site's first pages, so that few of the later ones need to be written twice."""
        site = self._sites[name]
        site.arrivals += len(pages)
        if site.learned_from >= SAMPLE_PAGES:
            return
        site.first_pages += pages
        self._gathering[name] = self._gathering.pop(name, site)
        if len(self._gathering) > SITES_IN_MEMORY:
            self._gathering.popitem(last=False)[1].first_pages = []
        if len(site.first_pages) >= max(FIRST_PAGES_GROWTH * site.learned_from, LEAST_TITLES):
            site.template = learn(sorted(site.first_pages, key=lambda one: sample_order(one.url, one.id)))
            site.learned_from = len(site.first_pages)
            site.is_uniform &= site.template == site.stored.template
            if site.learned_from >= SAMPLE_PAGES:
                site.first_pages = []

    def _names(self, site: str) -> list[str]:
        """The URLs of the site's documents, in the sample's order. Those without a URL count as a site: their ids."""
        if site:
            return sorted(set(self._store.urls(site)), key=sample_order)
        ids = (entry.id for entry in self._store.scan("any") if not entry.site and entry.page_type)
        return sorted(ids, key=lambda id: sample_order("", id))

    def _pages(self, site: str, names: list[str], size: int) -> Iterator[list[Document]]:
        for start in range(0, len(names), size):
            some = names[start : start + size]
            ids = [entry.id for entry in self._store.entries("url", some)] if site else some
            pages = (one for one in self._store.documents(ids).values() if one.draft)
            yield sorted(pages, key=lambda one: sample_order(one.url, one.id))
