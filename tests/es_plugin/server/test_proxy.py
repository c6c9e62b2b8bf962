"""The proxy as its clients see it. What folding itself does is in test_folding.py."""

import gzip
import json
import re
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from elasticsearch import Elasticsearch, helpers
from opensearchpy import OpenSearch, Search

from faults import error
from onefold.es_plugin.proxy.server import proxying
from owners import ARTICLES, FIELDS, FLAGS, article, backfill, fill, onefold, send
from servers import call, product_of, until, unused_index

JAVASCRIPT = Path(__file__).with_name("javascript")
STORM = {"query": {"match": {"page.body": "storm"}}}
FIRSTS = [f"{story}-{story % 3}" for story in range(6)]  # the earliest copy of each


class Answer(NamedTuple):
    status: int
    headers: dict
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)

    @property
    def state(self):
        return self.headers["onefold-folded"]


def ask(url, target, body=None, method="POST", **headers):
    """A list is sent as lines, and bytes as they are."""
    if isinstance(body, dict | list):
        body = "".join(json.dumps(line) + "\n" for line in (body if isinstance(body, list) else [body])).encode()
    headers = {"content-type": "application/json"} | {name.replace("_", "-"): one for name, one in headers.items()}
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request(method, target, body, headers)
        answer = connection.getresponse()
        return Answer(answer.status, {name.lower(): value for name, value in answer.getheaders()}, answer.read())


def ids(answer):
    return sorted(hit["_id"] for hit in answer["hits"]["hits"])


@pytest.fixture(scope="module")
def name(server):
    with unused_index(server) as address:
        fill(address)
        backfill(address, **FIELDS)
        yield address.rpartition("/")[2]


@pytest.fixture(scope="module")
def url(server, name):
    with proxying(f"{server}/{name}", port=0, allowed_origins=["https://app.example"]) as running:
        yield running


def test_the_python_clients_need_only_another_host(server, name, url, rewriting):
    clients = [OpenSearch(url), OpenSearch(url, http_compress=True)]
    if product_of(server) == "elasticsearch":
        clients += [Elasticsearch(url), Elasticsearch(url, http_compress=True)]
        assert len(list(helpers.scan(clients[-1], index=name, size=5))) == len(ARTICLES)
    for client in clients:
        assert ids(client.search(index=name, body=STORM)) == FIRSTS
        assert list(map(ids, client.msearch(body=[{"index": name}, STORM] * 2)["responses"])) == [FIRSTS] * 2
        assert client.count(index=name)["count"] == len(ARTICLES) and client.indices.exists(index=name)
        assert client.get(index=name, id="1-0")["_source"] == ARTICLES["1-0"]
    search = Search(using=clients[0], index=name).query("match", page__body="storm").sort("-price")
    search.aggs.bucket("towns", "terms", field="town.keyword")
    found = search[1:3].execute()
    assert [hit.meta.id for hit in found] == ["4-1", "3-0"]
    assert [bucket.doc_count for bucket in found.aggregations.towns.buckets] == [2, 2, 2]


def test_a_search_says_that_it_was_folded_and_other_requests_that_they_were_not(server, name, url):
    folded = ask(url, f"/{name}/_search", STORM, method="GET")
    assert (folded.state, ids(folded.json)) == ("yes; by catalog", FIRSTS)
    assert folded.headers.get("x-elastic-product") == ask(server, f"/{name}/_count").headers.get("x-elastic-product")
    for target, body, reason in [
        (f"/{name}/_search?scroll=1s&size=20", STORM, "`scroll`"),
        (f"/{name}/_search?size=20", STORM | {"collapse": {"field": "link.keyword"}}, "`collapse`"),
        (f"/{name}*/_search?size=20", STORM, "no search on"),
        (f"/{name}/_search?size=20", b" " * (5 << 20) + b"{}", "is over"),
    ]:
        passed = ask(url, target, body)
        assert passed.state.startswith("no; ") and reason in passed.state
        assert ids(passed.json) == sorted(ARTICLES)
    assert ask(url, f"/{name}/_search", STORM, accept="application/yaml").content.startswith(b"---")


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b'{"aggs": {"a": 1}}',
        b'{"aggs": {"a": {"terms": {"field": "headline"}}}}',
        b'{"query": {"nonsense": 1}}',
        b'{"rescore": "x"}',
        b'{"size": -5}',
        b'{"size": 10001}',
        b'{"highlight": {"fields": 5}}',
        b'{"sort": ["unmapped"]}',
    ],
)
def test_the_servers_errors_arrive_as_they_are(server, name, url, body):
    direct, through = (ask(host, f"/{name}/_search", body) for host in (server, url))
    assert (through.status, through.content) == (direct.status, direct.content) and direct.status == 400


