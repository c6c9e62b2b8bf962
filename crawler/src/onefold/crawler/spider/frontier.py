"""The visits that the ready spider has yet to make, in a queue for each site, and the URLs that it has had."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain

from msgspec.structs import replace
from scrapy import Request
from w3lib.url import canonicalize_url
from xxhash import xxh3_64_intdigest

from onefold.crawler.spider.pace import Limits, Pace
from onefold.crawler.spider.progress import Progress
from onefold.crawler.spider.robots import Robots, origin_of
from onefold.crawler.spider.visits import Visit
from onefold.dedup_core.urls import site_of


@lru_cache(maxsize=1024)
def key_of(url: str) -> int:
    """Equal for spellings of one URL, in every run."""
    return xxh3_64_intdigest((canonicalize_url(url) if "?" in url or "%" in url else url).encode())


class SiteQueue:
    def __init__(self, site: str, limits: Limits) -> None:
        self.site, self.pace = site, Pace(limits)
        self.again: deque[Request] = deque()  # retries, and the redirects of robots.txt
        self.lists: deque[Visit] = deque()  # and start URLs
        self.pages: deque[Visit] = deque()
        self.requests = 0  # that were sent
        self.awaits_robots = self.awaits_states = False

    def __len__(self) -> int:
        return len(self.again) + len(self.lists) + len(self.pages)


class Frontier:
    """Breadth first, so that an endless calendar cannot starve the rest of a site. `wake` hears of new work."""

    def __init__(self, progress: Progress, limits: Limits, wake: Callable[[], None]) -> None:
        self.progress, self.resumed = progress, bool(progress.seen)
        self.queues: dict[str, SiteQueue] = {}
        self.active: dict[str, SiteQueue] = {}  # those that may have work, in the order of their turns
        self.robots: dict[str, Robots] = {}  # by origin
        self._limits, self._wake = limits, wake
        self._started: dict[int, Visit] = {}  # by identity: sent, and not yet answered and read
        self._unread_lists: Counter[str] = Counter()  # by the site whose pages wait for them
        saved, progress.visits = progress.visits, []
        self.put_back(saved)

    def add(self, visit: Visit, *, first: bool = False) -> None:
        """Unless its URL has been queued before. A doubtful visit does not stand in the way of a sure one."""
        key = key_of(visit.url) ^ (visit.kind == "list")  # a sitemap's URL may redirect to a page, which is yet to come
        if key not in self.progress.seen or (self.progress.seen[key] and not visit.doubtful):
            self.progress.seen[key] = visit.doubtful
            self.put_back([visit], first=first)

    def put_back(self, visits: Iterable[Visit], *, first: bool = False) -> None:
        for visit in visits:
            queue = self.queue(site_of(visit.url))
            line = queue.pages if visit.kind == "page" else queue.lists
            self._unread_lists[visit.site] += visit.kind != "page"
            (line.appendleft if first else line.append)(visit)
        self._wake()

    def is_doubtful(self, url: str) -> bool:
        """Whether the URL has been queued by a doubtful visit only, and is not fetched yet."""
        return self.progress.seen[key_of(url)]

    def sitemaps(self, url: str) -> list[str]:
        """Those that the robots.txt of this URL's origin names."""
        return robots.sitemaps if (robots := self.robots.get(origin_of(url))) else []

    def given_up(self) -> dict[str, str]:
        return {site: queue.pace.given_up for site, queue in self.queues.items() if queue.pace.given_up}

    def queue(self, site: str) -> SiteQueue:
        """The site's queue, which gets its turn again."""
        if site not in self.queues:
            self.queues[site] = SiteQueue(site, self._limits)
        return self.active.setdefault(site, self.queues[site])

    def next_line(self, queue: SiteQueue) -> deque[Visit]:
        """A site's pages wait until its sitemaps and feeds are read, whose dates may spare them a request."""
        return queue.lists if queue.lists or self._unread_lists[queue.site] else queue.pages

    def start(self, visit: Visit) -> None:
        self._started[id(visit)] = visit

    def finish(self, visit: Visit) -> None:
        self._started.pop(id(visit), None)
        if visit.kind != "page":
            self._unread_lists[visit.site] -= 1
            self._wake()

    def to_resume(self) -> Progress:
        """The progress, with all the visits that are not finished."""
        queued = (chain(queue.lists, queue.pages) for queue in self.queues.values())
        visits = [replace(visit, looked_up=False, state=None) for visit in chain(self._started.values(), *queued)]
        return replace(self.progress, visits=visits)
