"""Which stored document an arriving one replaces. Nothing is lost unasked, and a second run adds nothing."""

import json
import random

import pytest

from onefold.crawler.files import indexing
from onefold.crawler.files.indexing import index_documents
from onefold.crawler.files.reading import read_documents
from onefold.crawler.identity import placing
from onefold.dedup_core import Document
from onefold.dedup_core.errors import InputError
from onefold.es_plugin import Collection
from onefold.es_plugin.storage.content_ids import record_former_ids
from texts import chinese, edited, prose

URL = "https://a.example/page"
OTHER = {"url": "https://a.example/other", "text": prose("other", 60)}


@pytest.fixture
def index(save, run):
    def index(records, *options):
        return run("index", save("export.jsonl", records), *options)

    return index


@pytest.fixture
def stored(run):
    """Each stored document's value of a field, by its id."""
    return lambda field="text": {row["id"]: row.get(field) for row in run("export", "--full").rows}


def texts(*seeds):
    return [prose(seed, 60) for seed in seeds]


def order(name):
    return f"The parcel for {name} has left our depot, and should be there by the end of the week. {prose(1, 24)}"


def numbered(*seeds):
    return [{"id": number, "text": text} for number, text in enumerate(texts(*seeds))]


def test_made_ids_follow_the_content_and_not_the_place(index, stored, save, run):
    records = [{"text": text} for text in texts(1, 2, 2, 3)]
    index(records)
    first = stored()
    assert sorted(first.values()) == sorted(texts(1, 2, 2, 3))
    assert "0 stored, 4 unchanged" in run("index", save("moved/sorted.jsonl", records[::-1])).stderr
    index([{"text": text} for text in texts(4)])
    assert stored().items() > first.items() and len(stored()) == 5


def test_records_that_format_1_named_by_their_place_are_not_doubled(index, stored):
    former = dict(zip(["/data/a.jsonl:1", "/data/a.jsonl:2", "/data/a.jsonl:3"], texts(1, 1, 2), strict=True))
    former["stdin:1#0123456789abcdef"] = prose(3, 60)
    with Collection() as collection:
        collection.add(Document(name, text, extra={"town": "Ayr"}) for name, text in former.items())
        record_former_ids(collection.store)
    assert "1 stored, 4 unchanged" in index([{"town": "Ayr", "text": text} for text in texts(4, 3, 2, 1, 1)]).stderr
    assert stored().items() > former.items()


def test_an_unrelated_text_replaces_only_when_asked(index, stored):
    index(numbered(1, 2))
    result = index(numbered(3, 4, 5))
    assert result.exit_code == 1 and "1 stored, 2 left out" in result.stderr and "--replace" in result.stderr
    assert stored() == dict(enumerate(texts(1, 2, 5)))
    result = index(numbered(3, 4, 5), "--replace")
    assert result.exit_code == 0 and "2 stored (2 replaced stored ones), 1 unchanged" in result.stderr
    assert stored() == dict(enumerate(texts(3, 4, 5)))
    assert index(numbered(1, 2), "--id-field", "").exit_code == 0 and len(stored()) == 5


def test_a_dropped_copy_is_not_overwritten_either(index, stored):
    index(numbered(1, 1), "--drop-copies")
    assert index(numbered(1, 2)).exit_code == 1 and stored() == dict(enumerate(texts(1, 1)))


def test_from_python_a_conflict_raises_once_the_rest_is_stored():
    with Collection() as collection:
        index_documents(collection, [Document("a", prose(1))])
        with pytest.raises(InputError, match="such as 'a'"):
            index_documents(collection, [Document("a", prose(2)), Document("b", prose(3))])
        assert [collection.document(name).text for name in "ab"] == [prose(1), prose(3)]


