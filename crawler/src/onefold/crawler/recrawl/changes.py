"""What a crawl reports about a URL, and what is remembered of it for the next crawl."""

from typing import Literal

import msgspec

from onefold.dedup_core.document import Document

Event = Literal[
    "page",  # a document that is all of its page, and has the URL as its id
    "item",  # any other document; if its id is the URL, it is one of several, and is yet to get its own
    "set",  # `ids` are all the items of this URL
    "fetched",  # a `state` to remember, for a feed, a sitemap, or a page whose items are stored already
    "unchanged",  # the site says that the page is as it was
    "noindex",  # the page, in `document`, asks not to be stored
    "missing",  # 404
    "gone",  # 410
    "withdrawn",  # 401 or 451: the page has turned private, or has been taken down
    "refused",  # 402 or 403: the page has turned private, or the site shuts the crawler out
    "moved",  # a permanent redirect to `target`
    "blocked",  # the page cannot be read, for a `reason` that may pass; `target` if it is a temporary redirect
    "clock",  # the clock of this URL's site is `skew` seconds ahead of the crawl's
]
Role = Literal["page", "listing", "feed", "sitemap"]


class PageState(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A URL as it was last fetched. It is stored beside the documents."""

    role: Role = "page"
    etag: str = ""
    last_modified: str = ""
    body: str = ""  # a hash of the response, for sites that send neither of those
    lastmod: str = ""  # what its sitemap said
    checked: int = 0  # when the site last gave or confirmed it, in seconds since 1970
    published: str = ""  # what a feed or sitemap gave it, and may since have forgotten
    fields: dict[str, list[str]] = {}  # the authors and categories that a feed gave it, and may since have forgotten
    links: bytes = b""  # compressed; an unchanged page must still lead to the pages behind it
    novelty: int = 0  # how much it added to its site: see `spider.novelty`
    reader: str = ""  # the release and the options that extracted it
    noindex: bool = False
    stored: str = ""  # a hash of what the store had for the URL; "" if that is no longer the page's latest
    absent_since: int = 0  # when a crawl of a working site first found it missing or walled
    absent_skew: int = 0  # how many seconds the site's clock was ahead then
    missing_crawls: int = 0  # how many such crawls have found it missing

    def conditional_headers(self) -> dict[str, str]:
        """Those that let the site answer 304."""
        headers = {"If-None-Match": self.etag, "If-Modified-Since": self.last_modified}
        return {name: value for name, value in headers.items() if value and self.stored}


class Change(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Needs nothing but the store in order to be applied, so it can wait in the spool for another crawl."""

    event: Event
    url: str
    document: Document | None = None  # for "blocked": the wall that came in place of the page
    state: PageState | None = None
    target: str = ""
    reason: str = ""
    ids: tuple[str, ...] = ()
    skew: int = 0
