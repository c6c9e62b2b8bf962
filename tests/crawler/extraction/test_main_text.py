import json

import pytest

from onefold.crawler.extraction import extract
from pages import MENU, OTHER, STORY, URL, html, paragraphs

BODY, TEXT = paragraphs(STORY), "\n".join(STORY)
HEADLINE = "<h1>Lighthouse shines again</h1>"
CONSENT = "We and our partners use cookies to measure visits and to show advertisements that suit your interests."
COMMENTS = "".join(f'<li><p class="author">Reader {n}</p><p>{line}</p>' for n, line in enumerate(OTHER * 4))


@pytest.mark.parametrize(
    "body",
    [
        f"<nav>Home</nav><main>{HEADLINE}{BODY}</main><footer>{OTHER[0]}</footer>",
        f"{MENU}<table><tr><td>{HEADLINE}{'<br>'.join(STORY)}<tr><td>{MENU}</table>",
        f'<div class="cookieBanner">{CONSENT}</div>{BODY}',
        f'<div class="layout has-sidebar has-comments">{HEADLINE}{BODY}</div>',
        f'{HEADLINE}{BODY}<div id="comments"><h2>12 comments</h2><ol>{COMMENTS}</ol></div>',
        f"{HEADLINE}<p>2026-03-01 08:30 | Desk{BODY}<p>© 2026 Example Ltd. All rights reserved.",
        f'<section id="app"></section><noscript>{HEADLINE}{BODY}</noscript>',
        f'<main><p class="loading"></p></main><div hidden id="S:0">{HEADLINE}{BODY}</div>',
    ],
    ids=["semantic", "tables", "cookies", "wrapper", "comments", "dateline", "noscript", "streamed"],
)
def test_the_story_is_kept_and_what_surrounds_it_is_not(body):
    page = extract(html(body), URL)
    assert (page.text, page.page_type) == (TEXT, "content")


@pytest.mark.parametrize(
    "line",
    [
        "岬の古い灯台は、嵐でレンズが壊れてから三年ぶりに、五月から再び光を放つことになった。",
        "海角上的老灯塔将于五月重新点亮，此前一场风暴击碎了它的透镜，志愿者们用了三年时间才修好。",
        "ประภาคารเก่าบนแหลมจะกลับมาส่องแสงอีกครั้งในเดือนพฤษภาคม หลังจากพายุทำให้เลนส์แตกเมื่อสามปีก่อน",
        "ستضيء المنارة القديمة على الرأس البحري من جديد في مايو، بعد ثلاث سنوات من عاصفة حطمت عدستها.",
    ],
    ids=["ja", "zh", "th", "ar"],
)
def test_other_scripts(line):
    lines = [line, line[10:], line[:10] + line[20:]]
    menu = "".join(f'<li><a href="/{n}">{line[n : n + 6]}</a>' for n in range(20))
    body = f"<ul>{menu}</ul><div><h1>{line[:12]}</h1>{paragraphs(lines)}</div><ul>{menu}</ul>"
    assert extract(html(body, line[:12]), URL).text.split() == " ".join(lines).split()


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        (
            f"<div>£24.99</div>{BODY}<table><tr><th>Colour<td>Red<tr><th>Volume<td>1.7 l</table>",
            ["£24.99", "Colour Red", "Volume 1.7 l"],
        ),
        (f"<pre>int open(path)</pre>{BODY}<pre>close(file)</pre>", ["int open(path)", "close(file)"]),
        (
            f'{BODY}<table><tr><td><a href="a">lamp_id</a><td><a href="b">integer</a></table><p>{OTHER[0]}',
            ["lamp_id integer"],
        ),
        (f'{BODY}<dl><dt><a href="a">lumen</a><dd>A unit</dl><p>{OTHER[0]}', ["lumen", "A unit"]),
        (f'{BODY}<dl><dt class="sig">class Lamp(watts)<dd></dl>{paragraphs(OTHER)}', ["class Lamp(watts)"]),
        (
            f'{BODY}<h2><button aria-controls="a">Is there a lift?</button></h2><div id="a" hidden><p>{OTHER[0]}</div>',
            ["Is there a lift?", OTHER[0]],
        ),
        (f'{BODY}<section class="lunch-menu"><h2>Lunch</h2><p>Crab roll, £7</section>', ["Lunch", "Crab roll, £7"]),
        (f'{BODY}<section id="comments"><h2>Comments</h2><p>{OTHER[0]}</section>{BODY}', [OTHER[0]]),
        (f'{BODY}<h2 id="care"><a href="#care">Descaling</a></h2>{paragraphs(OTHER)}', ["Descaling"]),
        ("".join(f"<h2>Part {n}</h2>{BODY}<ul><li>Option {n}</ul>" for n in range(150)) + BODY, ["Option 149"]),
    ],
    ids=[
        "shop", "code", "linked cells", "definitions", "bare term", "panel", "named menu", "named comments", "heading",
        "long",
    ],
)  # fmt: skip
def test_what_tells_pages_apart_is_kept(body, wanted):
    lines = extract(html(f"{MENU}<main>{HEADLINE}{body}</main>"), URL).text.splitlines()
    assert [line for line in wanted if line not in lines] == []


@pytest.mark.parametrize("name", ["dim", "respond", "share"])
def test_a_reference_after_the_prose_keeps_its_signatures_and_their_definitions(name):
    source = '<a href="https://example.com/lamp.nim">Source</a>'
    entries = "".join(
        f'<div id="{name},Lamp{n}"><dt><pre>proc {name}(lamp: Lamp{n})</pre><dd><p>Sets lamp {n}.</p>{source}</div>'
        for n in range(3)
    )
    body = f'{MENU}<div>{HEADLINE}<div>{BODY * 3}</div><div class="section"><dl>{entries}</dl></div></div>'
    lines = extract(html(body), URL).text.splitlines()
    assert {f"proc {name}(lamp: Lamp2)", "Sets lamp 2."} <= set(lines)


