"""What the ready spider has to say at the end: the URLs that gave no page, and why."""

import logging
from collections import Counter

from onefold.crawler.spider.visits import Visit
from onefold.crawler.stats import Stats
from onefold.dedup_core.urls import site_of

logger = logging.getLogger(__name__)

NAMED = 20  # unreadable documents that get a warning each; LOG_LEVEL=INFO names the rest
_NOT_STORED = {
    "walled": "answered with a wall, and keep their stored text",
    "missing": "answered 404",
    "noindex": "are marked noindex",
    "kept_away": "were deleted by hand",
    "unreadable": "could not be read",
    "not_text": "are not text",
    "not_fetched": "could not be fetched",
}


class Report:
    def __init__(self, stats: Stats) -> None:
        self.unreachable: dict[str, str] = {}  # start URL: why
        self.saw_empty_feed = False  # which, unlike a site without pages, is in order
        self.stats = stats
        self._other_sites: Counter[str] = Counter()  # of the entries of feeds and sitemaps that the user gave
        self._last_failure = self._last_unselected = ""

    def no_page(self, visit: Visit, stat: str, reason: str) -> None:
        """Many sites have no sitemap, so a list that the user did not give is not counted."""
        if visit.kind == "start":
            self.unreachable[next(iter(visit.redirects), visit.url)] = reason
        if visit.kind != "list":
            self.stats.add(stat)
            self._last_failure = f"{visit.url}: {reason}"
        is_named = stat == "unreadable" and self.stats[stat] <= NAMED
        logger.log(logging.WARNING if is_named else logging.INFO, f"Could not read {visit.url}: {reason}")

    def unselected(self, url: str) -> None:
        self.stats.add("unselected")
        self._last_unselected = url

    def listed_elsewhere(self, url: str) -> None:
        self._other_sites[site_of(url)] += 1

    def warn(self, traps: dict[str, list[str]], given_up: dict[str, str]) -> None:
        for pattern, urls in traps.items():
            self.stats.add("trapped", len(urls))
            logger.warning(
                f"Stopped following {pattern}, whose pages had nothing new: {len(urls):,} of its links were left out, "
                f"such as {urls[0]}"
            )
        for site, reason in given_up.items():
            logger.warning(f"Left the rest of {site} for the next crawl: {reason}")
        for site, count in self._other_sites.most_common(NAMED):
            logger.warning(f"Left out {count:,} listed pages on {site}, another site: --site {site} lets them in")
        if count := self.stats["unselected"]:
            logger.warning(
                f"The selector of --content matches nothing on {count:,} of the pages, such as "
                f"{self._last_unselected}: their text was chosen as usual"
            )
        if self.stats["no_text"] and self.stats["no_text"] == self.stats["stored"]:
            logger.warning("No page had usable text. If the site needs JavaScript, see scrapy-playwright in the manual")

    def why_nothing_stored(self) -> str:
        """For a crawl that neither stored a page nor found one unchanged; else ""."""
        if any(self.stats[name] for name in ("stored", "dropped", "spooled")):
            return ""
        starts = [f"could not crawl {url}: {reason}" for url, reason in self.unreachable.items()]
        counts = [f"{self.stats[name]:,} {what}" for name, what in _NOT_STORED.items() if self.stats[name]]
        if starts and not self.stats["pages"]:
            return "; ".join(starts)
        if self.saw_empty_feed and not counts and not self._other_sites:
            return ""
        found = f"of the URLs, {', '.join(counts)}" if counts else "no page was found within the crawl's scope"
        example = f" (the last was {self._last_failure})" if self._last_failure else ""
        return "; ".join([*starts, f"nothing was stored: {found}{example}"])
