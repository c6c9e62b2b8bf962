"""Gives HTML pages to the worker process to extract, and extracts in the crawl's own those that it has no time for."""

from collections.abc import Awaitable, Callable

from scrapy.utils.defer import deferred_from_coro, maybe_deferred_to_future
from twisted.internet.defer import Deferred

from onefold.crawler.delivery.html_pages import Extracted, Html, extract
from onefold.crawler.delivery.waiting import sleep
from onefold.dedup_core.errors import OnefoldError

BATCH_PAGES = 12  # a call for each page would leave the worker idle between calls
PAGES_AT_WORKER = 3 * BATCH_PAGES  # one batch being read, one ready, one filling
SMALL_CRAWL_PAGES = 200  # all go to the worker: loading the extractor here too would take as long as they do


class SharedExtraction:
    """Extraction is most of a fast crawl's work, and storing leaves the worker time for half of it."""

    def __init__(self, at_worker: Callable[[list[Html]], Awaitable[list[Extracted | None]]]) -> None:
        self._at_worker = at_worker
        self._filling: list[tuple[Html, Deferred[Extracted | None]]] = []
        self._awaited = self._pages = 0

    async def extract(self, html: Html) -> Extracted:
        """A page that the worker fails on is read here, where its error belongs."""
        self._pages += 1
        if self._awaited >= PAGES_AT_WORKER and self._pages > SMALL_CRAWL_PAGES:
            return extract(html)
        if len(self._filling) in (0, BATCH_PAGES):
            self._filling = []
            deferred_from_coro(self._send(self._filling))
        result: Deferred[Extracted | None] = Deferred()
        self._filling.append((html, result))
        self._awaited += 1
        return await maybe_deferred_to_future(result) or extract(html)

    async def _send(self, batch: list[tuple[Html, Deferred[Extracted | None]]]) -> None:
        await sleep(0)  # the responses that have arrived together join it
        if batch is self._filling:
            self._filling = []
        try:
            results = await self._at_worker([html for html, _ in batch])
        except (OnefoldError, OSError):
            results = [None] * len(batch)
        self._awaited -= len(batch)
        for (_, result), extracted in zip(batch, results, strict=True):
            result.callback(extracted)
