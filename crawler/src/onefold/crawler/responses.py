"""A downloader middleware that tells the store of the answers that give no item: 404, 410, redirects and refusals."""

from functools import cached_property
from typing import Self
from urllib.parse import urldefrag, urljoin

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from w3lib.url import safe_url_string

from onefold.crawler.http_headers import validators
from onefold.crawler.pipeline import Pipeline
from onefold.crawler.recrawl.changes import Change, Event

SKIP_UNCHANGED = "onefold_skip_unchanged"  # in a request's meta: its callback need not run for an unchanged page
_CONDITIONS = "onefold_conditional_headers"
PERMANENT, TEMPORARY, REFUSED = (301, 308), (302, 303, 307), (401, 402, 403, 451)


class Responses:
    """It must see a response before Scrapy follows its redirect, whose target may be filtered out as seen."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @cached_property
    def _pipeline(self) -> Pipeline | None:
        pipeline = self._crawler.get_item_pipeline(Pipeline)
        return pipeline if pipeline and pipeline.is_open else None

    async def process_request(self, request: Request) -> None:
        for name in request.meta.pop(_CONDITIONS, ()):  # a redirect copies the headers that were meant for its source
            request.headers.pop(name, None)
        pipeline = self._pipeline
        if pipeline and _may_skip(request) and not pipeline.options.refetch:
            state = (await pipeline.look_up([request.url])).get(request.url)
            request.meta[_CONDITIONS] = conditions = state.conditional_headers() if state else {}
            request.headers.update(conditions)

    def process_response(self, request: Request, response: Response) -> Response:
        pipeline, url, status = self._pipeline, response.url, response.status
        if not pipeline or request.method not in ("GET", "HEAD"):
            return response
        if status == 410:
            for gone in [*request.meta.get("redirect_urls", ()), url]:
                pipeline.report(Change("gone", gone))
        elif request.method == "HEAD":
            pass  # some servers answer it 404 or 403 for a page that they would give
        elif status == 200:
            pipeline.item_sets.fetched(url)
            if _may_skip(request):
                pipeline.validators[url] = validators(response)
        elif status == 304 and request.meta.get(_CONDITIONS):
            pipeline.report(Change("unchanged", url))
            raise IgnoreRequest(f"{url} is unchanged")
        elif status == 404:
            pipeline.report(Change("missing", url))
        elif status in REFUSED:
            pipeline.report(Change("blocked", url, reason=f"it answered {status}"))
        elif status in PERMANENT + TEMPORARY and (target := _target(response)):
            event: Event = "moved" if status in PERMANENT else "blocked"
            pipeline.report(Change(event, url, target=target, reason=f"it redirects to {target}"))
        return response


def _may_skip(request: Request) -> bool:
    return request.method == "GET" and bool(request.meta.get(SKIP_UNCHANGED))


def _target(response: Response) -> str:
    try:
        location = safe_url_string(response.headers.get("Location") or b"")
        return urldefrag(urljoin(response.url, location)).url if location else ""
    except ValueError:
        return ""
