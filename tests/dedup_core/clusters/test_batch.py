from itertools import permutations

import pytest

import scenes
from articles import DISCLAIMER, LIBRARY, at, lines
from onefold.dedup_core import Clusterer, Document, Settings, cluster, compare
from onefold.dedup_core.settings import STRICTNESSES
from scenes import SCENES, expected, page, partition, shuffled, story
from texts import edited, headline, prose, words


@pytest.mark.parametrize("scene", SCENES)
def test_each_scene_gives_its_clusters_whatever_the_order(scene):
    first, second = (cluster(shuffled(scene(), seed)) for seed in (1, 2))
    assert partition(first) == expected(scene())
    assert set(first) == set(second)


def test_results_follow_the_input_and_each_cluster_has_one_representative():
    documents = shuffled(scenes.copies())
    rows = cluster(iter(documents))
    assert [row.id for row in rows] == [document.id for document in documents]
    assert sorted(row.cluster for row in rows if row.representative) == sorted({row.cluster for row in rows})


def test_no_documents():
    assert cluster([]) == []


def test_two_thousand_addresses_of_one_article_are_one_cluster():
    assert len({row.cluster for row in cluster(shuffled(scenes.many_addresses(2000)))}) == 1


def test_a_storys_many_copies_do_not_hide_its_longer_version():
    title, text = story("everywhere")
    longer = page("other", "a", f"{edited(text, 0.03)} {prose('more', 60)}", title)
    assert len({row.cluster for row in cluster([*shuffled(scenes.many_addresses()), longer])}) == 1


def test_the_ends_of_a_chain_stay_apart():
    rows = cluster(scenes.shifted_texts())
    assert rows[0].cluster != rows[-1].cluster
    assert len({row.cluster for row in rows}) <= len(rows) // 2


def test_a_like_b_like_c_gives_one_answer_in_all_six_orders():
    text = words("three", 480)
    documents = [page(f"s{n}", "a", " ".join(text[90 * n : 90 * n + 300 - 10 * n])) for n in range(3)]
    answers = {frozenset(cluster(order)) for order in permutations(documents)}
    assert len(answers) == 1
    assert partition(answers.pop()) == [[documents[0].id, documents[1].id], [documents[2].id]]


def test_a_part_joins_through_its_own_whole_where_the_core_has_another_title():
    whole = at("a.example/roof", LIBRARY, "Library reading room to close")
    retitled = at("b.example/1", f"{LIBRARY} By our town reporter.", "A conductor's gift")
    part = at("c.example/1", lines(LIBRARY, 3), whole.title)
    assert len(partition(cluster([whole, retitled, part]))) == 1


def test_reports_on_one_form_about_many_firms_stay_apart():
    firms = [f"{name} {trade}".title() for name, trade in zip(words("firms", 300), words("trades", 300), strict=True)]
    reports = [
        Document(firm, f"Our inspector visited {firm} Ltd and found nothing amiss.\n{DISCLAIMER}") for firm in firms
    ]
    assert len(partition(cluster(reports))) > 0.97 * len(set(firms))


def test_each_stricter_step_tolerates_fewer_edits():
    text = prose("steps")
    pairs = [[Document("a", text), Document("b", edited(text, share / 50))] for share in range(0, 40, 2)]
    merged = [sum(compare(*pair, Settings(strictness=step)).copy for pair in pairs) for step in STRICTNESSES]
    assert merged == sorted(merged)
    assert 0 < merged[0] < merged[2] < merged[4]


def test_one_at_a_time_gives_copies_one_name_and_settles_like_a_batch():
    documents = shuffled(scenes.copies())
    clusterer = Clusterer()
    names = {document.id: clusterer.add(document) for document in documents}
    assert (
        names["https://verbatim.example/a"] == names["https://origin.example/a"] != names["https://quoting.example/a"]
    )
    assert clusterer.clusters() == cluster(documents)
    assert clusterer.add(page("late", "a", documents[0].text, documents[0].title)) == names[documents[0].id]


TITLE, TEXT = story("represented")


@pytest.mark.parametrize(
    ("winner", "loser", "settings"),
    [
        ({"published": "2026-05-01"}, {"text": TEXT[: len(TEXT) // 2], "published": "2026-01-01"}, {}),
        ({"published": "2026-05-01"}, {"text": TEXT.replace(" ba", " \ufffd"), "published": "2026-01-01"}, {}),
        ({"published": "2026-05-01"}, {"text": TEXT.replace(".", "â€™."), "published": "2026-01-01"}, {}),
        ({}, {"published": "2026-01-01"}, {"preferred_sites": "https://www.winner.example/, loser.example"}),
        ({}, {"canonical": "https://winner.example/a", "published": "2026-01-01"}, {}),
        ({"published": "2026-01-01T09:00:00Z"}, {"published": "2026-01-01T10:00:00Z", "text": f"{TEXT} More."}, {}),
        ({"published": "2026-01-01"}, {"text": f"{TEXT} More."}, {}),
        ({"text": f"{TEXT} More."}, {}, {}),
    ],
    ids=["complete", "readable", "decoded", "preferred", "canonical", "earliest", "dated", "fullest"],
)
def test_the_representative(winner, loser, settings):
    documents = [
        page(site, "a", **{"text": TEXT, "title": TITLE} | own) for site, own in [("winner", winner), ("loser", loser)]
    ]
    rows = cluster(documents, Settings().changed(settings))
    assert [row.representative for row in rows] == [True, False]


def test_a_canonical_link_that_the_text_does_not_confirm_counts_for_nothing():
    liar = page("liar", "a", prose("unrelated"), headline("unrelated"), canonical="https://later.example/a")
    rows = cluster([page("first", "a", TEXT, TITLE, published="2026-01-01"), page("later", "a", TEXT, TITLE), liar])
    assert [row.representative for row in rows] == [True, False, True]


@pytest.mark.parametrize("scene", [scenes.numbered_pages, scenes.linked_pages])
def test_the_first_page_represents_a_split_article(scene):
    assert [row.representative for row in cluster(scene()[0])] == [True, False, False, False]


def test_the_one_page_view_represents_its_parts():
    assert [row.representative for row in cluster(scenes.pages_with_their_whole()[0])] == [False] * 4 + [True]


def test_one_id_does_not_make_two_documents_copies():
    assert partition(cluster([Document("a", TEXT), Document("a", prose("other"))])) == [["a"], ["a"]]


def test_a_parameter_that_looks_like_a_sessions_does_not_overrule_the_figures():
    (first, _), (second,) = scenes.bulletins()
    assert (
        len(partition(cluster(page("port", f"?sid={n}", day.text, day.title) for n, day in enumerate((first, second)))))
        == 2
    )


def test_one_at_a_time_forms_no_chains():
    clusterer = Clusterer()
    names = [clusterer.add(document) for document in scenes.shifted_texts()]
    assert names[0] == names[1] != names[-1]
