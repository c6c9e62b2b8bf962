"""Crawls, day after day, of sites that change, on every store."""

import random

import scrapy

from crawls import Answer, Site, page, redirect, story
from onefold.es_plugin.collection import Collection
from quick_crawls import crawl, documents, run, shown
from texts import headline, prose

NOINDEX = '<meta name="robots" content="noindex">'
WALLS = {
    "notice": page("Down for maintenance", "We are doing planned work and will be back shortly."),
    "shell": '<title>App</title><div id="root"></div><script src="/app.js"></script>',
    "bot check": page("One moment", "Checking your browser.", NOINDEX),
    "consent": page("Your privacy", prose("consent")),
    "refusal": Answer(page("Just a moment", "Please show that you are human."), 403),
}


def texts(store, site):
    return {id: (document.title, document.text) for id, document in documents(store, site).items()}


def test_a_site_that_changes_at_random_ends_as_a_fresh_crawl_finds_it(address, tmp_path):
    chance = random.Random(17)
    seeds, moved = {f"/{n}x": n for n in range(16)}, {}  # a page's text; two pages with one seed are copies

    def publish(site):
        paths = sorted(seeds)  # each page links to two others, so most are found only through unchanged pages
        site.pages = {path: story(seeds[path], links=paths[2 * at + 2 : 2 * at + 4]) for at, path in enumerate(paths)}
        site.pages |= moved | {"/": story("front", links=paths[:2])}

    with Site(etags=True) as site:
        publish(site)
        crawl(address, site.url)
        for day in range(1, 11):
            before = texts(address, site)
            edited, renamed, deleted, walled, copied = chance.sample(sorted(seeds), 5)
            if day <= 8:  # a page leaves with the third crawl that misses it
                seeds[edited], seeds[f"/{day}new"], seeds[f"/{day}copy"] = f"edit {day}", f"new {day}", seeds[copied]
                seeds[f"/{day}moved"], moved[renamed] = seeds.pop(renamed), redirect(f"/{day}moved", 301 + day % 2 * 7)
                del seeds[deleted]
                moved |= {deleted: chance.choice([Answer(status=404), Answer(status=410), redirect("/")])}
            publish(site)
            if day in (2, 4, 6):
                outage = {2: Answer(status=404), 4: WALLS["bot check"], 6: Answer(status=500)}[day]
                site.pages = dict.fromkeys(site.pages, outage)
            elif day < 10:
                site.pages[walled] = chance.choice([WALLS[name] for name in WALLS if name != "consent"])
            crawled = crawl(address, site.url)
            after = texts(address, site)
            if day in (2, 4, 6):
                assert after == before and crawled.failure
            elif day < 10 and walled in before:
                assert after[walled] == before[walled]
        crawl(tmp_path / "fresh.db", site.url)
    assert after == texts(tmp_path / "fresh.db", site) and len(after) == len(seeds) + 1
    assert len(shown(address, site)) == len(shown(tmp_path / "fresh.db", site)) == len(set(seeds.values())) + 1


def test_a_move_takes_corrections_along_and_a_dead_or_deleted_page_does_not_show(address):
    pages = {"/a": story(1), "/pinned": story(1), "/b": story(2), "/b-too": story(2), "/spam": story(3)}
    with Site(pages, etags=True) as site:
        assert crawl(address, site.url).changes() == {"new": 5}
        with Collection(address) as collection:
            collection.pin(f"{site.url}/pinned")
            collection.delete([f"{site.url}/spam"])
        (dead,) = shown(address, site) - {"/pinned"}
        (living,) = {"/b", "/b-too"} - {dead}
        site.pages |= {"/pinned": redirect("/renamed"), "/renamed": story(1), dead: Answer(status=404)}
        crawled = crawl(address, site.url)
        assert crawled.changes() == {"unchanged": 2, "moved": 1, "missing": 1} and crawled.counts["kept_away"] == 1
        assert documents(address, site).keys() == {"/a", "/renamed", "/b", "/b-too"}
        assert shown(address, site) == {"/renamed", living}

        site.pages |= {dead: story(2), "/spam": redirect("/more-spam"), "/more-spam": story(3)}
        crawl(address, site.url)
    assert shown(address, site) == {"/renamed", dead}


class Notices(scrapy.Spider):
    name = "notices"

    def parse(self, response):
        for line in response.css("p::text").getall():
            yield {"url": response.url, "text": line}


def test_all_the_items_of_a_page_are_kept_and_replaced_together(address):
    def notices(*seeds):
        site.pages["/"] = page(headline(0), "\n".join(prose(seed, 48) for seed in seeds))
        crawled = run(Notices, address, start_urls=[f"{site.url}/"])
        stored = {document.text: id for id, document in documents(address, site).items()}
        assert stored.keys() == {prose(seed, 48) for seed in seeds} and not crawled.failure
        return stored, crawled.changes()

    with Site() as site:
        first, _ = notices(*range(10))
        second, changes = notices(11, *range(9, 1, -1))
        assert changes == {"new": 1, "unchanged": 8, "deleted": 2}
        assert len(first.items() & second.items()) == 8  # an id does not depend on the item's place
        assert list(notices(5)[0].values()) == [first[prose(5, 48)]]  # nor on its being the only one
        notices(5, 6)
