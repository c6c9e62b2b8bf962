"""The ready spider: crawls whole sites, politely, and yields each page's main text."""

import re
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Any, Self
from urllib.parse import urldefrag, urljoin, urlsplit

import msgspec
from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, DontCloseSpider, StopDownload
from scrapy.http import Headers, HtmlResponse, Response, TextResponse
from scrapy.robotstxt import RobotParser
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

from onefold.crawler.addon import Addon
from onefold.crawler.extraction.html import MAX_HTML_SIZE, Markup, Page
from onefold.crawler.pipeline import Pipeline, failure_logger
from onefold.crawler.spider.jobs import JobGuard
from onefold.crawler.spider.politeness import Politeness
from onefold.crawler.spider.scope import may_be_text
from onefold.crawler.spider.sitemaps import MAX_SITEMAP_BYTES, read_sitemap
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import locate, site_of, without_tracking

DEFAULTS = {
    "USER_AGENT": f"Onefold/{version('onefold')} (Scrapy)",
    "ROBOTSTXT_OBEY": True,
    "DOWNLOAD_DELAY": 0.25,  # at most four requests a second to a site, and fewer when it answers slowly
    "CONCURRENT_REQUESTS_PER_DOMAIN": 2,
    "CONCURRENT_REQUESTS": 32,
    "AUTOTHROTTLE_ENABLED": True,
    "AUTOTHROTTLE_START_DELAY": 0.25,
    "DOWNLOAD_TIMEOUT": 60,
    "DOWNLOAD_MAXSIZE": MAX_HTML_SIZE,
    "DEPTH_PRIORITY": 1,  # breadth first: an endless calendar must not starve the rest of a site
    "SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue",
    "SCHEDULER_DISK_QUEUE": "scrapy.squeues.PickleFifoDiskQueue",
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "FEED_EXPORT_ENCODING": "utf-8",
}
REMEMBERED_LINKS = 20_000
_TEXT_TYPE = re.compile(rb"\s*(?:text/html|application/xhtml\+xml|text/plain|text/markdown|\Z)", re.IGNORECASE)
_FOR_ONE_ROBOT = re.compile(r"\s*(?!onefold|max-|unavailable_after)[\w-]+\s*:", re.IGNORECASE)


