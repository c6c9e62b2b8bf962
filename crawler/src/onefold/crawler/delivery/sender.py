"""The crawl's side of the store: sends changes to the worker in batches, asks it questions, and knows what failed."""

import logging
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import create_looping_call
from scrapy.utils.defer import deferred_from_coro, maybe_deferred_to_future
from twisted.internet.defer import Deferred

from onefold.crawler.delivery.outcomes import Outcome
from onefold.crawler.delivery.shared_extraction import SharedExtraction
from onefold.crawler.delivery.spool import Spool
from onefold.crawler.delivery.waiting import POLL_SECONDS, in_thread, sleep
from onefold.crawler.delivery.worker import Worker
from onefold.crawler.options import read_setup
from onefold.crawler.recrawl.changes import Change, PageState
from onefold.crawler.recrawl.item_sets import ItemSets
from onefold.crawler.stats import Stats
from onefold.dedup_core.errors import OnefoldError

logger = logging.getLogger("onefold.crawler.pipeline")
failure_logger = logging.getLogger("onefold.failure")

BATCH_CHARACTERS = 8_000_000  # bounds the worker's memory when documents are long


class _Waiting(NamedTuple):
    change: Change
    hashed: bool = False  # whether the item has fields for the hashes
    outcome: Deferred[Outcome | None] | None = None


class Sender:
    """One batch is written at a time. A write starts when `batch_size` changes wait, or else by a timer."""

    def __init__(self, crawler: Crawler) -> None:
        self.failure = ""  # why the crawl must exit non-zero
        self.is_open = False
        self.item_sets = ItemSets()
        self.extraction = SharedExtraction(partial(self.call, "extract"))
        self._crawler, self._stats = crawler, Stats(crawler.stats)
        self._waiting: list[_Waiting] = []
        self._writing: Deferred[None] | None = None
        crawler.signals.connect(self._spider_closed, signals.spider_closed)

    async def open(self) -> None:
        """Stops the crawl if the settings are bad, or the store will never work."""
        settings = self._crawler.settings
        try:
            self.setup = read_setup(settings)
            self.options, self._spool, self._worker = self.setup.options, Spool(self.setup.options), Worker(self.setup)
            self._has_states: bool = await self.call("open")
        except (OnefoldError, OSError) as error:
            self.fail(str(error))
            self._crawler.engine.pause()
            deferred_from_coro(self._stop_crawl())
            return
        self.is_open = True
        # No more items than CONCURRENT_ITEMS can come from a response until the first of them is passed on.
        self.batch_size = max(1, min(self.options.batch_size, settings.getint("CONCURRENT_ITEMS")))
        self._timer = create_looping_call(self._flush)
        self._timer.start(self.options.flush_seconds, now=False)

    async def close(self) -> None:
        """Returns when all that was reported is written, and the clusters are settled."""
        self._timer.stop()
        while self._waiting or self._writing:
            self._flush()
            assert self._writing
            await maybe_deferred_to_future(self._writing)
        try:
            self.fail(await self.call("close"))
        except (OnefoldError, OSError) as error:
            self.fail(str(error))
        if count := self._stats["set_aside"]:
            self.fail(f"{count:,} items could not be stored; they are in {self._spool.aside}, with the reasons")
        if count := self._stats["damaged"]:
            self.fail(f"{count:,} items of an earlier crawl were lost to damage in {self._spool.folder}")

    def report(self, change: Change) -> None:
        """Tells the store something about a URL, without waiting for it to be written."""
        self._add(_Waiting(change))

    async def write(self, change: Change, hashed: bool) -> Outcome | None:
        """Returns once the change is on disk; None if it could not be kept anywhere."""
        written: Deferred[Outcome | None] = Deferred()
        self._add(_Waiting(change, hashed, written))
        return await maybe_deferred_to_future(written)

    async def set_aside(self, record: dict[str, Any], reason: str) -> None:
        """Keeps an item that cannot be stored where its owner will find it."""
        url = str(record.get(self.setup.fields.url, "an item"))
        logger.error(f"Set aside {url[:200]}: {reason}")
        self._stats.add("set_aside")
        self.item_sets.failed(url)
        try:
            await in_thread(self._spool.set_aside, record, reason)
        except OSError as error:
            self._lost(1, error)

    async def look_up(self, urls: Sequence[str]) -> dict[str, PageState]:
        """What earlier crawls remembered of these URLs."""
        states: dict[str, PageState] = await self.call("look_up", urls) if self._has_states else {}
        return states

    async def call(self, method: str, *arguments: Any) -> Any:
        """Calls a method of the worker's `Writer`, and passes on what that has counted and has to say."""
        value, counts, messages = await in_thread(self._worker.call, method, *arguments)
        for name, count in counts.items():
            self._stats.add(name, count)
        for level, message in messages:
            logger.log(level, message)
        if isinstance(value, Exception):
            raise value
        return value

    def fail(self, problem: str) -> None:
        """Logs the problem, if there is one, and lets the crawl end as failed."""
        if problem:
            failure_logger.error(f"Onefold: {problem}")
            self.failure = f"{self.failure}; {problem}".removeprefix("; ")

    def _spider_closed(self) -> None:
        if self.failure:
            self._crawler.stats.set_value("finish_reason_error", True)  # `scrapy crawl` takes its exit status from it

    def _add(self, waiting: _Waiting) -> None:
        self._waiting.append(waiting)
        if len(self._waiting) >= self.batch_size:
            self._flush()

    def _flush(self) -> None:
        """Even an empty batch is sent: the worker settles and retries between batches."""
        if self._writing is None:
            self._writing = deferred_from_coro(self._send())

    def _take_batch(self) -> list[_Waiting]:
        size = characters = 0
        for change, _, _ in self._waiting[: self.options.batch_size]:
            if characters > BATCH_CHARACTERS:
                break
            size, characters = size + 1, characters + (len(change.document.text) if change.document else 0)
        batch, self._waiting = self._waiting[:size], self._waiting[size:]
        return batch

    async def _send(self) -> None:
        batch = self._take_batch()
        try:
            changes = [self.item_sets.in_hindsight(one.change) for one in batch]
            outcomes = await self.call("write", changes, [one.hashed for one in batch])
        except Exception as error:  # whatever it is, the items must not wait for ever
            outcomes = [None] * len(batch)
            self._lost(len(batch), error)
        self._writing = None
        if len(self._waiting) >= self.batch_size:
            self._flush()
        for one, outcome in zip(batch, outcomes, strict=True):
            if one.outcome:
                one.outcome.callback(outcome)

    def _lost(self, count: int, error: Exception) -> None:
        self._stats.add("lost", count)
        if not self.failure:
            self.fail(f"the crawl was stopped: neither the store nor {self._spool.folder} takes items ({error})")
            deferred_from_coro(self._stop_crawl())

    async def _stop_crawl(self) -> None:
        while not self.is_open and not self._crawler.engine.running:  # Scrapy 2.14 cannot be stopped while it starts
            await sleep(POLL_SECONDS)
        await self._crawler.engine.close_spider_async(reason="onefold_failed")
