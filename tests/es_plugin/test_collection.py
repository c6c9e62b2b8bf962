"""The simple job takes two calls on one object."""

import pytest

from onefold.dedup_core import Document, Settings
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
