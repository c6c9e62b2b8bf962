"""Sends the password of a start URL to that URL's site, and lets nothing else see it."""

from base64 import b64encode
from collections.abc import Iterable
from typing import Self
from urllib.parse import unquote_to_bytes

from ada_url import URL
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

PRIORITY = 990  # next to the network: Scrapy's cache writes a request's headers to disk, and its redirects copy them


class Passwords:
    """For HTTP's basic authentication. A password given with https is never sent without it."""

    def __init__(self, start_urls: Iterable[str]) -> None:
        self._headers: dict[tuple[str, str], bytes] = {}
        for url in map(URL, start_urls):
            if url.username or url.password:
                header = b"Basic " + b64encode(unquote_to_bytes(f"{url.username}:{url.password}"))
                self._headers[url.protocol, _site(url)] = header
                self._headers.setdefault(("https:", _site(url)), header)

    def header_for(self, address: str) -> bytes | None:
        if not self._headers:
            return None
        url = URL(address)
        return self._headers.get((url.protocol, _site(url)))


class SendPasswords:
    """A downloader middleware. A request has the header only while it is being downloaded."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        passwords: Passwords = self._crawler.spider.passwords  # type: ignore[union-attr]
        if header := passwords.header_for(request.url):
            request.headers["Authorization"] = header
            request.meta["has_password"] = True

    def process_response(self, request: Request, response: Response) -> Response:
        _take_back(request)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        _take_back(request)


def _take_back(request: Request) -> None:
    if request.meta.pop("has_password", False):
        request.headers.pop("Authorization", None)


def _site(url: URL) -> str:
    """The host and port. Unlike `site_of`, it does not take in m. and amp., which others may run."""
    return url.host.removeprefix("www.")
