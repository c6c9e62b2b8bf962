"""Gives each arriving document the id under which it is stored. Nothing unrelated is overwritten unasked."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby

from msgspec.structs import replace

from onefold.crawler.identity.seen import SeenIds
from onefold.crawler.identity.versions import Leeway, closeness, is_cut_short, may_replace
from onefold.crawler.identity.walls import Walls
from onefold.crawler.ids import item_id, named_after, variant_id
from onefold.dedup_core.document import Document
from onefold.es_plugin.storage.content_ids import with_former_ids
from onefold.es_plugin.storage.dropped import read_dropped
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.write.records import content_hash

MAX_ITEMS = 200  # under one id. With more it names a source, not a page, and its documents are not compared.
FEW_PAIRS = 25  # of documents under one id, which are compared in full without a quick test first
END_CHARACTERS = 24  # a few words

Items = dict[str, Document]  # by id: the document that has some id, and those that have that id with a suffix


@dataclass
class Plan:
    """What to do with a batch."""

    ids: list[str]  # for each document of the batch, the id that it or a later version of it gets; "" if none
    documents: Items = field(default_factory=dict)  # to be stored, each under its final id
    suffixed: set[str] = field(default_factory=set)  # those of the ids that the document did not come with
    conflicts: list[Document] = field(default_factory=list)  # left out, as an unrelated stored document has their id
    walls: list[Document] = field(default_factory=list)  # left out, as they stand in place of a stored page
    restored: Items = field(default_factory=dict)  # to be stored again, as what replaced them has proved to be a wall


@dataclass
class _Visit:
    """Documents that follow one another under one id: what one page gave in one crawl."""

    name: str
    documents: dict[int, Document]  # by their place in the batch
    is_repeat: bool  # whether this run has had the id before
    is_partial: bool  # whether the page is known to have other items than these


class Identities:
    """Lasts for one run, and holds 16 bytes for each of its ids.

    With `overwrite`, a document may replace anything that an earlier run stored under its id.
    """

    def __init__(self, *, overwrite: bool) -> None:
        self._overwrite = overwrite
        self._seen = SeenIds()  # the ids that this run has met, and those that it has made with a suffix
        self._spared: set[str] = set()  # ids that it has met, but whose stored item is still an earlier run's
        self._crowded: set[str] = set()  # ids with more than `MAX_ITEMS` items
        self._walls = Walls()

    def remember(self, name: str) -> None:
        """Count an id under which the caller has stored a document without asking for a plan."""
        self._seen.count(name)
        self._spared.discard(name)

    def plan(
        self, store: Store, batch: list[Document], *, partial: Container[str] = (), afresh: Container[str] = ()
    ) -> Plan:
        """`partial` has the ids known to have more items than the batch; `afresh` those whose page was fetched anew."""
        batch = with_former_ids(store, batch)
        visits = [
            _Visit(name, dict(documents), self._seen.count(name) > 1 and name not in afresh, name in partial)
            for name, documents in groupby(enumerate(batch), lambda numbered: numbered[1].id)
        ]
        known = self._known_items(store, batch, visits)
        plan = Plan([""] * len(batch))
        for visit in visits:
            if visit.name in known:
                self._place(visit, known[visit.name], plan)
            else:
                ((at, document),) = visit.documents.items()
                plan.ids[at], plan.documents[visit.name] = visit.name, document
        return plan

    def _known_items(self, store: Store, batch: list[Document], visits: list[_Visit]) -> dict[str, Items]:
        """What the store has under each id that needs a decision. Most ids are new, or have an unchanged document."""
        firsts = {document.id: document for document in reversed(batch)}
        contents = {entry.id: entry.content for entry in store.entries("id", list(firsts))}
        dropped = read_dropped(store, [name for name in firsts if name not in contents])
        doubtful = {visit.name for visit in visits if visit.is_repeat or visit.is_partial or len(visit.documents) > 1}
        doubtful |= dropped.keys() | {name for name in contents if contents[name] != content_hash(firsts[name])}
        # A page's several items each have a suffix, so none may be stored under the URL itself.
        new_pages = {name for name, document in firsts.items() if name == document.url and name not in contents}
        suffixed = self._suffixed_ids(store, [one for one in batch if one.id in doubtful or one.id in new_pages])
        wanted = {
            name: {name, *(() if name in self._crowded else suffixed.get(name, ()))} for name in doubtful | {*suffixed}
        }
        for document in batch:
            if document.id in self._crowded:  # of a crowd, only what the batch could meet
                wanted.setdefault(document.id, {document.id}).update(_suffix_choices(document))
        stored = store.documents([one for ids in wanted.values() for one in ids]) if wanted else {}
        stored |= {name: copy.document for name, copy in dropped.items()}
        return {name: {one: stored[one] for one in sorted(ids) if one in stored} for name, ids in wanted.items()}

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

    def _place(self, visit: _Visit, items: Items, plan: Plan) -> None:
        """Adds the visit's documents to the plan, and to `items`, under their final ids."""
        if len(visit.documents) + len(items) > 2 * MAX_ITEMS:
            self._crowded.add(visit.name)
        is_crowd = visit.name in self._crowded
        versions = [[at] for at in visit.documents] if is_crowd else _versions(visit.documents)
        latest = [visit.documents[places[-1]] for places in versions]
        is_several = is_crowd or visit.is_partial or len(latest) > 1
        among_items = is_several or bool(items.keys() - {visit.name})
        if visit.name in items and not visit.is_repeat:
            self._spared.add(visit.name)
        earlier = {}
        if not is_crowd and (visit.is_repeat or among_items):
            earlier = _matches(latest, items, {name: self._leeway(visit, name, among_items) for name in items})
        for number, (places, document) in enumerate(zip(versions, latest, strict=True)):
            if any(is_cut_short(document, item) for item in items.values()):
                continue
            if number in earlier:
                name = earlier[number]
            elif is_several or (visit.name in items and (visit.is_repeat or (among_items and not self._overwrite))):
                name = self._free_id(document, items, is_crowd)
            elif self._may_take_place(document, items.get(visit.name), plan):
                name = visit.name
            else:
                continue
            if name != visit.name:
                plan.suffixed.add(name)
                self._seen.count(name)
            self._spared.discard(name)
            items[name] = plan.documents[name] = replace(document, id=name)
            for at in places:
                plan.ids[at] = name

    def _leeway(self, visit: _Visit, name: str, among_items: bool) -> Leeway:
        """What an earlier run stored may be replaced more freely than what this one gave: that may be another item."""
        if visit.is_repeat and name in self._seen and name not in self._spared:
            return Leeway.DATES if among_items else Leeway.FIGURES
        return Leeway.FIELDS if self._overwrite else Leeway.FIGURES

    def _may_take_place(self, document: Document, stored: Document | None, plan: Plan) -> bool:
        """For a document that is alone under its id. If not, the plan says why."""
        if stored is None or self._overwrite:
            return True
        if not may_replace(document, stored):
            plan.conflicts.append(document)
            return False
        hidden = self._walls.hidden_by(document, stored)
        plan.walls += [document] * bool(hidden)
        for page in hidden[1:]:
            if wall := plan.documents.pop(page.id, None):
                plan.walls.append(wall)
            else:
                plan.restored[page.id] = page
        return not hidden

    def _free_id(self, document: Document, items: Items, is_crowd: bool) -> str:
        """For one of several items: the id that it has already, or else the first of its choices that no other has."""
        suffixed = _suffix_choices(document)
        choices = [document.id, *suffixed]
        same = (name for name in choices if items.get(name) == replace(document, id=name))
        # A crowd's items are not compared, so there an `item_id` is all that shows an item with a new price.
        renewed = suffixed[:-1] if is_crowd and self._overwrite and suffixed[0] not in self._seen else []
        free = (name for name in (suffixed if document.id == document.url else choices) if name not in items)
        return next(chain(same, renewed, free), suffixed[-1])


