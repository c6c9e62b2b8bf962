"""A site's pages have the same texts and titles however they reach a store."""

import json
import random

import pytest

from crawls import Answer, Site
from onefold.crawler.fields import Fields, to_document
from onefold.crawler.files.indexing import index_documents
from onefold.crawler.files.reading import read_documents
from onefold.crawler.site_templates import SiteTemplates
from onefold.es_plugin.collection import Collection
from quick_crawls import crawl, documents
from texts import headline, prose

FOOTER = "Letters to the editor are welcome, and may be shortened before they appear in these pages."


def page(n, links=()):
    menu = "".join(f'<a href="{link}">more</a> ' for link in links)
    lines = "".join(f"<p>{line}</p>" for line in [*prose(n, 120).splitlines(), FOOTER])
    return f"<title>{headline(n)} - Bugle</title><nav>{menu}</nav><article>{lines}</article>"


def expected(numbers):
    return {(headline(n), prose(n, 120)) for n in numbers}


def stored(store):
    with Collection(store, create=False) as collection:
        return {(document.title, document.text) for _, document, _ in collection.export_documents()}


def index(store, save, numbers):
    lines = [json.dumps({"url": f"https://a.example/{n}", "html": page(n)}) for n in numbers]
    with Collection(store) as collection:
        return index_documents(collection, read_documents(save("pages.jsonl", "\n".join(lines))))


@pytest.mark.parametrize("part", [1, 5, 12])
def test_pages_indexed_in_any_order_and_any_parts_get_the_same_texts(save, part):
    numbers = random.Random(part).sample(range(12), 12)
    for start in range(0, 12, part):
        index("a.db", save, numbers[start : start + part])
    assert stored("a.db") == expected(range(12))
    assert index("a.db", save, numbers[1:]).unchanged == 11


def test_html_files_count_as_one_site_with_or_without_a_store(save):
    files = [save(f"{n}.html", page(n)) for n in range(6)]
    assert {(one.title, one.text) for one in read_documents(files)} == expected(range(6))
    for file in files:
        with Collection("a.db") as collection:
            index_documents(collection, read_documents(file))
    assert stored("a.db") == expected(range(6))


def test_the_next_run_finishes_a_revision_that_was_cut_short(save, monkeypatch):
    index("a.db", save, range(2))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(SiteTemplates, "rewrite", lambda *_: 1 / 0)
        index("a.db", save, range(2, 8))
    assert stored("a.db") != expected(range(8))
    with Collection("a.db") as collection:
        index_documents(collection, [])
    assert stored("a.db") == expected(range(8))


def test_a_run_revises_its_pages_though_another_has_finished_the_site_meanwhile(save):
    first = to_document({"url": "https://a.example/0", "html": page(0)}, Fields(), "")
    with Collection("a.db") as collection:
        templates = SiteTemplates(collection)
        waiting = templates.apply([first])
        index("a.db", save, range(1, 8))
        collection.add(waiting)
        for revised in templates.revise():
            templates.rewrite(revised)
    assert stored("a.db") == expected(range(8))


def test_a_crawl_corrects_its_first_pages_and_the_next_crawl_fetches_none_again():
    with Site({f"/{n}": page(n, [f"/{n + 1}"] * (n < 7)) for n in range(8)}, etags=True) as site:
        assert crawl("a.db", f"{site.url}/0").changes() == {"new": 8}
        assert stored("a.db") == expected(range(8))
        site.pages["/7"] = page(20)
        site.sent.clear()
        assert crawl("a.db", f"{site.url}/0").changes() == {"changed": 1, "unchanged": 7}
        assert (site.sent, stored("a.db")) == (["/7"], expected([*range(7), 20]))


def test_a_site_that_has_shrunk_is_stored_as_a_first_crawl_would_store_it():
    with Site({f"/{n}": page(n, [f"/{k}" for k in range(6)]) for n in range(6)}) as site:
        crawl("a.db", f"{site.url}/0")
        site.pages |= {f"/{n}": Answer(status=410) for n in range(2, 6)}
        for store in "a.db", "b.db":
            crawl(store, f"{site.url}/0")
        assert documents("a.db", site) == documents("b.db", site)
        assert FOOTER in documents("a.db", site)["/0"].text