class SiteSpider(Spider):
    """scrapy crawl sites -a urls="https://example.org/ https://example.com/" """

    name = "sites"

    def __init__(self, urls: str | Sequence[str] = (), **arguments: Any) -> None:
        super().__init__(**arguments)
        given = re.split(r"\s+|,(?=https?://)", urls.strip()) if isinstance(urls, str) else urls
        self.start_urls = [start_url(url) for url in given if url]
        self.sites = frozenset(map(site_of, self.start_urls))
        self.unreachable: dict[str, str] = {}  # start URL: why
        self._stored: list[str] = []
        self._variants: set[int] = set()
        self._depths: dict[str, int] = {}  # of the pages on which recent links were found

    @classmethod
    def from_crawler(cls, crawler: Crawler, *arguments: Any, **named: Any) -> Self:
        spider = super().from_crawler(crawler, *arguments, **named)
        crawler.settings.setdict(DEFAULTS, priority="addon")  # under the project's settings and the command line's
        crawler.settings.setdefault_in_component_priority_dict("ADDONS", Addon, 500)
        crawler.settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", Politeness, 50)
        crawler.settings.setdefault_in_component_priority_dict("EXTENSIONS", JobGuard, 0)
        crawler.signals.connect(spider._robots_parsed, signals.robots_parsed)
        crawler.signals.connect(spider._headers_received, signals.headers_received)
        crawler.signals.connect(spider._revisit, signals.spider_idle)
        return spider

    @property
    def pipeline(self) -> Pipeline:
        pipeline = self.crawler.get_item_pipeline(Pipeline)
        assert pipeline
        return pipeline

    async def start(self) -> AsyncIterator[Request]:
        if not self.start_urls:
            failure_logger.error('Onefold: give the sites to crawl, as in -a urls="https://example.org/"')
            raise CloseSpider("no_urls", error=True)
        for url in self.start_urls:
            yield Request(url, errback=self.failed, meta={"start_url": url})
        for url in self.start_urls:
            yield self._sitemap_request(urljoin(url, "/sitemap.xml"))
        if self.pipeline.options.revisit:
            self._stored = await self.pipeline.stored_urls(self.sites)

    async def parse(self, response: Response, follow: bool = True) -> AsyncIterator[Request | dict[str, str]]:
        if "download_stopped" in response.flags or not isinstance(response, TextResponse):
            self._count("not_text")
            self._note_start(response.meta, "it is not a page of text")
            return
        url, headers = without_tracking(urldefrag(response.url).url), response.headers.getlist("X-Robots-Tag")
        directives = [text for header in headers if not _FOR_ONE_ROBOT.match(text := header.decode("latin-1"))]
        try:
            if isinstance(response, HtmlResponse) or b"html" in (response.headers.get("Content-Type") or b""):
                markup = Markup(response.text, response.url)
                directives.append(markup.robots)
                links, page = markup.links(), markup.page()
            else:
                links, page = [], Page(response.text)
        except InputError as error:
            await self.pipeline.set_aside({"url": url}, str(error))
            return
        self._count("pages")
        robots = set(re.findall(r"[\w-]+(?::\s*none)?", ",".join(directives).lower()))
        if follow and robots.isdisjoint(("nofollow", "none")) and self._is_new(url, page):
            for request in self._requests(self._unseen(links, response.meta.get("depth", 0))):
                yield request
        if robots.isdisjoint(("noindex", "none")):
            yield {"url": url} | msgspec.structs.asdict(page)
        else:
            self._count("noindex")
            self.pipeline.forget([url])

    def parse_sitemap(self, response: Response) -> Iterator[Request]:
        pages, sitemaps = read_sitemap(response.body)
        yield from self._requests(pages)
        yield from (self._sitemap_request(url) for url in sitemaps if self._is_ours(url))

    def failed(self, failure: Failure) -> None:
        request: Request = failure.request  # type: ignore[attr-defined]
        error = failure.value
        reason = f"it answered {error.response.status}" if isinstance(error, HttpError) else str(error) or repr(error)
        self._count("not_fetched")
        self.logger.info(f"Could not fetch {request.url}: {reason}")
        self._note_start(request.meta, reason)

    def sitemap_failed(self, failure: Failure) -> None:
        """Many sites have none."""

    def _note_start(self, meta: dict[str, Any], reason: str) -> None:
        if "start_url" in meta:
            self.unreachable[meta["start_url"]] = reason.rstrip(". ")

    def _is_ours(self, url: str) -> bool:
        return url.startswith(("http://", "https://")) and site_of(url) in self.sites

    def _is_new(self, url: str, page: Page) -> bool:
        """False for a page seen before under other parameters that may name a session: its links would never end."""
        if "?" not in url:
            return True
        variant, count = hash((locate(url).page, page.title, page.text)), len(self._variants)
        self._variants.add(variant)
        return len(self._variants) > count

    def _unseen(self, links: list[str], depth: int) -> list[str]:
        """Menus repeat on every page, and Scrapy is slow to filter out a request for each of their links."""
        if len(self._depths) > REMEMBERED_LINKS:
            self._depths.clear()
        unseen = [link for link in links if depth < self._depths.get(link, depth + 1)]
        self._depths.update(dict.fromkeys(unseen, depth))
        return unseen

    def _requests(self, urls: Iterable[str], **arguments: Any) -> Iterator[Request]:
        for url in urls:
            with suppress(ValueError):  # a malformed link
                if self._is_ours(url) and may_be_text(url):
                    yield Request(without_tracking(url), errback=self.failed, cb_kwargs=arguments)

    def _sitemap_request(self, url: str) -> Request:
        meta = {"download_maxsize": MAX_SITEMAP_BYTES}
        return Request(url, self.parse_sitemap, errback=self.sitemap_failed, meta=meta, priority=-1)

    def _robots_parsed(self, robotparser: RobotParser, request: Request) -> None:
        for location in robotparser.sitemaps():
            with suppress(ValueError):
                if self._is_ours(url := urljoin(request.url, location)):
                    self.crawler.engine.crawl(self._sitemap_request(url))

    def _headers_received(self, headers: Headers, request: Request) -> None:
        is_page = request.errback == self.failed and "Location" not in headers
        if is_page and not _TEXT_TYPE.match(headers.get("Content-Type") or b""):
            raise StopDownload(fail=False)

    def _revisit(self) -> None:
        """Stored pages that no link led to may have changed or gone. Scrapy filters out those that it has fetched."""
        if stored := self._stored:
            self._stored = []
            for request in self._requests(stored, follow=False):
                self.crawler.engine.crawl(request)
            raise DontCloseSpider

    def _count(self, name: str) -> None:
        self.crawler.stats.inc_value(f"onefold/{name}")


def start_url(given: str) -> str:
    """A bare host name means https."""
    url = given if "://" in given else f"https://{given}"
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in parts.netloc:
            return Request(parts._replace(path=parts.path or "/").geturl()).url
    except ValueError:
        pass
    raise InputError(f"{given!r} is not a URL to crawl: give one such as https://example.org/")