@pytest.mark.parametrize(
    ("old", "new", "replaced"),
    [
        ({"text": prose(1)}, {"text": edited(prose(1), 0.2)}, True),
        ({"text": prose(1, 40)}, {"text": prose(1, 400)}, True),
        ({"text": chinese(1)}, {"text": chinese(1)[:200] + chinese(2, 60)}, True),
        ({"text": "Blue shirt, 20 euros"}, {"text": "Blue shirt, 25 euros"}, True),
        ({"text": ""}, {"text": prose(1)}, True),
        ({"text": prose(1), "url": URL}, {"text": prose(2), "url": URL}, True),
        ({"text": order("Orla Penny"), "title": "Sent"}, {"text": order("Orla Penny"), "title": "Shipped"}, True),
        ({"text": order("Orla Penny"), "title": "To Orla"}, {"text": order("Orla Penny, Ayr"), "title": "Sent"}, True),
        ({"text": order("Orla Penny"), "title": "For Orla"}, {"text": order("Ivo March"), "title": "For Ivo"}, False),
        ({"text": order("Orla Penny")}, {"text": order("Ivo March")}, False),
        ({"text": prose(1)}, {"text": ""}, False),
        ({"text": chinese(1)}, {"text": chinese(2)}, False),
        ({"text": prose(1), "url": URL, "title": "Ayr"}, {"text": edited(prose(1), 0.1), "url": f"{URL}2"}, False),
    ],
)
def test_what_counts_as_a_new_version(old, new, replaced, index, stored):
    index([{"id": "a"} | old])
    assert index([{"id": "a"} | new]).exit_code == (not replaced)
    assert stored() == {"a": (new if replaced else old)["text"]}


@pytest.mark.parametrize(
    "wall",
    [
        {"title": "Just a moment", "text": "We are checking that you are a person."},
        {"title": "Seite nicht gefunden", "text": prose("teasers")},
        {"text": ""},
    ],
)
def test_a_wall_replaces_a_page_only_when_asked(wall, index, stored):
    index([{"url": URL, "title": "Tides", "text": prose(1)}])
    result = index([{"url": URL} | wall, OTHER])
    assert result.exit_code == 0 and "1 left out as walls" in result.stderr and stored()[URL] == prose(1)
    index([{"url": URL} | wall], "--replace")
    assert stored()[URL] == wall["text"]


@pytest.mark.parametrize("batch", [1, 100])
def test_pages_that_one_long_text_replaced_get_theirs_back(batch, index, stored, monkeypatch):
    monkeypatch.setattr(indexing, "BATCH_DOCUMENTS", batch)
    index([{"url": f"{URL}{page}", "text": prose(page)} for page in range(4)])
    before = stored()
    result = index([{"url": url, "text": prose("consent")} for url in before])
    assert "0 stored, 4 left out as walls" in result.stderr and stored() == before


def test_a_file_that_is_one_document(save, run, stored):
    for text, status in (prose(1), 0), (edited(prose(1), 0.1), 0), (prose(2), 1):
        assert run("index", save("note.txt", text)).exit_code == status
    assert list(stored().values()) == [edited(prose(1), 0.1)]


def test_two_files_of_one_run_that_count_from_one(save, run, stored):
    files = save("a.jsonl", numbered(1, 2)), save("b.jsonl", numbered(3, 4))
    assert "4 stored (2 with a hash after a repeated id)" in run("index", *files).stderr
    assert "0 stored, 4 unchanged" in run("index", *files).stderr
    assert sorted(stored().values()) == sorted(texts(1, 2, 3, 4))


@pytest.mark.parametrize("batch", [1, 100])
@pytest.mark.parametrize("between", [[], [OTHER]])
def test_of_a_page_that_a_feed_has_twice_the_later_wins(between, batch, index, stored, monkeypatch):
    monkeypatch.setattr(indexing, "BATCH_DOCUMENTS", batch)
    ends = "In stock.", "Sold out.", "In stock.", "Sold out."
    crawls = [{"url": URL, "text": f"{prose(1)} {end}", "seen": f"2026-03-0{day}"} for day, end in enumerate(ends, 1)]
    for count in 2, 3, 4, 4:
        assert index([record for crawl in crawls[:count] for record in (crawl, *between)]).exit_code == 0
        assert stored()[URL] == crawls[count - 1]["text"] and len(stored()) == 1 + len(between)


