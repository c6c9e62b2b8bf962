"""From a workbook to a workbook, `--keep` gives the file that its author would have written without the copies."""

import re
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from lxml import etree
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from onefold.crawler.files.cell_references import Deletion, after_deletions, copied
from texts import prose

PIXEL = bytes.fromhex("47494638396101000100800000000000ffffff21f90401000000002c00000000010001000002024401003b00")  # GIF


def write_offers(name, numbers):
    """Offers 1 and 2 are copies, and so are 3, 4 and 5. The table begins in the third row."""
    last = len(numbers) + 3
    with Workbook(name) as book:
        sheet, totals = book.add_worksheet("Bob's offers"), book.add_worksheet("Totals")
        money = book.add_format({"num_format": "0.00", "bold": True})
        sheet.merge_range("A2:C2", "Offers of March", None)
        sheet.add_table(f"A3:D{last}", {"columns": [{"header": name} for name in ("id", "text", "price", "gross")]})
        for row, number in enumerate(numbers, 4):
            sheet.write_url(f"A{row}", f"https://shop.example/{number}", string=f"offer-{number}")
            sheet.write(f"B{row}", prose([0, 1, 1, 3, 3, 3, 6][number]))
            sheet.write(f"C{row}", number, money)
            sheet.write_formula(f"D{row}", f"=C{row}*Totals!$B$5", money, number * 1.2)
            sheet.write_comment(f"C{row}", f"Checked {number}")
            sheet.insert_image(f"E{row}", "pixel.gif", {"image_data": BytesIO(PIXEL)})
        sheet.conditional_format(f"C4:C{last}", {"type": "formula", "criteria": "=$C4>2", "format": money})
        sheet.data_validation(f"C4:C{last}", {"validate": "integer", "criteria": ">", "value": 0})
        prices = f"'Bob''s offers'!$C$4:$C${last}"
        totals.write_formula("B4", f"=SUM({prices})")
        totals.write("B5", 1.2)
        book.define_name("Prices", f"={prices}")
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": f"={prices}"})
        totals.insert_chart("D2", chart)


def found(name, part, path):
    with zipfile.ZipFile(name) as archive:
        return etree.fromstring(archive.read(part)).xpath(re.sub(r"(?<=/)(\w+)\b(?!\()", r"*[local-name()='\1']", path))


def test_a_workbook_keeps_all_but_the_copies(run):
    write_offers("all.xlsx", [1, 2, 3, 4, 5, 6])
    write_offers("expected.xlsx", [2, 5, 6])
    assert run("dedupe", "all.xlsx", "--prefer-by", "-price", "--keep", "kept.xlsx").exit_code == 0
    books = [CalamineWorkbook.from_path(name) for name in ("kept.xlsx", "expected.xlsx")]
    kept, expected = (
        {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}
        for book in books
    )
    assert kept == expected
    for part, path in [
        ("xl/worksheets/sheet1.xml", "//@ref | //@sqref | //c/@r | //c/@s | //f/text() | //formula/text()"),
        ("xl/worksheets/_rels/sheet1.xml.rels", "//@Target"),
        ("xl/worksheets/sheet2.xml", "//f/text()"),
        ("xl/tables/table1.xml", "//@ref"),
        ("xl/comments1.xml", "//@ref | //t/text()"),
        ("xl/drawings/vmlDrawing1.vml", "//Row/text()"),
        ("xl/drawings/drawing1.xml", "//row/text()"),
        ("xl/charts/chart1.xml", "//f/text()"),
        ("xl/workbook.xml", "//definedName/text()"),
    ]:
        assert found("kept.xlsx", part, path) == found("expected.xlsx", part, path) != [], part
    assert "offer-1" not in found("kept.xlsx", "xl/sharedStrings.xml", "//t/text()")


