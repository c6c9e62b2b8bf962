import gc
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from onefold.crawler.extraction.elements import MAX_NESTING
from onefold.crawler.extraction.html import MAX_HTML_SIZE, Markup, extract
from onefold.dedup_core.errors import InputError
from texts import chinese, prose

URL = "https://www.example.org/news/story"
STORY = prose("story")
BODY = "".join(f"<p>{line}</p>" for line in STORY.splitlines())
MENU = "<div>" + " | ".join(f'<a href="/{n}">Section number {n}</a>' for n in range(30)) + "</div>"


@pytest.mark.parametrize(
    "html",
    [
        f"<nav>Home</nav><main><h1>Story</h1>{BODY}</main><footer>{prose(1, 24)}</footer>",
        f"<table><tr><td>{STORY.replace(chr(10), '<br>')}<tr><td>{MENU}</table>",
        f'<div class="cookieBanner">{prose(1, 36)}</div>{BODY}<ul class="related-posts"><li>{prose(2, 24)}</ul>',
        f'<div class="layout sidebar">{BODY}</div>',
        f'{BODY}<div id="comments">{prose(3, 600)}</div>',
        f"<h1>Story</h1><p>2026-03-01 08:30 | Desk{BODY}<p>© 2026 Example Ltd. All rights reserved.",
        f"<script>var a = '<a href=x>';</script><a name=top>{BODY}",
    ],
    ids=["semantic", "tables", "names", "wrapper", "comments", "dateline", "unclosed"],
)
def test_the_story_is_kept_and_what_surrounds_it_is_not(html):
    assert extract(f"<title>Story</title>{html}").text == STORY


@pytest.mark.parametrize(
    ("html", "wanted"),
    [
        (
            f"<h1>Story</h1><div>£24.99</div>{BODY}<table><tr><th>Colour<td>Red<tr><th>Volume<td>1.7 l</table>",
            ["£24.99", "Colour Red", "Volume 1.7 l"],
        ),
        (
            f"<pre>int open(path)</pre>{BODY}<section id=cookies><ul><li>a1<li>b2<li>c3<li>d4</ul></section>",
            ["int open(path)", "a1", "d4"],
        ),
        (
            "".join(f'<div class="comment"><a href="/u">user</a><p>{prose(n, 24)}</div>' for n in range(5)),
            [prose(n, 24) for n in range(5)],
        ),
        (f"<p>{prose(1, 96)}</p>{MENU * 9}{BODY}".replace("\n", " "), [prose(1, 96).replace("\n", " ")]),
        (f"<h1>Port closed</h1>{BODY}", ["Port closed"]),
        ("<p>Roses are red<br>Tides are grey", ["Roses are red", "Tides are grey"]),
        ('<a href="/a">Only a link</a>', ["Only a link"]),
    ],
    ids=["shop", "manual", "forum", "contents", "headline", "verse", "links"],
)
def test_pages_that_are_no_articles_keep_what_tells_them_apart(html, wanted):
    assert set(wanted) <= set(extract(f"<title>Story</title>{html}").text.splitlines())


@pytest.mark.parametrize(
    ("title", "more", "expected"),
    [
        ("Port closed - Example", "", "Port closed"),
        ("Example | Port closed", "", "Port closed"),
        ("Port closed - The Bugle", '<meta property="og:site_name" content="The Bugle">', "Port closed"),
        ("Port closed | News | The Bugle", "<h1>Port closed</h1>", "Port closed"),
        ("Port closed by the storm | The Bugle", "", "Port closed by the storm"),
        ("Port closed by the storm - page 2 | Bugle", "", "Port closed by the storm - page 2"),
        ("Port closed | Page 2 | Bugle", "<h1>Port closed</h1>", "Port closed | Page 2"),
        ("港口因风暴关闭_财经_青川网", "<h1>港口因风暴关闭</h1>", "港口因风暴关闭"),
        ("json — Encoder — Tool 3.2 documentation", "<h1>json — Encoder¶</h1>", "json — Encoder"),
        ("The Bugle | Port closed by the storm", "<h1>Port closed by the storm</h1>", "Port closed by the storm"),
        ("The Bugle » Port closed by the storm", "<h1>Port closed by the storm</h1>", "Port closed by the storm"),
        ("Review: the long-awaited third album", "<h1>The long-awaited third album</h1>", None),
        ("Foo - a review", "<h1>Foo</h1>", "Foo - a review"),
        ("The long-awaited third album - a review", "", "The long-awaited third album - a review"),
        ("9.4. String functions", "", "9.4. String functions"),
        ("The Harbour Gazette | Ferries", '<h1><a href="/">The Harbour Gazette</a></h1><h1>Ferries</h1>', "Ferries"),
        ("Frequent questions | Billing", "<h1>Frequent questions: billing</h1>", None),
        ("Example", "", "Example"),
        ("", "<h1>Port <a href=x>closed</a></h1>", "Port closed"),
    ],
)
def test_a_title_loses_the_name_of_the_site_and_nothing_else(title, more, expected):
    assert extract(f"<title>{title}</title>{more}", URL).title == (expected or title)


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


@pytest.mark.parametrize(
    "html",
    [
        '<meta name="date" content="soon"><meta property="article:published_time" content="2026-03-01T09:30+01:00">',
        '<script type="application/ld+json">{"datePublished": "2026-03-01T08:30:00Z"}</script>',
        '<nav><time datetime="2030-01-01">today</time></nav><article><time datetime="2026-03-01T08:30Z">1 March</time>',
    ],
)
def test_published(html):
    assert extract(html).published == "2026-03-01T08:30:00Z"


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
    assert "\ufdd0" not in extract(html, "http://[oops").text


def test_limits():
    assert extract("<div>" * (MAX_NESTING - 10) + chinese(1)).text == chinese(1)
    for html in "<div>" * MAX_NESTING, "<b>" * 500_000 + "</i>" * 500_000:
        with pytest.raises(InputError, match="nests"):
            extract(html)
    with pytest.raises(InputError, match="limit"):
        extract(b" " * (MAX_HTML_SIZE + 1))


def test_reading_files_and_pages_does_not_load_scrapy():
    code = "import sys, onefold.crawler.extraction, onefold.crawler.files.reading; sys.exit('scrapy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "heading",
    [
        '<h2 id="care"><a href="#care">Descaling</a></h2>',
        '<h3><a class="toc-backref" href="#id4">Descaling</a><a class="headerlink" href="#care">¶</a></h3>',
        '<h2>Descaling <a class="permalink" href="#care">¶</a></h2>',
    ],
)
def test_a_heading_that_links_to_itself_is_kept(heading):
    assert extract(f"{BODY}{heading}{BODY}").text == f"{STORY}\nDescaling\n{STORY}"


@pytest.mark.parametrize(
    ("title", "summary"), [("boil(1)", "boil - heat the water"), ("DROP LID", "DROP LID — remove a kettle's lid")]
)
def test_a_manual_page_keeps_its_summary(title, summary):
    html = f"<title>{title}</title><p>Up<h2>Name</h2><p>{summary}<h2>Description</h2>{BODY}"
    assert extract(html).text.endswith(f"{summary}\nDescription\n{STORY}")


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_refusal_can_pass_to_another_thread():
    with ThreadPoolExecutor(1) as pool, pytest.raises(InputError):
        pool.submit(extract, "<div>" * (MAX_NESTING + 1)).result()
    gc.collect()
