"""The review queue."""

import pytest

from onefold.dedup_core import Document
from onefold.es_plugin import Collection
from tastes import documents_of, vacancies
from texts import prose


@pytest.fixture
def address(new_address, fill, unsure):
    return fill(new_address(), unsure)


def waiting(ui):
    return [(one["a"], one["b"], one["folded"]) for one in ui.get("/api/review").json["questions"]]


def test_doubtful_pairs_are_asked_with_their_differing_words_marked(address, start):
    ui = start(address)
    assert sorted(waiting(ui)) == [("report", "comment", False), ("source", "rewrite", True)]
    pages = [ui.get("/review"), ui.get(ui.get("/review").link("Next"))]
    assert [page.texts(".eyebrow")[0][:11] for page in pages] == ["Pair 1 of 2", "Pair 2 of 2"]
    merge = next(page for page in pages if "unsure merge" in page.text)
    words = [merge.texts(f".sides article:nth-child({side}) .differing") for side in (1, 2)]
    assert len(words[0]) > 5 and set(words[0]) != set(words[1])
    assert not merge.find("form[method=post]")
    overview = ui.get("/overview")
    assert (overview.link("Review 2 pairs"), len(overview.find("#weakest li"))) == ("/review", 1)


@pytest.mark.parametrize(("answer", "results"), [("merge", 2), ("separate", 4)])
def test_answers_go_into_the_log_and_leave_the_queue_until_undone(address, start, answer, results):
    ui = start(address, edit=True)
    before = waiting(ui)
    last = ui.submit(ui.submit(ui.get("/review", page=2).form(answer)).form(answer))
    assert (last.texts("h1"), ui.get("/api/search").json["total"]) == (["Nothing to review"], results)
    with Collection(address) as collection:
        collection.recluster()
        assert [made.kind for made in collection.corrections()] == ["same" if answer == "merge" else "different"] * 2
    assert waiting(ui) == []
    ui.submit(last.form("undo"))
    assert waiting(ui) == before[:1]


@pytest.fixture
def jobs(new_address, fill, start):
    """Ten sure merges await review, since they differ in the user's own fields."""
    return start(fill(new_address(), documents_of(vacancies(10))), edit=True)


def press(ui, page, key):
    return ui.get(page.find(f"a[aria-keyshortcuts={key}]")[0].get("href"))


def shown(page):
    return page.texts(".sides h2")[0]


def test_a_pair_shows_its_own_fields_and_its_clusters_sizes(jobs):
    pages = [jobs.get("/review", page=number) for number in range(1, 11)]
    assert {page.texts(".eyebrow")[0].partition(" of ")[2] for page in pages} == {"10 · A merge with different fields"}
    assert {len(page.find(".sides article:first-child .own-fields .differing")) for page in pages} == {1, 2}
    assert pages[0].texts(".sides article:first-child dt") == ["scraped", "place.town"]
    assert pages[0].texts(".sides .actions a") == ["Its cluster of 2 pages"] * 2


def test_titles_and_fields_are_marked_where_they_differ_and_stay_text(new_address, fill, start):
    documents = [
        Document("a", prose(1), title="<b>Teacher</b>, LEVEL I 北京", extra={"<i>": "<script>1", "only": ["x", "y"]}),
        Document("b", prose(1), title="<b>Teacher</b>, level II 南京", extra={"<i>": "<script>2"}),
    ]
    page = start(fill(new_address(), documents)).get("/compare", a="a", b="b")
    assert page.texts(".sides h2") == [one.title for one in documents]
    assert page.texts(".sides h2 .differing") == ["I 北", "II 南"]
    assert page.texts(".own-fields dd") == ["<script>1", "x, y", "<script>2", "none"]
    assert not page.find(".sides :is(b, i, script)")


def test_a_skipped_pair_is_not_asked_again_when_answers_change_the_order(jobs):
    page, seen = jobs.get("/review"), []
    for step in ["skip", "merge", "skip", "separate", "separate", "skip", "merge", "separate"]:
        seen.append(shown(page))
        page = press(jobs, page, "n") if step == "skip" else jobs.submit(page.form(step))
    assert len({*seen, shown(page)}) == 9
    assert shown(press(jobs, page, "b")) == seen[5]


def test_undo_names_its_pair_survives_skipping_and_returns_to_the_pair(jobs):
    second = press(jobs, jobs.get("/review"), "n")
    page = jobs.submit(second.form("separate"))
    assert page.texts("#answered [role=status]")[0].startswith(f"Answered: different, on {shown(second)} ")
    page = press(jobs, press(jobs, page, "n"), "n")
    assert page.texts("#answered p")[0].startswith(f"Last answer: different, on {shown(second)} ")
    page = jobs.submit(page.form("undo"))
    assert shown(page) == shown(second) and not page.find("#answered")
    assert jobs.get("/api/corrections").json["corrections"] == []


def test_undo_is_offered_only_for_a_browsers_own_answer(jobs):
    first = jobs.get("/review")
    jobs.submit(jobs.submit(first.form("merge")).form("separate"))
    cookie = f"onefold_author={first.form('merge').fields['token']}"
    assert shown(first) in jobs.send("GET", "/review", {"Cookie": cookie}).texts("#answered p")[0]
    assert not jobs.send("GET", "/review", {"Cookie": "onefold_author=0123"}).find("#answered")
