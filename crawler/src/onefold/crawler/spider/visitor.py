"""Says how to ask for a URL, and turns the answer into an item, a change for the store and further visits."""

import time
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from onefold.crawler.delivery.sender import Sender
from onefold.crawler.delivery.waiting import in_thread
from onefold.crawler.http_headers import header, validators
from onefold.crawler.pipeline import PageItem
from onefold.crawler.recrawl.changes import Change, PageState
from onefold.crawler.spider import pages
from onefold.crawler.spider.discovery import Discovery
from onefold.crawler.spider.freshness import is_fresh
from onefold.crawler.spider.lists import MAX_LIST_BYTES, PageList, pack_entries, read_list, unpack_entries
from onefold.crawler.spider.novelty import SeenTexts
from onefold.crawler.spider.report import Report
from onefold.crawler.spider.robots import FORBIDDEN
from onefold.crawler.spider.scope import requestable
from onefold.crawler.spider.visits import Visit
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import without_tracking

_LISTS = "feed", "sitemap"

page_checked = object()  # a signal, sent for each page that was read or found unchanged


async def _read_list(response: Response) -> PageList | None:
    """A long one takes seconds."""
    return await in_thread(read_list, response.body, response.url, header(response, "Content-Type"))


class Visitor:
    """`content` is the user's CSS selector for the text, or ""."""

    def __init__(self, crawler: Crawler, sender: Sender, discovery: Discovery, report: Report, content: str) -> None:
        self.discovery, self.report = discovery, report
        self._crawler, self._sender, self._content = crawler, sender, content
        self._reader = f"{version('onefold')} {content}".strip()
        self._texts = SeenTexts()

    async def look_up(self, urls: Sequence[str]) -> dict[str, PageState]:
        """An unchanged page gives no item, so every page is read if anything but the store takes the items."""
        states, options, settings = await self._sender.look_up(urls), self._sender.options, self._crawler.settings
        is_cached = settings.getbool("HTTPCACHE_ENABLED")  # it would keep a 304 in place of the page
        has_other_takers = options.originals or settings.getdict("FEEDS") or len(settings.getdict("ITEM_PIPELINES")) > 1
        reader = None if options.refetch or has_other_takers or is_cached else self._reader
        return {url: state if state.reader == reader else replace(state, stored="") for url, state in states.items()}

    def request_options(self, visit: Visit) -> dict[str, Any] | None:
        """Arguments for the visit's request; None if the visit is done without one."""
        (modified, published), state = self.discovery.dates(visit.url), visit.state
        if state and visit.kind != "start" and (visit.kind == "list") != (state.role in _LISTS):
            visit.state = state = None
        gains_date = state and (modified or published) and not state.published and state.role == "page"
        if state and (gains_date or self.discovery.fields(visit.url) not in ({}, state.fields)):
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
            remedy = "; give a name and password that it accepts, in the URL" * (response.status == 401)
            self.not_fetched(visit, f"it answered {response.status}{remedy}")
        else:
            state = replace(validators(response), body=pages.body_hash(response), reader=self._reader)
            if known and known.body == state.body:
                renewed = replace(known, etag=state.etag, last_modified=state.last_modified)
                self._unchanged(visit, known, self._confirmed(visit, renewed))
            elif visit.kind != "page" and (found := await _read_list(response)):
                state = replace(state, role=found.role, links=pack_entries(found.entries))
                self._sender.report(Change("fetched", visit.url, state=state))
                self.discovery.follow_list(visit, found)
            elif visit.kind == "list" or (visit.state and visit.state.role in _LISTS):
                self.report.no_page(visit, "not_fetched", "it gave no feed or sitemap")
            else:
                return await self._read_page(visit, response, self._confirmed(visit, state))
        return []

    def redirected(self, visit: Visit, request: Request) -> None:
        url = requestable(request.url)
        if request.meta["redirect_reasons"][-1] == "meta refresh":  # how a site of static files moves a page
            self._sender.report(Change("moved", visit.url, target=url))
        if refusal := self.discovery.follow_redirect(visit, url):
            self.not_fetched(visit, refusal)

    def not_fetched(self, visit: Visit, reason: str) -> None:
        self.report.no_page(visit, "not_fetched", reason)
        if reason == FORBIDDEN:
            self._sender.report(Change("blocked", visit.url, reason=reason))
        if visit.starts_site:  # the rest of the site may work; a feed that fails opens nothing
            self.discovery.open_site(visit)

    async def _read_page(self, visit: Visit, response: Response, state: PageState) -> list[PageItem]:
        url = without_tracking(visit.url)
        try:
            read = await pages.read(response, self._sender.extraction, self._content)
        except InputError as error:
            self.report.no_page(visit, "unreadable", str(error))
            self._sender.report(Change("blocked", url, reason=str(error)))
            return []
        if not read:
            self.report.no_page(visit, "not_text", "it is not a page of text")
            self._sender.report(Change("blocked", url, reason="it is not a page of text"))
            return []
        if read.unselected:
            self.report.unselected(url)
        page, (modified, published) = read.page, self.discovery.dates(visit.url)
        # Of the page's date and its feed's, the later may be that of a change, or of the feed's last build.
        known = filter(None, (page.published, published))
        listed = published or (visit.state.published if visit.state else "") or modified
        published = min(known, key=lambda moment: (moment[:10], "T" not in moment), default=listed)
        published *= page.page_type != "listing"
        fields = self.discovery.fields(visit.url) or (visit.state.fields if visit.state else {})
        links = [] if self._texts.repeats_under_session(url, page) else read.links
        state = replace(
            state, role="listing" if page.page_type == "listing" else "page", published=listed, fields=fields,
            links=pages.pack_links(links), novelty=int(self._texts.novelty(url, page)), noindex=read.noindex,
        )  # fmt: skip
        self._page_checked(visit, links, state.novelty)
        if read.noindex:
            said = Document(url, page.text, url, page.title, page_type=page.page_type)
            self._sender.report(Change("noindex", url, said, state))
            return []
        item = PageItem({"url": url} | to_builtins(page) | {"published": published} | fields)
        item.state = state
        return [item]

    def _confirmed(self, visit: Visit, state: PageState) -> PageState:
        """Only a page with a `lastmod` needs the time, so another's state need not be written again."""
        modified = self.discovery.dates(visit.url)[0]
        return replace(state, lastmod=modified, checked=int(time.time()) if modified else 0)

    def _unchanged(self, visit: Visit, known: PageState, state: PageState) -> None:
        if state.role in ("feed", "sitemap"):
            self.discovery.follow_list(visit, PageList(state.role, unpack_entries(state.links)))
            return
        self._page_checked(visit, pages.unpack_links(state.links), state.novelty, unchanged=True)
        if state.noindex:
            self.report.stats.add("noindex")
        else:
            self._sender.report(Change("unchanged", visit.url, state=None if state == known else state))

    def _page_checked(self, visit: Visit, links: list[str], novelty: int, *, unchanged: bool = False) -> None:
        self.report.stats.add("pages")
        self._crawler.signals.send_catch_log(page_checked)
        if visit.kind == "start":
            self.discovery.open_site(visit)
        self.discovery.follow_links(visit, links, novelty, unchanged=unchanged)
