"""Decides which stored document, if any, each arriving one replaces. Nothing unrelated is overwritten unasked."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from onefold.crawler.files.seen import SeenIds
from onefold.crawler.files.versions import is_cut_short, may_replace, share_an_end, version_likeness
from onefold.crawler.ids import item_id, named_after, variant_id
from onefold.dedup_core.document import Document
from onefold.es_plugin.storage.content_ids import with_former_ids
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.write.dropped import read_dropped
from onefold.es_plugin.write.records import content_hash

MAX_ITEMS = 200  # under one id. With more it names a source, not a page, and its documents are not compared.
FEW_PAIRS = 4  # of documents under one id, which are compared in full without a quick test first

Items = dict[str, Document]  # by id: the document that has some id, and those that have that id with a suffix


class Plan(NamedTuple):
    """What to do with a batch."""

    documents: Items  # to be stored, each under its final id
    suffixed: set[str]  # those of the ids that are not the id that the document came with
    superseded: list[Document]  # left out for a later or more complete version
    conflicts: list[Document]  # left out, as an unrelated stored document has their id


class Identities:
    """Lasts for one run, and holds 16 bytes for each of its ids.

    Documents that follow one another under one id are a *visit*: what one page gave in one crawl.
    """

    def __init__(self, *, overwrite: bool) -> None:
        self._overwrite = overwrite
        self._seen = SeenIds()
        self._crowded: set[str] = set()

    def plan(self, store: Store, batch: list[Document]) -> Plan:
        batch = with_former_ids(store, batch)
        visits = [list(visit) for _, visit in groupby(batch, attrgetter("id"))]
        repeats = [self._seen.count(visit[0].id) > 1 for visit in visits]
        ids = list({document.id for document in batch})
        contents = {entry.id: entry.content for entry in store.entries("id", ids)}
        dropped = read_dropped(store, [name for name in ids if name not in contents])
        doubtful = [
            visit[0]
            for visit, repeat in zip(visits, repeats, strict=True)
            if repeat or len(visit) > 1 or visit[0].id in dropped or _differs(visit[0], contents)
        ]
        # A crawl stores each of a page's several items with a suffix, and so none under the URL itself.
        new_pages = [visit[0] for visit in visits if visit[0].id == visit[0].url and visit[0].id not in contents]
        suffixed = self._suffixed_ids(store, doubtful + new_pages)
        known = self._stored_items(store, batch, {document.id for document in doubtful} | suffixed.keys(), suffixed)
        for name, copy in dropped.items():
            known[name][name] = copy.document
        plan = Plan({}, set(), [], [])
        for visit, repeat in zip(visits, repeats, strict=True):
            name = visit[0].id
            if name not in known:
                plan.documents[name] = visit[0]
                continue
            for document in self._placed(visit, known[name], repeat, plan):
                if document.id in plan.documents:
                    plan.superseded.append(plan.documents[document.id])
                if document.id != name:
                    plan.suffixed.add(document.id)
                known[name][document.id] = plan.documents[document.id] = document
        return plan

    def _suffixed_ids(self, store: Store, documents: list[Document]) -> dict[str, set[str]]:
        """The stored ids that are a document's with a suffix, by that document's id."""
        names = {document.id for document in documents}
        urls = {one.url for one in documents if one.url and one.id not in self._crowded}
        found = defaultdict(set)
        for entry in store.entries("url", list(urls)) if urls else ():
            if (name := entry.id.rpartition("#")[0]) in names and named_after(name, entry.id):
                found[name].add(entry.id)
        self._crowded |= {name for name, ids in found.items() if len(ids) >= MAX_ITEMS}
        return found

    def _stored_items(
        self, store: Store, batch: list[Document], names: set[str], suffixed: dict[str, set[str]]
    ) -> dict[str, Items]:
        """What the store has under each name, with or without a suffix; of a crowd, only what the batch could meet."""
        wanted = {name: {name, *(() if name in self._crowded else suffixed.get(name, ()))} for name in names}
        for document in batch:
            if document.id in self._crowded:
                wanted.setdefault(document.id, {document.id}).update(_suffix_choices(document))
        stored = store.documents([name for ids in wanted.values() for name in ids]) if wanted else {}
        return {name: {one: stored[one] for one in sorted(ids) if one in stored} for name, ids in wanted.items()}

    def _placed(self, visit: list[Document], items: Items, repeat: bool, plan: Plan) -> Iterator[Document]:
        """The visit's documents under their final ids. `items` grows by each before the next is asked for."""
        name = visit[0].id
        if name in self._crowded or len(visit) + len(items) > 2 * MAX_ITEMS:
            self._crowded.add(name)
            yield from (_under_free_id(one, [name, *_suffix_choices(one)], items) for one in visit)
            return
        visit = _latest_versions(visit, plan.superseded)
        among_items = len(visit) > 1 or bool(items.keys() - {name})
        # What an earlier run stored may be replaced more freely than what this one gave: that may be another item.
        earlier = _matches(visit, items, strict=repeat and among_items) if repeat or among_items else {}
        for at, document in enumerate(visit):
            if any(is_cut_short(document, item) for item in items.values()):
                plan.superseded.append(document)
            elif at in earlier:
                yield replace(document, id=earlier[at])
            elif name not in items:
                yield document
            elif repeat or len(visit) > 1 or (among_items and not self._overwrite):
                yield _under_free_id(document, _suffix_choices(document), items)
            elif self._overwrite or may_replace(document, items[name]):
                yield document
            else:
                plan.conflicts.append(document)


def _suffix_choices(document: Document) -> list[str]:
    """The ids for a document whose own is taken. A page's item gets the one that a crawl would give it."""
    return [item_id(document), variant_id(document)] if document.id == document.url else [variant_id(document)]


def _under_free_id(document: Document, ids: list[str], items: Items) -> Document:
    """The one of the ids that the document has already, or else the first that no other has."""
    choices = [replace(document, id=id) for id in ids]
    stored = (choice for choice in choices if items.get(choice.id) == choice)
    free = (choice for choice in choices if choice.id not in items)
    return next(chain(stored, free), choices[-1])


def _differs(document: Document, contents: dict[str, str]) -> bool:
    return document.id in contents and contents[document.id] != content_hash(document)


def _latest_versions(visit: list[Document], superseded: list[Document]) -> list[Document]:
    """A crawl of a single page, run twice, leaves its versions next to each other."""
    latest: dict[str, Document] = {}
    for number, document in enumerate(visit):
        if any(is_cut_short(document, earlier) for earlier in latest.values()):
            superseded.append(document)
            continue
        place = _matches([document], latest, strict=True).get(0, str(number))
        if place in latest:
            superseded.append(latest[place])
        latest[place] = document
    return list(latest.values())


def _matches(visit: list[Document], items: Items, *, strict: bool) -> dict[int, str]:
    """For the visit's documents that are versions of known items, the item's key. The closest pairs are made first."""
    many = len(visit) * len(items) > FEW_PAIRS
    pairs = [
        (likeness, at, name)
        for at, document in enumerate(visit)
        for name, item in items.items()
        if (not many or share_an_end(document, item)) and (likeness := version_likeness(document, item, strict=strict))
    ]
    matches: dict[int, str] = {}
    for _, at, name in sorted(pairs, key=lambda pair: (-pair[0], visit[pair[1]].extra != items[pair[2]].extra)):
        if at not in matches and name not in matches.values():
            matches[at] = name
    return matches
