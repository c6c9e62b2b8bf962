"""The ready spider's downloader middleware: it keeps to the start sites and to their Crawl-delay."""

from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.robotstxt import RobotParser

from onefold.dedup_core.urls import site_of

LONGEST_CRAWL_DELAY = 60.0  # seconds; some files ask for a day


class Politeness:
    """Scrapy's own offsite filter admits subdomains, other ports, and any redirect of a request that was retried."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._delays: dict[str, float] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        politeness = cls(crawler)
        crawler.signals.connect(politeness._robots_parsed, signals.robots_parsed)
        crawler.signals.connect(politeness._request_reached_downloader, signals.request_reached_downloader)
        return politeness

    def process_request(self, request: Request) -> None:
        if site_of(request.url) not in self._crawler.spider.sites:  # type: ignore[union-attr]
            self._crawler.stats.inc_value("onefold/offsite")
            raise IgnoreRequest(f"it leads to {request.url}, on another site: add that URL to the crawl")

    def _robots_parsed(self, robotparser: RobotParser, request: Request) -> None:
        settings = self._crawler.settings
        if delay := robotparser.crawl_delay(settings["ROBOTSTXT_USER_AGENT"] or settings["USER_AGENT"]):
            self._delays[site_of(request.url)] = min(delay, LONGEST_CRAWL_DELAY)

    def _request_reached_downloader(self, request: Request) -> None:
        if self._delays and (delay := self._delays.get(site_of(request.url))):
            downloader = self._crawler.engine.downloader
            slot = downloader.slots[downloader.get_slot_key(request)]
            slot.delay = max(slot.delay, delay)
            request.meta["autothrottle_dont_adjust_delay"] = True
