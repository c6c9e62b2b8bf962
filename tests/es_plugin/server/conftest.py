"""Tests that take `server` run on each of ONEFOLD_TEST_SERVERS, and are deselected when there is none."""

import sys
from pathlib import Path

import pytest

from faults import FaultyProxy
from onefold.es_plugin.server import connection
from onefold.es_plugin.server.access import OPTIONS
from servers import SERVERS, product_of, unused_index

sys.path.append(str(Path(__file__).parents[3] / "scripts"))  # some tests start servers of their own


def pytest_generate_tests(metafunc):
    if "server" in metafunc.fixturenames:
        metafunc.parametrize("server", SERVERS, ids=product_of, scope="module")
    if "elasticsearch" in metafunc.fixturenames:
        only = [server for server in SERVERS if product_of(server) == "elasticsearch"]
        metafunc.parametrize("elasticsearch", only, ids=product_of, scope="module")


def pytest_collection_modifyitems(config, items):
    def lacks_a_server(item):
        given = item.callspec.params if hasattr(item, "callspec") else {}
        return any(not isinstance(given.get(name, ""), str) for name in ("server", "elasticsearch"))

    config.hook.pytest_deselected(items=list(filter(lacks_a_server, items)))
    items[:] = [item for item in items if not lacks_a_server(item)]


@pytest.fixture(autouse=True)
def own_options(monkeypatch):
    for name in OPTIONS:
        monkeypatch.delenv(f"ONEFOLD_{name.upper()}", raising=False)


@pytest.fixture
def short_pauses(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_PAUSE_SECONDS", 0.001)


@pytest.fixture
def address(server):
    with unused_index(server) as index:
        yield index


@pytest.fixture
def proxy(address):
    with FaultyProxy(address) as running:
        yield running
