"""When a site may get its next request, by the settings, its robots.txt, its speed and its refusals."""

import time
from typing import NamedTuple, Self

from scrapy.http import Response
from scrapy.settings import BaseSettings

from onefold.crawler.http_headers import header, http_time

OVERLOADED = (429, 502, 503, 504)
LONGEST_CRAWL_DELAY = 60.0  # seconds; some files ask for a day
LONGEST_RETRY_AFTER = 900.0  # a site that asks for more is left for the next crawl
FIRST_BACKOFF, LONGEST_BACKOFF = 0.25, 60.0  # the pause doubles with each refusal
# What each good answer leaves of the pause. 429 means a limit that stays; the others are often one broken page's.
RECOVERY_AFTER_429, RECOVERY = 0.9, 0.5
PROBE_AFTER = 4  # failures in a row, after which a page that has worked shows whether the whole site is down
GIVE_UP_AFTER = 10  # two minutes of pauses
GIVE_UP_AT_START_AFTER = 6  # eight seconds, for a site that has given no page yet


class Limits(NamedTuple):
    """Scrapy's settings for the pace. Its AutoThrottle is not used, since a 304 can never speed it up again."""

    concurrency: int
    delay: float
    latency_factor: float  # the least pause, over the time that the site takes to answer
    longest_delay: float

    @classmethod
    def from_settings(cls, settings: BaseSettings) -> Self:
        target = settings.getfloat("AUTOTHROTTLE_TARGET_CONCURRENCY")
        return cls(
            max(1, settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN")),
            settings.getfloat("DOWNLOAD_DELAY"),
            1 / target if settings.getbool("AUTOTHROTTLE_ENABLED") and target > 0 else 0,
            settings.getfloat("AUTOTHROTTLE_MAX_DELAY"),
        )


def retry_after(response: Response) -> float:
    """Seconds. A date is taken against the site's own clock."""
    value = header(response, "Retry-After")
    if value.isascii() and value.replace(".", "", 1).isdigit():
        return float(value)
    until = http_time(value)
    return max(0, until - (http_time(header(response, "Date")) or time.time())) if until else 0


class Pace:
    """One site's. Times are those of `time.monotonic`."""

    def __init__(self, limits: Limits) -> None:
        self.crawl_delay = 0.0
        self.given_up = ""  # why the site gets no more requests
        self.probe = ""  # a URL that is to be fetched next, to see whether the site works
        self._limits = limits
        self._sent_at = self._slowed_at = self._paused_until = float("-inf")
        self._latency = self._backoff = 0.0
        self._recovery, self._failures, self._last_good = RECOVERY, 0, ""

    @property
    def next_turn(self) -> float:
        limits = self._limits
        slowness = min(self._latency * limits.latency_factor, limits.longest_delay)
        pause = max(limits.delay, min(self.crawl_delay, LONGEST_CRAWL_DELAY), slowness, self._backoff)
        return max(self._sent_at + pause, self._paused_until)

    def sent(self, now: float) -> None:
        self._sent_at = now

    def not_sent(self) -> None:
        """The last request was answered from a cache."""
        self._sent_at = float("-inf")

    def answered(self, latency: float, good_url: str = "") -> None:
        self._latency = max(latency, (self._latency + latency) / 2)  # slow down at once, speed up by degrees
        self._failures, self._last_good = 0, good_url or self._last_good
        self._backoff *= self._recovery

    def failed(self, reason: str, sent_at: float, now: float, *, wait: float = 0, limited: bool = False) -> None:
        """`wait` is the site's Retry-After; `limited` says that it answered 429."""
        self._paused_until = max(self._paused_until, now + wait)
        if wait > LONGEST_RETRY_AFTER:
            self.given_up = f"it asks to wait {wait / 60:,.0f} minutes"
        if sent_at < self._slowed_at:
            return  # it was on its way when the pace was slowed, and says nothing of the new pace
        self._slowed_at, self._failures = now, self._failures + 1
        self._backoff = min(max(2 * self._backoff, 2 * self._limits.delay, FIRST_BACKOFF), LONGEST_BACKOFF)
        self._recovery = RECOVERY_AFTER_429 if limited else RECOVERY
        if self._failures >= (GIVE_UP_AFTER if self._last_good else GIVE_UP_AT_START_AFTER):
            self.given_up = f"{self._failures} requests in a row failed ({reason})"
        elif self._failures % PROBE_AFTER == 0:
            self.probe = self._last_good
