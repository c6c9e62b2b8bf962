"""Scrapy's downloader, but a crawl that is stopping does not wait for a slow site."""

from typing import Any

from scrapy import Request
from scrapy.core.downloader import Downloader
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.utils.asyncio import create_looping_call
from twisted.internet.defer import Deferred

GRACE_SECONDS = 1.0  # a download has between this and twice as long to end


class AbandonedError(IgnoreRequest):
    """The crawl stopped before the answer came."""


class StoppableDownloader(Downloader):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._awaited: dict[Request, Deferred[Any]] = {}
        self._stopping = False
        self._watch = create_looping_call(self._abandon_if_stopping)

    def fetch(self, request: Request) -> Deferred[Any]:  # type: ignore[override]
        if not self._watch.running:
            self._watch.start(GRACE_SECONDS, now=False)
        self._awaited[request] = awaited = Deferred[Any]()
        super().fetch(request).addBoth(self._pass_on, request)
        return awaited

    def close(self) -> None:
        if self._watch.running:
            self._watch.stop()
        super().close()

    def _pass_on(self, result: Any, request: Request) -> None:
        if awaited := self._awaited.pop(request, None):
            awaited.callback(result)  # a Failure goes to the errbacks

    def _abandon_if_stopping(self) -> None:
        while self._stopping and self._awaited:
            self._awaited.popitem()[1].errback(AbandonedError())
        self._stopping = not self.crawler.engine.running
