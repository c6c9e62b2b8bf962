"""Back-pressure for the items that a spider yields from `start`, which hold no response and so meet no other."""

from collections.abc import AsyncIterator
from typing import Any, Self

from scrapy.crawler import Crawler

from onefold.crawler.delivery.waiting import POLL_SECONDS, sleep
from onefold.crawler.pipeline import Pipeline

PENDING_BATCHES = 3  # one being written, one ready, one filling


class Backpressure:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_start(self, start: AsyncIterator[Any]) -> AsyncIterator[Any]:
        pipeline = self._crawler.get_item_pipeline(Pipeline)
        if pipeline and not pipeline.sender.is_open:
            return  # it is stopping the crawl
        async for output in start:
            yield output
            while pipeline and pipeline.pending >= PENDING_BATCHES * pipeline.sender.options.batch_size:
                await sleep(POLL_SECONDS)
