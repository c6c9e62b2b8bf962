import pytest

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.results import Search
from onefold.es_plugin.search.planner import check


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"page": 0}, "no page 0"),
        ({"page": 1001}, "from 1 to 1,000"),
        ({"size": 0}, "cannot hold 0"),
        ({"size": 10**30}, "size from 1 to 1,000"),
        ({"sort": "size"}, "'size'"),
        ({"sites": "a.example"}, "a list"),
        ({"since": "yesterday"}, "since is 'yesterday'"),
        ({"until": "2026-02-30"}, "until is '2026-02-30'"),
        ({"since": "2026-03-02", "until": "2026-03-01"}, "is after"),
    ],
)
def test_a_bad_search_names_its_fault(choices, message):
    with pytest.raises(InputError, match=message):
        check(Search(**choices))


def test_sites_and_days_are_written_as_the_store_has_them():
    plan, _ = check(Search(sites=("WWW.A.example", " ", "http://b.example:8080/x"), since="20260301", page=1000))
    assert (plan.search.sites, plan.search.since) == (("a.example", "b.example:8080"), "2026-03-01")
