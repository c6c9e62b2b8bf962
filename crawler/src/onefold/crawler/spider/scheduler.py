"""The ready spider's scheduler: it makes a request of the frontier's next visit when its site may get one.

Scrapy's own keeps to a site's pace after the scheduler, where requests can be neither saved nor left out any more.
"""

import logging
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Protocol, Self, cast

from scrapy import Request, Spider, signals
from scrapy.core.scheduler import BaseScheduler
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.utils.asyncio import CallLaterResult, call_later
from scrapy.utils.defer import deferred_from_coro
from twisted.python.failure import Failure

from onefold.crawler.recrawl.changes import PageState
from onefold.crawler.spider.failures import reason_of
from onefold.crawler.spider.frontier import Frontier, SiteQueue, key_of
from onefold.crawler.spider.pace import OVERLOADED, Limits, retry_after
from onefold.crawler.spider.progress import Progress
from onefold.crawler.spider.robots import MAX_REDIRECTS, Robots, origin_of
from onefold.crawler.spider.visits import Visit
from onefold.crawler.stats import Stats
from onefold.dedup_core.urls import site_of

logger = logging.getLogger(__name__)

LOOK_UP_BATCH, LOOK_UP_AHEAD = 500, 100  # visits whose states are read at once, and how early
RETRIES_AFTER_429 = 3  # beyond RETRY_TIMES: it takes a few doublings to find a site's limit
STEPS_PER_TURN = 1000  # visits that need no request, before the event loop gets a turn
_WAKE = Request("data:,")  # scheduling a request is the one public way to make the engine ask for the next


class Visitor(Protocol):
    """What the scheduler needs of the spider."""

    job: str  # the start URLs and the scope: only the same job resumes from a JOBDIR

    def begin(self, scheduler: "Scheduler") -> None: ...

    async def look_up(self, urls: Sequence[str]) -> dict[str, PageState]: ...

    def admits(self, visit: Visit) -> bool: ...

    def request_options(self, visit: Visit) -> dict[str, Any] | None:
        """Arguments for the request; None if the visit is done without one."""

    async def received(self, visit: Visit, response: Response) -> list[Any]: ...

    def redirected(self, visit: Visit, request: Request) -> None: ...

    def not_fetched(self, visit: Visit, reason: str) -> None: ...


