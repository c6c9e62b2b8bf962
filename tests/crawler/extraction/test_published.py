import pytest

from onefold.crawler.extraction import extract
from pages import OTHER, STORY, URL, html, paragraphs


def published(byline="", head="", after="", url=URL, language="en"):
    body = f"<article><h1>Lighthouse shines again</h1>{byline}{paragraphs(STORY)}</article>{after}"
    return extract(f'<html lang="{language}">{html(body, head=head)}', url).published


def stated(value):
    return f'<meta property="article:published_time" content="{value}">'


@pytest.mark.parametrize(
    "parts",
    [
        {"head": '<meta name="date" content="soon">' + stated("2026-03-01T09:30+01:00")},
        {"head": '<script type="application/ld+json">{"datePublished": "2026-03-01T08:30:00Z"}</script>'},
        {"byline": '<p>By Ann, <time datetime="2026-03-01T08:30:00Z">yesterday</time>'},
    ],
)
def test_an_instant(parts):
    assert published(**parts) == "2026-03-01T08:30:00Z"


@pytest.mark.parametrize(
    "parts",
    [
        {"byline": "<p>Posted on March 1st, 2026 by Ann"},
        {"byline": "<p>Updated 9 May 2026<p>Published 1 Mar. 2026"},
        {"byline": "<p>Joined:<p>9 May 2019<p>1 March 2026"},
        {"byline": "<p>Last updated: 1 March 2026"},
        {"byline": "<p>1. März 2026"},
        {"byline": "<p>1 de marzo de 2026"},
        {"byline": "<p>1 марта 2026 г."},
        {"byline": "<p>2026年3月1日 来源：本报"},
        {"byline": "<p>01/03/2026", "language": "fr"},
        {"byline": "<p>03/01/2026", "language": "en-US"},
        {"byline": "<p>1. Mär 2026", "language": "de"},
        {"byline": "<p>2026. március 1.", "language": "hu"},
        {"byline": "<pre>From: Ann\nSubject: Light\nDate: Sun, 1 Mar 2026 09:00:00 +0100</pre>"},
        {"byline": "<table><tr><th>Due<td>2026-05-09<tr><th>Filed<td>2026-03-01<tr><th>Changed<td>2026-04-02</table>"},
        {"byline": '<p>Opened <a href="/log?on=2026-03-01" title="Log of 03/01/26">long ago</a>'},
        {"after": "<footer><p>This page was last edited on 1 March 2026.<p>Generated on 9 May 2026</footer>"},
        {"byline": "<p>March 1, 2026", "after": "<footer>Last update: May 9, 2026</footer>"},
        {"url": "https://example.org/2026/03/01/lighthouse"},
        {"head": stated("2026-03-01T22:30:00-05:00")},
        {"head": stated("2026-03-02T03:30:00Z"), "byline": "<p>March 1, 2026"},
    ],
    ids=str,
)
def test_the_day_that_readers_see(parts):
    assert published(**parts) == "2026-03-01"


@pytest.mark.parametrize(
    "parts",
    [
        {"after": f'<div class="comments"><p class="meta"><time datetime="2026-03-01">Today</time><p>{OTHER[0]}</div>'},
        {"after": '<aside><a href="/other">Another story</a> <time datetime="2026-03-01">Today</time></aside>'},
        {"byline": f"<p>On 1 March 2026 {STORY[0]} {STORY[1]}"},
        {"byline": "<p>01/03/2026"},
        {"byline": "<p>Version 10.11.12: 3 markets 2026"},
        {"byline": "<p>The lamp was first lit on 1 March 1926 by its keeper."},
        {"byline": "<p>Lantern Pro 16 2026"},
        {"after": "<footer>Generated on 1 March 2026 by Pages 1.2</footer>"},
        {"head": '<meta name="created" content="2026-03-01"><meta name="msvalidate.01" content="1772353800">'},
    ],
    ids=["comment", "teaser", "prose", "either order", "no date", "short prose", "product", "build", "not the page's"],
)
def test_other_dates_are_not_taken(parts):
    assert published(**parts) == ""


@pytest.mark.parametrize("code", ["Date: Sun, 1 Mar 2026 09:00:00 +0100", "assert 'by Ann on 2026-03-01' in page"])
def test_a_day_in_an_example_is_not_the_pages(code):
    assert published(f"<p>{OTHER[0]} {OTHER[1]}<pre>{code}</pre>") == ""


def test_a_release_has_the_day_in_its_headline_and_not_an_earlier_ones():
    body = f"<h1>Lamp 2.1 (2026-03-01)</h1><h2>Changes in 2.0 (2026-01-20)</h2>{paragraphs(STORY)}"
    assert extract(html(body), URL).published == "2026-03-01"


@pytest.mark.parametrize(
    "unset", [{"head": stated("1970-01-01T00:00:00Z")}, {"byline": "<p>Posted on January 1, 1970"}]
)
def test_a_date_that_was_never_set_is_none(unset):
    assert published(**unset) == ""
