"""Applies a crawl's changes to the store, without letting a wall overwrite a good text."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from onefold.crawler.identity.versions import is_edited
from onefold.crawler.identity.walls import Walls, has_text
from onefold.crawler.ids import named_after
from onefold.crawler.options import Options
from onefold.crawler.recrawl.absences import Absences
from onefold.crawler.recrawl.changes import Change
from onefold.crawler.recrawl.states import Entries, States, entries_by_url
from onefold.crawler.site_templates import SiteTemplates
from onefold.dedup_core.document import Document
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.results import Added
from onefold.es_plugin.storage.entry import Entry

if TYPE_CHECKING:
    from onefold.crawler.identity.placing import Identities

Add = Callable[[list[Document]], list[Added | None]]
_MAY_REMOVE = ("set", "noindex", "missing", "gone", "withdrawn", "refused", "moved", "blocked")


class Updates:
    """`add` stores documents, and counts what became of them; the rest is counted here."""

    def __init__(self, collection: Collection, options: Options, counts: Counter[str], add: Add) -> None:
        self.states = States(collection.store)
        self.absences = Absences(collection, self.states, options, counts)
        self.had_sets: set[str] = set()  # URLs that gave one item, and have several in the store
        self._collection, self._counts, self._add = collection, counts, add
        self._walls, self._templates = Walls(), SiteTemplates(collection)

    @cached_property
    def _identities(self) -> "Identities":
        from onefold.crawler.identity.placing import Identities  # loads numba, which an unchanged site never needs

        return Identities(overwrite=True)

    def apply(self, changes: Sequence[Change]) -> list[Added | None]:
        """For each change, what became of its document, if that went to the store."""
        self._templates.may_lose(change.url for change in changes if change.event in _MAY_REMOVE)
        documents = iter(self._templates.apply([change.document for change in changes if change.document]))
        changes = [replace(change, document=next(documents)) if change.document else change for change in changes]
        return [added for part in _independent(changes) for added in self._apply(part)]

    def revise_templates(self, *, only_grown: bool) -> None:
        """A page whose text changes with its site's template is as fresh as it was, and need not be fetched again."""
        for documents in self._templates.revise(only_grown=only_grown):
            states = self.states.look_up([document.url for document in documents])
            self._templates.rewrite(documents)
            self.states.remember({url: state for url, state in states.items() if state.stored})

    def _apply(self, changes: Sequence[Change]) -> list[Added | None]:
        entries = entries_by_url(self._collection.store, (one.url for one in changes if one.event != "unchanged"))
        walled = self._hold_back_walls(changes, entries)
        accepted = {at: change for at, change in enumerate(changes) if change.url not in walled}
        added = self._store({at: change for at, change in accepted.items() if change.event in ("page", "item")})
        removed: list[str] = []
        missing: list[Entry] = []
        for change in accepted.values():
            stored = entries[change.url]
            match change.event:
                case "page" | "item":
                    assert change.document
                    self.absences.answered(change.url, is_new=not stored, usable=has_text(change.document))
                case "unchanged":
                    self.absences.answered(change.url)
                    self._counts.update(("stored", "unchanged"))
                case "noindex" | "gone":
                    self._counts["noindex"] += change.event == "noindex"
                    removed += {change.url, *(entry.id for entry in stored)}  # a dropped copy has no entry
                case "set":
                    removed += self._left_over(change, stored)
                case "clock":
                    self.absences.skews[site_of(change.url)] = change.skew
                case "missing" | "withdrawn" | "refused" | "blocked" | "moved" if stored or change.target:
                    missing += stored if self.absences.add(change) and change.event == "missing" else []
        if removed:
            self._counts["deleted"] += len(self._collection.remove(removed))
        if missing:
            self.absences.mark_missing(missing)
        self._keep_states([one for at, one in accepted.items() if at not in added or added[at]], entries)
        return [added.get(at) for at in range(len(changes))]

    def _store(self, changes: dict[int, Change]) -> dict[int, Added | None]:
        """Stores the changes' documents. A page's only document, where the store has no others, needs no plan."""
        documents = {at: change.document for at, change in changes.items() if change.document}
        ids = {at: document.id for at, document in documents.items()}
        pages = {change.url for change in changes.values() if change.event == "page"}
        plain = {one.id: one for one in documents.values() if one.id in pages and one.id not in self.had_sets}
        for url in plain:
            self._identities.remember(url)
        suffixed: set[str] = set()
        if places := sorted((at for at in documents if ids[at] not in plain), key=ids.__getitem__):
            partial = {change.url for change in changes.values() if change.event == "item"}
            batch = [documents[at] for at in places]
            plan = self._identities.plan(self._collection.store, batch, partial=partial, afresh=pages)
            ids |= dict(zip(places, plan.ids, strict=True))
            plain |= plan.documents
            suffixed = {ids[at] for at in places if documents[at].id != documents[at].url} & plan.suffixed
        if suffixed:
            self._counts["suffixed"] += len(suffixed)
        arriving = [plain[name] for name in dict.fromkeys(ids.values()) if name]  # in their order: the first is no copy
        added = dict(zip((one.id for one in arriving), self._add(arriving), strict=True)) if arriving else {}
        return {at: added.get(name) for at, name in ids.items()}

    def _hold_back_walls(self, changes: Sequence[Change], entries: Entries) -> set[str]:
        """Returns the URLs at which a wall arrived, and puts back any text that the same wall replaced earlier."""
        pages = {change.url: change for change in changes if change.event in ("page", "noindex")}
        ids = {url: [entry.id for entry in entries[url] if named_after(url, entry.id)] for url in pages}
        self.had_sets.update(url for url in pages if set(ids[url]) - {url})
        wanted = [id for of_url in ids.values() for id in of_url]
        documents = self._collection.store.documents(wanted) if wanted else {}
        walled: dict[str, str] = {}
        for url, change in pages.items():
            arrived, earlier = change.document, [documents[id] for id in ids[url] if id in documents]
            if not arrived or not earlier:
                continue
            stored = next((one for one in earlier[1:] if is_edited(one, arrived)), earlier[0])
            hidden = self._walls.hidden_by(arrived, stored, noindex=change.event == "noindex")
            says = " ".join((arrived.text or arrived.title).split())[:60] if hidden else ""
            for document in hidden:
                walled[document.url] = f'it says "{says}"' if says else ""
                if document.url not in pages:
                    self._put_back(document)
        for url, reason in walled.items():
            self.absences.retract(url)
            wall = pages[url].document if url in pages else None
            self.absences.add(Change("blocked", url, wall, reason=reason or "it is empty"))
        return set(walled)

    def _put_back(self, document: Document) -> None:
        """Unless the wall had been taken for a page, this document is stored still."""
        if document.id != document.url:  # one of several items, beside which the wall was stored
            undone = "new" if self._collection.remove([document.url]) else ""
        else:
            (added,) = self._collection.add([document])
            undone = "" if added.unchanged else "deleted" if added.new else "changed"
        self._counts.subtract([undone, "noindex" if undone == "deleted" else "stored"] if undone else [])

    def _left_over(self, change: Change, stored: Sequence[Entry]) -> list[str]:
        """The page's items of earlier crawls that it no longer has."""
        if absence := self.absences.open.get(change.url):
            if not absence.document or len(change.ids) == 1:
                return []
            self._add([absence.document])  # no wall, but the first of several items, which came before the others
            self.absences.answered(change.url)
        current = set(change.ids)
        return [entry.id for entry in stored if entry.id not in current and named_after(change.url, entry.id)]

    def _keep_states(self, changes: Sequence[Change], entries: Entries) -> None:
        fetched = {}
        ended = []  # URLs whose earlier state, if they have one, no longer holds
        for change in changes:
            if change.state and change.event == "unchanged":
                self.states.put(change.url, change.state)
            elif change.state and change.url not in self.absences.open:
                fetched[change.url] = change.state
            elif change.event in ("page", "item", "gone") and entries[change.url]:
                ended.append(change.url)
        for url in self.states.read(ended):
            self.states.put(url, None)
        self.states.remember(fetched)


def _independent(changes: Sequence[Change]) -> Iterator[Sequence[Change]]:
    """The changes in order, in parts within which order does not matter: each URL has one event in a part."""
    start = 0
    events: dict[str, str] = {}
    for at, change in enumerate(changes):
        if change.url and change.event != "clock" and events.setdefault(change.url, change.event) != change.event:
            yield changes[start:at]
            start, events = at, {change.url: change.event}
    yield changes[start:]
