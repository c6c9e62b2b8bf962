"""Ingest, repair and corrections, on every store."""

import random

import pytest
from msgspec.structs import replace

import scenes
from onefold.dedup_core import Clusterer, Document, Reason, Settings, cluster
from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.errors import InputError, NotFoundError, SettingError, StoreError
from onefold.dedup_core.judge_version import JUDGE_VERSION
from onefold.es_plugin import Collection, Searcher
from onefold.es_plugin.storage.settings import change_meta
from placed import commit
from scenes import SCENES, expected, page, partition, shuffled, story
from stories import ingest
from texts import edited, headline, prose

TITLE, TEXT = story("stored")
A, B, C = (page(site, "a", TEXT[:end], TITLE) for site, end in [("a", None), ("b", -100), ("c", -200)])
OTHER = page("other", "a", *reversed(story("other")))


def state(collection):
    """Each cluster as its members' sites, the representative first."""
    clusters = {}
    for row in collection.export():
        clusters.setdefault(row.cluster, []).append(row.id.split("//")[1].split(".")[0])
        assert row.representative == (len(clusters[row.cluster]) == 1)
    return sorted(clusters.values())


def outcome(rows):
    """All but the clusters' ids."""
    rows = list(rows)
    return partition(rows), {row.id for row in rows if row.representative}


def test_a_store_fed_in_pieces_agrees_with_clustering_in_memory(collection):
    others = (scenes.notices_of_many_sites, scenes.notices_without_addresses)  # the same notices again
    clusters = [members for scene in SCENES if scene not in others for members in scene()]
    documents = list({document.id: document for document in shuffled(clusters)}.values())
    for start in range(0, len(documents), 90):
        ingest(collection, *documents[start : start + 90], judge=start % 180 == 0)
    assert outcome(collection.export()) == outcome(cluster(documents))


@pytest.mark.parametrize("scene", [scenes.manual_pages, scenes.pages_with_their_whole, scenes.digest_and_list])
def test_verdicts_on_arrival_are_mended_when_later_pages_show_more(collection, scene):
    for document in shuffled(scene(), 3):
        ingest(collection, document)
    assert partition(collection.export()) == expected(scene())


def test_copies_get_the_first_ones_provisional_cluster_even_after_a_longer_takes_over(collection):
    first, second, third, other = (ingest(collection, document)[0] for document in (C, A, B, OTHER))
    assert first.cluster == second.cluster == third.cluster != other.cluster
    assert [added.copy for added in (first, second, third, other)] == [False, True, True, False]
    assert ingest(collection, A)[0].unchanged


def test_a_changed_page_stays_for_a_typo_and_leaves_for_another_text(collection):
    ingest(collection, A, B, C)
    ingest(collection, replace(A, text=TEXT.replace("they said", "they say")))
    assert state(collection) == [["a", "b", "c"]]
    ingest(collection, replace(A, text=prose("new", 400)))
    assert state(collection) == [["a"], ["b", "c"]]


def test_a_copy_takes_the_place_of_a_deleted_representative(collection):
    ingest(collection, replace(A, id="//a.by-id"), B, C)
    assert collection.delete([A.url, "unknown"]) == ["//a.by-id"]
    assert state(collection) == [["b", "c"]]
    with pytest.raises(NotFoundError, match="no document"):
        collection.find(A.url)


def test_the_page_crawled_on_an_earlier_day_represents(collection):
    ingest(collection, B)
    commit(collection.store, updated=[replace(collection.find(B.id), crawled="2020-01-01T08:00:00Z")])
    ingest(collection, A)
    assert state(collection) == [["b", "a"]]


def test_corrections_outlast_crawls_and_reclustering(collection):
    ingest(collection, A, B, C, OTHER)
    collection.split([A.id])
    collection.merge([B.id, OTHER.id])
    collection.pin(C.id)
    before = state(collection)
    assert [before[0], before[1][0], len(before)] == [["a"], "c", 2]
    ingest(collection, *(replace(document, text=f"{document.text} Updated.") for document in (A, B, C, OTHER)))
    collection.recluster({"strictness": "loose"})
    assert state(collection) == before
    assert collection.explain(A.id, B.id).reason == Reason.SPLIT
    assert collection.explain(B.id, OTHER.id).reason == Reason.MERGED


