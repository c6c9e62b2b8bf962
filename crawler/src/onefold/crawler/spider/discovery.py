"""Turns what a crawl finds into visits: links, entries of sitemaps and feeds, redirects, and stored pages."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace
from scrapy.settings import BaseSettings

from onefold.crawler.spider.frontier import Frontier, key_of
from onefold.crawler.spider.lists import PageList
from onefold.crawler.spider.novelty import Novelty
from onefold.crawler.spider.report import Report
from onefold.crawler.spider.scope import Scope, requestable
from onefold.crawler.spider.traps import Traps, pattern_of
from onefold.crawler.spider.visits import Visit
from onefold.crawler.web_urls import resolve
from onefold.dedup_core.urls import site_of, without_tracking

REMEMBERED_LINKS = 20_000  # menus repeat on every page, and a link takes long to check
MAX_LIST_DEPTH = 4  # the protocol has no index of indexes, but some sites do
MAX_RETURNS = 2  # of redirects to a URL that they have passed, as when a site sets a cookie


class Discovery:
    def __init__(self, frontier: Frontier, scope: Scope, report: Report, settings: BaseSettings) -> None:
        self.traps = Traps()
        self._frontier, self._progress, self._scope, self._report = frontier, frontier.progress, scope, report
        self._depth_limit = settings.getint("DEPTH_LIMIT") or float("inf")
        self._longest_url = settings.getint("URLLENGTH_LIMIT") or float("inf")
        self._most_redirects = settings.getint("REDIRECT_MAX_TIMES")
        self._recent_links: set[str] = set()
        self._open_sites = set(map(site_of, self._progress.starts))  # those whose links are followed
        for url in self._progress.starts:
            scope.start_moved(url)

    def dates(self, url: str) -> tuple[str, str]:
        """When sitemaps and feeds say that the page was modified, and published."""
        return self._progress.dates.get(key_of(url), ("", ""))

    def fields(self, url: str) -> dict[str, list[str]]:
        """The authors and categories that a feed gives the page."""
        return self._progress.fields.get(key_of(url), {})

    def open_site(self, start: Visit) -> None:
        """Its start URL is a page, not a feed or a sitemap, so all of the site is wanted."""
        site = site_of(start.url)
        self._progress.starts.append(start.url)
        self._progress.revisit.add(site)
        self._open_sites.add(site)
        self._scope.start_moved(start.url)
        for location in "/sitemap.xml", *self._frontier.sitemaps(start.url):
            self._add_list(resolve(start.url, location), site, 0, follow=True)

    def follow_links(self, visit: Visit, links: list[str], novelty: int, *, unchanged: bool) -> None:
        pattern, doubtful = pattern_of(visit.url), novelty < Novelty.TEXT
        if resumed := self.traps.record(visit, pattern, novelty):
            self._frontier.put_back(resumed)
        is_listed_on_open_site = visit.depth > 0 and site_of(visit.url) in self._open_sites
        if not (visit.follow or is_listed_on_open_site) or visit.depth >= self._depth_limit:
            return
        if len(self._recent_links) > REMEMBERED_LINKS:
            self._recent_links.clear()
        unseen = [link for link in links if link not in self._recent_links]
        self._recent_links.update(() if doubtful else unseen)
        depth = visit.depth + 1
        for url in self._page_urls(unseen):
            self._frontier.add(Visit(url, depth=depth, source=pattern, doubtful=doubtful, inherited=unchanged))

    def follow_list(self, visit: Visit, found: PageList) -> None:
        """A list that the user gave leads to its entries and no further. One of a whole site leads into that site."""
        follow = visit.follow and visit.kind == "list"
        for entry in found.entries:
            if entry.is_list:
                if visit.depth < MAX_LIST_DEPTH and site_of(entry.url) in (site_of(visit.url), *self._scope.sites):
                    self._add_list(entry.url, visit.site, visit.depth + 1, follow=follow)
                continue
            if not follow and not self._scope.on_sites(entry.url):
                self._report.listed_elsewhere(entry.url)
            for url in self._page_urls([entry.url]):
                self._remember(url, entry.modified, entry.published, entry.fields)
                self._frontier.add(Visit(url, depth=1, follow=follow))
        if visit.kind == "start" and found.role == "feed" and not found.entries:
            self._report.saw_empty_feed = True
        if visit.kind == "start" and found.role == "sitemap":  # a feed forgets its pages; a sitemap drops dead ones
            self._progress.revisit.add(site_of(visit.url))

    def follow_redirect(self, visit: Visit, url: str) -> str:
        """Returns why it cannot be followed, if that is worth reporting."""
        redirects = (*visit.redirects, visit.url)
        target = replace(visit, url=url, redirects=redirects, looked_up=False, state=None)
        if not self._scope.on_sites(url) and site_of(url) != site_of(visit.url):
            self._report.stats.add("offsite")
            return f"it leads to {url}, on another site: add that URL to the crawl"
        if redirects.count(url) > MAX_RETURNS or len(redirects) > self._most_redirects:
            return "its redirects do not end"
        if visit.starts_site and site_of(url) != site_of(visit.url):
            self._progress.revisit.add(site_of(visit.url))  # the site has moved: ask where each stored page is now
        if url in redirects:
            self._frontier.put_back([target], first=True)
        elif visit.kind != "page" or self._scope.has_page(url):
            self._remember(url, *self.dates(visit.url), self.fields(visit.url))
            self._frontier.add(target, first=True)
        return ""

    def revisit(self, stored_urls: Iterable[str]) -> None:
        """The frontier leaves out those that it has had. The links of the others may be as stale as they are."""
        for url in self._page_urls(stored_urls):
            self._frontier.add(Visit(url, follow=False))

    def _remember(self, url: str, modified: str, published: str, fields: dict[str, list[str]] | None) -> None:
        """What a list says of a page."""
        if modified or published:
            known = self.dates(url)
            self._progress.dates[key_of(url)] = max(known[0], modified), known[1] or published
        if fields:
            self._progress.fields.setdefault(key_of(url), fields)

    def _add_list(self, link: str, site: str, depth: int, *, follow: bool) -> None:
        if (url := requestable(link)) and not self._scope.denies(url):
            self._frontier.add(Visit(url, "list", depth, follow, site))

    def _page_urls(self, links: Iterable[str]) -> Iterator[str]:
        for link in filter(self._scope.on_sites, links):
            url = requestable(without_tracking(link))
            if len(url) <= self._longest_url and self._scope.has_page(url):
                yield url
