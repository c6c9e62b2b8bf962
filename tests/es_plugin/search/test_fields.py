"""The user's own fields: searched, filtered, counted, sorted by and returned, with nothing declared."""

import pytest
from msgspec.structs import replace

from fielded import with_fields
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.results import FieldFacet, Search
from placed import ids, put, record

JOBS = {
    "a": {"town": "Leeds", "pay": "9000", "tags": ["night", "depot"], "from": "2026-03-01T08:00", "zip": "01234"},
    "a2": {"town": "Leeds", "pay": "9000"},
    "b": {"town": "York", "pay": 31000.5, "tags": ["depot"], "firm": {"name": "Tollgate & Sons"}, "remote": True},
    "c": {"town": "Leeds", "pay": "$120,000", "from": "2026-04-01", "zip": "1234"},
    "d": {"town": "Ålesund", "pay": "n/a"},
    "e": {"pay": -5},
}


@pytest.fixture
def found(store, searcher):
    records = [record(id, "A planner is wanted.", core=id[0], order=id) for id in JOBS]
    put(store, [with_fields(one, **JOBS[one.entry.id]) for one in records])
    return lambda **choices: ids(searcher.search(Search(**choices)))


def test_filters(found):
    for filters, expected in {
        ("town=leeds",): "ac",
        ("town = ÅLESUND",): "d",
        ("town=York", "town=Ålesund"): "bd",
        ("town=Leeds", "pay>=10000"): "c",
        ("pay>=9000", "pay<=31000.5"): "ab",
        ("pay<=0",): "e",
        ("pay>=80k",): "c",
        ("pay<=£31.5K", "pay>=9k"): "ab",
        ("from>=2026-03-01T08:00", "from<=2026-03-01T08:00:59"): "a",
        ("from>=2026-03-01T08:01",): "c",
        ("pay=9000.0",): "a",
        ("pay=n/a",): "d",
        ("tags=depot",): "ab",
        ("firm.name=Tollgate & Sons",): "b",
        ("remote=true",): "b",
        ("zip=01234",): "a",
        ("from<=2026-03-01",): "a",
        ("from>=2026",): "ac",
        ("town=Lee",): "",
    }.items():
        assert sorted(found(query="planner", filters=filters)) == list(expected), filters


def test_sorting_goes_by_number_with_the_rest_last(found):
    assert found(sort="pay") == list("eabcd")
    assert found(sort="-pay", query="planner") == list("cbaed")
    assert found(sort="-town")[:2] == ["d", "b"]
    assert found(sort="pay", size=2, page=2) == ["b", "c"]


def test_facets_count_clusters_and_outlast_their_own_filter(found, searcher):
    def facets(**choices):
        return searcher.search(Search(facet_fields=("town", "tags"), **choices)).field_facets

    towns = (FieldFacet("Leeds", 2), FieldFacet("York", 1), FieldFacet("Ålesund", 1))
    assert facets() == {"town": towns, "tags": (FieldFacet("depot", 2), FieldFacet("night", 1))}
    assert facets(filters=("town=York",)) == {"town": towns, "tags": (FieldFacet("depot", 1),)}
    assert facets(collapse=False, facet_size=1)["town"] == (FieldFacet("Leeds", 3),)


def test_values_are_searched_and_returned(found, searcher):
    (hit,) = searcher.search(Search(query="planner tollgate", match="all")).hits
    assert (hit.id, hit.fields, hit.missing) == ("b", JOBS["b"], ())
    assert found(query="alesund") == ["d"]
    assert searcher.fields()[:2] == ["pay", "town"]


def test_a_replaced_document_loses_its_old_values(store, found):
    put(store, [with_fields(record("b"), town="Hull")])
    assert found(filters=("town=York",)) == found(query="york") == []
    assert found(filters=("town=Hull",)) == ["b"]


def test_the_case_of_a_name_counts_only_between_two_fields(store, found, searcher):
    assert found(filters=("Town=York", "town=Ålesund", "PAY>=1")) == ["b"]
    assert found(sort="-Pay") == found(sort="-pay")
    facets = searcher.search(Search(facet_fields=("Town", "town"))).field_facets
    assert facets["Town"][0] == facets["town"][0] == FieldFacet("Leeds", 2)
    put(store, [with_fields(record("f"), Town="York")])
    assert (found(filters=("Town=York",)), found(filters=("town=York",))) == (["f"], ["b"])
    with pytest.raises(InputError, match="filtered by 'TOWN'"):
        found(filters=("TOWN=York",))


def test_a_mistake_is_an_error(found):
    for choices, message in [
        ({"filters": ("twon=Leeds",)}, "did you mean 'town'"),
        ({"facet_fields": ("colour",)}, "the fields are firm.name, from, pay"),
        ({"sort": "-price"}, "sorted by 'price'"),
        ({"filters": ("pay>=lots",)}, "holds numbers"),
        ({"filters": ("pay>5",)}, "FIELD>=VALUE"),
        ({"filters": "town=Leeds"}, "a list"),
    ]:
        with pytest.raises(InputError, match=message):
            found(**choices)


def test_changed_since(store, searcher):
    days = {"old": "2026-03-01", "changed": "2026-03-05"}
    put(store, [replace(record(id), entry=replace(record(id).entry, changed=day)) for id, day in days.items()])
    assert ids(searcher.search(Search(changed_since="2026-03-05"))) == ["changed"]
