"""What is wrong is reported with its place, and the rest is read."""

import gzip
import json
from pathlib import Path

import pytest

from onefold.crawler.fields import Fields
from onefold.crawler.files.reading import read_documents
from onefold.dedup_core.errors import InputError


def ids(documents):
    return [document.id for document in documents]


def places(problems):
    return [problem.rpartition(": not valid")[0] or problem.partition(": ")[0] for problem in problems]


def test_bad_lines(save, read):
    content = [b'{"id": 1, "te', b'{"id": 2, "text": "t"}', b"", b"[1]", b'{"id": 5}', b'{"text": "\xff"}']
    content += [b'{"a":' * 100_000, b"null", b'{"id": 9, "text": "t", "n": NaN}']
    documents, problems = read(save("a.jsonl", b"\n".join(content)))
    assert ids(documents) == ["2", "9"]
    assert places(problems) == [f"a.jsonl:{line}" for line in (1, 4, 5, 6, 7, 8)]


def test_without_a_listener_a_bad_line_raises(save):
    with pytest.raises(InputError, match=r"a\.jsonl:2: not valid JSON"):
        list(read_documents([save("a.jsonl", '{"text": "t"}\n{')]))


@pytest.mark.parametrize("indent", [None, 2])
def test_a_broken_item_of_a_json_array(indent, articles, save, read):
    items = [json.dumps(record, indent=indent) for record in articles(3)]
    documents, problems = read(save("a.json", "[\n" + ",\n".join(items).replace('"101"', "oops") + "\n]"))
    assert (ids(documents), places(problems)) == (["100", "102"], ["a.json: item 2"])


def test_files_that_were_cut_short(articles, save, read):
    documents, [problem] = read(save("a.json", json.dumps(articles(3))[:-90]))
    assert ids(documents) == ["100", "101"] and "not valid JSON" in problem
    whole = gzip.compress("".join(json.dumps(record) + "\n" for record in articles(40)).encode())
    documents, [problem] = read(save("a.jsonl.gz", whole[:-200]), save("b.jsonl", [{"id": "b", "text": "t"}]))
    assert len(documents) > 30 and documents[-1].id == "b"
    assert problem.startswith("a.jsonl.gz: cannot be read to its end")


def test_a_stray_quote_or_separator_costs_one_row(save, read):
    documents, problems = read(save("a.csv", 'id,text\n1,"open\n2,two\n3,"three\nlines"\n4,a, b\n5,five\n6,"cut'))
    assert (ids(documents), places(problems)) == (["2", "3", "5"], ["a.csv:2", "a.csv:6", "a.csv:8"])


def test_two_documents_with_one_id_are_both_kept_and_a_repeat_is_not(save, read):
    first, second = {"id": "x", "text": "first"}, {"id": "x", "text": "second"}
    files = save("a.jsonl", [first, first]), save("b.jsonl", [second, second, first])
    documents, [problem, *repeats] = read(*files)
    assert [(one[:28], one[-1]) for one in repeats] == [
        (f"{name}.jsonl: records passed over", n) for name, n in ("a1", "b2")
    ]
    assert [document.text for document in documents] == ["first", "second"]
    assert documents[0].id == "x" and documents[1].id.startswith("x#")
    assert problem.startswith("b.jsonl:1: ") and documents[1].id in problem
    assert read(*files)[0] == documents


def test_a_repeat_with_other_fields_is_not_lost(save, read):
    documents, [_] = read(save("a.jsonl", [{"id": "x", "text": "same", "price": price} for price in (1, 2)]))
    assert [document.extra for document in documents] == [{"price": 1}, {"price": 2}]


def test_dates_that_cannot_be_read_are_reported_and_kept(save, read):
    name = save("a.csv", "text,published\na,01/02/2026\nb,03/04/2026\nc,\n")
    documents, [problem] = read(name)
    assert [(document.published, document.extra) for document in documents] == [
        ("", {"published": "01/02/2026"}),
        ("", {"published": "03/04/2026"}),
        ("", {}),
    ]
    assert problem.startswith("a.csv:2: '01/02/2026'") and "--date-order" in problem
    assert read(name, date_order="month-first")[0][0].published == "2026-01-02"


def test_a_file_with_both_orders_proves_neither(save, read):
    documents, [_] = read(save("a.csv", "text,published\na,01/02/2026\nb,13/02/2026\nc,02/13/2026\n"))
    assert [document.published for document in documents] == ["", "2026-02-13", "2026-02-13"]


def test_the_fields_of_a_table_whose_first_column_has_no_heading_are_listed(read):
    Path("a.csv").write_text(",name,body\n0,Fog,It lifts at noon\n1,Tides,High at six\n")
    assert "the fields found are: 'name', 'body'" in read("a.csv")[1][0]


def test_a_named_field_that_no_record_has(articles, save, read):
    name = save("a.jsonl", articles())
    with pytest.raises(InputError, match=r"a\.jsonl: no field 'headline'; the fields found are: 'id'"):
        read(name, fields=Fields(title="headline"))
    documents, [problem] = read(name, save("b.jsonl", [{"key": 1, "text": "Fog"}]), fields=Fields(id="key"))
    assert len(documents) == 1 and problem.startswith("a.jsonl:1-6: no field 'key'")


