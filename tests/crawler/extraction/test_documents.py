import textwrap

import pytest

from onefold.crawler.extraction import media_type_of, office, read_page
from onefold.crawler.extraction import pdf as pdf_reader
from onefold.crawler.extraction.media import DOCX, HTML, MARKDOWN, PDF, TEXT
from onefold.crawler.extraction.pdf_text import legible
from onefold.dedup_core.errors import InputError
from pages import OTHER, STORY, docx, pdf, word_paragraph


@pytest.mark.parametrize(
    ("known", "expected"),
    [
        (("text/html; charset=utf-8", "/report.pdf"), HTML),
        (("Application/XHTML+xml",), HTML),
        (("text/plain", "/README.md"), MARKDOWN),
        (("application/octet-stream", "/Report.DOCX"), DOCX),
        (("text/html", "/download", b"%PDF-1.7"), PDF),
        (("", "", docx("")), DOCX),
        (("", "notes.txt"), TEXT),
        (("image/png", "/a.html"), ""),
        (("", "archive.zip", b"PK\3\4"), ""),
    ],
)
def test_media_types(known, expected):
    assert media_type_of(*known) == expected


def test_a_pdf_gives_paragraphs_without_its_running_heads():
    texts = [STORY[:2], STORY[2:], OTHER]
    sheets = [
        ["Coast Bulletin", *(line for text in sheet for line in textwrap.wrap(text, 60)), f"Page {number} of 3"]
        for number, sheet in enumerate(texts, 1)
    ]
    page = read_page(pdf(sheets, "/Title(Microsoft Word - draft.doc)/CreationDate(D:20260301093000)", packings=1), PDF)
    assert page.text.replace("’", "'").splitlines() == ["Coast Bulletin", *STORY, *OTHER]
    assert (page.title, page.published, page.language, page.media_type) == ("Coast Bulletin", "2026-03-01", "en", PDF)


def test_a_pdf_keeps_the_figures_at_the_edges_of_its_sheets():
    sheets = [[f"Berth {n} costs {n * 70}", STORY[n], f"Berth {n + 4} costs {n * 90}"] for n in range(4)]
    assert "Berth 3 costs 210" in read_page(pdf(sheets, "/Title(Fees)"), PDF).text


def sections(page):
    """Each with the first word at its offset."""
    return [(one.level, one.heading, one.anchor, page.text[one.offset :].split()[0]) for one in page.outline]


BODY = textwrap.wrap(" ".join(STORY), 70)


@pytest.mark.parametrize(
    ("stated", "opening", "title"),
    [
        ("", ["17", ("www.coast.example", 20), ("Harbour fees and", 18), ("berths*", 18)], "Harbour fees and berths"),
        ("Quarterly newsletter template", [("Harbour fees", 18)], "Harbour fees"),
        ("Fees of the harbour", [("Coast Council", 18), "Harbour fees"], "Fees of the harbour"),
        ("Tariff", [], "Tariff"),
        ("scan0001.pdf", [("Printed on Monday", 6), "Harbour fees"], "Harbour fees"),
        ("", [], ""),
    ],
)
def test_a_pdfs_title_is_the_heading_that_a_reader_would_take(stated, opening, title):
    assert read_page(pdf([opening + BODY], f"/Title({stated})"), PDF).title == title


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["The timetable is a new time-", "table for all."], "new timetable for"),
        (["It is sea-going, as a sea-", "going boat is."], "a sea-going boat"),
        (["Ask the Franco-", "German firm."], "Franco-German"),
        (["Any water is tight, and water-", "tight doors shut."], "water-tight doors"),
        (["We ask for re-", "pairs today."], "repairs"),
        (["A hull that is weather-", "beaten."], "weather\xadbeaten"),
    ],
)
def test_a_word_that_a_line_or_a_sheet_breaks_is_whole(lines, words):
    assert words in read_page(pdf([lines]), PDF).text
    first, second = [lines[0], ("1 A footnote.", 6), "Coast Bulletin, sheet 1"], [lines[1], "Coast Bulletin, sheet 2"]
    text = read_page(pdf([first, second]), PDF).text
    assert words in text and text.endswith("\n1 A footnote.\nCoast Bulletin, sheet 1")


def test_ligatures_and_accents_become_letters():
    assert legible("e\x1bect \x0crst o\ufb03ce Sch¨on na¨ıve it´s \x0c x") == "effect first office Schön naïve it´s x"


def test_a_pdfs_outline_is_its_bookmarks_or_else_its_sheets():
    sheets = [[STORY[0][:60], "1 Berths", "are let by the year."], [], ["Moorings are few.", "1.1 Fees", "They rose."]]
    marked = read_page(pdf(sheets, bookmarks=[("Berths", 0), ("1.1 Fees", 2)]), PDF)
    assert sections(marked) == [(1, "Berths", "page=1", "1"), (2, "1.1 Fees", "page=3", "1.1")]
    assert sections(read_page(pdf(sheets), PDF)) == [
        (1, "", "page=1", STORY[0].split()[0]),
        (1, "", "page=3", "Moorings"),
    ]


def test_what_is_filled_in_to_a_form_is_read_unless_it_is_hidden():
    fields = [
        "/FT/Tx/T(name)/V(Ada Quill)",
        "/FT/Tx/T(empty)",
        "/FT/Tx/T(pin)/Ff 8192/V(secret)",
        "/FT/Tx/T(token)/F 2/V(hidden)",
        "/FT/Btn/T(c1)/TU(Owns a boat)/V/Yes/AS/Yes/AP<</N<</Yes 3 0 R>>>>",
        "/FT/Btn/T(c2)/TU(Owns a car)/V/Off/AS/Off/AP<</N<</Yes 3 0 R>>>>",
    ]
    text = read_page(pdf([["Application for a berth"]], fields=fields), PDF).text
    assert text.splitlines() == ["Application for a berth", "✎ Ada Quill", "✎ Owns a boat: Yes"]