@pytest.mark.parametrize(
    ("source", "is_stale"),
    [('name="Table1"', True), ('sheet="Bob\'s offers" ref="A3:D6"', True), ('sheet="Totals" ref="B4:B5"', False)],
)
def test_pivot_tables_and_charts_forget_the_deleted_rows(source, is_stale, run):
    def links(kind):
        return f'<Relationship Id="p" Type="any/{kind}" Target="/xl/pivotCache/{kind}1.xml"/></Relationships>'

    write_offers("plain.xlsx", [1, 2, 6])
    with zipfile.ZipFile("plain.xlsx") as plain, zipfile.ZipFile("pivot.xlsx", "w") as book:
        for part in plain.namelist():
            content = plain.read(part)
            if part == "xl/_rels/workbook.xml.rels":
                content = content.decode().replace("</Relationships>", links("pivotCacheDefinition"))
            book.writestr(part, content)
        cache, records = "xl/pivotCache/pivotCacheDefinition1.xml", "xl/pivotCache/pivotCacheRecords1.xml"
        labels = '<sharedItems><s v="offer-1"/><s v="offer-2"/></sharedItems>'
        book.writestr(cache, f"<cache><cacheSource><worksheetSource {source}/></cacheSource>{labels}</cache>")
        book.writestr(records, '<records count="1"><r><x v="0"/><n v="1"/></r></records>')
        book.writestr(
            "xl/pivotCache/_rels/pivotCacheDefinition1.xml.rels", f"<Relationships>{links('pivotCacheRecords')}"
        )
    run("dedupe", "pivot.xlsx", "--prefer-by", "-price", "--keep", "kept.xlsx")
    assert found("kept.xlsx", cache, "//s/@v") == ["(deleted 0)" if is_stale else "offer-1", "offer-2"]
    assert bool(found("kept.xlsx", cache, "//@refreshOnLoad")) == is_stale != bool(found("kept.xlsx", records, "//r"))
    chart = "xl/charts/chart1.xml"
    assert found("pivot.xlsx", chart, "//v") and not found("kept.xlsx", chart, "//v")


def test_a_formula_that_a_deleted_row_shared_lives_on(run):
    write_offers("plain.xlsx", [1, 2, 6])
    with zipfile.ZipFile("plain.xlsx") as plain, zipfile.ZipFile("shared.xlsx", "w") as shared:
        for part in plain.namelist():
            content = plain.read(part).replace(b"<f>C4*", b'<f t="shared" si="0" ref="D4:D6">C4*')
            shared.writestr(part, re.sub(rb"<f>C[56]\*.*?</f>", b'<f t="shared" si="0"/>', content))
    run("dedupe", "shared.xlsx", "--prefer-by", "-price", "--keep", "kept.xlsx")
    assert found("kept.xlsx", "xl/worksheets/sheet1.xml", "//f/text()") == ["C4*Totals!$B$5", "C5*Totals!$B$5"]


def test_an_opendocument_workbook_keeps_its_sheets(run):
    def sheet(name, *rows):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        lines = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{lines}</table:table>'

    rows = [
        ["id", "text"],
        ["a", "The ferry is late again today"],
        ["b", "The ferry is late again today"],
        ["c", "Fog"],
    ]
    with zipfile.ZipFile("a.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f"<office>{sheet('Posts', *rows)}{sheet('Notes: 1/2', ['Checked'])}</office>")
    assert "save a.ods as .xlsx" in run("dedupe", "a.ods", "--keep", "kept.xlsx").stderr
    kept = CalamineWorkbook.from_path("kept.xlsx")
    values = {name: kept.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in kept.sheet_names}
    assert values == {"Posts": [*rows[:2], rows[3]], "Sheet2": [["Checked"]]}


def test_several_workbooks_give_their_values_and_say_so(run):
    write_offers("a.xlsx", [1])
    write_offers("b.xlsx", [2, 3])
    assert "gets values only" in run("dedupe", "a.xlsx", "b.xlsx", "--keep", "kept.xlsx").stderr
    assert len(CalamineWorkbook.from_path("kept.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()) == 3
    assert run("dedupe", "a.xlsx", "b.xlsx", "--keep", "kept.xlsm").exit_code == 1 and not Path("kept.xlsm").exists()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("SUM(A2:B9)+A5", "SUM(A2:B7)+A3"),
        ("A3+SUM(A3:A4)+SUM(A4:A6)", "#REF!+SUM(#REF!)+SUM(A3:A4)"),
        ("SUM(A:A,5:9,A5:A1048576)", "SUM(A:A,3:7,A3:A1048576)"),
        ('LOG10(A9)&"A9"&Prices[[#This Row],[Q9]]', 'LOG10(A7)&"A9"&Prices[[#This Row],[Q9]]'),
        ("Other!A9+[1]Here!A9+'Here'!$A$9+Q9!A9+Sales_Q9", "Other!A9+[1]Here!A9+'Here'!$A$7+Q9!A9+Sales_Q9"),
    ],
)
def test_references_follow_their_rows(before, after):
    assert after_deletions(before, "Here", {"Here": Deletion([3, 4])}) == after


def test_a_copied_formula_moves_what_has_no_dollar_sign():
    assert copied("Z1+$A1+A$1+SUM(B:$C)", "D1", "E3") == "AA3+$A3+B$1+SUM(C:$C)"