@pytest.mark.parametrize(
    "content",
    [
        "id,type,body\n1,text,One\n2,image,Two\n",
        "Report\nid,type,body\n1,link,One\n2,html,Two\n",
        "id,type,body\n1,url,text\n",
        'id,body\n1,"A list:\ntext\nimages"\n',
        'id,body\n1,"A list:\nsound, text, images, film\nand more"\n',
        "body\nOne\ntext\nTwo\n",
    ],
)
def test_a_value_is_not_taken_for_the_header(content, save, read):
    documents, [problem] = read(save("a.csv", content))
    assert not documents and problem.startswith("a.csv: no field 'text'") and problem.endswith("'body'")


def test_a_table_without_a_header_is_refused(save, read):
    documents, [problem] = read(save("a.csv", "1,text,One\n2,text,Two\n"))
    assert not documents and "no field 'text'" in problem


def test_a_table_in_a_txt_file_says_which_columns_it_has(save, read):
    name = save("a.txt", "key\tbody\n1\tOne\n2\tTwo\n")
    assert read(name) == ([], ["a.txt: no field 'text' or 'html'; the fields found are: 'key', 'body'"])
    assert ids(read(name, fields=Fields(id="key", text="body"))[0]) == ["1", "2"]
    assert len(read(name, format="txt")[0]) == 1


def test_quotes_that_pair_up_across_the_rows_of_a_tsv(save, read):
    texts = ['"Well, he said', "Nothing", 'A dial of 12"']
    documents, problems = read(save("a.tsv", "id\ttext\n" + "".join(f"{n}\t{t}\n" for n, t in enumerate(texts))))
    assert ([document.text for document in documents], problems) == (texts, [])
    [document], _ = read(save("b.tsv", 'id\ttext\n1\t"Two\nlines"\n'))
    assert document.text == "Two\nlines"


def test_a_tsv_that_quotes_keeps_a_text_with_a_tab_in_each_line_whole(save, read):
    documents, problems = read(save("a.tsv", 'id\ttext\n1\t"Two\nlines"\n2\t"A saying.\n\tIts author"\n'))
    assert ([document.text for document in documents], problems) == (["Two\nlines", "A saying.\n\tIts author"], [])


def test_a_tsv_of_one_column_is_not_cut_at_commas(save, read):
    documents, problems = read(save("a.tsv", "text\nWell, yes\nNo; never\n"))
    assert ([document.text for document in documents], problems) == (["Well, yes", "No; never"], [])


def test_many_repeated_ids_are_counted_and_not_listed(save, read):
    documents, problems = read(save("a.jsonl", [{"id": "x", "text": f"text {number}"} for number in range(40)]))
    assert (len(set(ids(documents))), len(problems)) == (40, 6) and "39 documents" in problems[-1]


def test_documents_inside_a_document_are_pointed_out(save, read):
    export = {"text": "Export of May", "posts": [{"text": "One"}, {"text": "Two"}]}
    [_], [problem] = read(save("a.json", json.dumps(export)))
    assert "the 2 in 'posts'" in problem


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx", "a.jsonl.zst"])
def test_a_damaged_binary_file(name, save, read):
    documents, [problem] = read(
        save(name, b"\x28\xb5\x2f\xfd" + b"\xff" * 50 if "zst" in name else "PAR1 PK and so on")
    )
    assert not documents and problem.startswith(f"{name}: cannot be read")


def test_rows_with_too_few_cells(save, read):
    documents, problems = read(save("a.csv", "id,text,town\n1,cut\nin two,Ayr\n2\n3,whole,Oban\n"))
    assert len(documents) == 3 and problems[0] == "a.csv:4: the row ends before its text, after 1 of 3 cells"
    assert problems[1].startswith("a.csv: 2 of the rows, the first in line 2, have fewer cells")


def test_json_columns_without_ids_or_of_different_lengths(save, read):
    table = {"source": "blog", "title": ["A", "B"], "text": ["One", "Two"]}
    documents, _ = read(save("a.json", json.dumps(table)))
    assert [(one.title, one.extra) for one in documents] == [(title, {"source": "blog"}) for title in "AB"]
    documents, [problem] = read(save("b.json", json.dumps(table | {"id": [1, 2, 3]})))
    assert not documents and "3 ids for 2 texts" in problem


def test_the_columns_below_wide_titles_are_listed(save, read):
    _, [problem] = read(save("a.csv", "Sales,,May\nkey,body,town\n1,One,Ayr\n2,Two,Oban\n"))
    assert problem.endswith("the fields found are: 'key', 'body', 'town'")


def test_the_fields_of_enclosed_objects_are_listed(save, read):
    name = save("a.json", json.dumps({"kind": "points", "features": [{"about": {"name": town}} for town in "AB"]}))
    assert read(name)[1][0].endswith("the objects in 'features' have 'about.name'")
    assert [document.text for document in read(name, fields=Fields(text="about.name"))[0]] == ["A", "B"]


def test_the_further_values_of_a_list_are_kept_and_change_no_id(save, read):
    [one], _ = read(save("a.jsonl", [{"text": "t", "published": ["2026-03-01", "2026-03-01"]}]))
    [two], _ = read(save("b.jsonl", [{"text": "t", "published": ["2026-03-01", "2026-04-02"]}]))
    assert (one.extra, two.extra) == ({}, {"published (further values)": ["2026-04-02"]})
    assert (one.id, one.published) == (two.id, two.published)


@pytest.mark.parametrize(("name", "value"), [("date_order", "day_first"), ("decimal", ","), ("format", "xml")])
def test_an_unknown_way_of_reading_is_refused(name, value):
    with pytest.raises(InputError, match=f"there is no {name} '{value}': give one of"):
        read_documents([], **{name: value})
