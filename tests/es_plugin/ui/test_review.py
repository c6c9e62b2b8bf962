"""The review queue."""

import pytest

from onefold.es_plugin import Collection


@pytest.fixture
def address(new_address, fill, unsure):
    return fill(new_address(), unsure)


def waiting(ui):
    return [(one["a"], one["b"], one["folded"]) for one in ui.get("/api/review").json["questions"]]


def test_the_likeliest_mistake_comes_first_with_its_differing_words_marked(address, start):
    ui = start(address)
    questions = ui.get("/api/review").json["questions"]
    assert sorted(waiting(ui)) == [("report", "comment", False), ("source", "rewrite", True)]
    doubts = [abs(one["folded"] - one["probability"]) for one in questions]
    assert doubts == sorted(doubts, reverse=True)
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
