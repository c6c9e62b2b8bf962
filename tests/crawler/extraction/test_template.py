"""What a site's template takes from its pages, and what it must leave."""

from itertools import compress

import pytest
from msgspec.structs import replace

from onefold.crawler.extraction.pieces import (
    CHOSEN,
    DOUBTFUL,
    LINK,
    RECOVERABLE,
    TAIL,
    TYPED,
    Draft,
    Piece,
    joined,
    pack,
)
from onefold.crawler.extraction.repeats import learn
from onefold.crawler.extraction.template import Template
from onefold.crawler.extraction.titles import Title
from onefold.crawler.fields import Fields, to_document
from onefold.dedup_core import Document
from pages import MENU, OTHER, STORY, html, paragraphs
from texts import headline, prose

FOOTER = "To leave this list, send a message to the keeper, who will strike your name out within the week."
EDIT = '<span>[<a href="?edit=1">edit</a>]</span>'
NEXT = '<p class="walk">Next: <a href="a">Bay {}</a>, Up: <a href="b">Coast</a> of the north'
ALSO = 'See also the lists of all <a href="a">lamps</a> and <a href="b">lenses</a> in use.'
MOTTO = '<p class="motto">{}</p>'
IMPORTS = '/* This file is a part of the lamp\'s firmware. */\n#include "lamp.h"\nint main() {\n'


def own(n):
    return "".join(f"<p>{prose(10 * n + part, 45)}</p>" for part in range(3))


def site(body, count=12):
    """The documents as each page alone gives them, and with their template."""
    pages = [html(f"{MENU}<main><h1>{headline(n)}</h1>{body(n)}</main>", headline(n)) for n in range(count)]
    alone = [to_document({"url": f"https://a.example/{n}", "html": page}, Fields(), "") for n, page in enumerate(pages)]
    return alone, list(map(learn(alone).apply, alone))


@pytest.mark.parametrize(
    ("body", "piece"),
    [
        (lambda n: f"{own(n)}<p>{FOOTER}</p>", FOOTER),
        (lambda n: f"<p>{FOOTER}</p>{own(n)}", FOOTER),
        (lambda n: f"<pre>{prose(n, 90)}\n-- \n{FOOTER}</pre>", FOOTER),
        (lambda n: f"{own(n)}<h2>{headline(n + 50)} {EDIT}</h2>{own(n + 50)}", "[edit]"),
        (lambda n: f'{own(n)}<p>{prose(n, 12)} <span class="hint">click to unfold</span></p>{own(n + 50)}', "unfold"),
        (lambda n: f'<pre>Id: {n} (<a href="{n}/raw">raw</a>)\n\n{prose(n, 90)}</pre>', "raw"),
        (lambda n: f"{own(n)}<p>{ALSO if n % 2 else prose(n, 20)}</p>", "See also"),
        (lambda n: own(n) + NEXT.format(n), "Next"),
        (lambda n: "".join(own(n + k) + MOTTO.format(OTHER[(n + k) % 3]) for k in (0, 20)), "I climbed"),
    ],
    ids=["footer", "preamble", "a mailing list's footer", "edit link", "label", "link in a mail", "line of links",
         "next page", "signatures"],
)  # fmt: skip
def test_what_the_pages_repeat_goes_and_their_own_text_stays(body, piece):
    alone, finished = site(body)
    assert any(piece in document.text for document in alone)
    assert not any(piece in document.text + str(document.outline) for document in finished)
    for n, document in enumerate(finished):
        assert {*prose(10 * n, 45).splitlines()} <= {*document.text.splitlines()} or prose(n, 90) in document.text
        assert all(document.text.startswith(one.heading, one.offset) for one in document.outline)


