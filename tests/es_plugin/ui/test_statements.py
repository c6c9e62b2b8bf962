"""What the pages say is checked against one another and against the store, for every cluster of a whole store.

The store is built here from the scenes, with corrections. To check a store of your own, name it in ONEFOLD_TEST_STORE.
"""

import os
import random
import re
from collections import Counter, defaultdict
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import pytest
from msgspec.structs import replace

import scenes
from onefold.es_plugin import Collection

DATES = ["", "2026-03-01", "2026-03-01T08:00:00Z", "2026-03-01T11:00:00Z", "2026-03-02", "2026-02"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    if own := os.environ.get("ONEFOLD_TEST_STORE"):
        return own
    chance = random.Random(4)
    chosen = scenes.copies, scenes.bulletins, scenes.pages_with_their_whole, scenes.digest_and_list
    documents = scenes.shuffled([members for scene in chosen for members in scene()])
    with Collection(tmp_path_factory.mktemp("statements") / "store.db") as collection:
        collection.add(replace(document, published=chance.choice(DATES)) for document in documents)
        largest, *others = sorted(scenes.partition(collection.export()), key=len, reverse=True)
        collection.split(largest[:1])
        collection.split(
            [min(map(collection.find, others[1]), key=lambda entry: entry.sort_key).id]
        )  # others joined it
        collection.merge([others[0][0], others[-1][0]])
        collection.pin(others[1][-1])
        return collection.store.address


@pytest.fixture(scope="module")
def clusters(address):
    """The members' entries by cluster, the representative first."""
    found = defaultdict(list)
    with Collection(address, create=False) as collection:
        for entry in collection.store.scan("cluster"):
            found[entry.placement.cluster].append(entry)
    return found


def percent(element):
    return re.findall(r"(\d+%) shared", element.text_content())


def check_the_compare_link(ui, row, cluster_of):
    """The row's figure is the one that its link leads to, and that page says whether search folds the two."""
    for link in row.xpath(".//a[starts-with(@href, '/compare?')]/@href"):
        page, (a, b) = ui.get(link), (parse_qs(urlsplit(link).query)[side][0] for side in "ab")
        assert percent(row) in ([], page.texts(".measure strong")), link
        assert ("folds" in page.texts("h1")[0]) == (cluster_of[a] == cluster_of[b]), link
        if " Matches " in f" {' '.join(row.text_content().split())}":
            title = page.texts(".sides h2")[0]
            assert title[:40] in " ".join(row.cssselect(".reason")[0].text_content().split()), link


def precedes(date, other):
    return date < other and not other.startswith(date)


def test_each_clusters_page(address, clusters, start):
    ui = start(address)
    cluster_of = {entry.id: cluster for cluster, entries in clusters.items() for entry in entries}
    figures = 0
    for cluster, entries in clusters.items():
        if not 1 < len(entries) <= 50:
            continue
        page, dates = ui.get(f"/cluster/{cluster}"), [entry.published for entry in entries if entry.published]
        rows, by_date = page.find(".timeline > li"), sorted(entries, key=lambda one: (not one.published, one.published))
        for row, entry in zip(rows, by_date, strict=True):
            tags = [tag.text for tag in row.cssselect(".tag")]
            earliest = entry.published and not any(precedes(date, entry.published) for date in dates)
            assert ("Earliest date" in tags, "Representative" in tags) == (bool(earliest), entry is entries[0]), cluster
            assert ("Pinned" in tags) == entry.pinned
            assert "A person merged" not in row.text_content() or page.find(".log")
            check_the_compare_link(ui, row, cluster_of)
            figures += len(percent(row))
        (why,) = page.texts(".representative p")
        assert not why.startswith("It was published first") or "Earliest date" in page.texts(".leader .tag"), cluster
        assert why.startswith("It is pinned") == entries[0].pinned
    assert figures > 5


def test_the_copies_under_results(address, clusters, start):
    ui = start(address)
    cluster_of = {entry.id: cluster for cluster, entries in clusters.items() for entry in entries}
    rows = ui.get("/", size=200).find(".copies li")
    assert len(rows) > 5
    for row in rows:
        check_the_compare_link(ui, row, cluster_of)


def test_unrelated_pages_are_not_folded_and_have_no_conflicting_figures(address, clusters, start):
    ui, leaders = start(address), [entries[0].id for entries in clusters.values()][:200]
    for a, b in pairwise(leaders):
        found = ui.get("/api/compare", a=a, b=b).json
        assert not found["folded"] and "shows both" in found["headline"]
        assert found["a"]["shared"] or not found["a"]["figures"], (a, b)


def test_the_overview(address, clusters, start):
    found = start(address).get("/api/overview").json
    assert found["cluster_sizes"] == Counter(str(len(entries)) for entries in clusters.values())
    copies = Counter(entry.site for entries in clusters.values() for entry in entries[1:])
    assert [site["copies"] for site in found["sites"]] == [copies[site["site"]] for site in found["sites"]]
