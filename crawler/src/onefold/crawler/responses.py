"""A downloader middleware that tells the store of the answers that give no item: 404, 410, redirects and refusals."""

import re
import time
from functools import cached_property
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from w3lib.url import safe_url_string

from onefold.crawler.delivery.sender import Sender
from onefold.crawler.http_headers import header, http_time, validators
from onefold.crawler.pipeline import Pipeline
from onefold.crawler.recrawl.changes import Change, Event
from onefold.crawler.web_urls import resolve, without_credentials
from onefold.dedup_core.urls import site_of

SKIP_UNCHANGED = "onefold_skip_unchanged"  # in a request's meta: its callback need not run for an unchanged page
_CONDITIONS = "onefold_conditional_headers"
PERMANENT, TEMPORARY = (301, 308), (302, 303, 307)
WITHDRAWN, REFUSED = (401, 451), (402, 403)  # the latter are also what a site tells a robot that it dislikes today
CLOCKS_DIFFER_SECONDS = 3600  # less may be the age of a cached answer, and hardly matters to a limit of days

_BOT_CHECK = re.compile(rb"just a moment|checking your browser|are (?:a )?(?:human|robot)|not a robot", re.IGNORECASE)


class Responses:
    """It must see a response before Scrapy follows its redirect, whose target may be filtered out as seen."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._skews: dict[str, float] = {}  # by site: how many seconds its clock is ahead, as last reported

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @cached_property
    def _sender(self) -> Sender | None:
        pipeline = self._crawler.get_item_pipeline(Pipeline)
        return pipeline.sender if pipeline and pipeline.sender.is_open else None

    async def process_request(self, request: Request) -> None:
        for name in request.meta.pop(_CONDITIONS, ()):  # a redirect copies the headers that were meant for its source
            request.headers.pop(name, None)
        sender = self._sender
        if sender and _may_skip(request) and not sender.options.refetch:
            url = without_credentials(request.url)
            state = (await sender.look_up([url])).get(url)
            request.meta[_CONDITIONS] = conditions = state.conditional_headers() if state else {}
            request.headers.update(conditions)

    def process_response(self, request: Request, response: Response) -> Response:
        sender, url, status = self._sender, without_credentials(response.url), response.status
        if not sender or request.method not in ("GET", "HEAD"):
            return response
        self._compare_clocks(sender, url, response)
        if status == 410:
            for gone in [*request.meta.get("redirect_urls", ()), url]:
                sender.report(Change("gone", without_credentials(gone)))
        elif request.method == "HEAD":
            pass  # some servers answer it 404 or 403 for a page that they would give
        elif status == 200:
            sender.item_sets.fetched(url)
            if _may_skip(request):
                sender.item_sets.validators[url] = validators(response)
        elif status == 304 and request.meta.get(_CONDITIONS):
            sender.report(Change("unchanged", url))
            raise IgnoreRequest(f"{url} is unchanged")
        elif status == 404:
            sender.report(Change("missing", url))
        elif status in WITHDRAWN + REFUSED:
            event: Event = "withdrawn" if status in WITHDRAWN else "refused"
            if status in REFUSED and ("Retry-After" in response.headers or _BOT_CHECK.search(response.body)):
                event = "blocked"
            sender.report(Change(event, url, reason=f"it answered {status}"))
        elif status in PERMANENT + TEMPORARY and (target := _target(response)):
            event = "moved" if status in PERMANENT else "blocked"
            sender.report(Change(event, url, target=target, reason=f"it redirects to {target}"))
        return response

    def _compare_clocks(self, sender: Sender, url: str, response: Response) -> None:
        if "cached" not in response.flags and (at_site := http_time(header(response, "Date"))):
            site, skew = site_of(url), at_site - time.time()
            if abs(skew - self._skews.get(site, 0)) > CLOCKS_DIFFER_SECONDS:
                self._skews[site] = skew
                sender.report(Change("clock", url, skew=int(skew)))


def _may_skip(request: Request) -> bool:
    return request.method == "GET" and bool(request.meta.get(SKIP_UNCHANGED))


def _target(response: Response) -> str:
    try:
        location = safe_url_string(response.headers.get("Location") or b"")
        return safe_url_string(resolve(response.url, location)) if location else ""
    except ValueError:
        return ""
