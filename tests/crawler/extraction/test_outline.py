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


@pytest.mark.parametrize("between", [PROSE, "\n"])
def test_an_anchor_that_xhtml_leaves_open_is_not_the_next_headings(between):
    sections = [f'<div><h2><a id="{name}"/>On {name}</h2>\n{PROSE}</div>' for name in ("gates", "tolls", "weirs")]
    assert [one.anchor for one in extract(page(between.join(sections))).outline] == ["gates", "tolls", "weirs"]


def test_defined_terms_are_sections():
    found = extract(page(f'<dl><dt id="Lock.fill">Lock.fill(rate)<a href="#Lock.fill">¶</a></dt><dd>{PROSE}</dd></dl>'))
    assert found.outline == (Section(found.text.index("Lock.fill"), DEFINED_TERM, "Lock.fill(rate)", "Lock.fill"),)


@pytest.mark.parametrize(("outer", "terms"), [(' id="fill"', ["fill", "drain"]), ("", ["fill", "Returns", "drain"])])
def test_a_term_that_no_link_reaches_is_a_part_of_the_definition_around_it(outer, terms):
    inner = f"<dl><dt>Returns<dd>{PROSE}</dl>"
    found = extract(page(f"<dl><dt{outer}>fill<dd>{PROSE}{inner}<dt>drain<dd>{PROSE}</dl>"))
    assert [one.heading for one in found.outline] == terms and "\nReturns\n" in found.text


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


@pytest.mark.parametrize(
    "code",
    [
        "<table><tr><td><pre>1\n2\n3</pre><td><pre>if empty:\n    fill(1)\nopen()</pre></table>",
        '<pre><span class="linenos">9</span>if empty:\n<span class="linenos">10</span>    fill(1)\nopen()</pre>',
        '<div class="line"><a class="line-number"> 1</a>if empty:</div><div class="line">&nbsp;   fill(1)</div>'
        '<div class="line">open()</div>',
    ],
    ids=["a column", "within the lines", "an element for each line"],
)
def test_code_has_no_line_numbers(code):
    assert "through.\nif empty:\n    fill(1)\nopen()\nThe lock" in extract(page(code)).text


def test_figures_that_are_no_line_numbers_stay():
    assert "\n1\n2\n3\n5\n7\n9\n" in extract(page("<pre>1\n2\n3</pre><table><td><pre>5\n7\n9</pre></table>")).text


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ('<h2>Tolls<span class="badge">new</span></h2>', "Tolls new"),
        ('<h2><a href="#t">§</a> Tolls<a href="#t">#</a></h2>', "Tolls"),
        ('<h2><span class="initial">T</span>olls in C#</h2>', "Tolls in C#"),
    ],
)
def test_a_heading_is_apart_from_its_labels_and_has_no_permalink_sign(heading, expected):
    assert [section.heading for section in extract(page(heading)).outline] == [expected]


def test_headings_and_terms_stay_though_they_are_links_or_have_misleading_ids():
    names = ["related-boats", "comments", "cookies", "menu"]
    sections = "".join(
        f'<section id="{name}"><h2><a href="#{name}">On {name}</a></h2>{PROSE}'
        f'<dl><dt id="lock.{name}"><a href="#lock.{name}">{name}</a></dt><dd>{PROSE}</dd></dl></section>'
        for name in names
    )
    anchors = [section.anchor for section in extract(page(sections)).outline]
    assert anchors == [anchor for name in names for anchor in (name, f"lock.{name}")]


def test_the_entries_of_a_table_of_contents_are_text_but_no_sections():
    entries = "".join(f'<dt>{n}. <a href="part{n}.html">Working the paddles</a></dt>' for n in range(3))
    found = extract(page(f'<dl>{entries}<dt id="pound"><a href="pounds.html">Pound</a><dd>A reach</dl>'))
    assert "1. Working the paddles" in found.text
    assert [one.heading for one in found.outline] == ["Pound"]
