"""The item pipeline: makes a document of each item, and passes the item on, with its cluster, once that is on disk."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self

from itemadapter import ItemAdapter
from msgspec.structs import replace
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.http import Response
from scrapy.utils.defer import deferred_from_coro

from onefold.crawler.delivery.batching import Batches
from onefold.crawler.delivery.shared_extraction import SharedExtraction
from onefold.crawler.delivery.spool import Spool
from onefold.crawler.delivery.waiting import in_thread, sleep
from onefold.crawler.delivery.worker import Worker
from onefold.crawler.delivery.writer import Opened, Outcome
from onefold.crawler.fields import has_content_field, lifted, match_fields, no_content_field, to_document
from onefold.crawler.ids import record_id
from onefold.crawler.options import read_setup
from onefold.crawler.recrawl.changes import Change, PageState
from onefold.crawler.recrawl.item_sets import ItemSets
from onefold.crawler.setting_fields import SettingFields
from onefold.crawler.stats import Stats
from onefold.crawler.web_urls import without_credentials
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError, OnefoldError
from onefold.dedup_core.settings import as_settings

logger = logging.getLogger(__name__)
failure_logger = logging.getLogger("onefold.failure")

POLL_SECONDS = 0.01


class PageItem(dict[str, Any]):
    """An item of the ready spider, with the state to remember once it is stored."""

    state: PageState


class Pipeline:
    """An item that waits for its batch keeps its response active, so Scrapy slows down when the store is slow."""

    def __init__(self, crawler: Crawler) -> None:
        self.failure = ""  # why the crawl must exit non-zero
        self.pending = 0  # items not yet passed on
        self.is_open = False
        self.item_sets = ItemSets()
        self.validators: dict[str, PageState] = {}  # by URL; remembered at close, when the page's items are stored
        self._crawler, self._stats = crawler, Stats(crawler.stats)
        self._idle = False  # whether the spider has run out of work, rather than been stopped
        self._unknown_fields: tuple[str, ...] = ()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        pipeline = cls(crawler)
        crawler.signals.connect(pipeline._spider_idle, signals.spider_idle)
        crawler.signals.connect(pipeline._spider_error, signals.spider_error)
        crawler.signals.connect(pipeline._spider_closed, signals.spider_closed)
        return pipeline

    async def open_spider(self) -> None:
        try:
            setup = read_setup(self._crawler.settings)
            self.options, self._fields, self._spool = setup.options, setup.fields, Spool(setup.options)
            self.batches = Batches(Worker(setup), self, setup.options, self._stats)
            self.opened: Opened = await self.batches.call("open")
        except (OnefoldError, OSError) as error:
            self.fail(str(error))
            self._crawler.engine.pause()
            deferred_from_coro(self._stop_crawl())
            return
        self.extraction = SharedExtraction(partial(self.batches.call, "extract"))
        self._setting_fields = SettingFields(as_settings(setup.chosen))
        self.is_open = True
        # No more items than CONCURRENT_ITEMS can come from a response until the first of them is passed on.
        self.batches.full = max(1, min(self.options.batch_size, self._crawler.settings.getint("CONCURRENT_ITEMS")))
        self.batches.start()

    async def process_item(self, item: Any) -> Any:
        if not self.is_open:
            raise DropItem("Onefold could not start", log_level="DEBUG")
        adapter = ItemAdapter(item)
        record = lifted({name: _without_credentials(value) for name, value in adapter.items()}, self._fields)
        if not has_content_field(tuple(record), self._fields):
            self._unknown_fields = tuple(record)
            self._stats.add("skipped")
            return item
        self._stats.add("items")
        self.pending, self._idle = self.pending + 1, False
        try:
            await self._store(adapter, record)
        finally:
            self.pending -= 1
        return item

    async def _store(self, adapter: ItemAdapter, record: dict[str, Any]) -> None:
        has_html = "html" in match_fields(tuple(record), self._fields)[0]
        try:
            document = await in_thread(self._document, record) if has_html else self._document(record)
        except InputError as error:
            await self._set_aside(record, str(error))
            return
        self._setting_fields.see(document)
        if isinstance(adapter.item, PageItem):
            change = Change("page", document.url, document, adapter.item.state)
        elif document.id == document.url:
            change = Change("page", document.url, document)
            self.item_sets.arrived(document)
        else:
            change = Change("item", document.url, document)
        declared = set(adapter.field_names())
        hashed = not declared.isdisjoint((self.options.segments_field, self.options.sentences_field))
        outcome = await self.batches.write(change, hashed)
        if outcome is None:
            raise DropItem(f"Onefold could not keep {document.id}", log_level="ERROR")
        if change.event == "page" and not change.state:
            self.item_sets.stored(document.url, outcome.added.id if outcome.added else "", had_set=outcome.had_set)
        self._mark(adapter, declared, document, outcome)

    async def close_spider(self) -> None:
        if not self.is_open:
            return
        while self.pending:  # Scrapy 2.14 closes a spider without waiting for the items that its `start` yielded
            await sleep(POLL_SECONDS)
        for change in self.item_sets.final_sets(finished=self._idle):
            self.report(change)
        for url, state in self.validators.items():
            if self.item_sets.is_whole(url):
                self.report(Change("fetched", url, state=state))
        await self.batches.finish()
        try:
            self.fail(await self.batches.call("close"))
        except (OnefoldError, OSError) as error:
            self.fail(str(error))
        if problem := self._setting_fields.problem():
            logger.warning(f"A setting had no effect: {problem}")
        if count := self._stats["suffixed"]:
            logger.warning(
                f"{count:,} items have the id of another item of this crawl, and are stored with a hash after it. "
                "Give each item an id of its own, or none"
            )
        if count := self._stats["set_aside"]:
            self.fail(f"{count:,} items could not be stored; they are in {self._spool.aside}, with the reasons")
        if count := self._stats["damaged"]:
            self.fail(f"{count:,} items of an earlier crawl were lost to damage in {self._spool.folder}")
        if self._stats["skipped"] and not self._stats["items"]:
            missing = no_content_field(self._fields, self._unknown_fields)
            self.fail(f"nothing was stored: the items have {missing}. Set ONEFOLD_TEXT_FIELD or ONEFOLD_HTML_FIELD")

    def report(self, change: Change) -> None:
        """Tell the store something about a URL that is not an item."""
        self.batches.submit(change)

    async def look_up(self, urls: Sequence[str]) -> dict[str, PageState]:
        """What earlier crawls remembered of these URLs."""
        states: dict[str, PageState] = await self.batches.call("look_up", urls) if self.opened.has_states else {}
        return states

    async def stored_urls(self, site: str) -> list[str]:
        urls: list[str] = await self.batches.call("stored_urls", site)
        return urls

    async def _stop_crawl(self) -> None:
        while not self.is_open and not self._crawler.engine.running:  # Scrapy 2.14 cannot be stopped while it starts
            await sleep(POLL_SECONDS)
        await self._crawler.engine.close_spider_async(reason="onefold_failed")

    async def _set_aside(self, record: dict[str, Any], reason: str) -> None:
        """Keep an item that cannot be stored where its owner will find it."""
        logger.error(f"Set aside {str(record.get(self._fields.url, 'an item'))[:200]}: {reason}")
        self._stats.add("set_aside")
        self.item_sets.failed(str(record.get(self._fields.url)))
        try:
            await in_thread(self._spool.set_aside, record, reason)
        except OSError as error:
            self.lost(1, error)

    def _document(self, record: dict[str, Any]) -> Document:
        document = to_document(record, self._fields, "", self.options.date_order)
        return document if document.id else replace(document, id=record_id(record, self._fields, document))

    def _mark(self, item: ItemAdapter, declared: set[str], document: Document, outcome: Outcome) -> None:
        options, added = self.options, outcome.added
        for copy in outcome.originals or ():
            logger.warning(f"{document.id} copies the original {copy['work']}: {copy['share']:.0%} of the page")
        if outcome.originals:
            self._stats.add("copies_of_originals")
        if added and added.dropped_for:
            raise DropItem(f"{document.id} repeats {added.dropped_for}", log_level="DEBUG")
        hashes = {options.segments_field: outcome.segments, options.sentences_field: outcome.sentences}
        values: dict[str, Any] = {name: list(value) for name, value in hashes.items() if name in declared}
        # A spooled item gets the fields too, empty: a CSV feed takes its columns from the first item.
        values |= {options.cluster_field: added and added.cluster, options.copy_field: added and added.copy}
        if outcome.originals is not None:
            values[options.originals_field] = outcome.originals
        for name, value in values.items():
            if name and not item.get(name):  # never over the user's own data
                with suppress(KeyError, AttributeError):  # the item has no such field, or is frozen
                    item[name] = value

    def completed(self, change: Change) -> Change:
        """As one of several items, if its page has given others meanwhile."""
        is_item = change.event == "page" and self.item_sets.has_several(change.url)
        return replace(change, event="item") if is_item else change

    def lost(self, count: int, error: Exception) -> None:
        self._stats.add("lost", count)
        if not self.failure:
            self.fail(f"the crawl was stopped: neither the store nor {self._spool.folder} takes items ({error})")
            deferred_from_coro(self._stop_crawl())

    def fail(self, problem: str) -> None:
        """Log it, and let the crawl end as failed."""
        if problem:
            failure_logger.error(f"Onefold: {problem}")
            self.failure = f"{self.failure}; {problem}".removeprefix("; ")

    def _spider_idle(self) -> None:
        self._idle = True

    def _spider_error(self, response: object) -> None:
        if isinstance(response, Response):
            self.item_sets.failed(without_credentials(response.url))

    def _spider_closed(self) -> None:
        if self.failure:
            self._crawler.stats.set_value("finish_reason_error", True)  # `scrapy crawl` takes its exit status from it


def _without_credentials(value: Any) -> Any:
    """A spider may yield the URL that it asked for, password and all. Item loaders put every value in a list."""
    if type(value) is list and value and type(value[0]) is str:
        return list(map(_without_credentials, value))
    return without_credentials(value) if type(value) is str else value