class Scheduler(BaseScheduler):
    supports_skip_dupefilter_once = True  # no request that a middleware hands back is filtered

    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        self._crawler, self._limits = crawler, Limits.from_settings(settings)
        self._file = Path(settings["JOBDIR"], "onefold.progress") if settings["JOBDIR"] else None
        self._obeys_robots = settings.getbool("ROBOTSTXT_OBEY")
        self._user_agent = settings["ROBOTSTXT_USER_AGENT"] or settings["USER_AGENT"]
        self._tasks = 0
        self._timer: CallLaterResult | None = None
        self._timer_due = float("inf")
        self._closed = False

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        scheduler = cls(crawler)
        crawler.signals.connect(scheduler._response_downloaded, signals.response_downloaded)
        crawler.signals.connect(scheduler._request_left_downloader, signals.request_left_downloader)
        return scheduler

    def open(self, spider: Spider) -> None:
        self._visitor = cast("Visitor", spider)
        progress = Progress.load(self._file, self._visitor.job) if self._file else Progress()
        self.frontier = Frontier(progress, self._limits, partial(self._wake_at, 0))
        self._visitor.begin(self)

    def close(self, reason: str) -> None:
        self._closed = True
        if self._timer:
            self._timer.cancel()
        if self._file and reason == "finished":
            self._file.unlink(missing_ok=True)
        elif self._file and not Stats(self._crawler.stats)["lost"]:
            self.frontier.to_resume().save(self._file)

    def run(self, work: Callable[[], Awaitable[None]]) -> None:
        """Runs a coroutine function, during which the crawl is not finished."""

        async def task() -> None:
            try:
                await work()
            except Exception:
                logger.exception("Could not read the store")
            self._tasks -= 1
            self._wake_at(0)

        self._tasks += 1
        deferred_from_coro(task())

    def has_pending_requests(self) -> bool:
        return bool(self._tasks) or any(self.frontier.active.values())

    def enqueue_request(self, request: Request) -> bool:
        """What comes this way is a middleware's: a retry or a redirect."""
        if request is _WAKE:
            return True
        if "redirect_urls" in request.meta and (visit := request.meta.get("visit")):
            self._visitor.redirected(visit, request)
            self.frontier.finish(visit)
        else:
            self.frontier.queue(request.meta.get("site") or site_of(request.url)).again.append(request)
        return True

    def next_request(self) -> Request | None:
        busy = Counter(request.meta.get("site") for request in self._crawler.engine.downloader.active)
        for site, queue in list(self.frontier.active.items()):
            if not queue:
                del self.frontier.active[site]
            elif busy[site] < self._limits.concurrency and (request := self._next_of(queue)):
                self.frontier.active[site] = self.frontier.active.pop(site)
                request.meta["site"], request.meta["sent_at"] = site, time.monotonic()
                queue.pace.sent(request.meta["sent_at"])
                return request
        return None

    def _next_of(self, queue: SiteQueue) -> Request | None:
        pace, now = queue.pace, time.monotonic()
        if pace.given_up:
            self._give_up(queue)
            return None
        if now < pace.next_turn:
            self._wake_at(pace.next_turn)
            return None
        if url := pace.probe:
            pace.probe = ""
            return Request(url, _ignore, errback=_ignore, meta={"dont_retry": True, "dont_redirect": True})
        if queue.again:
            return queue.again.popleft()
        for _ in range(STEPS_PER_TURN):
            line = self.frontier.next_line(queue)
            if not line or queue.awaits_robots:
                return None
            self._look_ahead(queue, line)
            robots = self._robots_of(line[0].url)
            if robots and now >= robots.expires:
                queue.awaits_robots = True
                return self._robots_request(line[0].url, queue, robots)
            if not line[0].looked_up:
                return None
            if request := self._request_for(line.popleft(), robots):
                return request
        self._wake_at(0)
        return None

    def _request_for(self, visit: Visit, robots: Robots | None) -> Request | None:
        if visit.doubtful:
            if not self.frontier.is_doubtful(visit.url) or not self._visitor.admits(visit):
                return None  # a sure visit has taken its place, or it waits in a trap
            self.frontier.progress.seen[key_of(visit.url)] = visit.doubtful = False
        if robots and (refusal := robots.refusal(visit.url)):
            self._visitor.not_fetched(visit, refusal)
        elif (options := self._visitor.request_options(visit)) is not None:
            self.frontier.start(visit)
            request = Request(visit.url, self._received, errback=self._failed, **options)
            request.meta["visit"] = visit
            return request
        self.frontier.finish(visit)
        return None

    async def _received(self, response: Response) -> list[Any]:
        visit = response.meta["visit"]
        if "cached" in response.flags:
            self.frontier.queues[response.meta["site"]].pace.not_sent()
        try:
            return await self._visitor.received(visit, response)
        finally:
            self.frontier.finish(visit)

    def _failed(self, failure: Failure) -> None:
        if self._crawler.engine.running:  # else the visit is saved, to be made again
            visit = failure.request.meta["visit"]  # type: ignore[attr-defined]
            self._visitor.not_fetched(visit, reason_of(failure))
            self.frontier.finish(visit)

    def _give_up(self, queue: SiteQueue) -> None:
        retried = [request.meta["visit"] for request in queue.again if "visit" in request.meta]
        visits = [*retried, *queue.lists, *queue.pages]
        for line in queue.again, queue.lists, queue.pages:
            line.clear()
        for visit in visits:
            self._visitor.not_fetched(visit, queue.pace.given_up)
            self.frontier.finish(visit)

    def _look_ahead(self, queue: SiteQueue, line: deque[Visit]) -> None:
        if queue.awaits_states or (line[0].looked_up and line[min(len(line) - 1, LOOK_UP_AHEAD)].looked_up):
            return
        visits = [visit for visit in islice(line, LOOK_UP_BATCH) if not visit.looked_up]

        async def look_up() -> None:
            states = {}
            try:
                states = await self._visitor.look_up([visit.url for visit in visits])
            finally:
                for visit in visits:
                    visit.looked_up, visit.state = True, states.get(visit.url)
                queue.awaits_states = False

        queue.awaits_states = True
        self.run(look_up)

    def _robots_of(self, url: str) -> Robots | None:
        origin = origin_of(url)
        if self._obeys_robots and origin not in self.frontier.robots:
            self.frontier.robots[origin] = Robots(self._user_agent)
        return self.frontier.robots.get(origin)

    def _robots_request(self, url: str, queue: SiteQueue, robots: Robots) -> Request:
        def done(result: Response | Failure) -> None:
            if isinstance(result, Response):
                robots.answered(result.status, result.body, time.monotonic())
            elif type(result.value) is IgnoreRequest:  # too many redirects, which the RFC counts as no file
                robots.answered(404, b"", time.monotonic())
            else:
                robots.failed(reason_of(result), time.monotonic())
            queue.pace.crawl_delay, queue.awaits_robots = robots.crawl_delay, False

        return Request(f"{origin_of(url)}/robots.txt", done, errback=done, meta={"redirect_ttl": MAX_REDIRECTS})

    def _response_downloaded(self, response: Response, request: Request) -> None:
        if (queue := self.frontier.queues.get(request.meta.get("site", ""))) is None:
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
            self.frontier.queues[request.meta["site"]].pace.failed("no answer came", sent_at, time.monotonic())

    def _wake_at(self, due: float) -> None:
        if due < self._timer_due and not self._closed:
            if self._timer:
                self._timer.cancel()
            self._timer, self._timer_due = call_later(max(0, due - time.monotonic()), self._wake), due

    def _wake(self) -> None:
        self._timer, self._timer_due = None, float("inf")
        if self._crawler.engine.running:
            self._crawler.engine.crawl(_WAKE)


def _ignore(_: Response | Failure) -> None:
    """For a probe, of which only the site's pace takes note."""
