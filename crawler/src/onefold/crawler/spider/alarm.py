"""Makes Scrapy's engine ask the scheduler for requests again: at a set time, or when a background task ends."""

import logging
import time
from collections.abc import Awaitable, Callable
from math import inf

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.asyncio import CallLaterResult, call_later
from scrapy.utils.defer import deferred_from_coro

logger = logging.getLogger(__name__)

WAKE = Request("data:,")  # scheduling a request is the one public way to make the engine ask for the next


class Alarm:
    def __init__(self, crawler: Crawler) -> None:
        self.tasks = 0  # that are running; the crawl is not finished while there are any
        self._crawler = crawler
        self._timer: CallLaterResult | None = None
        self._due = inf

    def wake_at(self, due: float = 0) -> None:
        """`due` is a time of `time.monotonic`."""
        if due < self._due:
            if self._timer:
                self._timer.cancel()
            self._timer, self._due = call_later(max(0, due - time.monotonic()), self._wake), due

    def run(self, work: Callable[[], Awaitable[None]]) -> None:
        async def task() -> None:
            try:
                await work()
            except Exception:
                logger.exception("Could not read the store")
            self.tasks -= 1
            self.wake_at()

        self.tasks += 1
        deferred_from_coro(task())

    def close(self) -> None:
        self._due = -inf  # no time is earlier, so no timer is set again
        if self._timer:
            self._timer.cancel()

    def _wake(self) -> None:
        self._timer, self._due = None, inf
        if self._crawler.engine.running:
            self._crawler.engine.crawl(WAKE)
