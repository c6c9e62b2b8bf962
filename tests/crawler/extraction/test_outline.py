import pytest

from onefold.crawler.extraction import extract
from onefold.crawler.fields import Fields, to_document
from onefold.crawler.files.pages import page_record
from onefold.dedup_core.document import DEFINED_TERM, Section

PROSE = "<p>The lock keeper opens the upper gates once the water stands level, and waves the first boat through.</p>"


def page(body):
    return f"<title>Locks</title><main><h1>Locks</h1>{PROSE * 2}{body}{PROSE * 2}</main>"


@pytest.mark.parametrize(
    "heading",
    [
        '<h2 id="tolls">Tolls</h2>',
        '<h2><a name="tolls"></a>Tolls</h2>',
        '<h2><span class="mw-headline" id="tolls">Tolls</span></h2>',
        f'<section id="tolls"><h2>Tolls</h2>{PROSE}</section>',
        f'<div id="tolls"><div class="titlepage"><div><h2>Tolls</h2></div></div>{PROSE}</div>',
        f'<div id="s-tolls"><span id="tolls"></span><h2>Tolls<a href="#tolls">¶</a></h2>{PROSE}</div>',
        '<a name="tolls"></a><h2>Tolls</h2>',
        '<p>Pay at the gate, and keep the receipt for the way back.<a name="tolls"></a></p><h2>Tolls</h2>',
        '<section id="tolls"><a href="/src">source</a><h2>Tolls</h2></section>',
        '<div role="heading" id="tolls">Tolls</div>',
    ],
)
def test_a_heading_has_the_anchor_that_leads_to_it(heading):
    found = extract(page(heading))
    assert found.outline == (Section(found.text.index("Tolls"), 2, "Tolls", "tolls"),)


def test_a_heading_does_not_take_the_anchor_of_what_comes_before_it():
    found = extract(page(f'<div id="gates"><h2>Gates</h2><h3>Paddles</h3>{PROSE}</div><h2>Tolls</h2>'))
    assert [(one.level, one.anchor) for one in found.outline] == [(2, "gates"), (3, ""), (2, "")]


def test_defined_terms_are_sections():
    found = extract(page(f'<dl><dt id="Lock.fill">Lock.fill(rate)<a href="#Lock.fill">¶</a></dt><dd>{PROSE}</dd></dl>'))
    assert found.outline == (Section(found.text.index("Lock.fill"), DEFINED_TERM, "Lock.fill(rate)", "Lock.fill"),)


def test_offsets_count_quote_marks_and_code():
    found = extract(page(f'<blockquote type="cite">{PROSE}</blockquote><pre>a\n\n  b</pre><h2>Tolls</h2>'))
    assert found.text[found.outline[0].offset :].startswith("Tolls\n")


def test_the_outline_reaches_the_document():
    html = page('<h2 id="tolls">Tolls</h2>')
    for record in {"html": html}, page_record(html.encode(), "text/html", None):
        document = to_document(record, Fields(), "locks")
        assert document.outline == extract(html).outline != ()
        assert not document.extra


def test_a_users_own_outline_stays_theirs():
    assert to_document({"text": "Locks", "outline": "draft"}, Fields(), "a").extra == {"outline": "draft"}


@pytest.mark.parametrize(
    "code",
    [
        "<pre>  def fill(lock):\n  \tif lock.empty:   \n\n      <b>return</b>  lock\n</pre>",
        "<pre><code><span>  def fill(lock):</span>\n<span>  \t</span>if lock.empty:\n\n      return  lock</code></pre>",
        "<pre>\n\n&nbsp; def fill(lock):\n  \tif lock.empty:\n \n      return  lock</pre>",
    ],
)
def test_code_keeps_its_indentation(code):
    assert ".\n  def fill(lock):\n  \tif lock.empty:\n\n      return  lock\nThe lock" in extract(page(code)).text


def test_code_keeps_its_indentation_where_each_line_is_an_element():
    assert "\nif empty:\n    fill()\n" in extract(page("<pre><div>if empty:</div><div>    fill()</div></pre>")).text
    assert "\nif empty:\n    fill()\n" in extract(page("<pre>if empty:<br>    fill()<br></pre>")).text
