import textwrap

import pytest

from onefold.crawler.extraction import media_type_of, office, read_page
from onefold.crawler.extraction import pdf as pdf_reader
from onefold.crawler.extraction.media import DOCX, HTML, MARKDOWN, PDF, TEXT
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