def test_corrections_can_be_undone(collection):
    ingest(collection, A, B, OTHER)
    collection.split([B.id])
    collection.merge([A.id, B.id])
    ingest(collection, C)
    collection.pin(B.id)
    collection.pin(C.id)
    assert state(collection) == [["c", "a", "b"], ["other"]]
    collection.pin(C.id, pinned=False)
    assert state(collection) == [["b", "a", "c"], ["other"]]
    collection.pin(B.id, pinned=False)
    collection.merge([A.id, OTHER.id])
    collection.release([OTHER.id])
    assert state(collection) == [["a", "b", "c"], ["other"]]


def test_corrections_that_make_no_sense_are_refused(collection):
    ingest(collection, A, B, OTHER)
    for correct, names, message in [
        (collection.split, [OTHER.id], "no other member"),
        (collection.split, [A.id, OTHER.id], "different clusters"),
        (collection.merge, [A.id, A.url], "two different documents"),
    ]:
        with pytest.raises(InputError, match=message):
            correct(names)


def test_a_store_keeps_to_its_settings_until_it_is_reclustered(address):
    with Collection(address, {"strictness": "strict"}) as collection:
        ingest(collection, A, B)
    with pytest.raises(SettingError, match=r"strictness = 'strict', not 'loose'.*onefold recluster"):
        Collection(address, {"strictness": "loose"})
    with Collection(address) as collection:
        assert collection.settings == Settings(strictness="strict")
        collection.recluster({"preferred_sites": "b.example"})
        assert state(collection) == [["b", "a"]]


@pytest.mark.parametrize("method", ["segments", "pat-tree"])
def test_reclustering_under_another_method_gives_that_methods_clusters(collection, method):
    documents = [*shuffled(scenes.copies()), *shuffled(scenes.walls())[:3]]
    ingest(collection, *documents)
    collection.recluster({"method": method})
    assert partition(collection.export()) == partition(cluster(documents, Settings(method=method)))
    assert partition(collection.export()) != partition(cluster(documents))


def test_an_interrupted_recluster_leaves_search_working_and_is_finished_later(collection):
    ingest(collection, A, B, OTHER)

    def interrupt(count):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        collection.recluster({"preferred_sites": "b.example"}, interrupt)
    assert Searcher(collection.store).search(f'"{TITLE}"').total == 1
    collection.settle()
    assert state(collection) == [["b", "a"], ["other"]]


def test_only_usable_text_that_is_stored_already_is_dropped(collection):
    ingest(collection, A)
    twin, walls = page("twin", "a", TEXT.upper(), TITLE), shuffled(scenes.walls())[:3]
    added = ingest(collection, twin, B, OTHER, replace(OTHER, id="//again."), *walls, drop_copies=True)
    assert [outcome.dropped_for for outcome in added] == [A.id, "", "", OTHER.id, "", "", ""]
    assert dict(collection.store.rows("dropped")) == {twin.id: A.id, "//again.": OTHER.id}
    assert collection.store.count() == 6


def random_page(chance):
    title, text = story(chance.randrange(3))
    text = edited(text, chance.choice([0, 0.05]), chance.randrange(9))[: chance.choice([None, 1200, 900])]
    return page(f"s{chance.randrange(12)}", "a", text, title)


def test_random_adds_changes_and_deletions_end_as_a_fresh_run_does(collection):
    chance, stored = random.Random(1), {}
    for _ in range(25):
        if stored and chance.random() < 0.25:
            collection.delete([stored.pop(chance.choice(sorted(stored))).id])
        else:
            batch = [random_page(chance) for _ in range(chance.randint(1, 3))]
            stored |= {document.id: document for document in batch}
            ingest(collection, *batch, judge=chance.random() < 0.5)
        assert outcome(collection.export()) == outcome(cluster(stored.values()))


