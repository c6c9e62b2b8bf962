from datetime import date
from decimal import Decimal

import pytest

from onefold.crawler.fields import Fields, to_document
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from texts import prose


def convert(record, **fields):
    return to_document(record, Fields(**fields), "fallback")


def test_the_id_is_the_given_one_or_the_url_or_the_fallback():
    given = [{"id": 0}, {"id": 12.0}, {"id": 2**70}, {"id": None, "url": "http://a.example/"}, {"id": " "}]
    ids = [convert({"text": "t", **record}).id for record in given]
    assert ids == ["0", "12", str(2**70), "http://a.example/", "fallback"]


def test_nulls_are_unknowns():
    assert convert(dict.fromkeys(Fields.__struct_fields__)) == Document("fallback", "")


def test_lists_as_item_loaders_make_them():
    record = {"url": ["http://a.example/1"], "title": ["A\n", "b"], "text": ["one", None, "two"], "next": ["2"]}
    assert convert(record | {"published": ["1 March 2026"]}) == Document(
        "http://a.example/1", "one\ntwo", "http://a.example/1", "A b", "2026-03-01", next="http://a.example/2"
    )


def test_names_match_in_any_case_and_an_exact_one_wins():
    document = convert({" URL ": "u", "Body": "other", "body": "mine"}, text="body")
    assert (document.url, document.text, document.extra) == ("u", "mine", {"Body": "other"})


def test_other_fields_are_kept_as_json():
    record = {"text": "", "seen": date(2026, 3, 1), "price": Decimal("1.50"), "tags": {"b", "a"}, "n": float("nan")}
    assert convert(record).extra == {"seen": "2026-03-01", "price": 1.5, "tags": ["a", "b"], "n": None}


def test_our_names_with_other_meanings_do_not_lose_the_document():
    others = {"published": False, "canonical": True, "title": {"en": "A"}}
    assert convert({"text": "t", **others}) == Document("fallback", "t", extra=others)


def test_nul_and_lone_surrogates_are_replaced_everywhere():
    document = convert({"id": "i\ud800", "text": "a\0b\udfffc", "k\ud800": ["\ud800"]})
    assert document == Document("i\ufffd", "a b\ufffdc", extra={"k\ufffd": ["\ufffd"]})


def test_html_fills_in_what_the_record_lacks():
    html = f'<title>Page</title><meta name="date" content="2026-03-01"><p>{prose(1, 40)}</p>'
    document = convert({"title": "Mine", "text": " ", "html": html})
    assert (document.title, document.published, document.text) == ("Mine", "2026-03-01", prose(1, 40))
    assert convert({"text": html}, html="text").text == prose(1, 40)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"body": "t", "key": 1}, "no field 'text' or 'html'; the fields found are: 'body', 'key'"),
        ({"text": {"en": "t"}}, "field 'text' holds"),
        ({"id": {"$oid": "1"}, "text": "t"}, "field 'id' holds"),
    ],
)
def test_unusable_records(record, message):
    with pytest.raises(InputError, match=message):
        convert(record)


def test_what_extraction_found_is_passed_on_but_a_users_field_of_that_name_is_kept():
    found = {"page_type": "listing", "language": "de", "media_type": ""}
    passed = convert({"text": "Wohnung", **found})
    assert (passed.page_type, passed.language, passed.extra) == ("listing", "de", {})
    kept = convert({"text": "Wohnung", "page_type": "listing", "language": "de"})
    assert (kept.page_type, kept.extra) == ("", {"page_type": "listing", "language": "de"})
    assert convert({"html": "<html lang=de><p>Die Wohnung liegt im dritten Stock."}).language == "de"


def test_an_empty_cell_of_a_data_frame_is_no_value():
    document = convert({"text": "Flat", "title": float("nan"), "html": float("nan"), "published": float("nan")})
    assert (document.text, document.title, document.extra) == ("Flat", "", {})
