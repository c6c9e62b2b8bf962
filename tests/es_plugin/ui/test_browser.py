"""From a real crawl through search, expand, compare and split, in the system's Chromium."""

import shutil
import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from onefold.dedup_core.document import Document
from texts import prose

pytestmark = pytest.mark.browser

WIDE, PHONE = {"width": 1280, "height": 900}, {"width": 320, "height": 640}


def crawl(store):
    subprocess.run([sys.executable, "-m", "onefold.cli", "demo", "--no-serve", "--store", store], check=True)
    return store


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    return crawl(tmp_path_factory.mktemp("crawl") / "demo.db")


@pytest.fixture
def editor(crawled, tmp_path, start):
    return start(shutil.copy(crawled, tmp_path), edit=True)


@pytest.mark.parametrize(
    "options", [{}, {"java_script_enabled": False, "viewport": PHONE}], ids=["wide", "phone-no-js"]
)
def test_search_expand_compare_and_split(editor, visit, options):
    page = visit(editor.url, **options)
    page.get_by_role("searchbox").fill("Gannet Point lighthouse -opinion")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".copies summary").first).to_have_text("3 copies on 3 sites")
    searched, copy = page.url, page.locator(".copies li", has_text="two tonnes of glass")
    expect(copy).to_be_hidden()
    page.get_by_text("3 copies on 3 sites").click()
    expect(copy).to_be_visible()
    assert page.url == searched

    copy.get_by_role("link", name="Compare").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("These pages are copies")
    side = page.locator(".sides article", has=page.get_by_role("heading", name="two tonnes of glass"))
    expect(side.locator("mark").first).to_be_visible()
    side.get_by_role("button", name="Split off").click()
    expect(page.get_by_role("status")).to_contain_text("Split.")

    page.goto(searched)
    expect(page.get_by_text("2 copies on 2 sites")).to_be_visible()


def tab_to(page, words):
    for _ in range(80):
        page.keyboard.press("Tab")
        focused = page.locator(":focus")
        if focused.count() and (focused.get_attribute("aria-label") or focused.inner_text()).startswith(words):
            expect(focused).to_have_css("outline-style", "solid")
            return
    pytest.fail(f"the Tab key never reaches {words!r}")


def test_the_same_by_keyboard(editor, visit):
    page = visit(editor.url)
    tab_to(page, "Search")
    page.keyboard.type("Gannet Point lighthouse -opinion")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    tab_to(page, "3 copies")
    page.keyboard.press("Space")
    for words in ("Compare", "Split off", "Undo"):
        tab_to(page, words)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Undone.")
    expect(page.locator(".timeline li")).to_have_count(4)


def test_filters_pin_and_merge(editor, visit):
    page = visit(f"{editor.url}?q=%22ferry+report%22", java_script_enabled=False)
    page.get_by_label("From").fill("2026-03-04")
    page.get_by_role("button", name="Apply dates").click()
    expect(page.locator("#count")).to_have_text("1 result")
    page.get_by_role("link", name="Compare…").click()
    page.get_by_role("link", name="Remove From").click()
    page.get_by_role("link", name="Compare with this").first.click()
    expect(page.locator(".sides .figure").first).to_be_visible()
    page.get_by_role("button", name="Merge their clusters").click()
    page.locator(".timeline li", has_text="4 March").get_by_role("button", name="Pin").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ferry report for 4 March")


def test_suggestions_filters_by_keyboard_and_back(crawled, start, visit):
    page = visit(start(crawled).url + "?q=harbour")
    box = page.get_by_role("searchbox")
    box.fill("lighth")
    expect(page.get_by_role("option", name="lighthouse", exact=True)).to_be_visible()
    page.keyboard.press("ArrowDown")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(box).to_have_value("lighthouse")
    page.get_by_label("From").fill("2020-01-01")
    with page.expect_navigation():
        page.get_by_role("button", name="Apply dates").click()
    page.go_back()
    expect(page.get_by_label("From")).to_have_value("")
    page.go_back()
    expect(box).to_have_value("harbour")
    box.focus()
    tab_to(page, "Apply dates")
    expect(page.locator(".filters :focus")).to_be_visible()


