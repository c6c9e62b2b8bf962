"""Split, merge and pin, and who may ask for them."""

from pathlib import Path
from urllib.parse import unquote

import pytest

from onefold.dedup_core.document import Document
from onefold.es_plugin.collection import Collection
from servers import until
from texts import prose


@pytest.fixture
def editor(new_address, fill, start):
    return start(fill(new_address()), edit=True)


def copies(ui):
    return [hit["copies"] for hit in ui.get("/api/search", q="strike").json["hits"]]


def merge(ui, a, b):
    return ui.submit(ui.get("/compare", a=a, b=b).form("merge"))


def members(page):
    return page.texts(".timeline .site")


def test_a_split_can_be_undone(editor):
    page = editor.get(editor.post("split", "repost", "late").headers["location"])
    assert page.texts(".notice")[0].startswith("Split.")
    assert members(page) == ["wire.example", "scoop.example"]
    assert copies(editor) == [1, 1]
    left = editor.get("/api/cluster/" + editor.get("/api/compare", a="late", b="repost").json["a"]["cluster"]).json
    assert left["corrected"] and left["split_from"] in ("original", "undated")
    assert len(members(editor.submit(page.form("undo", ".log")))) == 4
    assert copies(editor) == [3]


def test_a_merge_labels_only_the_story_that_it_brought_in(editor):
    page = merge(editor, "late", "monday")
    reasons = page.texts(".reason")
    assert (len(reasons), sum("A person merged" in reason for reason in reasons)) == (5, 1)
    assert sum("% shared Matches" in reason for reason in reasons) == 3
    assert editor.get("/compare", a="original", b="monday").texts("h1") == [
        "Search folds these pages, since a person merged them"
    ]


def test_undo_in_an_older_tab_takes_back_only_its_own_merge(editor):
    older = merge(editor, "monday", "tuesday")
    merge(editor, "monday", "thai")
    assert sorted(members(editor.submit(older.form("undo", ".notice")))) == ["gazette.example", "thai.example"]
    assert editor.get("/corrections").texts(".log .origin")[0].startswith("Correction 2 ")
    assert [made["documents"] for made in editor.get("/api/corrections").json["corrections"]] == [["monday", "thai"]]


def test_a_stale_form_is_refused_with_what_changed(editor):
    mine, elsewhere = editor.cluster_of("late"), editor.get("/compare", a="monday", b="tuesday")
    editor.post("merge", "original", "thai")
    refusal = editor.submit(mine.form("split"))
    assert refusal.status == 409
    named = "Merged Harbour strike ends (gazette.example), เปิดห้องสมุดใหม่ (thai.example) Correction 1"
    assert refusal.texts("main li")[0].startswith(named)
    assert copies(editor) == [4]
    assert editor.submit(elsewhere.form("merge")).status == 200

    first, second = editor.get("/corrections"), editor.get("/corrections")
    editor.submit(first.form("undo"))
    assert editor.submit(second.form("undo")).texts("main li")[0].startswith("Undone: Merged Ferries")


def test_a_form_that_is_sent_twice_counts_once(editor):
    form = editor.cluster_of("late").form("split")
    pages = [editor.submit(form) for _ in range(2)]
    assert [page.texts("[role=status]")[0][:6] for page in pages] == ["Split.", "Split."]
    assert len(editor.get("/api/corrections").json["corrections"]) == 1
    undo = pages[1].form("undo")
    assert [editor.submit(undo).status, editor.submit(undo).status, editor.submit(form).status] == [200, 200, 409]
    assert copies(editor) == [3]


def test_ones_own_corrections_make_no_form_stale(editor):
    """As when the Back button brings the page from before them."""
    pins = editor.cluster_of("late").find("form[action='/edit/pin']")
    for place in (1, 2, 1):
        page = editor.submit(pins[place])
        assert page.texts(".leader .site") == [members(page)[place]]
    editor.post("split", "undated")
    refusal = editor.submit(pins[0])
    assert (refusal.status, [change[:5] for change in refusal.texts("main li")]) == (409, ["Split"])


def test_a_split_of_none_or_of_all_leads_back_to_the_cluster(editor):
    page = editor.cluster_of("late")
    (form,), boxes = page.find("#together"), [("id", box.get("value")) for box in page.find("[form]")]
    for selected, words in ([], "No page was selected"), (boxes, "nothing to split from"):
        back = editor.submit(form, selected)
        assert (len(members(back)), words in back.texts("[role=status]")[0]) == (4, True)


def test_a_bookmark_to_a_page_that_a_cluster_has_lost_leads_to_its_last(editor):
    assert len(members(editor.get(editor.get("/", q="strike").link("Timeline"), page=3))) == 4


def test_the_overview_offers_to_settle_what_a_killed_load_left(new_address, fill, start):
    collection = Collection(address := fill(new_address()))
    collection.add([Document("unsettled", collection.document("original").text)], judge=False)
    collection.close(settle=False)
    reader, editor = start(address), start(address, edit=True)
    until(lambda: reader.get("/overview").texts("#unsettled code") == [f"onefold settle --store {address}"])
    assert reader.post("settle").status == 403
    assert editor.submit(editor.get("/overview").form("settle")).status == 200
    until(lambda: not reader.get("/overview").find("#unsettled p"))
    assert reader.get("/api/overview").json["cluster_sizes"]["5"] == 1


def test_a_correction_that_a_newer_one_contradicts_is_shown_as_overruled(editor):
    editor.post("split", "late")
    editor.post("merge", "late", "repost")
    for page in editor.get("/corrections"), editor.cluster_of("late"):
        merged, split = page.texts(".log li")
        assert ("Overruled" in merged, " from " in merged, "Overruled" in split) == (False, False, True)
    assert [made["overruled"] for made in editor.get("/api/corrections").json["corrections"]] == [True, False]
    assert "Overruled" not in editor.submit(editor.get("/corrections").form("undo")).text


def test_a_notice_is_shown_once(editor):
    location = editor.post("pin", "late").headers["location"]
    assert [editor.get(location).texts("[role=status]") for _ in range(2)] == [["Pinned."], []]


def test_the_address_of_a_cluster_that_joined_another_still_works(editor):
    old = [editor.get("/document", id=name).link("Its cluster") for name in ("monday", "tuesday")]
    merge(editor, "monday", "tuesday")
    assert [len(members(editor.get(path))) for path in old] == [2, 2]
    assert len({editor.get(f"/api{path}").json["id"] for path in old}) == 1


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