def test_a_copy_is_known_on_arrival_in_a_store_of_some_size(collection):
    ingest(collection, A, *(page("filler", n, prose(n, 60)) for n in range(700)))
    (added,) = collection.add([page("twin", "a", TEXT, TITLE)], drop_copies=True)
    assert added.dropped_for == A.id


def test_a_recluster_that_is_overtaken_loses_neither_side(collection, address):
    ingest(collection, A, B, OTHER)
    edits = [replace(OTHER, title="Newer")]

    def meanwhile(count):
        with Collection(address) as other:
            other.add([edits.pop()] if edits else [])

    collection.recluster({"method": "segments"}, meanwhile)
    assert state(collection) == [["a", "b"], ["other"]]
    assert collection.document(OTHER.id).title == "Newer"


def test_a_store_is_judged_again_when_the_judge_has_changed(collection):
    ingest(collection, A, B)
    alone = Placement("alone", collection.find(B.id).sort_key)
    commit(collection.store, updated=[replace(collection.find(B.id), placement=alone, group="", head=True)])
    assert (collection.settle(), state(collection)) == (0, [["a"], ["b"]])
    change_meta(collection.store, judge=JUDGE_VERSION - 1)
    collection.settle()
    assert (state(collection), collection.store.meta()["judge"]) == ([["a", "b"]], JUDGE_VERSION)
    change_meta(collection.store, judge=JUDGE_VERSION + 1)
    with pytest.raises(StoreError, match="newer Onefold"):
        collection.add([C])


def test_settling_ends_while_another_writer_goes_on(collection):
    numbers = iter(range(50))

    def add_another(count):
        collection.add([page("busy", number := next(numbers), prose(number))], judge=False)

    add_another(0)
    collection.settle(add_another)
    assert next(numbers) < 20


def test_odd_arguments(collection):
    added = collection.add(Document(name, f"{TEXT}\ud800") for name in ("1", "2", "12", "\ud800"))
    assert [outcome.id for outcome in added] == ["1", "2", "12", "\ufffd"]
    assert collection.delete("12") == ["12"]
    assert collection.delete("\ud800") == ["\ufffd"]
    with pytest.raises(InputError, match="cannot be stored as JSON"):
        collection.add([Document("3", TEXT, extra={"kept": object()})])
    with pytest.raises(InputError, match="not a string"):
        Document("3", TEXT, canonical=None)


def test_equal_texts_find_each_other_among_many_longer_versions(collection):
    text = "Runtime library for applications that are written in Go"
    longer = [Document(f"longer-{number}", f"{text} for the processor {number}") for number in range(40)]
    equal = [Document(f"equal-{number}", text) for number in range(30)]
    for documents in (longer, equal):
        ingest(collection, *documents)
    clusterer = Clusterer()
    provisional = [clusterer.add(document) for document in longer + equal]
    assert len(set(provisional[len(longer) :])) == 1
    for rows in (collection.export(), cluster(longer + equal)):
        assert len({row.cluster for row in rows if row.id.startswith("equal")}) == 1


@pytest.mark.parametrize("address", ["embedded"], indirect=True)
def test_exact_copies_find_each_other_where_both_their_title_and_their_text_are_common(collection):
    """As in a museum's catalogue."""
    text, title = "Etching and aquatint on paper", "Study of a harbour at dawn"
    crowd = [Document(f"text-{n}", text, title=headline(n)) for n in range(600)]
    crowd += [Document(f"title-{n}", prose(n, 30), title=title) for n in range(60)]
    documents = crowd + [Document(f"exact-{n}", text, title=title) for n in range(4)]
    ingest(collection, *documents)
    for rows in (collection.export(), cluster(documents)):
        assert len({row.cluster for row in rows if row.id.startswith("exact")}) == 1
