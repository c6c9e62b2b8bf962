"""A URL that the ready spider means to fetch."""

from typing import Literal
from urllib.parse import urlsplit

import msgspec

from onefold.crawler.recrawl.changes import PageState

Kind = Literal["start", "list", "page"]  # a list is a sitemap or a feed; a start URL may turn out to be either


class Visit(msgspec.Struct, omit_defaults=True, gc=False):
    url: str
    kind: Kind = "page"
    depth: int = 0
    follow: bool = True  # whether its links are followed
    site: str = ""  # of a start URL or a list: the site whose pages wait for its dates
    source: str = ""  # the pattern of the page that links to it
    doubtful: bool = False  # whether that page had nothing new, as in a trap
    inherited: bool = False  # whether that page is unchanged, so that the last crawl met this link too
    redirects: tuple[str, ...] = ()  # the URLs that led to it
    looked_up: bool = False
    state: PageState | None = None

    @property
    def starts_site(self) -> bool:
        """Whether it is a start URL that is a page, not a feed or a sitemap, as far as is known without an answer."""
        if self.kind != "start":
            return False
        return self.state.role not in ("feed", "sitemap") if self.state else urlsplit(self.url).path == "/"
