"""What an origin's robots.txt allows, by RFC 9309."""

from protego import Protego

MAX_BYTES = 512_000  # the 500 KiB that the RFC asks a crawler to read
MAX_REDIRECTS = 5
KEEP_SECONDS = 86_400
RETRY_SECONDS = 600  # after it could not be fetched
FORBIDDEN = "robots.txt forbids it"


class Robots:
    """Times are those of `time.monotonic`."""

    def __init__(self, user_agent: str) -> None:
        self.expires = float("-inf")
        self._user_agent = user_agent
        self._rules: Protego | None = None
        self._failure = ""

    def answered(self, status: int, body: bytes, now: float) -> None:
        """A file that is not there allows all. One that the server fails to give forbids all."""
        if status >= 500 or status == 429:
            self.failed(f"it answered {status}", now)
            return
        text = body[:MAX_BYTES].decode("utf-8-sig", errors="ignore") if 200 <= status < 300 else ""
        self._rules, self.expires = Protego.parse(text), now + KEEP_SECONDS

    def failed(self, reason: str, now: float) -> None:
        """Rules that were read earlier stay in force."""
        self._failure, self.expires = reason, now + RETRY_SECONDS

    def refusal(self, url: str) -> str:
        """Why the URL may not be fetched; "" if it may."""
        if self._rules is None:
            return f"its robots.txt could not be fetched, which forbids crawling: {self._failure}"
        return "" if self._rules.can_fetch(url, self._user_agent) else FORBIDDEN

    @property
    def crawl_delay(self) -> float:
        return (self._rules.crawl_delay(self._user_agent) if self._rules else 0) or 0

    @property
    def sitemaps(self) -> list[str]:
        return list(self._rules.sitemaps) if self._rules else []


def origin_of(url: str) -> str:
    """The scheme, host and port of an absolute URL that has a path."""
    return "/".join(url.split("/", 3)[:3])
