import pytest

from onefold.crawler.extraction import extract
from pages import MENU, OTHER, STORY, URL, html, paragraphs

BODY = paragraphs(STORY)


def entries(count, text):
    return "".join(
        f'<article><h2><a href="/posts/{n}">Storm number {n} passes</a></h2>{text}</article>' for n in range(count)
    )


@pytest.mark.parametrize(
    "body",
    [
        entries(8, f"<p>{STORY[0][:70]}…"),
        entries(5, BODY),
        entries(1, BODY),
        "<ul>" + "".join(f'<li><a href="/posts/{n}">{STORY[n % 4][:50]}</a> 2026-03-01' for n in range(20)) + "</ul>",
    ],
    ids=["excerpts", "whole posts", "one post", "links"],
)
def test_an_archive_is_a_listing_and_has_no_date(body):
    page = extract(html(f"{MENU}<main><h1>Coast</h1>{body}</main>", "Coast"), "https://example.org/tag/coast/")
    assert (page.page_type, page.published) == ("listing", "")


@pytest.mark.parametrize(
    "body",
    [
        f"<article><h1>Lighthouse shines again</h1>{BODY}</article>{entries(3, f'<p>{OTHER[0][:40]}…')}",
        f'<article><h1><a href="/?p=7">Lighthouse shines again</a></h1>{BODY}</article>',
        "<h1>Lighthouse shines again</h1>"
        + "".join(f'<div><h2><a href="https://shop.example/{n}">Brass lamp {n}</a></h2>{BODY}</div>' for n in range(6)),
    ],
    ids=["related stories", "linked headline", "reviews of others' goods"],
)
def test_a_story_with_linked_headings_is_content(body):
    assert extract(html(MENU + body), URL).page_type == "content"


@pytest.mark.parametrize(
    "body",
    [
        '<div id="app"></div>',
        '<noscript>You need to enable JavaScript to run this app.</noscript><div id="app"></div>',
        f'<div role="dialog" id="consent"><h2>Your privacy</h2>{paragraphs(OTHER)}<button>Agree</button></div>',
    ],
    ids=["empty", "script", "dialog"],
)
def test_a_page_without_usable_text(body):
    assert extract(html(body), URL).page_type == "no_text"


def test_a_page_about_cookies_has_usable_text():
    body = '<div class="cookie-policy"><h1>Cookie policy</h1><p>We set no cookie unless you accept it first.</div>'
    assert extract(html(body, "Cookie policy"), URL).page_type == "content"


def test_a_generated_index_is_a_listing():
    rows = "".join(f'<li>lamps.<a href="Lamp{n}.html">BrassLamp{n}</a> (extends the plain lamp)' for n in range(30))
    page = html(f"<main><h1>Hierarchy of lamps</h1><ul>{rows}</ul></main>", "Hierarchy of lamps")
    assert extract(page, "https://example.org/api/tree.html").page_type == "listing"
