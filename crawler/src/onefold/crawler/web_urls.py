"""Resolves links as a browser does, by the WHATWG URL standard, and keeps passwords out of them."""

import re
from functools import lru_cache
from urllib.parse import quote

from ada_url import join_url, normalize_url

REMEMBERED_LINKS = 4096  # enough for the menus of the sites that a crawl is on at one time
LONGEST_LINK = 8192  # characters: servers refuse a longer URL, and a data: URL may have megabytes

_CREDENTIALS = re.compile(r"(https?://)[^/?#\s]*@", re.IGNORECASE)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def resolve(base: str, target: str, encoding: str = "utf-8") -> str:
    """The absolute URL without fragment, user name and password; "" unless that is a well-formed http(s) URL.

    `encoding` is that of the page with the link, in which a browser sends the query.
    """
    if len(target) > LONGEST_LINK:
        return ""
    if not target.isascii() and not encoding.lower().startswith("utf"):
        path, mark, query = target.partition("?")
        target = path + mark + _NOT_ASCII.sub(lambda run: quote(run[0], "", encoding, "xmlcharrefreplace"), query)
    if target.startswith(("http://", "https://")):
        base = ""
    elif target.startswith("/"):
        base = _origin(base)  # such a link means the same on all of a site's pages, whose menus repeat it
    return _joined(base, target)


def without_credentials(url: str) -> str:
    return found[1] + url[found.end() :] if (found := _CREDENTIALS.match(url)) else url


@lru_cache(maxsize=16)
def _origin(url: str) -> str:
    return _joined(url, "/")


@lru_cache(maxsize=REMEMBERED_LINKS)
def _joined(base: str, target: str) -> str:
    try:
        url = join_url(base, target) if base else normalize_url(target)
    except ValueError:
        return _joined("", target) if base else ""  # an absolute link needs no base, so a bad one does not spoil it
    return without_credentials(url.partition("#")[0]) if url.startswith(("http://", "https://")) else ""
