"""Takes a crawl's batches to the store, or to the spool while the store fails. Runs in the worker process."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from onefold.crawler.delivery.html_pages import Extracted, Html, extract_all
from onefold.crawler.delivery.outcomes import Outcome
from onefold.crawler.delivery.spool import Spool
from onefold.crawler.files.listing import Listing
from onefold.crawler.options import Setup
from onefold.crawler.recrawl.changes import Change, PageState
from onefold.crawler.recrawl.updates import Updates
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import OnefoldError, SettingError, StoreError, StoreUnavailableError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.addresses import open_store
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.results import Added
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.storage.settings import is_settled

if TYPE_CHECKING:
    from onefold.es_plugin.originals import Originals

RETRY_SECONDS = 1.0  # after the store's first failure; the pause doubles with each further one
LONGEST_RETRY_SECONDS = 60.0
CONCLUDE_SECONDS = 600  # how long moves and absences wait for the rest of their site, in a crawl that does not end
WALLS_NAMED = 5


class Writer:
    """`counts` and `messages` gather what the crawl should report; the caller empties them."""

    def __init__(self, setup: Setup) -> None:
        self.counts: Counter[str] = Counter()
        self.messages: list[tuple[int, str]] = []
        self._setup, self._options = setup, setup.options
        self._spool = Spool(setup.options)
        self._resources = ExitStack()
        self._collection: Collection | None = None
        self._updates: Updates | None = None
        self._originals: Originals | None = None
        self._expects_documents = False
        self._outage = ""  # why the store is left alone until `_retry_at`
        self._retry_at, self._pause = 0.0, RETRY_SECONDS
        self._behind = self._unsettled = True  # an earlier run may have left batches in the spool, and work to do
        self._settle_at = time.monotonic() + self._options.settle_seconds
        self._conclude_at = time.monotonic() + CONCLUDE_SECONDS

    def open(self) -> bool:
        """Whether earlier crawls have left states. Refuses a store that will never work; one that is down may yet."""
        has_states = False
        with self._resources:
            try:
                has_states = self._open_updates().states.exist()
            except StoreUnavailableError as error:
                self._failed(error)
            self._library()
            self._resources = self._resources.pop_all()
        self._expects_documents = not has_states
        return has_states

    def write(self, changes: Sequence[Change], hashed: Sequence[bool]) -> list[Outcome]:
        """Every change is durable on return; an OSError says that the spool failed too."""
        added: list[Added | None] = []
        if changes and not self._attempt(lambda: added.extend(self._apply(changes))):
            self._spool.append(changes)
            self._behind, added = True, [None] * len(changes)
            self.counts["spooled"] += len(changes)
        return list(map(self._outcome, changes, added, hashed))

    def upkeep(self) -> None:
        """Work for the time between batches."""
        if self._expects_documents:  # slow to load: do it while the first pages download, or if none changed, never
            import_module("onefold.es_plugin.write.writer")
        if time.monotonic() >= self._conclude_at:
            self._attempt(self._conclude)
        if self._unsettled and time.monotonic() >= self._settle_at:
            self._attempt(self._settle)

    def extract(self, pages: Sequence[Html]) -> list[Extracted | None]:
        return extract_all(pages)

    def look_up(self, urls: Sequence[str]) -> dict[str, PageState]:
        """While the store fails no page has a state, so each is fetched."""
        states: dict[str, PageState] = {}
        self._attempt(lambda: states.update(self._open_updates().states.look_up(urls)))
        return states

    def stored_urls(self, site: str) -> list[str]:
        """With those that a person deleted: if the site moves such a page, it must stay away at its new address."""
        urls: list[str] = []
        self._attempt(lambda: urls.extend([*self._store.urls(site), *self._open_updates().absences.deleted(site)]))
        return urls

    def close(self) -> str:
        """A last try to store and settle everything. Returns what is wrong, if anything."""
        with self._resources:
            self._retry_at = 0
            if self._attempt(self._finish):
                return ""
        self.counts["unsent"] = waiting = self._spool.count()
        left = f"{waiting:,} items wait in {self._spool.folder}" if waiting else "the clusters are not settled"
        return f"{self._outage}; {left}, and the next crawl into this store will finish the work"

    @property
    def _settings(self) -> Settings:
        return self._collection.settings if self._collection else Settings().changed(self._setup.chosen)

    @property
    def _store(self) -> Store:
        return self._open_collection().store

    def _open_updates(self) -> Updates:
        if self._updates is None:
            self._updates = Updates(self._open_collection(), self._options, self.counts, self._add)
        return self._updates

    def _open_collection(self) -> Collection:
        if self._collection is None:
            store = open_store(self._options.store, create=True, **self._setup.server)
            self._collection = Collection(store, self._setup.chosen)
            self._resources.callback(self._collection.close, settle=False)  # `close` has tried, and says if it failed
        return self._collection

    def _library(self) -> "Originals | None":
        if self._originals is None and self._options.originals:
            from onefold.crawler.files.originals import open_originals

            library = open_originals(Listing(self._options.originals), self._settings)
            self._originals = self._resources.enter_context(library)
        return self._originals

    def _attempt(self, work: Callable[[], object]) -> bool:
        """Does `work` on the store, after the spool's batches, which are older. False if the store is failing."""
        if time.monotonic() < self._retry_at:
            return False
        try:
            self._open_updates()
            for changes in self._spool.batches(self._damaged) if self._behind else ():
                self._apply(changes)
                self.counts["drained"] += len(changes)
            self._behind = False
            work()
        except (OnefoldError, OSError) as error:
            self._failed(error)
            return False
        if self._outage:
            self.messages.append((logging.WARNING, "The store works again"))
        self._outage, self._pause = "", RETRY_SECONDS
        return True

    def _failed(self, error: Exception) -> None:
        if not self._outage:
            self.messages.append((logging.WARNING, f"{error}; meanwhile items go to {self._spool.folder}"))
        self.counts["store_failures"] += 1
        self._outage, self._unsettled = str(error), True
        self._retry_at = time.monotonic() + self._pause
        self._pause = min(2 * self._pause, LONGEST_RETRY_SECONDS)

    def _finish(self) -> None:
        self._conclude(is_last=True)
        self._settle()

    def _conclude(self, is_last: bool = False) -> None:
        absences = self._open_updates().absences
        absences.conclude()
        self._open_updates().revise_templates(only_grown=not is_last)
        self._unsettled, self._conclude_at = True, time.monotonic() + CONCLUDE_SECONDS
        for at, (url, reason) in enumerate(absences.walled.items()):
            level = logging.WARNING if at < WALLS_NAMED else logging.INFO
            self.messages.append((level, f"Kept the stored text of {url}, and will try again next time: {reason}"))
        absences.walled.clear()

    def _settle(self) -> None:
        self._open_updates().states.flush()
        if not is_settled(self._store):  # else there is no need to load numba
            self._open_collection().settle()
        self._unsettled, self._settle_at = False, time.monotonic() + self._options.settle_seconds

    def _damaged(self, batch: Path, lost: int) -> None:
        self.counts["damaged"] += lost
        self.messages.append(
            (logging.ERROR, f"{batch} is damaged: {lost:,} of its items are unreadable, and the others were stored")
        )

    def _apply(self, changes: Sequence[Change]) -> list[Added | None]:
        self._unsettled = True
        return self._open_updates().apply(changes)

    def _add(self, documents: list[Document]) -> list[Added | None]:
        add = partial(self._open_collection().add, drop_copies=self._options.action == "drop", skip_deleted=True)
        try:
            outcomes = add(documents)
        except (StoreError, SettingError, OSError):
            raise
        except Exception as error:  # one bad document must not hold up the others, nor the spool for ever
            if len(documents) > 1:
                return [added for document in documents for added in self._add([document])]
            outcomes = [Added(documents[0].id, "", rejected=str(error) or repr(error))]
        for document, added in zip(documents, outcomes, strict=True):
            if added.rejected:
                self._spool.set_aside(msgspec.to_builtins(document), added.rejected)
                self.messages.append((logging.ERROR, f"Set aside {document.id[:200]}: {added.rejected}"))
                self.counts["set_aside"] += 1
            elif added.dropped_for:
                self.counts["dropped"] += 1
            elif added.deleted:
                self.counts["kept_away"] += 1
            else:
                self.counts["new" if added.new else "unchanged" if added.unchanged else "changed"] += 1
                self.counts.update(stored=1, copies=added.copy, no_text=added.no_text)
        return [None if added.rejected else added for added in outcomes]

    def _outcome(self, change: Change, added: Added | None, hashed: bool) -> Outcome:
        if not (document := change.document) or change.event == "noindex":
            return Outcome()
        library = self._library()
        originals = None if library is None else list(msgspec.to_builtins(library.match(document).copies))
        had_set = self._updates is not None and change.url in self._updates.had_sets
        return Outcome(added, *(self._hashes(document.text) if hashed else ((), ())), originals, had_set)

    def _hashes(self, text: str) -> tuple[Sequence[int], Sequence[int]]:
        from onefold.dedup_core.methods.segments import window_hashes
        from onefold.dedup_core.methods.sentences import sentence_hashes

        return window_hashes(text, self._settings), sentence_hashes(text)