def styled(text, style="", run=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:rPr>{run}</w:rPr><w:t>{text}</w:t></w:r></w:p>'


def test_a_word_files_styles_give_its_title_and_outline():
    styles = (
        '<w:style w:styleId="Titel"><w:name w:val="Title"/></w:style>'
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/><w:rPr><w:sz w:val="60"/></w:rPr></w:style>'
        '<w:style w:styleId="Own"><w:basedOn w:val="berschrift1"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>'
    )
    body = styled("Draft") + styled("Survey", "Titel") + styled("Tower", "berschrift1") + styled("Lens", "Own")
    page = read_page(docx(body + word_paragraph(STORY[0]), styles=styles), DOCX)
    assert page.title == "Survey" and sections(page) == [(1, "Tower", "", "Tower"), (2, "Lens", "", "Lens")]
    large = styled("To all members") + styled("Survey", run='<w:sz w:val="36"/>') + word_paragraph(STORY[0])
    assert read_page(docx(large), DOCX).title == "Survey"


def test_a_word_file_gives_its_margins_once_and_nothing_hidden():
    prompt = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{styled('Click here')}</w:sdtContent></w:sdt>"
    choice = '<w:p><w:ddList><w:result w:val="1"/><w:listEntry w:val="Oak"/><w:listEntry w:val="Elm"/></w:ddList></w:p>'
    body = word_paragraph(STORY[0]) + styled("Secret", run="<w:vanish/>") + prompt + choice
    margins = {
        "header1": styled("Coast Ltd"),
        "header2": styled("Coast Ltd"),
        "footer1": styled("Ref 7Q") + styled("1"),
    }
    assert read_page(docx(body, **margins), DOCX).text.splitlines() == [STORY[0], "Elm", "Coast Ltd", "Ref 7Q"]


def test_markdown_has_an_outline_with_githubs_anchors():
    source = (
        "# Guide\nIntro.\n## Set `up()`, *now*\n```\nif x:\n    # no heading\n```\n## Use {#how}\nA\n### Set up now\nB"
    )
    page = read_page(source.encode(), MARKDOWN)
    assert page.title == "Guide" and "if x:\n    # no heading" in page.text
    assert sections(page) == [
        (2, "Set up(), now", "set-up-now", "Set"),
        (2, "Use", "how", "Use"),
        (3, "Set up now", "set-up-now-1", "Set"),
    ]


def test_a_word_file_gives_paragraphs_rows_and_notes_without_deletions():
    row = (
        "<w:tbl><w:tr>"
        + "".join(f"<w:tc>{word_paragraph(cell)}</w:tc>" for cell in ("Height", "31 m"))
        + "</w:tr></w:tbl>"
    )
    edited = "<w:p><w:t>Light</w:t><w:del><w:t>ning</w:t></w:del><w:ins><w:t>house</w:t></w:ins></w:p>"
    core = "<w:title>Survey</w:title><w:created>2026-03-01T08:30:00Z</w:created>"
    page = read_page(docx(edited + word_paragraph(STORY[0]) + row, core=core, footnotes=word_paragraph(STORY[1])), DOCX)
    assert page.text.splitlines() == ["Lighthouse", STORY[0], "Height 31 m", STORY[1]]
    assert (page.title, page.published, page.media_type) == ("Survey", "2026-03-01T08:30:00Z", DOCX)


def test_markdown_reads_as_it_is_rendered():
    source = "---\r\ndate: 2026-03-01\r\n---\r\n# The *lens*\r\nIt [turns](x)\r\nslowly.\r\n"
    source += "\r\n|a|b|\r\n|-|-|\r\n\r\n    x < 1\r\n"
    page = read_page(source.encode("utf-16"), MARKDOWN)
    assert (page.title, page.published, page.text) == ("The lens", "2026-03-01", "It turns slowly.\na b\nx < 1")


KEY = "<" + "ab" * 32 + ">"


@pytest.mark.parametrize(
    ("content", "media_type", "cause"),
    [
        (
            pdf([STORY], trailer=f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{KEY}/U{KEY}>>"),
            PDF,
            "encrypted",
        ),
        (pdf([["1"], ["2"]]), PDF, "OCR"),
        (pdf([STORY])[:60], PDF, "broken"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), DOCX, "encrypted"),
        (docx(""), DOCX, "no text"),
        (docx(word_paragraph(STORY[0]))[:-40], DOCX, "broken"),
        (docx("<w:p>"), DOCX, "broken"),
        (b"GIF89a", "image/gif", "not read as a page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, media_type, cause):
    with pytest.raises(InputError, match=cause):
        read_page(content, media_type)


@pytest.mark.parametrize(
    ("content", "media_type"),
    [
        (pdf([STORY * 50], packings=1), PDF),
        (pdf([STORY * 50], packings=2), PDF),
        (docx(word_paragraph("a" * 20_000)), DOCX),
    ],
    ids=["pdf", "packed twice", "docx"],
)
def test_the_size_limit_holds_after_unpacking(content, media_type, monkeypatch):
    assert len(content) < 10_000 < len(read_page(content, media_type).text)
    for reader in pdf_reader, office:
        monkeypatch.setattr(reader, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacks to over"):
        read_page(content, media_type)
