"""The ready spider: crawls whole sites or watches feeds, and yields the main text of each page that has changed."""

import re
import time
from collections.abc import AsyncIterator, Sequence
from functools import partial
from importlib.metadata import version
from typing import Any, Self

from msgspec import to_builtins
from msgspec.structs import replace
from scrapy import Request, Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DontCloseSpider, StopDownload
from scrapy.http import Headers, Response

from onefold.crawler.delivery.waiting import in_thread
from onefold.crawler.http_headers import header, validators
from onefold.crawler.pipeline import PageItem, Pipeline
from onefold.crawler.recrawl.changes import Change, PageState
from onefold.crawler.spider import pages
from onefold.crawler.spider.defaults import PAGES_IN_BATCH, apply_defaults
from onefold.crawler.spider.discovery import Discovery
from onefold.crawler.spider.freshness import is_fresh
from onefold.crawler.spider.lists import MAX_LIST_BYTES, PageList, pack_entries, read_list, unpack_entries
from onefold.crawler.spider.novelty import SeenTexts
from onefold.crawler.spider.passwords import Passwords
from onefold.crawler.spider.report import Report
from onefold.crawler.spider.robots import FORBIDDEN, origin_of
from onefold.crawler.spider.scheduler import Scheduler
from onefold.crawler.spider.scope import Scope, requestable, start_url
from onefold.crawler.spider.visits import Visit
from onefold.crawler.stats import Stats
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import site_of, without_tracking

_MEDIA = re.compile(rb"\s*(?:image|audio|video)/", re.IGNORECASE)
_LISTS = "feed", "sitemap"

page_checked = object()  # a signal, sent for each page that was read or found unchanged


def _values(given: str | Sequence[str], separator: str = r"\s+") -> list[str]:
    """`scrapy crawl -a` gives one string."""
    return list(filter(None, re.split(separator, given.strip()) if isinstance(given, str) else given))