def _suffix_choices(document: Document) -> list[str]:
    """The ids for a document that cannot have its own."""
    return [item_id(document), variant_id(document)] if document.id == document.url else [variant_id(document)]


def _versions(documents: dict[int, Document]) -> list[list[int]]:
    """The places of each item's versions, oldest first. A crawl of one page, run twice, leaves them side by side."""
    latest: Items = {}
    places = defaultdict(list)
    for at, document in documents.items():
        if not any(is_cut_short(document, earlier) for earlier in latest.values()):
            item = _matches([document], latest, dict.fromkeys(latest, Leeway.DATES)).get(0, str(at))
            latest[item] = document
            places[item].append(at)
    return list(places.values())


def _matches(documents: Sequence[Document], items: Items, leeways: dict[str, Leeway]) -> dict[int, str]:
    """For the documents that are versions of known items, the item's key. The closest pairs are made first."""
    are_many = len(documents) * len(items) > FEW_PAIRS
    pairs = [
        (-score, document.extra != item.extra, at, name)
        for at, document in enumerate(documents)
        for name, item in items.items()
        if (not are_many or _share_an_end(document.text, item.text))
        and (score := closeness(document, item, leeways[name]))
    ]
    matches: dict[int, str] = {}
    for *_, at, name in sorted(pairs):
        if at not in matches and name not in matches.values():
            matches[at] = name
    return matches


def _share_an_end(one: str, other: str) -> bool:
    """A quick test, for where many texts would each be compared with each: an edit seldom changes both ends."""
    return one.startswith(other[:END_CHARACTERS]) or one.endswith(other[-END_CHARACTERS:])
