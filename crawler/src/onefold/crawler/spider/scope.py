"""Decides which URLs are worth a request: the sites, the user's choices, and the file's kind."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from ada_url import URL
from w3lib.url import safe_url_string

from onefold.crawler.web_urls import resolve
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.urls import site_of

# Anything else that is not a page is known by its Content-Type, before its body comes.
_NOT_A_PAGE = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|ogg|wav|flac|webm|avi|mov|mkv|doc|xlsx?|pptx?"
    r"|epub|zip|t?gz|bz2|xz|7z|rar|tar|iso|dmg|exe|msi|apk|deb|rpm|whl|jar|css|woff2?|ttf)\Z|\A/robots\.txt\Z",
    re.IGNORECASE,
)


class Scope:
    """`allow` and `deny` are regular expressions, searched for in the whole URL. `sites` has URLs of other sites."""

    def __init__(
        self, start_urls: Sequence[str], *, under: bool = False, allow: Iterable[str] = (), deny: Iterable[str] = (),
        sites: Iterable[str] = (),
    ) -> None:  # fmt: skip
        self._whole_sites = frozenset(map(site_of, sites))
        self.sites = self._whole_sites | frozenset(map(site_of, start_urls))
        self._allow, self._deny = list(map(_pattern, allow)), list(map(_pattern, deny))
        self._under, self._folders = under, set(map(_folder, start_urls))

    def start_moved(self, url: str) -> None:
        """A start URL that redirects gives a start path too."""
        self._folders.add(_folder(url))

    def on_sites(self, url: str) -> bool:
        return url.startswith(("http://", "https://")) and site_of(url) in self.sites

    def denies(self, url: str) -> bool:
        return any(pattern.search(url) for pattern in self._deny)

    def has_page(self, url: str) -> bool:
        if not self.on_sites(url) or _NOT_A_PAGE.search(path := urlsplit(url).path) or self.denies(url):
            return False
        if self._allow and not any(pattern.search(url) for pattern in self._allow):
            return False
        site = site_of(url)
        return not self._under or site in self._whole_sites or f"{site}{path}/".startswith(tuple(self._folders))


def _folder(url: str) -> str:
    """With its site. That of /docs/intro.html is /docs/, and so is that of /docs; /docs/3.11 is a folder too."""
    return site_of(url) + re.sub(r"/[^/]*\.[a-z][a-z0-9]{1,4}\Z", "", urlsplit(url).path, flags=re.I).rstrip("/") + "/"


def _pattern(given: str) -> re.Pattern[str]:
    try:
        return re.compile(given)
    except re.error as error:
        raise InputError(
            f"{given!r} is not a regular expression ({error}): give one such as '/tag/' or '\\.pdf$'"
        ) from None


def start_url(given: str) -> str:
    """With its password, if it has one. A bare host name means https."""
    shown = re.sub(r"\A(\w+://)?.*@", r"\1", given, flags=re.DOTALL)  # a password may be what makes it malformed
    if _is_local_path(given):
        raise InputError(f"{shown!r} is a file or folder, not a site: `onefold index` reads those")
    with suppress(ValueError):
        url = URL(given if "://" in given else f"https://{given}")
        if url.protocol in ("http:", "https:") and url.port != "0":
            return url.href
    remedy = ", and write a / ? or # in a password as %2F %3F or %23" * (shown != given)
    raise InputError(f"{shown!r} is not a URL to crawl: give one such as https://example.org/{remedy}")


def requestable(url: str) -> str:
    """As a browser reads it and as Scrapy will spell it, without a password; "" if it is malformed."""
    try:
        return safe_url_string(url) if (url := resolve("", url)) else ""
    except ValueError:
        return ""


def _is_local_path(given: str) -> bool:
    """A saved copy of a site is often named after its host, so what looks like a host name is one."""
    looks_like_host = re.match(r"[\w-]+[.:][\w/]|localhost\b", given)
    return given.startswith("file:") or (not looks_like_host and Path(given).exists())
