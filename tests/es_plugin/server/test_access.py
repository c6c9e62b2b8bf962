"""Addresses and options, which need no server."""

import base64
import socket
import traceback

import pytest

from onefold.dedup_core.errors import SettingError, StoreUnavailableError
from onefold.es_plugin.server.access import read_address
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.store import ServerStore

SECRET = "hunter2"


@pytest.mark.parametrize(
    ("address", "nodes", "shown"),
    [
        ("http://localhost:9200/news", ["http://localhost:9200"], "http://localhost:9200/news"),
        ("HTTPS://a.example/es/news/", ["https://a.example:443/es"], "https://a.example/es/news"),
        ("http://a:1,b:2/news", ["http://a:1", "http://b:2"], "http://a:1,b:2/news"),
        ("http://u:p@a:1,http://[::1]/news?shards=2", ["http://a:1", "http://[::1]:80"], "http://a:1,[::1]/news"),
        ("cloud://news?api_key=k", [], "cloud://news"),
    ],
)
def test_an_address_names_nodes_and_an_index(address, nodes, shown):
    assert read_address(address)[:3] == (shown, nodes, "news")


@pytest.mark.parametrize("password", ["p@ss/w#rd?", "a:b", "x?y", "12/34"])
def test_a_password_may_be_typed_as_it_is(password):
    access = read_address(f"https://me:{password}@localhost:9200/news")
    assert (access.address, access.options.password) == ("https://localhost:9200/news", password)


def test_arguments_beat_the_address_which_beats_the_environment(monkeypatch):
    for name, value in {"SHARDS": "2", "REPLICAS": "2", "RETRIES": "2", "API_KEY": "old"}.items():
        monkeypatch.setenv(f"ONEFOLD_{name}", value)
    options = read_address("http://u:p%20w@localhost/news?replicas=0&retries=3", {"retries": 4}).options
    assert (options.shards, options.replicas, options.retries) == (2, 0, 4)
    assert (options.api_key, options.password) == ("", "p w")
    assert read_address("http://localhost/news?api_key=a+b/c==").options.api_key == "a+b/c=="


@pytest.mark.parametrize(
    "address",
    [
        f"http://me:{SECRET}@localhost:9200",
        f"http://me:{SECRET}/news",
        f"ftp://me:{SECRET}@localhost/news",
        f"http://localhost:9200/news?{SECRET}=1",
        f"http://localhost:9200/news?shards={SECRET}",
        f"http://localhost:9200/news?api_key={SECRET}%0Ax",
        f"http://me:{SECRET}@localhost:99999/news",
        f"https://me:{SECRET}@localhost:9200/news?ca_file=missing.pem",
        f"cloud://news?api_key={SECRET}",
        f"cloud://news?cloud_id={SECRET}",
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(address):
    with pytest.raises(SettingError) as caught:
        Connection(address)
    assert SECRET not in "".join(traceback.format_exception(caught.value))


def test_a_cloud_id_names_the_server():
    cloud_id = "name:" + base64.b64encode(b"cloud.example:9243$search$kibana").decode()
    (node,) = Connection("cloud://news", cloud_id=cloud_id)._client.transport.node_pool.all()
    assert node.base_url == "https://search.cloud.example:9243"


def test_an_unreachable_server_is_named_without_its_password(short_pauses, caplog):
    caplog.set_level("DEBUG")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unheard.getsockname()[1]}/news"
        with pytest.raises(StoreUnavailableError, match=f"http://{place} is unavailable") as caught:
            ServerStore.connect(f"http://me:{SECRET}@{place}")
    assert SECRET not in str(caught.value) + caplog.text + repr(read_address(f"http://me:{SECRET}@{place}"))