async def _read_list(response: Response) -> PageList | None:
    """A long one takes seconds."""
    return await in_thread(read_list, response.body, response.url, header(response, "Content-Type"))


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
        self._content, self._reader = content, f"{version('onefold')} {content}".strip()
        self._texts = SeenTexts()
        self.job = repr((sorted(self.start_urls), under, allow, deny, tuple(map(site_of, others))))

    @classmethod
    def from_crawler(cls, crawler: Crawler, *arguments: Any, **named: Any) -> Self:
        spider = super().from_crawler(crawler, *arguments, **named)
        apply_defaults(crawler.settings)
        crawler.signals.connect(spider._headers_received, signals.headers_received)
        crawler.signals.connect(spider._revisit, signals.spider_idle)
        return spider

    def begin(self, scheduler: Scheduler) -> None:
        pipeline = self.crawler.get_item_pipeline(Pipeline)
        assert pipeline
        self.pipeline, self.report = pipeline, Report(Stats(self.crawler.stats))
        self._scheduler, self._frontier = scheduler, scheduler.frontier
        self._discovery = Discovery(self._frontier, self._scope, self.report, self.settings)

    async def start(self) -> AsyncIterator[Any]:
        if not self.start_urls:
            self.pipeline.fail('give the sites to crawl, as in -a urls="https://example.org/"')
        self.pipeline.batches.full = min(PAGES_IN_BATCH, self.pipeline.options.batch_size)
        for url in self.start_urls:
            self._frontier.add(Visit(url, "start", site=site_of(url)))
        return
        yield  # the scheduler makes the requests

    def closed(self, reason: str) -> None:
        self.report.warn(self._discovery.traps.left_out(self._frontier.is_doubtful), self._frontier.given_up())
        if reason != "shutdown" and not self._frontier.resumed and not self.pipeline.failure:
            self.pipeline.fail(self.report.why_nothing_stored())

    async def look_up(self, urls: Sequence[str]) -> dict[str, PageState]:
        """An unchanged page gives no item, so every page is read if anything but the store takes the items."""
        states, options, settings = await self.pipeline.look_up(urls), self.pipeline.options, self.settings
        is_cached = settings.getbool("HTTPCACHE_ENABLED")  # it would keep a 304 in place of the page
        has_other_takers = options.originals or settings.getdict("FEEDS") or len(settings.getdict("ITEM_PIPELINES")) > 1
        reader = None if options.refetch or has_other_takers or is_cached else self._reader
        return {url: state if state.reader == reader else replace(state, stored="") for url, state in states.items()}

    def admits(self, visit: Visit) -> bool:
        return self._discovery.traps.admits(visit)

    def request_options(self, visit: Visit) -> dict[str, Any] | None:
        (modified, published), state = self._discovery.dates(visit.url), visit.state
        if state and visit.kind != "start" and (visit.kind == "list") != (state.role in _LISTS):
            visit.state = state = None
        gains_date = state and (modified or published) and not state.published and state.role == "page"
        if state and (gains_date or self._discovery.fields(visit.url) not in ({}, state.fields)):
            visit.state = state = replace(state, stored="")  # its document changes, even if the page has not
        if state and state.stored and visit.kind == "page" and is_fresh(state, modified, time.time()):
            self._unchanged(visit, state, state)
            return None
        meta = {} if visit.kind == "page" else {"download_maxsize": MAX_LIST_BYTES}
        return {"headers": state.conditional_headers() if state else {}, "meta": meta}

    async def received(self, visit: Visit, response: Response) -> list[PageItem]:
        known = visit.state if visit.state and visit.state.stored else None
        if known and response.status == 304:
            self._unchanged(visit, known, self._confirmed(visit, known))
        elif not 200 <= response.status < 300:
            self.not_fetched(visit, f"it answered {response.status}")
        else:
            state = replace(validators(response), body=pages.body_hash(response), reader=self._reader)
            if known and known.body == state.body:
                renewed = replace(known, etag=state.etag, last_modified=state.last_modified)
                self._unchanged(visit, known, self._confirmed(visit, renewed))
            elif visit.kind != "page" and (found := await _read_list(response)):
                state = replace(state, role=found.role, links=pack_entries(found.entries))
                self.pipeline.report(Change("fetched", visit.url, state=state))
                self._discovery.follow_list(visit, found)
            elif visit.kind == "list" or (visit.state and visit.state.role in _LISTS):
                self.report.no_page(visit, "not_fetched", "it gave no feed or sitemap")
            else:
                return await self._read_page(visit, response, self._confirmed(visit, state))
        return []

    def redirected(self, visit: Visit, request: Request) -> None:
        url = requestable(request.url)
        if request.meta["redirect_reasons"][-1] == "meta refresh":  # how a site of static files moves a page
            self.pipeline.report(Change("moved", visit.url, target=url))
        if refusal := self._discovery.follow_redirect(visit, url):
            self.not_fetched(visit, refusal)

    def not_fetched(self, visit: Visit, reason: str) -> None:
        self.report.no_page(visit, "not_fetched", reason)
        if reason == FORBIDDEN:
            self.pipeline.report(Change("blocked", visit.url, reason=reason))
        if visit.starts_site:  # the rest of the site may work; a feed that fails opens nothing
            self._discovery.open_site(visit)

    async def _read_page(self, visit: Visit, response: Response, state: PageState) -> list[PageItem]:
        url = without_tracking(visit.url)
        try:
            read = await pages.read(response, self.pipeline.extraction, self._content)
        except InputError as error:
            self.report.no_page(visit, "unreadable", str(error))
            self.pipeline.report(Change("blocked", url, reason=str(error)))
            return []
        if not read:
            self.report.no_page(visit, "not_text", "it is not a page of text")
            self.pipeline.report(Change("blocked", url, reason="it is not a page of text"))
            return []
        if read.unselected:
            self.report.unselected(url)
        page, (modified, published) = read.page, self._discovery.dates(visit.url)
        # Of the page's date and its feed's, the later may be that of a change, or of the feed's last build.
        known = filter(None, (page.published, published))
        published = min(known, key=lambda moment: (moment[:10], "T" not in moment), default="")
        published = published or (visit.state.published if visit.state else "") or modified
        published *= page.page_type != "listing"
        fields = self._discovery.fields(visit.url) or (visit.state.fields if visit.state else {})
        links = [] if self._texts.repeats_under_session(url, page) else read.links
        state = replace(
            state, role="listing" if page.page_type == "listing" else "page", published=published, fields=fields,
            links=pages.pack_links(links), novelty=int(self._texts.novelty(url, page)), noindex=read.noindex,
        )  # fmt: skip
        self._page_checked(visit, links, state.novelty)
        if read.noindex:
            said = Document(url, page.text, url, page.title, page_type=page.page_type)
            self.pipeline.report(Change("noindex", url, said, state))
            return []
        item = PageItem({"url": url} | to_builtins(page) | {"published": published} | fields)
        item.state = state
        return [item]

    def _confirmed(self, visit: Visit, state: PageState) -> PageState:
        """Only a page with a `lastmod` needs the time, so another's state need not be written again."""
        modified = self._discovery.dates(visit.url)[0]
        return replace(state, lastmod=modified, checked=int(time.time()) if modified else 0)

    def _unchanged(self, visit: Visit, known: PageState, state: PageState) -> None:
        if state.role in ("feed", "sitemap"):
            self._discovery.follow_list(visit, PageList(state.role, unpack_entries(state.links)))
            return
        self._page_checked(visit, pages.unpack_links(state.links), state.novelty, unchanged=True)
        if state.noindex:
            self.report.stats.add("noindex")
        else:
            self.pipeline.report(Change("unchanged", visit.url, state=None if state == known else state))

    def _page_checked(self, visit: Visit, links: list[str], novelty: int, *, unchanged: bool = False) -> None:
        self.report.stats.add("pages")
        self.crawler.signals.send_catch_log(page_checked)
        if visit.kind == "start":
            self._discovery.open_site(visit)
        self._discovery.follow_links(visit, links, novelty, unchanged=unchanged)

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
            urls = await self.pipeline.stored_urls(site)
            for url in urls:  # one may be stored with a password or a default port, as a file or release 0.2 had it
                if (target := requestable(url)) and origin_of(target) != origin_of(url):
                    self.pipeline.report(Change("moved", url, target=target))
            self._discovery.revisit(urls)

        if sites and self.pipeline.options.revisit:
            while sites:
                self._scheduler.run(partial(add_stored, sites.pop()))
            raise DontCloseSpider
