"""One contract for every store: the embedded one, and each server whose base URL is in ONEFOLD_TEST_SERVERS."""

from contextlib import closing

import pytest

from onefold.es_plugin.addresses import open_store
from servers import SERVERS, unused_index


@pytest.fixture(params=["embedded", *SERVERS])
def address(request, tmp_path):
    """Where no store is yet."""
    if request.param == "embedded":
        yield str(tmp_path / "store.db")
    else:
        with unused_index(request.param) as index:
            yield index


@pytest.fixture
def store(address):
    with closing(open_store(address, create=True)) as opened:
        yield opened


@pytest.fixture
def searcher(store):
    from onefold.es_plugin.search.searcher import Searcher

    return Searcher(store)
