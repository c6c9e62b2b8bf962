"""<onefold-search> in Chromium, on a page of another origin."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from onefold.dedup_core.document import Document, Section
from texts import prose

pytestmark = pytest.mark.browser

MARKUP = """<img src=x onerror="document.title='run'"> &amp; <mark>"""
PAGE = """<!doctype html><html lang="en" class="{theme}"><title>Host</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/style.css">
<script src="{server}widget.js" defer></script>
<header><onefold-search {attributes}></onefold-search></header><main><h1>Host</h1><a href="#end">A link</a></main>"""
# A header that clips, and a dark theme that is chosen by a class, as many sites have them.
STYLE = """body { font-family: Georgia, serif; }
header { height: 3em; overflow: hidden; transform: scale(1); }
onefold-search { width: 12em; margin-left: auto; }
.dark { background: rgb(20, 30, 40); color: #ddd; } .dark a { color: #9cf; }"""


@pytest.fixture(scope="module")
def site():
    """Its address, and its pages by path. Any other path is an empty page."""
    pages = {"/style.css": STYLE}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/css" if self.path.endswith(".css") else "text/html; charset=utf-8")
            policy = "default-src 'self' http://127.0.0.1:*; require-trusted-types-for 'script'"
            self.send_header("Content-Security-Policy", policy)
            self.end_headers()
            self.wfile.write(pages.get(self.path, "<title>Another page</title>").encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", pages
        server.shutdown()


@pytest.fixture(scope="module")
def store(site, new_address, fill):
    url, story = site[0], f"The lighthouse will shine again. {prose('light')}"
    opening = f"{prose('notes')}\n"
    laundry = Section(len(opening), 2, "Laundry", "wash house")
    documents = [
        Document("story", story, f"{url}/story", "The lighthouse", "2026-03-01"),
        Document("print", story, f"{url}/print/story", "The lighthouse", "2026-03-02"),
        Document("notes", f"{opening}Laundry\n{prose('wash')}", f"{url}/notes", "Notes", outline=(laundry,)),
        Document("odd", f"Oddity {MARKUP} {'y' * 300}", "javascript:document.title='run'", MARKUP),
        *(Document(f"tide {n}", f"Tide table. {prose(n)}", f"{url}/tide/{n}", f"Tide {n}") for n in range(11)),
    ]
    return fill(new_address(), documents)


@pytest.fixture
def host(site, store, start, visit):
    """Opens a page that has the widget, and gives it with its search box."""

    def opened(attributes="", theme="", allowed=True, **options):
        url, pages = site
        server = start(store, public=True, allowed_origins=[url] * allowed)
        pages["/"] = PAGE.format(server=server.url, attributes=attributes, theme=theme)
        page = visit(url, **options)
        return page, page.get_by_role("combobox")

    return opened


def test_results_follow_the_typing_and_open_by_keyboard(host):
    page, box = host()
    page.keyboard.press("Tab")
    page.keyboard.type("lighth")
    expect(page.get_by_role("status")).to_have_text("1 result for “lighthouse”")
    expect(page.locator(".hit .title mark")).to_have_text("lighthouse")
    page.keyboard.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    page.keyboard.press("ArrowDown")
    expect(box).to_have_attribute("aria-expanded", "true")
    for key in "ArrowDown", "ArrowDown", "Enter":
        page.keyboard.press(key)
    copy = page.get_by_role("option", name="/print/story")
    expect(copy).to_be_visible()
    page.keyboard.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", copy.get_attribute("id"))
    page.keyboard.press("Enter")
    page.wait_for_url("**/print/story")


def test_a_result_leads_to_its_section(host):
    page, box = host()
    box.fill("laundr")
    page.locator(".hit .section", has_text="Laundry").click()
    page.wait_for_url("**/notes#wash%20house")


def test_more_results_come_by_mouse_and_leaving_closes_them(host):
    page, box = host('data-more="Mehr" data-results="# Treffer"')
    box.fill("tide tabl")
    page.get_by_role("option", name="Mehr").click()
    expect(page.get_by_role("option")).to_have_count(11)
    expect(page.get_by_role("status")).to_contain_text("11 Treffer")
    for leave in lambda: page.mouse.click(5, 300), lambda: page.keyboard.press("Tab"):
        box.click()
        expect(page.get_by_role("listbox")).to_be_visible()
        leave()
        expect(page.get_by_role("listbox")).to_be_hidden()
    expect(page.get_by_role("link")).to_be_focused()


def test_crawled_text_stays_text(host):
    page, box = host()
    box.fill("oddity")
    expect(page.locator(".hit .title")).to_have_text(MARKUP)
    expect(page.locator(".hit .snippet")).to_contain_text(MARKUP)
    page.get_by_role("option").click()
    assert (page.title(), page.locator(".hit[href], img").count()) == ("Host", 0)


def test_the_pages_shortcuts_do_not_see_what_is_typed(host):
    page, box = host('parameters="site=elsewhere.example"')
    page.evaluate("addEventListener('keydown', (event) => event.key === '/' && event.preventDefault())")
    box.press_sequentially("tide/")
    expect(box).to_have_value("tide/")
    expect(page.get_by_role("status")).to_have_text("No results")


def test_an_origin_that_is_not_allowed_is_told_the_remedy(host, site):
    page, box = host(allowed=False)
    with page.expect_console_message(lambda message: f"--allow-origin {site[0]}" in message.text):
        box.fill("tide")
    expect(page.get_by_role("status")).to_contain_text("not available")


@pytest.mark.parametrize(
    ("attributes", "theme", "width", "background"),
    [("", "", 1280, "255, 255, 255"), ("", "dark", 320, "20, 30, 40"), ("inline", "", 320, "255, 255, 255")],
)
def test_it_is_accessible_fits_and_looks_like_its_page(host, attributes, theme, width, background):
    page, box = host(attributes, theme, viewport={"width": width, "height": 600}, bypass_csp=True)
    if attributes:
        page.add_style_tag(content="header { height: auto; }")
    box.fill("lighthouse oddity tide")
    page.get_by_role("option", name="1 copy").click()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".copy")).to_be_visible()
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()
    panel = page.locator("#panel")
    expect(panel).to_have_css("background-color", f"rgb({background})")
    expect(panel).to_have_css("font-family", "Georgia, serif")
    expect(page.get_by_role("option").first if attributes else panel).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
