"""Sites without end, and large sites that only look so."""

import calendar
import random
from collections import deque
from itertools import count

import pytest

from crawls import Site, page, story
from onefold.crawler.extraction.page import Page
from onefold.crawler.spider.novelty import Novelty, SeenTexts
from onefold.crawler.spider.traps import Traps, pattern_of
from onefold.crawler.spider.visits import Visit
from quick_crawls import crawl
from texts import headline, prose


def walk(site, start="/", most=5000):
    """The paths that a crawl fetches. `site` gives a path's title, text and links."""
    texts, traps, fetched = SeenTexts(), Traps(), []
    queue, seen = deque([Visit(f"http://a{start}")]), {start}
    while queue and len(fetched) < most:
        if traps.admits(visit := queue.popleft()):
            fetched.append(path := visit.url.removeprefix("http://a"))
            title, text, links = site(path)
            pattern, novelty = pattern_of(visit.url), texts.novelty(visit.url, Page(text, title))
            queue += traps.record(visit, pattern, novelty)
            doubtful = novelty < Novelty.TEXT
            queue += [Visit(f"http://a{link}", source=pattern, doubtful=doubtful) for link in links if link not in seen]
            seen.update(links)
    return fetched


def months(path):
    year, month, *day = map(int, path.split("/")[2:])
    around = [divmod(12 * year + month - 1 + step, 12) for step in (-1, 1)]
    links = [f"/cal/{y}/{m + 1}" for y, m in around] + [f"/cal/{year}/{month}/{n}" for n in range(1, 29)]
    title = f"{calendar.month_name[month]} {year}"
    return title, "No events on this day." if day else calendar.month(year, month), links


def facets(path):
    chosen = set(filter(None, path.partition("?")[2].split("&")))
    options = {
        f"{name}={value}" for name in ("size", "colour", "make", "fit") for value in ("one", "two", "six", "ten")
    }
    products = random.Random(path).sample(range(200), 12)
    links = ["/shop?" + "&".join(sorted(chosen | {option})) for option in sorted(options)]
    return "Shop", "\n".join([f"{len(path)} results for {' '.join(sorted(chosen))}", *map(headline, products)]), links


def growing(path):
    return "About us", prose(1), [f"{path}about/", f"{path}team/", f"{path}jobs/"]


VISITORS = count(10_000)


def counter(path):
    return "Nothing here", f"You are visitor {next(VISITORS)}", [f"/n/{int(path[3:]) + 1}"]


@pytest.mark.parametrize(
    ("site", "start", "most"),
    [(months, "/cal/2026/1", 700), (facets, "/shop?", 500), (growing, "/", 100), (counter, "/n/0", 1100)],
)
def test_a_trap_ends(site, start, most):
    assert len(walk(site, start)) < most


def chain(path):
    n = int(path.partition("=")[2] or 0)
    return "Item", f"{prose('template')}\n{prose(n, 12)}", [f"/item?id={n + 1}"] * (n < 1499)


def bare_listings(path):
    """Listings of nothing but links, each of which leads to one real page."""
    if path.startswith("/post/"):
        return headline(path), prose(path, 48), []
    n = int(path.partition("=")[2] or 0)
    return "Archive", "", [f"/post/{n}"] + [f"/list?page={n + 1}"] * (n < 749)


def releases(path):
    """Two releases of a manual, which differ only in their last page."""
    if path == "/":
        return "Home", "", ["/docs/1/0"]
    release, n = map(int, path.split("/")[2:])
    following = [f"/docs/{release}/{n + 1}"] if n < 749 else ["/docs/2/0"]
    return f"{headline(n)} {release}.0", prose(path if n == 749 else n, 48), following


def figures(path):
    n = int(path.partition("=")[2] or 0)
    return "Readings", f"The meter showed {7919 * n + 3000} units.", [f"/meter?day={n + 1}"] * (n < 799)


def tables(path):
    chance, n = random.Random(path), int(path.partition("=")[2] or 0)
    rows = [f"{hour}:00 {chance.uniform(0, 9999):.2f}" for hour in range(24)]
    return "Readings", "\n".join(rows), [f"/meter?day={n + 1}"] * (n < 1499)


def few_words(path):
    chance, n = random.Random(path), int(path.partition("=")[2] or 0)
    return "Log", " ".join(chance.choices(prose(1, 12).split(), k=60)), [f"/log?entry={n + 1}"] * (n < 1499)


def empty_at_first(path):
    if path == "/":
        return "Archive", "", [f"/doc/{n}" for n in range(1500)]
    return ("Withdrawn", "", []) if int(path[5:]) < 300 else (headline(path), prose(path, 24), [])


@pytest.mark.parametrize(
    ("site", "pages"),
    [
        (chain, 1500),
        (bare_listings, 1500),
        (releases, 1501),
        (figures, 800),
        (tables, 1500),
        (few_words, 1500),
        (empty_at_first, 1501),
    ],
)
def test_a_large_site_is_not_cut_short(site, pages):
    assert len(walk(site)) == pages


def test_a_crawl_names_the_trap_and_goes_no_deeper_next_time():
    def month(path):
        n = int(path.partition("=")[2] or 0)
        return page(f"Events in month {n}", "Nothing is planned.", links=[f"/events?month={n + d}" for d in (-1, 1)])

    with Site({"/a": story(1), "/events?month=0": month}, etags=True) as site:
        site.otherwise = month
        first, second = crawl("onefold.db", site.url), crawl("onefold.db", site.url)
    assert "/events?…, whose pages had nothing new" in first.log
    assert first.counts["new"] < 60 and second.counts["new"] <= 2
