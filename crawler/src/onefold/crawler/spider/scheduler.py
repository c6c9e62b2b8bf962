"""The ready spider's scheduler: it makes a request of the frontier's next visit when its site may get one.

Scrapy's own keeps to a site's pace after the scheduler, where requests can be neither saved nor left out any more.
"""

import time
from collections import Counter
from pathlib import Path
from typing import Protocol, Self, cast

from scrapy import Request, Spider, signals
from scrapy.core.scheduler import BaseScheduler
from scrapy.crawler import Crawler
from scrapy.http import Response
from twisted.python.failure import Failure

from onefold.crawler.spider.alarm import WAKE, Alarm
from onefold.crawler.spider.dispatcher import Dispatcher
from onefold.crawler.spider.frontier import Frontier, SiteQueue
from onefold.crawler.spider.pace import OVERLOADED, Limits, retry_after
from onefold.crawler.spider.progress import Progress
from onefold.crawler.spider.visitor import Visitor
from onefold.crawler.stats import Stats
from onefold.dedup_core.urls import site_of

# A site keeps its turn for so many requests, as far as its pace allows. Its pages then reach the store together, and
# few are written before its template is known.
REQUESTS_PER_TURN = 64
RETRIES_AFTER_429 = 3  # beyond RETRY_TIMES: it takes a few doublings to find a site's limit


class _Spider(Protocol):
    job: str

    def begin(self, frontier: Frontier, alarm: Alarm) -> Visitor: ...


class Scheduler(BaseScheduler):
    supports_skip_dupefilter_once = True  # no request that a middleware hands back is filtered

    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        self._crawler, self._limits = crawler, Limits.from_settings(settings)
        self._file = Path(settings["JOBDIR"], "onefold.progress") if settings["JOBDIR"] else None
        self._alarm = Alarm(crawler)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        scheduler = cls(crawler)
        crawler.signals.connect(scheduler._response_downloaded, signals.response_downloaded)
        crawler.signals.connect(scheduler._request_left_downloader, signals.request_left_downloader)
        return scheduler

    def open(self, spider: Spider) -> None:
        sites = cast(_Spider, spider)
        progress = Progress.load(self._file, sites.job) if self._file else Progress()
        self._frontier = Frontier(progress, self._limits, self._alarm.wake_at)
        self._visitor = sites.begin(self._frontier, self._alarm)
        self._dispatcher = Dispatcher(self._crawler, self._frontier, self._visitor, self._alarm)

    def close(self, reason: str) -> None:
        self._alarm.close()
        if self._file and reason == "finished":
            self._file.unlink(missing_ok=True)
        elif self._file and not Stats(self._crawler.stats)["lost"]:
            self._frontier.to_resume().save(self._file)

    def has_pending_requests(self) -> bool:
        return bool(self._alarm.tasks) or any(self._frontier.active.values())

    def enqueue_request(self, request: Request) -> bool:
        """What comes this way is a middleware's: a retry or a redirect."""
        if request is WAKE:
            return True
        if "redirect_urls" in request.meta and (visit := request.meta.get("visit")):
            self._visitor.redirected(visit, request)
            self._frontier.finish(visit)
        else:
            self._frontier.queue(request.meta.get("site") or site_of(request.url)).again.append(request)
        return True

    def next_request(self) -> Request | None:
        busy = Counter(request.meta.get("site") for request in self._crawler.engine.downloader.active)
        for site, queue in list(self._frontier.active.items()):
            if not queue:
                del self._frontier.active[site]
            elif busy[site] < self._limits.concurrency and (request := self._next_of(queue)):
                queue.requests += 1
                if queue.requests % REQUESTS_PER_TURN == 0:
                    self._frontier.active[site] = self._frontier.active.pop(site)
                request.meta["site"], request.meta["sent_at"] = site, time.monotonic()
                queue.pace.sent(request.meta["sent_at"])
                return request
        return None

    def _next_of(self, queue: SiteQueue) -> Request | None:
        pace, now = queue.pace, time.monotonic()
        if pace.given_up:
            self._dispatcher.give_up(queue)
            return None
        if now < pace.next_turn:
            self._alarm.wake_at(pace.next_turn)
            return None
        if url := pace.probe:
            pace.probe = ""
            return Request(url, _ignore, errback=_ignore, meta={"dont_retry": True, "dont_redirect": True})
        return queue.again.popleft() if queue.again else self._dispatcher.next_request(queue)

    def _response_downloaded(self, response: Response, request: Request) -> None:
        if (queue := self._frontier.queues.get(request.meta.get("site", ""))) is None:
            return
        meta, status = request.meta, response.status
        sent_at = meta.pop("sent_at")
        if status in OVERLOADED:
            wait, limited = retry_after(response), status == 429
            queue.pace.failed(f"it answered {status}", sent_at, time.monotonic(), wait=wait, limited=limited)
            if limited or wait:
                meta["max_retry_times"] = self._crawler.settings.getint("RETRY_TIMES") + RETRIES_AFTER_429
        else:
            is_good = status in (200, 304) and "visit" in meta
            queue.pace.answered(meta.get("download_latency", 0), request.url if is_good else "")

    def _request_left_downloader(self, request: Request) -> None:
        if (sent_at := request.meta.pop("sent_at", None)) is not None:  # no response took it away
            self._frontier.queues[request.meta["site"]].pace.failed("no answer came", sent_at, time.monotonic())


def _ignore(_: Response | Failure) -> None:
    """For a probe, of which only the site's pace takes note."""