@pytest.mark.parametrize(
    "parameters",
    [
        "filter_path=hits.hits._id,hits.total",
        "filter_path=**.town,-hits.hits._source.price",
        "filter_path=hits.h*._source.page.**&pretty",
        "filter_path=-took,-**.onefold,-hits.hits._source.*e,-**.tags,-_shards",
        "filter_path=nothing",
        "filter_path=hits.total&rest_total_hits_as_int=true",
    ],
)
def test_parameters_shape_the_answer_as_on_the_server(server, name, url, parameters):
    direct, through = (ask(host, f"/{name}/_search?q=price:30.1&{parameters}") for host in (server, url))
    assert through.state.startswith("yes") and through.json == direct.json


def test_of_several_searches_those_are_folded_that_can_be(name, url):
    scroll = STORM | {"size": 20, "sort": ["price"], "search_after": [-1]}
    lines = [{}, STORM, {"index": "absent"}, {}, {"index": [name], "preference": "a"}, STORM, {}, scroll]
    answer = ask(url, f"/{name}/_msearch", lines, content_type="application/x-ndjson")
    first, absent, third, unfolded = answer.json["responses"]
    assert answer.state.startswith("partly") and (ids(first), first["status"], ids(third)) == (FIRSTS, 200, FIRSTS)
    assert (absent["status"], absent["error"]["type"]) == (404, "index_not_found_exception")
    assert ids(unfolded) == sorted(ARTICLES) and "search_after" in unfolded["onefold"]["reason"]


def test_writes_stream_through_and_sources_keep_their_spelling(server, address):
    name, source = address.rpartition("/")[2], b'{"text":"a \\ud800","price":1.10,"ratio":0.12345678901234567890123}'
    with proxying(address, port=0) as url:
        assert ask(url, f"/{name}/_search").json["error"]["type"] == "index_not_found_exception"
        chunks = (part for _ in range(300) for part in (b'{"index":{}}\n', source + b"\n"))
        assert not ask(url, f"/{name}/_bulk?refresh=true", chunks).json["errors"]
        folded = ask(url, f"/{name}/_search?size=1")
        assert folded.state == "yes; by window" and source in folded.content
        packed = ask(url, f"/{name}/_search?size=300&scroll=1s", accept_encoding="gzip")
        assert len(ids(json.loads(gzip.decompress(packed.content)))) == 300


def test_count_stands_in_for_track_total_hits(server, name):
    with proxying(f"{server}/{name}", port=0, count=5) as url:
        counted = [ask(url, f"/{name}/_search?size=1&{given}").json["onefold"] for given in ("", "track_total_hits=12")]
    assert [one["documents"]["relation"] for one in counted] == ["gte", "eq"]


def test_only_the_callers_credentials_reach_the_server(address, proxy):
    fill(address)
    backfill(address, **FIELDS)
    name = address.rpartition("/")[2]
    with proxying(proxy.address.replace("://", "://own:secret@"), port=0) as url:
        for credentials in {"authorization": "ApiKey theirs"}, {}:
            proxy.seen.clear()
            assert ids(ask(url, f"/{name}/_search", STORM, **credentials).json) == FIRSTS
            assert ask(url, f"/{name}/_count", **credentials).status == 200
            assert {sent.headers.get("Authorization") for sent in proxy.seen} == {credentials.get("authorization")}


