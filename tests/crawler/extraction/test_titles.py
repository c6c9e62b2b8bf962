import pytest

from onefold.crawler.extraction import extract
from onefold.crawler.fields import Fields, to_document
from onefold.crawler.files.templates import with_templates
from pages import STORY, URL, html, paragraphs
from texts import headline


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
        ("Example", "<h1>Port closed</h1>", "Port closed"),
        ("Oilskin jacket - Yellow | Example", "<h1>Oilskin jacket</h1>", "Oilskin jacket - Yellow"),
        ("Sockets | Tool 3.2 Documentation", "<h1>Tool 3.2 documentation</h1><h2>Sockets</h2>", "Sockets"),
        (
            "Sockets — Tool 3.2 documentation",
            '<h1><a href="i.html">Tool 3.2 documentation</a></h1><h1>Sockets</h1>',
            "Sockets",
        ),
        ("Queue (Toolkit 17 & SDK 17)", "<h1>Interface Queue&lt;E, F, G&gt;</h1>", "Interface Queue<E, F, G>"),
        ("7 port tips you must know | Page 2", "<h1>Seven tips for the port</h1>", "Seven tips for the port | Page 2"),
        ("Senior route planner - Leeds", "<h1>Senior route planner</h1>", None),
        ("--help and other options", "", None),
        ("Release notes for 2.4", "<h1>Release notes</h1>", None),
        ("Санкт-Петербург", "<h1>Санкт</h1>", None),
        ("Module tides", "<h1>Module tides <button>Copy path</button></h1>", None),
        ("", "<h1>Port <a href=x>closed</a></h1>", "Port closed"),
    ],
)
def test_a_title_loses_the_name_of_the_site_and_nothing_else(title, more, expected):
    assert extract(f"<title>{title}</title>{more}", URL).title == (expected or title)


def drafts(titles, site="a.example"):
    records = [{"url": f"https://{site}/{n}", "html": html("<p>Text.", title)} for n, title in enumerate(titles)]
    return [to_document(record, Fields(), "") for record in records]


def finished(documents):
    return [document.title for document, _ in with_templates((document, None) for document in documents)]


HEADLINES = [headline(n) for n in range(72)]


@pytest.mark.parametrize("count", [3, len(HEADLINES)])
@pytest.mark.parametrize(
    "form",
    ["{0} - The Bugle", "The Bugle: {0}", "{0} | The Bugle - all the news", "{0} (Tool (v 3.{1}))", "{0} [Our Notes]"],
)
def test_what_all_of_a_sites_titles_share_goes_from_its_first_page_on(form, count):
    assert finished(drafts(form.format(title, n) for n, title in enumerate(HEADLINES[:count]))) == HEADLINES[:count]


@pytest.mark.parametrize(
    "titles",
    [
        [f"{title} - {town}" for title, town in zip(HEADLINES, ["Leeds", "York"] * 12, strict=False)],
        [f"{title} - Leeds" for title in HEADLINES[:2]],
        [f"{title} - 2026" for title in HEADLINES[:5]],
        ["Planner - Leeds"] * 5,
    ],
    ids=["towns", "two pages", "a year", "one title"],
)
def test_what_may_tell_pages_apart_stays(titles):
    assert finished(drafts(titles)) == titles


def test_one_sites_name_is_not_cut_from_anothers_titles():
    documents = drafts(f"{title} - Leeds" for title in HEADLINES[:4]) + drafts(["Planner - Leeds"], "b.example")
    assert finished(documents) == [*HEADLINES[:4], "Planner - Leeds"]


def test_titles_that_users_give_or_headlines_show_stay():
    titles = [f"{title} - Leeds" for title in HEADLINES[:4]]
    records = [{"url": f"{URL}/{title}", "title": title, "html": html(paragraphs(STORY), title)} for title in titles]
    records += [
        {"url": f"{URL}/{title}", "html": html(f"<h1>{title}</h1>{paragraphs(STORY)}", title)} for title in titles
    ]
    assert finished(to_document(record, Fields(), "") for record in records) == titles * 2


