"""Takes a crawl's batches to the store, or to the spool while the store fails. Runs in the worker process."""

import logging
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from itertools import groupby
from typing import TYPE_CHECKING, Any, cast

import msgspec

from onefold.crawler.delivery.spool import Change, Spool
from onefold.crawler.options import Setup
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import OnefoldError, SettingError, StoreError, StoreUnavailableError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.addresses import on_server
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.results import Added

if TYPE_CHECKING:
    from onefold.es_plugin.originals import Originals

RETRY_SECONDS = 1.0  # after the store's first failure; the pause doubles with each further one
LONGEST_RETRY_SECONDS = 60.0
REMEMBERED_IDS = 20_000  # items that share an id by mistake come close together


class Outcome(msgspec.Struct, frozen=True):
    """What became of one change. It has no `added` if it was spooled or set aside, or was a deletion."""

    added: Added | None = None
    segments: Sequence[int] = ()
    sentences: Sequence[int] = ()
    originals: list[dict[str, Any]] | None = None


class Writer:
    """`counts` and `messages` gather what the crawl should report; the caller empties them."""

    def __init__(self, setup: Setup) -> None:
        self.counts: Counter[str] = Counter()
        self.messages: list[tuple[int, str]] = []
        self._setup, self._options = setup, setup.options
        self._spool = Spool(setup.options)
        self._resources = ExitStack()
        self._collection: Collection | None = None
        self._originals: Originals | None = None
        self._trouble = ""  # why the store is left alone until `_retry_at`
        self._retry_at, self._pause = 0.0, RETRY_SECONDS
        self._behind = self._unsettled = True  # an earlier run may have left batches in the spool, and work to do
        self._settle_at = time.monotonic() + self._options.settle_seconds
        self._recent: OrderedDict[str, int] = OrderedDict()

    def open(self) -> None:
        """Refuses a store that will never work. One that is down is tried again later."""
        with self._resources:
            try:
                self._connect()
            except StoreUnavailableError as error:
                self._failed(error)
            self._library()
            self._resources = self._resources.pop_all()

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
        import_module("onefold.es_plugin.ingest.settle")  # slow to load: do it while the first pages download
        if self._unsettled and time.monotonic() >= self._settle_at:
            self._attempt(self._settle)

    def stored_urls(self, sites: frozenset[str]) -> list[str]:
        urls: list[str] = []
        self._attempt(lambda: urls.extend(e.url for e in self._connect().store.scan("rank") if e.site in sites))
        return urls

    def close(self) -> str:
        """A last try to store and settle everything. Returns what is wrong, if anything."""
        with self._resources:
            self._retry_at = 0
            if self._attempt(self._settle):
                return ""
        self.counts["unsent"] = waiting = self._spool.count()
        left = f"{waiting:,} items wait in {self._spool.folder}" if waiting else "the clusters are not settled"
        return f"{self._trouble}; {left}, and the next crawl into this store will finish the work"

    @property
    def _settings(self) -> Settings:
        return self._collection.settings if self._collection else Settings().changed(self._setup.chosen)

    def _connect(self) -> Collection:
        if self._collection is None:
            store: Any = self._options.store
            if on_server(store):
                from onefold.es_plugin.server.store import ServerStore

                store = ServerStore.connect(store, create=True, **self._setup.server)
            self._collection = Collection(store, self._setup.chosen)
            self._resources.callback(self._collection.close, settle=False)  # `close` has tried, and says if it failed
        return self._collection

    def _library(self) -> "Originals | None":
        if self._originals is None and self._options.originals:
            from onefold.crawler.files.originals import open_originals

            self._originals = self._resources.enter_context(open_originals(self._options.originals, self._settings))
        return self._originals

    def _attempt(self, work: Callable[[], object]) -> bool:
        """Does `work` on the store, after the spool's batches, which are older. False if the store is failing."""
        if time.monotonic() < self._retry_at:
            return False
        try:
            self._connect()
            for changes in self._spool.batches() if self._behind else ():
                self._apply(changes)
                self.counts["drained"] += len(changes)
            self._behind = False
            work()
        except (OnefoldError, OSError) as error:
            self._failed(error)
            return False
        if self._trouble:
            self.messages.append((logging.WARNING, "The store works again"))
        self._trouble, self._pause = "", RETRY_SECONDS
        return True

    def _failed(self, error: Exception) -> None:
        if not self._trouble:
            self.messages.append((logging.WARNING, f"{error}; meanwhile items go to {self._spool.folder}"))
        self.counts["store_failures"] += 1
        self._trouble, self._unsettled = str(error), True
        self._retry_at = time.monotonic() + self._pause
        self._pause = min(2 * self._pause, LONGEST_RETRY_SECONDS)

    def _settle(self) -> None:
        self._connect().settle()
        self._unsettled, self._settle_at = False, time.monotonic() + self._options.settle_seconds

    def _apply(self, changes: Sequence[Change]) -> list[Added | None]:
        added: list[Added | None] = []
        self._unsettled = True
        for is_url, group in groupby(changes, key=lambda change: isinstance(change, str)):
            if is_url:
                urls = cast("list[str]", list(group))
                self.counts["deleted"] += len(self._connect().delete(urls))
                added += [None] * len(urls)
            else:
                added += self._add(cast("list[Document]", list(group)))
        return added

    def _add(self, documents: list[Document]) -> list[Added | None]:
        self._keep_replaced(documents)
        add = partial(self._connect().add, drop_copies=self._options.action == "drop")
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
            else:
                self.counts.update(stored=1, copies=added.copy, no_text=added.no_text, unchanged=added.unchanged)
        return [None if added.rejected else added for added in outcomes]

    def _keep_replaced(self, documents: list[Document]) -> None:
        """A second text under one id in one crawl is a page that changed, or a mistake that must not lose the first."""
        batch: dict[str, Document] = {}
        for document in documents:
            name, text = document.id, hash(document.text)
            if self._recent.pop(name, text) != text and (
                earlier := batch.get(name) or self._connect().store.documents([name]).get(name)
            ):
                self._spool.set_aside(msgspec.to_builtins(earlier), "a later item of the crawl had the same id")
                self.counts["replaced"] += 1
            self._recent[name], batch[name] = text, document
            if len(self._recent) > REMEMBERED_IDS:
                self._recent.popitem(last=False)

    def _outcome(self, change: Change, added: Added | None, hashed: bool) -> Outcome:
        from onefold.dedup_core.methods.segments import window_hashes
        from onefold.dedup_core.methods.sentences import sentence_hashes

        if isinstance(change, str):
            return Outcome()
        library = self._library()
        originals = None if library is None else list(msgspec.to_builtins(library.match(change).copies))
        if not hashed:
            return Outcome(added, originals=originals)
        return Outcome(added, window_hashes(change.text, self._settings), sentence_hashes(change.text), originals)
