"""Split, merge and pin, and who may ask for them."""

from pathlib import Path
from urllib.parse import unquote

import pytest

from onefold.dedup_core.document import Document
from onefold.es_plugin.collection import Collection
from texts import prose


@pytest.fixture
def editor(new_address, fill, start):
    return start(fill(new_address()), edit=True)


def copies(ui):
    return [hit["copies"] for hit in ui.get("/api/search", q="strike").json["hits"]]


def test_a_split_can_be_undone(editor):
    page = editor.get(editor.post("split", "repost", "late").headers["location"])
    assert page.texts(".notice")[0].startswith("Split.")
    assert page.texts(".timeline .site") == ["wire.example", "scoop.example"]
    assert editor.get(page.link("Harbour strike ends")).texts(".leader .site") == ["gazette.example"]
    assert copies(editor) == [1, 1]
    assert page.find("form[action='/edit/release']")
    editor.post("release", "repost")
    assert copies(editor) == [3]


def test_merge(editor):
    (form,) = editor.get("/compare", a="monday", b="tuesday").find("form[action='/edit/merge']")
    page = editor.get(editor.post("merge", *dict.fromkeys(id for _, id in form.form_values())).headers["location"])
    assert "Merged by hand" in page.texts("h2")
    assert editor.get("/", q="ferry").texts("#count") == ["1 result, 1 copy folded"]


def test_pin_and_unpin(editor):
    assert editor.get(editor.post("pin", "late").headers["location"]).texts(".representative p") == ["It is pinned."]
    assert editor.get("/", q="strike").texts(".hit > .origin .site") == ["scoop.example"]
    editor.post("unpin", "late")
    assert editor.get("/", q="strike").texts(".hit > .origin .site") == ["gazette.example"]


def test_the_forms_carry_any_id(new_address, fill, start):
    odd = 'line\nbreak 100%25 "quoted" ä+&#'
    ui = start(fill(new_address(), [Document(id, prose(1)) for id in ("plain", odd)]), edit=True)
    form = ui.get("/compare", a="plain", b=odd).find("form[action='/edit/split']")[1]
    assert ui.post("split", unquote(form.fields["id"])).status == 303
    assert ui.get("/api/search").json["total"] == 2


def test_a_correction_that_makes_no_sense_says_why(editor):
    for act, ids, status, words in (
        ("split", ["monday"], 400, "no other member"),
        ("split", [], 400, "tick at least one"),
        ("merge", ["monday"], 400, "two different documents"),
        ("pin", ["nobody"], 404, "no document"),
        ("delete", ["monday"], 400, "cannot be"),
    ):
        answer = editor.post(act, *ids)
        assert (answer.status, words in answer.text) == (status, True)


def test_requests_from_other_sites_change_nothing(editor):
    ours = editor.url.rstrip("/")
    for headers in (
        {},
        {"Origin": "null"},
        {"Origin": "https://other.example"},
        {"Origin": f"{ours}.other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": ours, "Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert editor.post("split", "late", headers=headers).status == 403
    rebound = {"Host": "other.example", "Origin": "http://other.example", "Sec-Fetch-Site": "same-origin"}
    assert editor.post("split", "late", headers=rebound).status == 400
    assert editor.get("/edit/split", id="late").status == 405
    assert editor.send("POST", "/edit/split", {"Origin": ours, "Content-Length": str(2**30)}).status == 413
    assert copies(editor) == [3]


def test_without_edit_there_are_no_forms_and_nothing_is_written(tmp_path, fill, start):
    file = Path(fill(tmp_path / "store.db"))
    with Collection(file) as collection:
        collection.add([Document("unsettled", collection.document("original").text)], judge=False)
    before = file.read_bytes()
    ui = start(file)
    assert copies(ui) == [4]
    for page in (ui.get("/"), ui.cluster_of("late"), ui.get("/compare", a="late", b="monday"), ui.get("/overview")):
        assert page.status == 200
        assert not page.find("form[method=post]")
    refusal = ui.post("split", "late")
    assert (refusal.status, "--edit" in refusal.text) == (403, True)
    assert file.read_bytes() == before
    assert not Path(f"{file}-wal").stat().st_size
