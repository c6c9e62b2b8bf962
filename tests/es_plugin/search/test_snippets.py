import re
from html import unescape

from hypothesis import given, settings
from hypothesis import strategies as st

from onefold.es_plugin.query.parser import parse
from onefold.es_plugin.search.expansion import expand
from onefold.es_plugin.search.matcher import FEW_BEGINNINGS, Matcher
from onefold.es_plugin.search.snippets import FIRST_PIECE, SNIPPET_CHARACTERS, highlight, snippet
from texts import prose


def passage(text, query):
    return snippet(text, Matcher(expand(parse(query), "best").broad))


def test_the_passage_with_most_of_the_words_is_chosen():
    text = f"A storm. {prose(1, 900)} It came. The storm shut the harbour. {prose(2)}"
    found = passage(text, "harbour storm")
    assert "The <mark>storm</mark> shut the <mark>harbour</mark>." in found.html
    assert found.text[0] == found.text[-1] == "…"
    assert len(found.text) <= SNIPPET_CHARACTERS + 2
    assert f" {found.text[1:-1]} " in text.replace("\n", " ")


def test_without_a_match_the_beginning_is_shown():
    assert passage("One\n\n\x1btwo\0three\ud800", "other").text == "One two three"
    assert passage(prose(1), "").text.startswith(prose(1)[:50])
    assert passage("", "word")[:3] == ("", "", set())


def test_a_match_is_found_wherever_the_pieces_are_cut():
    for at in range(FIRST_PIECE - 20, FIRST_PIECE + 2 * SNIPPET_CHARACTERS):
        assert "<mark>big storm</mark>" in passage("." * at + "big storm" + "." * 900, '"big storm"').html
        assert "<mark>port</mark> is" in passage("." * at + "sports" + "." * 900 + "port is", "port").html


def test_a_word_that_first_stands_where_two_pieces_overlap_is_shown():
    for at in range(5 * FIRST_PIECE, 5 * FIRST_PIECE + 2 * SNIPPET_CHARACTERS, 20):
        assert "<mark>big storm</mark>" in passage("." * at + "big storm" + "." * 900, '"big storm"').html


def test_the_end_of_a_huge_text_is_reached():
    assert passage("一些文字。" * 400_000 + "圖書館", "图书").html.endswith("<mark>圖書</mark>館")


def test_a_mark_keeps_a_letters_accents_and_vowels():
    assert highlight("Cafe\u0301 & <b>", "cafe b") == "<mark>Cafe\u0301</mark> &amp; &lt;<mark>b</mark>&gt;"
    assert highlight("วันนี้", "นน") == "วั<mark>นนี้</mark>"


def test_other_spellings_are_marked_wherever_they_stand():
    marked = highlight("Wi-Fi, notifications,\nwifely (Wi‐Fi) NextSailing", "wifi sailing")
    assert re.findall("<mark>(.*?)</mark>", marked) == ["Wi-Fi", "Wi‐Fi", "NextSailing"]
    assert highlight("Herr Müller", "mueller") == "Herr <mark>Müller</mark>"


def test_a_long_query_marks_what_its_words_do_one_by_one():
    text = prose(1, 900)
    words = sorted(set(re.findall("[a-z]{4,}", text)))[:40]
    each = {found for word in words for found in re.findall("<mark>(.*?)</mark>", highlight(text, f'"{word}"'))}
    together = highlight(text, " ".join(f'"{word}"' for word in words))
    assert len({word[:3] for word in words}) > FEW_BEGINNINGS
    assert set(re.findall("<mark>(.*?)</mark>", together)) == each


def test_overlapping_matches_make_one_mark():
    assert highlight("北京大学", "北京 京大") == "<mark>北京大</mark>学"


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(["a", "ﬁ", " ", "<mark>", "&amp;", "中", "文", "'", "\u0301", "." * 70])).map("".join))
def test_the_highlight_is_the_snippet_escaped(text):
    found = passage(text, "a fi 中 mark")
    bare = re.sub("</?mark>", "", found.html)
    assert not set(bare) & set("<>'\"")
    assert unescape(bare) == found.text
