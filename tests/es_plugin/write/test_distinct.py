"""Documents whose values in a `distinct` field differ stay apart, in memory and in stores alike."""

import random

import pytest

from onefold.dedup_core import Reason, cluster
from onefold.dedup_core.errors import InputError
from onefold.es_plugin import Collection
from scenes import partition
from stories import clusters, copy, embedded_only, id_of, ingest

pytestmark = embedded_only

SETTINGS = {"distinct": "town,grade"}


@pytest.fixture
def collection(address):
    with Collection(address, SETTINGS) as opened:
        yield opened


def advert(name, town=None, percent=100, grade=None):
    return copy(name, percent=percent, extra={"town": town, "grade": grade})


def test_a_copy_without_a_value_joins_but_is_no_bridge(collection):
    documents = [advert("a"), advert("b", "Leeds", 90), advert("c", "York", 80), advert("d", "York", 70)]
    added = [ingest(collection, document)[0] for document in documents]
    assert clusters(collection) == ["ab", "cd"]
    assert partition(cluster(documents, SETTINGS)) == [["a", "b"], ["c", "d"]]
    assert [collection.resolve(one.cluster) for one in added] == [id_of(collection, one.id) for one in added]
    assert collection.explain("b", "c").reason == Reason.DISTINCT


def test_no_merge_gets_round_it(collection):
    ingest(collection, advert("a", "Leeds"), advert("b", "York"), copy("x", "second"))
    collection.merge(["a", "x"])
    with pytest.raises(InputError, match="differ in grade or town"):
        collection.merge(["x", "b"])
    ingest(collection, copy("x", "second", extra={"town": "Hull"}))
    assert clusters(collection) == ["a", "b", "x"]


def test_a_copy_with_another_value_is_not_dropped(collection):
    added = ingest(collection, advert("a", "Leeds"), advert("b", "York"), advert("c", "York"), drop_copies=True)
    assert [one.dropped_for for one in added] == ["", "", "b"]


def test_random_values_end_as_in_memory_with_no_conflict_in_any_cluster(collection):
    chance, stored = random.Random(2), {}
    for _ in range(14):
        names = chance.sample("abcdefghijkl", 3)
        collection.remove([stored.pop(names[0]).id] if names[0] in stored else [])
        for name in names[1:]:
            stored[name] = advert(
                name, chance.choice("XYZ "), chance.choice([100, 90, 80]), chance.choice([1, 2, None])
            )
        ingest(collection, stored[names[1]], stored[names[2]], judge=chance.random() < 0.5)
        found = partition(collection.export())
        assert found == partition(cluster(stored.values(), SETTINGS))
        for members in found:
            for field in "town", "grade":
                assert len({stored[name].extra[field] for name in members} - {" ", None}) <= 1
