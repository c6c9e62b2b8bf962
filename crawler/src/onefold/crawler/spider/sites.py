"""The ready spider: crawls whole sites or watches feeds, and yields the main text of each page that has changed."""

import re
from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import Any, Self

from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider, StopDownload
from scrapy.http import Headers

from onefold.crawler.pipeline import Pipeline
from onefold.crawler.recrawl.changes import Change
from onefold.crawler.spider import pages
from onefold.crawler.spider.alarm import Alarm
from onefold.crawler.spider.defaults import PAGES_IN_BATCH, apply_defaults
from onefold.crawler.spider.discovery import Discovery
from onefold.crawler.spider.frontier import Frontier
from onefold.crawler.spider.passwords import Passwords
from onefold.crawler.spider.report import Report
from onefold.crawler.spider.robots import origin_of
from onefold.crawler.spider.scope import Scope, requestable, start_url
from onefold.crawler.spider.visitor import Visitor
from onefold.crawler.spider.visits import Visit
from onefold.crawler.stats import Stats
from onefold.dedup_core.urls import site_of

_MEDIA = re.compile(rb"\s*(?:image|audio|video)/", re.IGNORECASE)


def _values(given: str | Sequence[str], separator: str = r"\s+") -> list[str]:
    """`scrapy crawl -a` gives one string."""
    return list(filter(None, re.split(separator, given.strip()) if isinstance(given, str) else given))


class SiteSpider(Spider):
    """scrapy crawl sites -a urls="https://example.org/ https://example.com/" -a deny=/tag/"""

    name = "sites"

    def __init__(
        self, urls: str | Sequence[str] = (), under: bool | str = False, allow: str | Sequence[str] = (),
        deny: str | Sequence[str] = (), sites: str | Sequence[str] = (), content: str = "", **arguments: Any,
    ) -> None:  # fmt: skip
        super().__init__(**arguments)
        given, others = (list(map(start_url, _values(some, r"\s+|,(?=https?://)"))) for some in (urls, sites))
        self.start_urls, self.passwords = list(map(requestable, given)), Passwords(given + others)
        under = str(under).lower() not in ("false", "0", "")
        self._scope = Scope(self.start_urls, under=under, allow=_values(allow), deny=_values(deny), sites=others)
        if content:
            from onefold.crawler.extraction.html import check_selector  # slow to load

            check_selector(content)
        self._content = content
        # Only a crawl with the same start URLs and scope resumes from a JOBDIR.
        self.job = repr((sorted(self.start_urls), under, allow, deny, tuple(map(site_of, others))))

    @classmethod
    def from_crawler(cls, crawler: Crawler, *arguments: Any, **named: Any) -> Self:
        spider = super().from_crawler(crawler, *arguments, **named)
        apply_defaults(crawler.settings)
        crawler.signals.connect(spider._headers_received, signals.headers_received)
        crawler.signals.connect(spider._revisit, signals.spider_idle)
        return spider

    def begin(self, frontier: Frontier, alarm: Alarm) -> Visitor:
        """Called by the scheduler when it opens."""
        pipeline = self.crawler.get_item_pipeline(Pipeline)
        assert pipeline
        self.sender, self.report = pipeline.sender, Report(Stats(self.crawler.stats))
        self._frontier, self._alarm = frontier, alarm
        self._discovery = Discovery(frontier, self._scope, self.report, self.settings)
        return Visitor(self.crawler, self.sender, self._discovery, self.report, self._content)

    async def start(self) -> AsyncIterator[Any]:
        if not self.start_urls:
            self.sender.fail('give the sites to crawl, as in -a urls="https://example.org/"')
        self.sender.batch_size = min(PAGES_IN_BATCH, self.sender.options.batch_size)
        for url in self.start_urls:
            self._frontier.add(Visit(url, "start", site=site_of(url)))
        return
        yield  # the scheduler makes the requests

    def closed(self, reason: str) -> None:
        self.report.warn(self._discovery.traps.left_out(self._frontier.is_doubtful), self._frontier.given_up())
        if reason != "shutdown" and not self._frontier.resumed and not self.sender.failure:
            self.sender.fail(self.report.why_nothing_stored())

    def _headers_received(self, headers: Headers, request: Request) -> None:
        visit = request.meta.get("visit")
        if not visit or "Location" in headers:
            return
        is_media = _MEDIA.match(headers.get("Content-Type") or b"")
        if is_media or (visit.kind == "page" and not pages.may_be_page(headers, request.url)):
            raise StopDownload(fail=False)

    def _revisit(self) -> None:
        """Stored pages that no link led to may have changed or gone."""
        sites = self._frontier.progress.revisit

        async def add_stored(site: str) -> None:
            urls = await self.sender.call("stored_urls", site)
            for url in urls:  # one may be stored with a password or a default port, as a file or release 0.2 had it
                if (target := requestable(url)) and origin_of(target) != origin_of(url):
                    self.sender.report(Change("moved", url, target=target))
            self._discovery.revisit(urls)

        if sites and self.sender.options.revisit:
            while sites:
                self._alarm.run(partial(add_stored, sites.pop()))
            raise DontCloseSpider