@pytest.mark.parametrize("batch", [1, 100])
@pytest.mark.parametrize(
    "items",
    [
        [{"text": text} for text in texts(1, 2, 3)],
        [{"text": f"{text} {prose('about us', 90)}"} for text in texts(1, 2, 3)],
        [{"text": f"Blue shirt, size {size}"} for size in "SML"],
        [{"text": prose(1), "title": town} for town in ("Ayr", "Oban", "Wick")],
        [{"text": prose(1), "sku": number} for number in (20260301, 20260302, 20260303)],
    ],
)
def test_the_items_of_one_page_are_all_kept(items, batch, index, stored, monkeypatch):
    monkeypatch.setattr(indexing, "BATCH_DOCUMENTS", batch)
    feed = [item | {"url": URL} for item in items]
    index(feed)
    first = stored()
    assert sorted(first.values()) == sorted(item["text"] for item in items)
    assert "Documents: 1 stored," in index([*feed[::-1], OTHER, *feed]).stderr
    assert stored() == first | {OTHER["url"]: OTHER["text"]}


def test_an_item_keeps_its_id_when_it_changes_or_moves(index, stored):
    index([{"url": URL, "text": text} for text in texts(1, 2)])
    ids = {text: name for name, text in stored().items()}
    one, two, three = prose(1, 60), edited(prose(2, 60), 0.05), prose(3, 60)
    index([{"url": URL, "text": text} for text in (three, two, one)])
    assert stored().items() > {ids[one]: one, ids[prose(2, 60)]: two}.items() and len(stored()) == 3


def test_a_url_that_names_the_source_of_many_records(index, stored, monkeypatch):
    monkeypatch.setattr(placing, "MAX_ITEMS", 3)
    monkeypatch.setattr(indexing, "BATCH_DOCUMENTS", 7)
    records = [{"url": f"{URL}{number % 2}", "text": prose(number, 30)} for number in range(40)]
    index(records)
    first = stored()
    assert len(first) == 40 and "0 stored, 40 unchanged" in index(records).stderr
    random.Random(0).shuffle(records)
    index(records)
    assert stored() == first


def test_dedupe_lets_the_later_version_represent(save, run):
    feed = [{"url": URL, "text": f"{prose(1)} {end}"} for end in ("Fares stay as they are.", "Fares double.")]
    kept = run("dedupe", save("feed.jsonl", feed), "--keep", "-").stdout
    assert json.loads(kept) == feed[1]


def test_the_manuals_two_calls_let_the_later_win_too(save):
    feed = [{"url": URL, "text": f"{prose(1)} {end}"} for end in ("Fares stay.", "Fares double.")]
    with Collection() as collection:
        done = index_documents(collection, read_documents([save("feed.jsonl", feed)]))
        assert (done.stored, done.superseded, collection.document(URL).text) == (1, 1, feed[1]["text"])


@pytest.mark.parametrize("seed", range(3))
def test_a_feed_of_several_crawls_leaves_the_last_one(seed, index, stored):
    chance, feed = random.Random(seed), []
    sizes = {f"{URL}{page}": chance.randint(1, 3) for page in range(chance.randint(1, 3))}
    for day in 1, 2, 3:
        crawl = [
            {"url": url, "text": f"{prose(url, 40)} Edition {day}.", "sku": item, "seen": f"2026-03-0{day}"}
            for url in chance.sample(sorted(sizes), len(sizes))
            for item in chance.sample(range(sizes[url]), sizes[url])
        ]
        feed += crawl
    index(feed)
    first = stored("sku")
    assert sorted(stored().values()) == sorted(item["text"] for item in crawl)
    index(feed)
    assert stored("sku") == first
