"""One contract for every store: the embedded one, and each server whose base URL is in ONEFOLD_TEST_SERVERS."""

import os
import uuid
from contextlib import closing, suppress
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from onefold.es_plugin.address import open_store

SERVERS = [url.strip().rstrip("/") for url in os.environ.get("ONEFOLD_TEST_SERVERS", "").split(",") if url.strip()]


@pytest.fixture(params=["embedded", *SERVERS])
def address(request, tmp_path):
    """Where no store is yet."""
    if request.param == "embedded":
        yield str(tmp_path / "store.db")
        return
    index = f"{request.param}/onefold-test-{uuid.uuid4().hex}"
    yield index
    with suppress(HTTPError):  # the test made no store
        urlopen(Request(index, method="DELETE")).close()


@pytest.fixture
def store(address):
    with closing(open_store(address, create=True)) as opened:
        yield opened


@pytest.fixture
def searcher(store):
    from onefold.es_plugin.search.searcher import Searcher

    return Searcher(store)
