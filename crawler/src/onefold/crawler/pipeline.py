"""The item pipeline: gathers items into batches for the worker, and passes each on once it is safe on disk."""

import logging
from contextlib import suppress
from typing import Any, NamedTuple, Self

import msgspec
from itemadapter import ItemAdapter
from msgspec.structs import replace
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, DropItem
from scrapy.http import Response
from scrapy.utils.asyncio import create_looping_call, run_in_thread
from scrapy.utils.defer import deferred_from_coro, maybe_deferred_to_future
from twisted.internet.defer import Deferred
from xxhash import xxh3_64_hexdigest

from onefold.crawler.delivery.spool import Change, Spool
from onefold.crawler.delivery.worker import Worker
from onefold.crawler.delivery.writer import Outcome
from onefold.crawler.fields import match_fields, no_such_field, to_document
from onefold.crawler.options import read_setup
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError, OnefoldError

logger = logging.getLogger(__name__)
failure_logger = logging.getLogger("onefold.failure")

BATCH_CHARACTERS = 8_000_000  # bounds the worker's memory when documents are long


class Waiting(NamedTuple):
    change: Change
    hashed: bool  # whether the item has fields for the hashes
    outcome: Deferred[Outcome | None]  # None if it could not be kept anywhere


class Pipeline:
    """An item that waits for its batch keeps its response active, so Scrapy slows down when the store is slow."""

    def __init__(self, crawler: Crawler) -> None:
        self.failure = ""  # why the crawl must exit non-zero
        self.in_hand = 0  # items not yet passed on
        self._crawler = crawler
        self._waiting: list[Waiting] = []
        self._flushing: Deferred[None] | None = None
        self._timer = create_looping_call(self._flush)
        self._unknown_fields: tuple[str, ...] = ()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        pipeline = cls(crawler)
        crawler.signals.connect(pipeline._response_received, signals.response_received)
        crawler.signals.connect(pipeline._spider_closed, signals.spider_closed)
        return pipeline

    async def open_spider(self) -> None:
        try:
            setup = read_setup(self._crawler.settings)
            self.options, self._fields, self._spool = setup.options, setup.fields, Spool(setup.options)
            self._worker = Worker(setup)
            await self._call("open")
        except (OnefoldError, OSError) as error:
            self._fail(str(error))
            raise CloseSpider("onefold_failed", error=True) from None
        # No more items than CONCURRENT_ITEMS can come from a response until the first of them is passed on.
        self._full = max(1, min(self.options.batch_size, self._crawler.settings.getint("CONCURRENT_ITEMS")))
        self._timer.start(self.options.flush_seconds, now=False)

    async def process_item(self, item: Any) -> Any:
        adapter = ItemAdapter(item)
        record = dict(adapter.items())
        names, _ = match_fields(tuple(record), self._fields)
        if "text" not in names and "html" not in names:
            self._unknown_fields = tuple(record)
            self._count("skipped")
            return item
        self._count("items")
        self.in_hand += 1
        try:
            await self._store(adapter, record, "html" in names)
        finally:
            self.in_hand -= 1
        return item

    async def _store(self, adapter: ItemAdapter, record: dict[str, Any], has_html: bool) -> None:
        try:
            document = await run_in_thread(self._document, record) if has_html else self._document(record)
        except InputError as error:
            await self.set_aside(record, str(error))
            return
        declared = set(adapter.field_names())
        hashed = not declared.isdisjoint((self.options.segments_field, self.options.sentences_field))
        outcome = await maybe_deferred_to_future(self._submit(document, hashed))
        if outcome is None:
            raise DropItem(f"Onefold could not keep {document.id}", log_level="ERROR")
        self._mark(adapter, declared, document, outcome)

    async def close_spider(self) -> None:
        if not self._timer.running:
            return
        self._timer.stop()
        while self._waiting or self._flushing:
            self._flush()
            assert self._flushing
            await maybe_deferred_to_future(self._flushing)
        try:
            self._fail(await self._call("close"))
        except (OnefoldError, OSError) as error:
            self._fail(str(error))
        if count := self._counted("replaced"):
            logger.warning(
                f"{count:,} items were replaced by later ones with the same id and another text, and are kept in "
                f"{self._spool.aside}. If a page yields several items, give each an id of its own"
            )
        if count := self._counted("set_aside"):
            self._fail(f"{count:,} items could not be stored; they are in {self._spool.aside}, with the reasons")
        if self._counted("skipped") and not self._counted("items"):
            missing = no_such_field(f"{self._fields.text!r} or {self._fields.html!r}", self._unknown_fields)
            self._fail(f"nothing was stored: the items have {missing}. Set ONEFOLD_TEXT_FIELD or ONEFOLD_HTML_FIELD")

    def forget(self, urls: list[str]) -> None:
        """Delete the pages at these URLs, if they are stored."""
        for url in urls:
            self._submit(url, False)

    async def set_aside(self, record: dict[str, Any], reason: str) -> None:
        """Keep an item that cannot be stored where its owner will find it."""
        logger.error(f"Set aside {str(record.get(self._fields.url, 'an item'))[:200]}: {reason}")
        self._count("set_aside")
        try:
            await run_in_thread(self._spool.set_aside, record, reason)
        except OSError as error:
            self._lose(1, error)

    async def stored_urls(self, sites: frozenset[str]) -> list[str]:
        urls: list[str] = await self._call("stored_urls", sites)
        return urls

    def _document(self, record: dict[str, Any]) -> Document:
        document = to_document(record, self._fields, "", self.options.date_order)
        # Without an id or URL, the content names the item: a second crawl then stores nothing twice.
        if document.id:
            return document
        return replace(document, id=xxh3_64_hexdigest(msgspec.json.encode(document, order="sorted")))

    def _mark(self, item: ItemAdapter, declared: set[str], document: Document, outcome: Outcome) -> None:
        options, added = self.options, outcome.added
        for copy in outcome.originals or ():
            logger.warning(f"{document.id} copies the original {copy['work']}: {copy['share']:.0%} of the page")
        if outcome.originals:
            self._count("copies_of_originals")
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

    def _submit(self, change: Change, hashed: bool) -> Deferred[Outcome | None]:
        outcome: Deferred[Outcome | None] = Deferred()
        self._waiting.append(Waiting(change, hashed, outcome))
        if len(self._waiting) >= self._full:
            self._flush()
        return outcome

    def _flush(self) -> None:
        """Even an empty batch is sent: the worker settles and retries between batches."""
        if self._flushing is None:
            self._flushing = deferred_from_coro(self._send())

    async def _send(self) -> None:
        size = characters = 0
        for change, _, _ in self._waiting[: self.options.batch_size]:
            size, characters = size + 1, characters + len(change if isinstance(change, str) else change.text)
            if characters > BATCH_CHARACTERS:
                break
        batch, self._waiting = self._waiting[:size], self._waiting[size:]
        try:
            outcomes = await self._call("write", [one.change for one in batch], [one.hashed for one in batch])
        except Exception as error:  # whatever it is, the items must not wait for ever
            outcomes = [None] * size
            self._lose(size, error)
        self._flushing = None
        if len(self._waiting) >= self._full:
            self._flush()
        for one, outcome in zip(batch, outcomes, strict=True):
            one.outcome.callback(outcome)

    async def _call(self, method: str, *arguments: Any) -> Any:
        value, counts, messages = await run_in_thread(self._worker.call, method, *arguments)
        for name, count in counts.items():
            self._count(name, count)
        for level, message in messages:
            logger.log(level, message)
        if isinstance(value, Exception):
            raise value
        return value

    def _lose(self, count: int, error: Exception) -> None:
        self._count("lost", count)
        if not self.failure:
            self._fail(f"the crawl was stopped: neither the store nor {self._spool.folder} takes items ({error})")
            deferred_from_coro(self._crawler.engine.close_spider_async(reason="onefold_failed", error=True))

    def _fail(self, problem: str) -> None:
        if problem:
            failure_logger.error(f"Onefold: {problem}")
            self.failure = f"{self.failure}; {problem}".removeprefix("; ")

    def _count(self, name: str, count: int = 1) -> None:
        self._crawler.stats.inc_value(f"onefold/{name}", count)

    def _counted(self, name: str) -> int:
        return int(self._crawler.stats.get_value(f"onefold/{name}", 0))

    def _response_received(self, response: Response, request: Request) -> None:
        """410 Gone never reaches a pipeline, nor as a rule the spider."""
        if response.status == 410 and request.method in ("GET", "HEAD"):
            self.forget([*request.meta.get("redirect_urls", ()), response.url])

    def _spider_closed(self) -> None:
        if self.failure:
            self._crawler.stats.set_value("finish_reason_error", True)  # `scrapy crawl` takes its exit status from it