def test_a_table_of_contents_within_the_text_has_no_terms():
    entries = "".join(f'<dt><a href="#s{n}">Part {n} of the lamp</a></dt>' for n in range(6))
    body = f'{MENU}<main>{HEADLINE}{BODY}<div class="toc"><dl>{entries}</dl></div><h2>Care</h2>{BODY}</main>'
    assert not any(section.heading.startswith("Part") for section in extract(html(body), URL).outline)


def test_a_cookie_dialog_does_not_replace_a_short_text():
    dialog = f'<div id="cookie-notice">{paragraphs([CONSENT, *OTHER])}<button>Agree</button></div>'
    assert extract(html(f"{dialog}{HEADLINE}<p>{STORY[0]}"), URL).text == STORY[0]


def test_a_nearly_empty_page_does_not_get_its_sidebar():
    links = "".join(f'<li><a href="/{n}">{line[:30]}</a>' for n, line in enumerate(STORY))
    around = f'<div id="sidebar"><p>{OTHER[0]}<ul>{links}</ul></div><div id="bottom-navigation"><p>{OTHER[1]}</div>'
    body = f'<div role="main">{HEADLINE}<p>This page has moved.</div>{around}'
    assert extract(html(body), URL).text == "This page has moved."


def test_a_headline_that_the_title_lacks_is_kept():
    assert extract(html(f"<h1>Port closed</h1>{BODY}", "News of the week")).text == f"Port closed\n{TEXT}"


@pytest.mark.parametrize(
    ("thing", "shell"),
    [
        ({"@type": "NewsArticle", "articleBody": TEXT}, MENU),
        ({"@graph": [{"@type": "JobPosting", "description": BODY.replace("<", "&lt;")}]}, "<p>Loading"),
        ({"@type": "Product", "description": TEXT}, ""),
    ],
)
def test_a_body_in_json_ld_fills_an_empty_shell(thing, shell):
    page = extract(html(shell, head=f'<script type="application/ld+json">{json.dumps(thing)}</script>'), URL)
    assert (page.text, page.page_type) == (TEXT, "content")


def post(number, text):
    author = f'<h4><a href="/members/{number}/">Old Salt {number}</a></h4><p class="date">{number} March 2026</p>'
    return f'<article class="post">{author}<div class="post-content">{text}</div></article>'


def test_a_thread_keeps_its_replies_and_marks_what_they_quote():
    posts = [*(f"<p>{line}" for line in OTHER), f"<blockquote><p>{OTHER[2]}</blockquote><p>{STORY[0]}"]
    body = MENU + HEADLINE + "".join(post(number, text) for number, text in enumerate(posts, 1))
    page = extract(html(body), "https://example.org/forum/topic/lighthouse-7/")
    assert {*OTHER, f"> {OTHER[2]}", STORY[0]} <= set(page.text.splitlines())
    assert (page.page_type, page.published) == ("content", "2026-03-01")


def test_a_saved_thread_is_known_without_its_url():
    buttons = '<a href="/forum/reply">Reply</a> <a href="/forum/quote">Quote</a>'
    posts = [f"<blockquote><p>{OTHER[0]}</blockquote><p>{line}<p>{buttons}" for line in STORY]
    body = MENU + HEADLINE + "".join(post(number, text) for number, text in enumerate(posts, 1))
    assert {*STORY, f"> {OTHER[0]}"} <= set(extract(html(body)).text.splitlines())


def test_a_thread_keeps_replies_that_it_calls_comments():
    stated = '<script type="application/ld+json">{"@type": "DiscussionForumPosting"}</script>'
    replies = "".join(f'<div class="comment"><a href="/user/ann">Ann</a><p>{line}</div>' for line in OTHER * 2)
    page = extract(html(f"{MENU}{HEADLINE}{paragraphs(STORY[:3])}{replies}", head=stated))
    assert {*STORY[:3], *OTHER} <= set(page.text.splitlines())


def test_quotes_are_marked_in_a_mail_and_not_in_a_story():
    mail = html(f"<pre>&gt;&gt;{OTHER[0]}\n&gt;<i> {OTHER[1]}</i>\n\n{STORY[0]}</pre>", "Re: Lighthouse")
    assert extract(mail).text == f"> {OTHER[0]}\n> {OTHER[1]}\n\n{STORY[0]}"
    assert extract(html(f"{HEADLINE}{BODY}<blockquote>{OTHER[0]}</blockquote>{BODY}")).text.count(">") == 0


def test_a_tickets_comments_are_its_content():
    comments = "".join(
        f'<div class="change"><h3>comment:{n} by ann, 2 years ago</h3><div class="comment"><p>{line}</p></div></div>'
        for n, line in enumerate(OTHER)
    )
    ticket = f'<div id="ticket"><h1>Lamp is dark</h1><p>{STORY[0]}</p></div><div id="changelog">{comments}</div>'
    text = extract(html(MENU + ticket, "Lamp is dark"), "https://bugs.example.org/ticket/12").text
    assert all(line in text for line in (STORY[0], *OTHER))


def test_a_commits_diff_is_its_content():
    lines = ["@@ -1,2 +1,2 @@", " def shine():", "-    lamp.off()", "+    lamp.on()"]
    diff = "".join(f'<div class="{"ctx" if line[0] == " " else "add"}">{line}</div>' for line in lines)
    commit = f'<div><h1>Light the lamp</h1>{paragraphs(STORY[:2])}</div><table class="diff"><td>{diff}</table>'
    assert extract(html(f"{MENU}<div>{commit}</div>", "Light the lamp")).text.endswith("\n".join(lines))
