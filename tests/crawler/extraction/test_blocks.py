import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from resiliparse.parse.html import HTMLTree

from onefold.crawler.extraction import extract
from onefold.crawler.extraction.fragments import read_fragment


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ("<p>a <b>b</b>c\n d<p>e<br>f", "a bc d\ne\nf"),
        ("a&nbsp;&amp;&lt;b&gt; &quot;c&shy;d&quot; &amp;amp;", 'a &<b> "cd" &amp;'),
        ("<pre>if a:\n\n    b  = 1</pre>", "if a:\n\n    b  = 1"),
        ("<table><tr><th>Colour<td>Red<tr><td><td>Blue</table>", "Colour Red\nBlue"),
        ("<ruby>灯台<rp>(</rp><rt>とうだい</rt><rp>)</rp></ruby>へ", "灯台へ"),
        (
            "<a href=a>one</a><a href=b>two</a> <span>Price</span><span>12</span> <b>T</b><i>he</i>",
            "one two Price 12 The",
        ),
        ("a<!-- <p> > --><script>if (a<b) '</p>'</script><svg><title>t</title><link></link></svg>b", "ab"),
        ('<p title="a>b" c"d=e>f<select><option>g</select><textarea><p>h</textarea>', "f"),
        ("<noscript><p>a</noscript><template><p>b</template><xmp><p></xmp>", "a\nb\n<p>"),
        ('<h2>Care <a href="#care">¶</a></h2>', "Care"),
    ],
)
def test_markup_becomes_lines(html, lines):
    assert read_fragment(html)[0] == lines


PIECES = (
    "<p>", "</p>", "<div class=post>", "</div>", "<h1>", "</h1>", "<a href=/x>", "</a>", "<table>", "<td>", "<br>",
    "<b>", "<li>", "<pre>", "<time datetime=2026-03-01>",
    "<!--", "-->", "<", ">", "&", '"', "=", " ", "word", "2026", "字", "😀",
)  # fmt: skip


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_markup_gives_the_characters_that_the_parser_sees(html):
    assert "".join(read_fragment(html)[0].split()) == "".join(HTMLTree.parse(html).body.text.split())
    assert bool(extract(html).text) == bool(read_fragment(html)[0])
