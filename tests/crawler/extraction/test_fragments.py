"""A record's text that plainly is HTML."""

import pytest

from onefold.crawler.extraction.fragments import is_html
from onefold.crawler.fields import Fields, to_document
from onefold.crawler.ids import record_id
from pages import STORY

MARKED_UP = f'<h2 id="tower">The tower</h2><p style="margin:0"><span>{STORY[0]}&nbsp;</span></p><ul><li>Lens</li></ul>'


@pytest.mark.parametrize(
    "text",
    [
        MARKED_UP,
        "<P>One\nwrapped\nparagraph</P>\n",
        "We need a cook.<br>Evenings only.<br/>Apply now",
        "Duties: <ul> <li>cook</li> <li>clean</li> </ul> Apply now",
        "<b>Cook</b><br>Evenings only",
    ],
)
def test_html(text):
    assert is_html(text)


@pytest.mark.parametrize(
    "text",
    [
        "If a < b and b > c, then nothing follows.",
        "<!DOCTYPE html>\nAll other tags were stripped.",
        "Write to Ada <ada@example.org>",
        "Use <br> for a break, and end a paragraph with </p> or let `</div>` end it.",
        "<b> is the tag for bold, and it needs no class.",
        "A template looks like this:\n<p>Hello</p>\n<p>Goodbye</p>",
        '<p align="center">Logo</p>\n\n# Tides\n\nTables for all ports.\n\n## Use\nRun it.',
        "Like <b>this</b>:\n```\n<p>One</p>\n<p>Two</p>\n```",
    ],
)
def test_text_that_speaks_of_tags(text):
    assert not is_html(text)


def test_a_fragment_gives_all_its_text_and_a_page_its_main_text(save, read):
    page = f"<!doctype html><title>Survey</title><nav><a href=/>Home</a></nav><main><p>{STORY[0]}</p></main>"
    (fragment, whole), _ = read(save("a.jsonl", [{"text": MARKED_UP}, {"text": page}]))
    assert (fragment.text, fragment.outline[0].anchor) == (f"The tower\n{STORY[0]}\nLens", "tower")
    assert (whole.title, whole.text) == ("Survey", STORY[0])


def test_the_id_is_that_of_the_text_as_it_came():
    record, fields = {"text": MARKED_UP}, Fields()
    read, raw = (to_document(record, fields, "", is_extracted=flag) for flag in (False, True))
    assert raw.text == MARKED_UP != read.text and record_id(record, fields, read) == record_id(record, fields, raw)


def test_markup_that_was_shown_as_text_survives_an_export(save, run):
    run(
        "index",
        save("a.jsonl", [{"id": "a", "text": "<p>&lt;p&gt;Hello&lt;/p&gt;</p>"}, {"id": "b", "text": MARKED_UP}]),
    )
    run("export", "--full", "--output", "all.csv")
    assert "2 unchanged" in run("index", "all.csv").stderr
    assert "<p>Hello</p>" in [row["text"] for row in run("export", "--full").rows]