def test_a_sites_sections_each_lose_their_own_name():
    pages = [
        html(f'<div class="{section}">{paragraphs(STORY)}</div>', f"{title} - The {section}")
        for section, titles in (("blog", HEADLINES[:12]), ("shop", HEADLINES[12:24]))
        for title in titles
    ]
    assert finished(to_document({"html": page}, Fields(), str(n)) for n, page in enumerate(pages)) == HEADLINES[:24]


def test_a_wikis_page_is_named_by_its_headline_and_not_by_its_id():
    pages = [html(f"<h1>{HEADLINES[n]}</h1>{paragraphs(STORY)}", f"coast:page_{n} [Our Notes]") for n in range(4)]
    assert finished(to_document({"html": page}, Fields(), str(n)) for n, page in enumerate(pages)) == HEADLINES[:4]


def test_a_chapter_is_named_by_the_heading_in_main():
    body = f"<h1>The Long Lamp Book</h1><main><h1>Wicks</h1>{paragraphs(STORY)}</main>"
    assert extract(html(body, "Wicks - The Long Lamp Book"), URL).title == "Wicks"


def test_a_page_with_an_h1_for_each_section_is_not_named_by_a_later_one():
    sections = ["Overview", "History", "The wick of a brass lamp", "Care", "Prices"]
    body = "".join(f"<h1>{section}</h1>{paragraphs(STORY)}" for section in sections)
    assert extract(html(body, "The brass lamp"), URL).title == "The brass lamp"


def test_a_title_that_stands_above_numbered_h1_sections_names_the_page():
    sections = "".join(f"<h1>{one}</h1>{paragraphs(STORY)}" for one in ("1. The Brass Lamp", "2. Care"))
    assert extract(html(f"<div>Brass Lamp Types</div>{sections}", "Brass Lamp Types"), URL).title == "Brass Lamp Types"


def test_a_books_name_as_the_heading_of_every_page_is_not_their_title():
    name = "A Long Book About Lamps And Lenses"
    pages = [html(f"<h1>{name}</h1>{paragraphs(STORY)}", f"Lamp {n} - {name}") for n in "ABCD"]
    titles = finished(to_document({"html": page}, Fields(), str(n)) for n, page in enumerate(pages))
    assert titles == [f"Lamp {n}" for n in "ABCD"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("shop/brass-lamps", "Brass lamps"),
        ("shop/brass-lamps?size=2", "Buy brass lamps in Leeds"),
        ("4711/brass-lamps", "Buy brass lamps in Leeds"),
        ("leeds/brass-lamps", "Buy brass lamps in Leeds"),
    ],
)
def test_a_shorter_headline_is_the_title_where_the_address_needs_no_more(path, expected):
    page = html(f"<h1>Brass lamps</h1>{paragraphs(STORY)}", "Buy brass lamps in Leeds")
    assert extract(page, f"https://example.org/{path}").title == expected


@pytest.mark.parametrize("markup", ["<h1>{}</h1>", '<div class="headertitle"><div class="title">{}</div></div>'])
@pytest.mark.parametrize("title", ["", "Tidekit", "Tidekit - The Tide Library", "Tidekit - API Documentation"])
def test_where_all_pages_have_one_title_their_headlines_name_them(title, markup):
    pages = {name: html(markup.format(name) + paragraphs(STORY), title) for name in HEADLINES[:4]}
    records = [{"url": f"{URL}/{name}", "html": page} for name, page in pages.items()]
    assert finished(to_document(record, Fields(), "") for record in records) == HEADLINES[:4]


def test_pages_with_titles_of_their_own_keep_them_beside_an_unrelated_headline():
    pages = [html(f'<div class="title">Section {n}</div>{paragraphs(STORY)}', HEADLINES[n]) for n in range(4)]
    assert finished(to_document({"html": page}, Fields(), str(n)) for n, page in enumerate(pages)) == HEADLINES[:4]