def test_on_a_phone_the_filters_stay_open_and_offer_every_value(new_address, fill, start, visit):
    towns = [f"Town {number}" for number in range(25)] * 2 + ["New York, NY"]
    jobs = [Document(str(n), prose(n), extra={"town": town, "pay": n}) for n, town in enumerate(towns)]
    page = visit(start(fill(new_address(), jobs)).url, viewport=PHONE)
    page.get_by_text("Filters", exact=True).click()
    page.get_by_role("link", name="Town 0 2").click()
    page.get_by_label("Find a value of town").fill("New York")
    expect(page.locator("datalist option")).to_have_count(26)
    page.get_by_role("button", name="Add").click()
    page.get_by_label("pay: at least").fill("20")
    page.get_by_role("button", name="Apply pay").click()
    expect(page.get_by_role("link", name="Show 2 results")).to_be_in_viewport()
    assert not Axe().run(page).violations_count
    page.get_by_role("link", name="Show 2 results").click()
    expect(page.get_by_label("pay: at least")).to_be_hidden()


def test_selected_members_are_split_off_together(editor, visit):
    page = visit(editor.url + editor.get("/", q="lighthouse").link("Timeline")[1:])
    opened = page.url
    page.get_by_role("button", name="Split off the selected").click()
    expect(page.locator("#together button:invalid")).to_be_focused()
    assert page.url == opened
    for place in (2, 3):
        page.get_by_label("Select").nth(place).check()
    page.get_by_role("button", name="Split off the selected").click()
    expect(page.locator(".timeline li")).to_have_count(2)


