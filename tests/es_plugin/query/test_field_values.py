from datetime import datetime
from decimal import Decimal

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.fields import LONGEST_VALUE, field_values, parse_filter, range_of, split_key
from onefold.es_plugin.query.languages import language_of, languages_for

numbers = st.floats(allow_nan=False) | st.integers(-(10**14), 10**14)


def value(written):
    (found,) = field_values(Document("a", "", extra={"x": written}))
    return found


@settings(derandomize=True, database=None, deadline=None)
@given(numbers, numbers)
def test_keys_sort_as_numbers_do(first, second):
    ours, theirs = (split_key(value(number).key)[0] for number in (first, second))
    assert (ours < theirs, ours == theirs) == (first < second, first == second)


def test_numbers_as_people_write_them():
    for written, number in {"1,299.50": 1299.5, "12,5": 12.5, "€ 7": 7, " -3. ": -3, ".5": 0.5, "1e-05": 1e-5}.items():
        assert split_key(value(written).key)[0] == split_key(value(number).key)[0], written
    for written, number in {"£45k": 45_000, "1.1K": 1100, "$2.5m": 2_500_000, "3bn €": 3e9}.items():
        assert split_key(value(written).key)[0] == split_key(value(number).key)[0], written
    assert not any(value(unit).column.numeric for unit in ("5m", "5 kg", "5km"))
    assert not any(value(code).column.numeric for code in ("007", "1.2.3", "12345678901234567890", "2026-03", "nan"))


def test_empty_cells_are_no_values():
    assert not field_values(Document("a", "", extra={"a": "", "b": None, "c": float("nan"), "d": [], "e": " \0"}))


def test_long_values_that_begin_alike_differ():
    start = "x" * LONGEST_VALUE
    keys = range_of(parse_filter(f"x={start}a"))
    assert [keys.low <= value(start + end).key <= keys.high for end in "ab"] == [True, False]


def test_a_texts_language_is_its_own_or_that_of_its_function_words():
    texts = {"en": "The ferry is late.", "de": "Die Fähre ist zu spät.", "fr": "Le bac est à quai.", "": "Ferry 7"}
    assert [language_of(Document("a", text)) for text in texts.values()] == list(texts)
    assert language_of(Document("a", texts["en"], language="nl")) == "nl"


def test_a_word_is_tried_in_the_stores_languages_or_in_its_querys():
    store = {"en": 900, "de": 90, "da": 3, "ru": 1}
    assert languages_for("hafen", store) == (["en", "de"], ["da"])
    assert languages_for("hafen", store, ["wo", "ist", "der", "hafen"]) == (["de"], ())
    assert [languages_for(word, store).likely for word in ("мост", "λιμανι", "7")] == [["ru"], ["el"], ()]


def test_a_known_field_may_have_any_name():
    fields = ["age", "age>=18", " town"]
    assert parse_filter("age>=18=yes", fields)[:3] == ("age>=18", "=", "yes")
    assert parse_filter("age>=18", fields)[:3] == parse_filter(" age >= 18", fields)[:3] == ("age", ">=", "18")
    assert parse_filter(" town=Leeds", fields)[:3] == (" town", "=", "Leeds")


def test_a_value_that_is_not_json_is_indexed_as_it_is_stored():
    given = Document("a", "", extra={"seen": datetime(2026, 3, 1, 8, 30), "price": Decimal("1.50")})
    assert field_values(given) == field_values(msgspec.json.decode(msgspec.json.encode(given), type=Document))