@pytest.mark.parametrize(
    "body",
    [
        lambda n: paragraphs(STORY) + f"<p>Release {n} of this page.</p>",
        lambda n: own(n % 3) + f"<p>Size {n}.</p>",
        lambda n: own(n // 2) + f'<p class="size">{OTHER[n % 2]}</p>',
        lambda n: f"<h2>NAME</h2>{own(n)}<h2>SYNOPSIS</h2>{own(n + 50)}<h2>AUTHOR</h2><p>{FOOTER}</p>",
        lambda n: f"{own(n)}<dl><dt>Returns:</dt><dd>Nothing, unless it fails.</dd></dl>{own(n + 50)}",
        lambda n: f"<p>{prose(n, 20)}</p><pre>{IMPORTS}" + f"    light({n}, lamp, lens);\n" * 20 + "    return 0;\n}",
        lambda n: f"{own(n)}<table><tr><th>Price</th><td>${n}.99</td><tr><th>Tax</th><td>$0.00</td></table>",
        lambda n: own(n) + (f"<p>{FOOTER}</p>" if n % 3 == 0 else ""),
        lambda n: f"<pre>{prose(n, 60)}\nif (<a href=x>e{n % 2}</a>)\nmain (void)\n{prose(n + 50, 60)}</pre>",
    ],
    ids=["releases", "variants", "each product's variants", "man pages", "terms", "code", "a table", "a few pages",
         "linked code"],
)  # fmt: skip
def test_content_stays_though_pages_repeat_it(body):
    alone, finished = site(body)
    assert finished == alone


def drafted(*pages):
    """Documents of these pieces, whatever the model would make of their HTML."""
    for n, pieces in enumerate(pages):
        shown = [bool(piece.traits & CHOSEN) for piece in pieces]
        text, outline = joined(list(compress(pieces, shown)))
        yield Document(str(n), text, outline=outline, draft=pack(Draft(pieces, Title("")), shown, text))


def texts_of(*pages):
    documents = list(drafted(*pages))
    return [document.text for document in map(learn(documents).apply, documents)]


def test_the_links_above_the_mails_of_a_small_list_go():
    def mail(n):
        heading = f"\nArchive of {'talk' if n > 3 else 'news'}\nhelp / mirror / feed"
        return [Piece(heading, 1, CHOSEN | TYPED | LINK), Piece(f"\n{prose(n, 40)}", 1, CHOSEN | TYPED)]

    assert texts_of(*map(mail, range(40))) == [prose(n, 40) for n in range(40)]


@pytest.mark.parametrize("chosen", [0, 4])
def test_a_short_summary_comes_back_if_other_pages_have_theirs(chosen):
    def manual(n):
        summary = Piece(f"\n{n} - {STORY[0][:50]}", 1, CHOSEN if n < chosen else RECOVERABLE | DOUBTFUL)
        return [summary, Piece(f"\n{prose(n, 40)}", 2)]

    assert {STORY[0][:50] in text for text in texts_of(*map(manual, range(12)))} == {bool(chosen)}


def test_a_heading_that_is_put_back_has_its_tail():
    def manual(n):
        return [Piece("\nReturns", 1, CHOSEN, 2), Piece(f" {n} lamps", 2, CHOSEN | TAIL), Piece(f"\n{prose(n, 40)}", 3)]

    assert texts_of(*map(manual, range(12))) == [f"Returns {n} lamps\n{prose(n, 40)}" for n in range(12)]


@pytest.mark.parametrize("tag", ["h1", "p"])
def test_a_headline_goes_once_the_title_has_lost_the_sites_name(tag):
    pages = [html(f"<main><{tag}>{headline(n)}</{tag}>{own(n)}", f"{headline(n)} - Byte Garden") for n in range(6)]
    alone = [to_document({"url": f"https://a.example/{n}", "html": page}, Fields(), "") for n, page in enumerate(pages)]
    for n, (before, after) in enumerate(zip(alone, map(learn(alone).apply, alone), strict=True)):
        assert before.text.startswith(headline(n)) and Template().apply(after) == before
        assert after.title == headline(n) and after.title not in after.text and not after.outline


def test_a_page_that_has_only_the_templates_words_keeps_them():
    _, finished = site(lambda n: f"{own(n) if n else ''}<p>{FOOTER}</p>")
    assert [FOOTER in document.text for document in finished] == [True] + [False] * 11


def test_a_page_has_the_same_text_whichever_template_it_had_before():
    alone, finished = site(lambda n: f'{own(n)}<h2 id="x">{headline(n)} again</h2>{own(n + 50)}<p>{FOOTER}</p>')
    assert finished != alone
    assert list(map(Template().apply, finished)) == alone
    assert learn(finished) == learn(alone)


@pytest.mark.parametrize("change", [{"text": f"Rewritten by a user.\n{FOOTER}"}, {"draft": '[1,["'}, {"draft": "[]"}])
def test_a_document_whose_draft_does_not_fit_is_final(change):
    alone, _ = site(lambda n: f"{own(n)}<p>{FOOTER}</p>")
    changed = replace(alone[0], **change)
    assert learn(alone).apply(changed) is changed


def test_a_users_own_field_named_draft_stays_theirs():
    record = {"text": "Tides", "page_type": "", "language": "", "media_type": "", "draft": "yes"}
    assert to_document(record, Fields(), "a").extra == {"draft": "yes"}


@pytest.mark.parametrize(("days", "dated"), [(12, True), (2, False)], ids=["each page's own", "two builds"])
def test_a_day_of_change_that_the_pages_share_is_no_date_of_theirs(days, dated):
    alone, finished = site(lambda n: f"{own(n)}</main><footer>Last updated on {1 + n % days} May 2026</footer>")
    assert all(page.published for page in alone) and {bool(page.published) for page in finished} == {dated}
    assert [Template().apply(page).published for page in finished] == [page.published for page in alone]
