"""Makes a request of a site's next visit, once its robots.txt and the visit's stored state are known."""

import time
from collections import deque
from itertools import islice
from typing import Any

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from twisted.python.failure import Failure

from onefold.crawler.spider.alarm import Alarm
from onefold.crawler.spider.failures import reason_of
from onefold.crawler.spider.frontier import Frontier, SiteQueue, key_of
from onefold.crawler.spider.robots import MAX_REDIRECTS, Robots, origin_of
from onefold.crawler.spider.visitor import Visitor
from onefold.crawler.spider.visits import Visit

LOOK_UP_BATCH, LOOK_UP_AHEAD = 500, 100  # visits whose states are read at once, and how early
STEPS_PER_TURN = 1000  # visits that need no request, before the event loop gets a turn


class Dispatcher:
    """Hands each answer to the visitor, and tells the frontier when a visit is over."""

    def __init__(self, crawler: Crawler, frontier: Frontier, visitor: Visitor, alarm: Alarm) -> None:
        self._crawler, self._frontier, self._visitor, self._alarm = crawler, frontier, visitor, alarm
        self._obeys_robots = crawler.settings.getbool("ROBOTSTXT_OBEY")
        self._user_agent = crawler.settings["ROBOTSTXT_USER_AGENT"] or crawler.settings["USER_AGENT"]

    def next_request(self, queue: SiteQueue) -> Request | None:
        for _ in range(STEPS_PER_TURN):
            line = self._frontier.next_line(queue)
            if not line or queue.awaits_robots:
                return None
            self._look_ahead(queue, line)
            robots = self._robots_of(line[0].url)
            if robots and time.monotonic() >= robots.expires:
                queue.awaits_robots = True
                return self._robots_request(line[0].url, queue, robots)
            if not line[0].looked_up:
                return None
            if request := self._request_for(line.popleft(), robots):
                return request
        self._alarm.wake_at()
        return None

    def _request_for(self, visit: Visit, robots: Robots | None) -> Request | None:
        if visit.doubtful:
            if not self._frontier.is_doubtful(visit.url) or not self._visitor.discovery.traps.admits(visit):
                return None  # a sure visit has taken its place, or it waits in a trap
            self._frontier.progress.seen[key_of(visit.url)] = visit.doubtful = False
        if robots and (refusal := robots.refusal(visit.url)):
            self._visitor.not_fetched(visit, refusal)
        elif (options := self._visitor.request_options(visit)) is not None:
            self._frontier.start(visit)
            request = Request(visit.url, self._received, errback=self._failed, **options)
            request.meta["visit"] = visit
            return request
        self._frontier.finish(visit)
        return None

    async def _received(self, response: Response) -> list[Any]:
        visit = response.meta["visit"]
        if "cached" in response.flags:
            self._frontier.queues[response.meta["site"]].pace.not_sent()
        try:
            return await self._visitor.received(visit, response)
        finally:
            self._frontier.finish(visit)

    def _failed(self, failure: Failure) -> None:
        if self._crawler.engine.running:  # else the visit is saved, to be made again
            visit = failure.request.meta["visit"]  # type: ignore[attr-defined]
            self._visitor.not_fetched(visit, reason_of(failure))
            self._frontier.finish(visit)

    def give_up(self, queue: SiteQueue) -> None:
        retried = [request.meta["visit"] for request in queue.again if "visit" in request.meta]
        visits = [*retried, *queue.lists, *queue.pages]
        for line in queue.again, queue.lists, queue.pages:
            line.clear()
        for visit in visits:
            self._visitor.not_fetched(visit, queue.pace.given_up)
            self._frontier.finish(visit)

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
        self._alarm.run(look_up)

    def _robots_of(self, url: str) -> Robots | None:
        origin = origin_of(url)
        if self._obeys_robots and origin not in self._frontier.robots:
            self._frontier.robots[origin] = Robots(self._user_agent)
        return self._frontier.robots.get(origin)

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