@pytest.mark.parametrize(("scheme", "viewport"), [("light", WIDE), ("dark", PHONE)], ids=["wide", "phone"])
def test_the_report_stands_alone_fits_and_gives_its_lists(crawled, tmp_path, run, browser, scheme, viewport):
    run("report", "--store", crawled, "--output", file := tmp_path / "report.html")
    with browser.new_context(color_scheme=scheme, viewport=viewport, offline=True) as context:
        page, messages = context.new_page(), []
        page.on("console", messages.append)
        page.goto(file.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(found => found.open = true)")
        with page.expect_download() as download:
            page.get_by_role("link", name="copying as CSV").click()
        assert download.value.path().read_text().startswith("source,site,stories")
        assert not messages
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_a_second_tab_is_not_stale_for_a_correction_in_the_first(editor, visit):
    first = visit(editor.url + editor.get("/", q="lighthouse").link("Timeline")[1:])
    with first.expect_popup() as opening:
        first.evaluate("open(location.href)")
    expect(opening.value.locator(".timeline li")).to_have_count(4)
    for page, place in (first, 3), (opening.value, 2):
        page.get_by_role("button", name="Split off", exact=True).nth(place).click()
        expect(page.get_by_role("status")).to_contain_text("Split.")


def test_a_form_on_another_local_site_is_refused(editor, crawled, start, visit):
    hit = editor.get("/api/search").json["hits"][0]
    page = visit(start(crawled).url, bypass_csp=True)
    page.set_content(f'<form method="post" action="{editor.url}edit/split"><input name="id" value="{hit["id"]}">')
    page.get_by_role("textbox").press("Enter")
    expect(page.locator("body")).to_contain_text("only from this server's own pages")
    assert editor.get("/api/search").json["hits"][0] == hit


def test_the_overview_follows_a_crawl_from_before_its_store_exists(tmp_path, fill, start, visit):
    store = tmp_path / "later.db"
    ui = start(store)
    page = visit(f"{ui.url}overview")
    expect(page.get_by_role("heading", level=1)).to_have_text("Nothing to search yet")
    fill(store, [Document("first", prose(1))])
    documents = page.locator("#totals dd").first
    expect(documents).to_have_text("1")
    crawl(store)
    expect(documents).to_have_text(str(total := ui.get("/api/overview").json["documents"]))
    assert total > 10


def test_two_editors_and_the_overviews_counts(new_address, fill, start, visit):
    address = fill(new_address())
    mine, theirs = start(address, edit=True), start(address, edit=True)
    overview = visit(f"{mine.url}overview")
    totals, sizes = overview.locator("#totals dt + dd"), overview.locator("#sizes tbody td:nth-child(2)")
    expect(sizes).to_have_text(["19", "0", "0", "1"])
    older, newer = visit(f"{mine.url}compare?a=monday&b=tuesday"), visit(f"{theirs.url}compare?a=monday&b=thai")
    older.get_by_role("button", name="Merge their clusters").dblclick()
    expect(older.get_by_role("status")).to_contain_text("Merged.")

    newer.get_by_role("button", name="Merge their clusters").click()
    expect(newer.locator("main li")).to_contain_text("Merged Ferries (gazette.example), Ferries")
    newer.get_by_role("link", name="Look again").click()
    newer.get_by_role("button", name="Merge their clusters").click()
    expect(newer.locator(".timeline li")).to_have_count(3)
    expect(sizes).to_have_text(["16", "0", "1", "1"])
    newer.reload()
    expect(newer.get_by_role("status")).to_have_count(0)

    older.locator(".notice").get_by_role("button", name="Undo").click()
    expect(older.get_by_role("status")).to_contain_text("Undone.")
    newer.reload()
    expect(newer.locator(".timeline .site")).to_have_text(["gazette.example", "thai.example"])
    theirs.post("split", "late")
    expect(sizes).to_have_text(["18", "1", "1"])
    for place, count in enumerate(("23", "20", "3")):
        expect(totals.nth(place)).to_have_text(count)


def test_the_overview_says_when_it_cannot_follow(tmp_path, fill, start, visit):
    page = visit(f"{start(fill(tmp_path / 'store.db')).url}overview")
    page.route("**/overview", lambda route: route.abort())
    expect(page.get_by_role("status")).to_contain_text("not being updated")
    page.unroute("**/overview")
    expect(page.get_by_role("status")).to_be_hidden()


def test_the_review_queue_is_answered_by_single_keys(tmp_path, fill, unsure, start, visit):
    ui = start(fill(tmp_path / "store.db", unsure), edit=True)
    page = visit(f"{ui.url}review")
    assert not Axe().run(page).violations_count
    page.get_by_role("searchbox").press("s")
    page.get_by_role("heading", level=1).click()
    for key, words in ("n", "Pair 2 of 2"), ("d", "Pair 1 of 1"), ("u", "Pair 1 of 2"), ("s", "Pair 1 of 1"):
        with page.expect_navigation():
            page.keyboard.press(key)
        expect(page.locator(".eyebrow")).to_contain_text(words)
    assert [made["kind"] for made in ui.get("/api/corrections").json["corrections"]] == ["same"]
    page.go_back()
    expect(page.locator("#answered")).to_contain_text("Last answer: same")
    with page.expect_navigation():
        page.keyboard.press("u")
    assert ui.get("/api/corrections").json["corrections"] == []


@pytest.mark.parametrize("viewport", [WIDE, PHONE], ids=["wide", "phone"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_accessible_and_fits(tmp_path, fill, start, visit, scheme, viewport):
    long = Document("x" * 300, f"Harbour {'y' * 900}", f"https://{'z' * 200}.example/{'z' * 300}", "w" * 300)
    ui = start(fill(fill(tmp_path / "store.db"), [long]), edit=True)
    split = ui.post("split", "late").headers["location"]
    paths = [
        "/?q=harbour&since=2026-01-01&site=gazette.example&against=monday",
        "/?q=harbour+-market&collapse=false&size=2&page=2",
        "/?q=harbour+-market",
        "/?q=المكتبة",
        "/?q=nothing",
        "/?page=0",
        ui.get("/").link("Timeline"),
        split,
        "/compare",
        "/compare?a=monday&b=tuesday",
        f"/compare?a=library&b={long.id}",
        "/document?id=thai",
        "/overview",
        "/review",
        "/corrections",
        "/api",
    ]
    page = visit(ui.url, color_scheme=scheme, viewport=viewport)
    for url in (*(ui.url + path[1:] for path in paths), start(tmp_path / "missing.db").url):
        page.goto(url)
        page.evaluate("document.querySelectorAll('details').forEach(found => found.open = true)")
        found = Axe().run(page)
        assert not found.violations_count, f"{url}: {found.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], url
