"""The simple job takes two calls on one object."""

import pytest

from onefold.dedup_core import Clusterer, Document, Settings, cluster
from onefold.dedup_core.errors import InputError, SettingError
from onefold.es_plugin import Collection, Searcher
from texts import prose

COPIES = [Document(name, f"Storm. {prose(1)}", f"https://{name}.example/storm") for name in "ab"]


def test_what_was_added_is_settled_before_it_is_searched(address):
    with Collection(address, Settings(preferred_sites="b.example")) as collection:
        collection.add(COPIES, judge=False)
        assert [(hit.id, hit.copies) for hit in collection.search("storm").hits] == [("b", 1)]
        assert not collection.store.queue(1)


@pytest.mark.parametrize(("settle", "unsettled"), [(True, 0), (False, 2)])
def test_closing_settles_unless_told_not_to(address, settle, unsettled):
    collection = Collection(address)
    collection.add(COPIES, judge=False)
    collection.close(settle=settle)
    with Searcher(address) as searcher:
        assert searcher.overview().unsettled == unsettled


def test_a_store_keeps_to_its_settings_until_it_is_reclustered(address):
    strict = Settings(strictness="strict")
    Collection(address).close()
    with pytest.raises(SettingError, match="built with strictness = 'normal'"):
        Collection(address, strict)
    with Collection(address) as collection:
        collection.recluster(strict)
    with Collection(address, strict) as collection:
        assert collection.settings == strict


def test_a_split_of_nothing_is_refused(address):
    with Collection(address) as collection, pytest.raises(InputError, match="at least one"):
        collection.split([])


def test_a_number_names_the_document_with_that_id(address):
    with Collection(address) as collection:
        collection.add([Document("12", prose(1)), Document("13", prose(2))])
        collection.merge([12, 13])
        assert collection.document(12).id == "12"
        assert collection.delete(13) == ["13"]


def test_what_is_no_document_is_refused(address):
    with Collection(address) as collection:
        for take in (collection.add, cluster, lambda values: Clusterer().add(*values)):
            with pytest.raises(InputError, match="'A bare text' is not a Document"):
                take(["A bare text"])