@pytest.mark.parametrize("status", [403, 503])
def test_without_its_catalog_a_search_is_answered_unfolded_and_says_so(address, proxy, status):
    fill(address)
    backfill(address, **FIELDS)
    name = address.rpartition("/")[2]
    with proxying(proxy.address, port=0) as url:
        assert ids(ask(url, f"/{name}/_search", STORM).json) == FIRSTS
        proxy.fault = lambda sent: sent.forward() if name in sent.target else error(status, "unreadable")
        answer = ask(url, f"/{name}/_search?size=20", STORM)
        assert ids(answer.json) == sorted(ARTICLES)
        assert answer.state.startswith("no; ") and ("catalog" if status == 403 else "unreadable") in answer.state
        proxy.fault = lambda sent: None
        answer = ask(url, f"/{name}/_search", STORM)
        assert (answer.status, answer.json["error"]["type"]) == (502, "onefold_proxy_exception")


def test_other_web_pages_get_nothing(name, url):
    target = f"/{name}/_search"
    assert ask(url, target, host="rebound.example").status == 400
    assert ask(url, f"{url}{target}").status == 400
    for headers in {"origin": "https://other.example"}, {"origin": "null"}, {"sec_fetch_site": "cross-site"}:
        assert ask(url, target, **headers).status == ask(url, f"/{name}", method="DELETE", **headers).status == 403
    assert ask(url, target, method="GET", sec_fetch_site="none").status == 200
    allowed = {"origin": "https://app.example", "sec_fetch_site": "cross-site"}
    for answer in (
        ask(url, target, **allowed),
        ask(url, target, None, "OPTIONS", access_control_request_method="POST", **allowed),
    ):
        assert (answer.status, answer.headers["access-control-allow-origin"]) == (200, "https://app.example")


@pytest.fixture
def rewriting(name, url):
    """The owner sends all documents again and again, which takes away any labels."""
    stop = threading.Event()

    def rewrite():
        while not stop.wait(0.01):
            send(f"{url}/{name}", ARTICLES)

    with ThreadPoolExecutor() as owner:
        writing = owner.submit(rewrite)
        yield
        stop.set()
        writing.result()


def test_every_story_comes_once_while_the_owner_keeps_rewriting(name, url, rewriting):
    assert [ids(ask(url, f"/{name}/_search", STORM).json) for _ in range(20)] == [FIRSTS] * 20


@pytest.fixture(scope="module")
def node_modules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("javascript")
    shutil.copy(JAVASCRIPT / "package.json", folder)
    subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit", "--silent"], cwd=folder, check=True)
    return folder


def test_javascript_clients_and_front_ends_need_only_another_host(server, name, url, node_modules, rewriting):
    argv = ["node", JAVASCRIPT / "clients.mjs", url, name, product_of(server)]
    shown = json.loads(subprocess.run(argv, cwd=node_modules, check=True, stdout=subprocess.PIPE).stdout)
    page, facets = {"ids": FIRSTS, "total": 6}, {"towns": {"Leeds": 2, "Örebro": 2, "York": 2}}
    assert shown == {"search": page, "msearch": page, "searchkit": page | facets, "searchUi": page | facets}


def test_the_command_waits_for_its_index_and_follows_it(address, monkeypatch):
    name, said = address.rpartition("/")[2], []

    def check(expected):
        url = said[0].split(" at ")[1].split()[0]
        assert until(lambda: ids(ask(url, f"/{name}/_search", STORM).json)) == expected

    def stop():
        check(FIRSTS)
        raise KeyboardInterrupt

    def add_a_copy():
        send(address, {"4-3": article(4, 1)})
        check(sorted([*FIRSTS, "4-3"]))

    steps = [lambda: call("PUT", address), lambda: (call("DELETE", address), fill(address)), add_a_copy, stop]
    monkeypatch.setattr("onefold.cli.proxy.say", said.append)
    monkeypatch.setattr("sys.setswitchinterval", lambda seconds: None)
    monkeypatch.setattr("onefold.cli.backfill.sleep", lambda seconds: steps.pop(0)())
    assert "Waiting" in onefold("proxy", "--store", address, "--port", "0", "--follow", *FLAGS).stderr
    assert not steps


def test_the_manuals_example_runs(elasticsearch):
    (code,) = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[3] / "docs/proxy.md").read_text(), re.S)
    with unused_index(elasticsearch) as address:
        names = {}
        exec(
            code.replace("http://localhost:9200", elasticsearch).replace("articles", address.rpartition("/")[2]), names
        )
    assert names["answer"]["onefold"] == {"folded": True, "by": "window", "documents": {"value": 2, "relation": "eq"}}
