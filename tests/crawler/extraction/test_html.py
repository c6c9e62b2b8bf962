import gc
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from onefold.crawler.extraction.elements import MAX_NESTING
from onefold.crawler.extraction.html import MAX_RATED_BLOCKS, Markup, check_selector, extract
from onefold.crawler.extraction.page import MAX_PAGE_BYTES
from onefold.dedup_core.errors import InputError
from pages import STORY, URL, paragraphs
from texts import chinese


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ('<link rel="canonical" href="../a#top">', "https://www.example.org/a"),
        ('<base href="//example.com/b/"><link rel="Canonical" href=" a ">', "https://example.com/b/a"),
        ('<link rel="canonical" href="/a"><link rel="canonical" href="https://www.example.org/a">', URL[:24] + "a"),
        ('<link rel="canonical" href="/a"><link rel="canonical" href="/b">', ""),
        ('<link rel="canonical" href="http://[oops">', ""),
        ('<link rel="canonical" href="javascript:go()">', ""),
    ],
)
def test_canonical(head, expected):
    assert extract(head, URL).canonical == expected


@pytest.mark.parametrize(
    "html", ['<link rel="next" href="?page=2">', '<a href="?page=2">Next page »</a>', '<a href="?page=2">下一页</a>']
)
def test_next_page(html):
    assert extract(html, URL).next == f"{URL}?page=2"


def test_links_are_absolute_distinct_and_fit_to_follow():
    html = (
        '<a href="a#1">.</a><a href="#x">.</a><a href="mailto:x@y">.</a><a rel="nofollow" href="b">.</a><area href=/c>'
    )
    assert Markup(html, URL).links() == ["https://www.example.org/news/a", "https://www.example.org/c"]


RUSSIAN = "Старый маяк на мысе снова зажжётся в мае, сообщили в управлении порта. Рыбаки давно об этом просили."
CHINESE = "这座建于上世纪三十年代的车站停用已有十二年，候车大厅如今摆满了书架，原来的售票窗口改成了借书台。"


@pytest.mark.parametrize(("text", "encoding"), [(RUSSIAN, "cp1251"), (RUSSIAN, "koi8-r"), (CHINESE, "gbk")])
def test_bytes_are_read_whether_or_not_their_encoding_is_declared(text, encoding):
    html = f"<p>{text}"
    assert extract(html.encode(encoding)).text == text
    assert extract(f'<meta charset="{encoding}">{html}'.encode(encoding)).text == text
    assert extract(f'<meta charset="utf-8">{html}'.encode(encoding), encoding=encoding).text == text
    assert extract(html.encode("utf-16")).text == text


@pytest.mark.parametrize("html", ["", "<", "<frameset>", "<title>", "\0<p>\ud800</b></table>", b"\xff\x00\xfe" * 99])
def test_broken_markup_gives_a_page(html):
    assert "\0" not in extract(html, "http://[oops").text


def test_limits():
    assert extract("<div>" * (MAX_NESTING - 10) + chinese(1)).text == chinese(1)
    for html in "<div>" * MAX_NESTING, "<b>" * 500_000 + "</i>" * 500_000:
        with pytest.raises(InputError, match="nests"):
            extract(html)
    with pytest.raises(InputError, match="limit"):
        extract(b" " * (MAX_PAGE_BYTES + 1))


def test_reading_files_and_pages_does_not_load_scrapy():
    code = "import sys, onefold.crawler.extraction, onefold.crawler.files.reading; sys.exit('scrapy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_refusal_can_pass_to_another_thread():
    with ThreadPoolExecutor(1) as pool, pytest.raises(InputError):
        pool.submit(extract, "<div>" * (MAX_NESTING + 1)).result()
    gc.collect()


def test_other_languages_pages_are_followed_and_other_alternates_are_not():
    markup = Markup(
        '<link rel=alternate hreflang=de href="/de?a=1&amp;copy=2"><link rel=stylesheet href=/s.css>'
        '<link rel=alternate type="application/atom+xml" href=/feed>',
        URL,
    )
    assert markup.links() == ["https://www.example.org/de?a=1&copy=2"]


def test_a_selector_gives_all_the_text_that_it_matches_and_no_other():
    html = f'<main>{paragraphs(STORY)}</main><footer class=x><a href="/">Home</a><br>© Example</footer>'
    assert extract(html, content="footer.x").text == "Home\n© Example"
    assert extract(html, content=".absent").text == "\n".join(STORY)
    with pytest.raises(InputError, match=r"'a\[\[' is not a CSS selector"):
        check_selector("a[[")


def test_a_page_with_too_many_blocks_to_rate_keeps_them_all():
    assert extract("<p>a" * (MAX_RATED_BLOCKS + 1)).text.count("a") == MAX_RATED_BLOCKS + 1


@pytest.mark.parametrize(
    ("text", "declared", "expected"),
    [
        (" ".join(STORY), "", "en"),
        (" ".join(STORY), "de-AT", "en"),
        ("Der alte Leuchtturm auf der Landzunge wird im Mai wieder leuchten, drei Jahre nach dem Sturm.", "en", "de"),
        (RUSSIAN, "", "ru"),
        (f"{CHINESE} sudo systemctl daemon-reload", "en", "zh"),
        ("岬の古い灯台は五月に再び点灯する。", "", "ja"),
        ("ประภาคารเก่าจะส่องแสงอีกครั้ง", "", "th"),
        ("42", "pt_BR", "pt"),
        ("42", "", ""),
    ],
)
def test_the_language_is_that_of_the_text(text, declared, expected):
    assert extract(f'<html lang="{declared}"><p>{text}').language == expected
