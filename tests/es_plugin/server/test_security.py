"""Passwords, API keys, TLS, hidden documents and other restrictions, on an Elasticsearch of the tests' own."""

import hashlib
import json
import traceback
from base64 import b64encode
from contextlib import closing
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

import pytest
import search_server
from click.testing import CliRunner

from fielded import with_fields
from onefold.cli.main import main
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import NotFoundError, StoreError, StoreUnavailableError
from onefold.es_plugin.backfill.job import Backfill
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.proxy.server import proxying
from onefold.es_plugin.results import Search
from onefold.es_plugin.search.searcher import Searcher, open_searcher
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.mapping import side_name
from onefold.es_plugin.server.store import ServerStore
from onefold.es_plugin.ui.server import serving
from placed import ids, put, record
from servers import call, until
from texts import edited, prose


@pytest.fixture(scope="module")
def node(elasticsearch):
    (about,) = call("GET", f"{elasticsearch}/_nodes/_local/os")["nodes"].values()
    with search_server.cluster(f"elasticsearch={about['version']}", secured=True) as (node,):
        yield node


def add_users(node, password, query=None, index=None, fields=None, **privileges):
    """Each with a role of its own, in the files that the server watches. A pair is for an index and its sides.

    With a `query`, they see only the documents that match it, and with `fields` only those. With an `index`, they
    may use only that one and its own side indexes.
    """
    config, salt = node.folder / "config", bytes(32)
    digest = b64encode(hashlib.pbkdf2_hmac("sha512", password.encode(), salt, 10_000, 32)).decode()
    hashed = f"{{PBKDF2}}10000${b64encode(salt).decode()}${digest}"
    for name, granted in privileges.items():
        on_index, on_sides = granted if isinstance(granted, tuple) else (granted, granted)
        grants = (
            {"names": [index] if index else ["news", "shop", "jobs"], "privileges": on_index},
            {"names": [side_name(index, "*") if index else "onefold-*"], "privileges": on_sides},
        )
        grants[0].update({"query": json.dumps(query)} if query else {})
        grants[0].update({"field_security": fields} if fields else {})
        role = json.dumps({"indices": grants})
        for file, line in {"roles.yml": f" {role}", "users_roles": name, "users": hashed}.items():
            with (config / file).open("a") as lines:
                lines.write(f"{name}:{line}\n")


def test_the_privileges_that_the_manual_names_are_enough(node, monkeypatch, caplog):
    caplog.set_level("DEBUG")
    password = "pässword/@1"
    add_users(node, password, writer=["read", "write", "manage"], reader=["read", "view_index_metadata"])
    monkeypatch.setenv("ONEFOLD_CA_FILE", str(node.certificate))
    monkeypatch.setenv("ONEFOLD_PASSWORD", password)
    monkeypatch.setenv("ONEFOLD_USERNAME", "reader")
    with Collection(
        until(lambda: ServerStore.connect(f"{node.url}/news", create=True, username="writer"))
    ) as collection:
        collection.add([Document(id, f"Storm {prose(1)}") for id in "ab"])
        collection.settle()
    search, export, delete = (
        CliRunner().invoke(main, [*command, "--store", f"{node.url}/news"])
        for command in (["search", "storm", "--json"], ["export"], ["delete", "a"])
    )
    assert [hit["copies"] for hit in json.loads(search.stdout)["hits"]] == [1]
    assert (export.exit_code, len(export.stdout.splitlines())) == (0, 2)
    assert delete.exit_code == 1 and "privileges" in delete.stderr
    for secret in password, b64encode(f"reader:{password}".encode()).decode():
        assert secret not in caplog.text + delete.stderr


def test_an_api_key_goes_with_every_request(proxy):
    """The throw-away server cannot issue keys: it lacks an analyser that its own index of them needs."""
    for key in "aWQ6c2VjcmV0", "id:secret":
        with Collection(f"{proxy.address}?api_key={key}") as collection:
            assert collection.store.count() == 0
    assert {sent.headers["Authorization"] for sent in proxy.seen} == {"ApiKey aWQ6c2VjcmV0"}


def test_a_password_in_the_address_works_and_is_not_shown(node):
    address = f"{node.url}/other".replace("://", f"://elastic:{node.password}@")
    with Collection(f"{address}?ca_file={node.certificate}") as collection:
        assert (collection.store.address, collection.store.count()) == (f"{node.url}/other", 0)


def test_each_mistake_names_its_remedy_and_no_secret(node, short_pauses):
    trusted = {"ca_file": node.certificate}
    for address, options, remedy in [
        (node.url, {"password": node.password}, "ONEFOLD_CA_FILE"),
        (node.url, trusted, "ONEFOLD_API_KEY"),
        (node.url, trusted | {"password": node.password + "x"}, "ONEFOLD_PASSWORD"),
        (node.url.replace("https", "http"), {"password": node.password}, "with or without https"),
    ]:
        with pytest.raises(StoreError, match=remedy) as caught:
            ServerStore.connect(f"{address}/news", **options)
        assert isinstance(caught.value, StoreUnavailableError) == address.startswith("http:")
        assert node.password not in "".join(traceback.format_exception(caught.value))


def test_another_tools_index_needs_only_the_privileges_that_the_manual_names(node, monkeypatch):
    password = "pässword/@2"
    viewing = ["read", "view_index_metadata"]
    add_users(
        node, password, index="shop", beside=(viewing, ["read", "write", "manage"]), viewer=viewing, searcher=["read"]
    )
    monkeypatch.setenv("ONEFOLD_CA_FILE", str(node.certificate))
    owner = Connection(f"{node.url}/shop", password=node.password)
    for id in "ab":
        owner.request("PUT", f"/shop/_doc/{id}", {"body": f"Storm {prose(1)}"}, refresh="true")

    def folded(user, **fields):
        with open_searcher(f"{node.url}/shop?username={user}&password={quote(password)}", **fields) as searcher:
            return searcher.search("storm").folded

    assert until(lambda: folded("searcher", text_field="body")) == 1
    # One who may write only beside the index still gets clusters.
    beside = {"username": "beside", "password": password}
    with Backfill(f"{node.url}/shop", text_field="body", labels=True, **beside) as job:
        assert "refused" in job.run().unlabelled["shop"]
    assert folded("viewer") == 1


PAGES = {
    f"{kind}-{story}{twin}": {
        "text": f"Storm. {edited(prose(story), 0.02, kind)}",
        "title": f"{kind.title()} storm",
        "url": f"https://{kind}.example/{story}{twin}",
    }
    for kind, story, twin in [
        ("open", 1, ""), ("open", 2, ""), ("secret", 1, ""), ("secret", 1, "b"), ("secret", 2, ""), ("secret", 3, ""),
    ]
}  # fmt: skip


def fill_pages(node, administrator, name, kind, **settings):
    """Returns the administrator's address of the store."""
    address = f"{node.url}/{name}".replace("://", f"://elastic:{node.password}@")
    administrator.request("PUT", f"/{name}", {"settings": settings})
    if kind == "own":
        with Collection(address) as collection:
            collection.add(Document(id, **page) for id, page in PAGES.items())
    else:
        for id, page in PAGES.items():
            administrator.request("PUT", f"/{name}/_doc/{id}", page)
        with Backfill(address) as job:
            job.run()
    return address


JOBS = [
    with_fields(
        record("first", "Planners wanted at the harbour. 港口", title="Planner", order="a"), town="Leeds", pay=10
    ),
    with_fields(record("copy", "Planners wanted at the harbour.", core="first", site="b.example"), town="Hull", pay=10),
    with_fields(record("pilot", "A pilot is planning harbour tours.", site="jobs.b.example"), town="York", pay="£45k"),
]


def check_all_kinds(searcher):
    for search, expected in [
        (Search(query="planner 港"), ["first"]),
        (Search(query='"harbour tours" OR wanted', sort="-pay"), ["pilot", "first"]),
        (Search(query="harbours", filters=("pay>=20k", "town=york", "town>=K")), ["pilot"]),
        (Search(query="site:b.example", sort="town", facets=True, facet_fields=("town",)), ["copy", "pilot"]),
        (Search(changed_since="2026-03-01"), ["first", "pilot"]),
    ]:
        assert ids(searcher.search(search)) == expected, search
    assert searcher.suggest("harbour to") == ["harbour tours"]
    assert searcher.suggest(Search(query="pla", filters=("town=York",))) == ["planning"]


@pytest.fixture
def administrator(node, monkeypatch):
    monkeypatch.setenv("ONEFOLD_CA_FILE", str(node.certificate))
    with closing(Connection(f"{node.url}/jobs", password=node.password)) as connection:
        yield connection


@pytest.fixture
def licensed(administrator):
    """Document-level security needs a licence."""
    if administrator.request("GET", "/_license")["license"]["type"] != "trial":
        administrator.request("POST", "/_license/start_trial", acknowledge="true")


def test_no_query_is_an_expensive_one_or_needs_a_large_window(node, administrator):
    def allow(value):
        administrator.request("PUT", "/_cluster/settings", {"persistent": {"search.allow_expensive_queries": value}})

    allow(False)
    everywhere = {"index_patterns": ["cheap*", "onefold-*"], "template": {"settings": {"max_result_window": 1000}}}
    administrator.request("PUT", "/_index_template/window", everywhere)
    try:
        with closing(ServerStore.connect(f"{node.url}/cheap", create=True, password=node.password)) as store:
            put(store, JOBS)
            check_all_kinds(Searcher(store))
            assert Searcher(store).search("harbuor").corrected == "harbour"
        for kind in "own", "backfilled":
            address = fill_pages(node, administrator, f"cheap-{kind}", kind)
            with Collection(address) as collection:
                collection.add(Document(f"note {n}", f"Note {n}") for n in range(1001))
                collection.undo(collection.split(["open-1"]))
                assert len(list(collection.export())) == 1001 + len(PAGES)
                asked = Search(query="storms site:open.example", facets=True, changed_since="2020-01-01")
                assert sorted(ids(collection.search(asked))) == ["open-1", "open-2"]
                assert collection.search("storm").total == 3 and collection.search("").hits[0].copies == 2
    finally:
        administrator.request("DELETE", "/_index_template/window")
        allow(None)


def test_a_writer_who_sees_only_some_documents_adds_and_corrects_those(node, administrator, licensed):
    address, password = fill_pages(node, administrator, "written", "own"), "pässword/@5"
    add_users(node, password, {"match": {"title": "open"}}, "written", clerk=["read", "write", "manage"])
    with until(lambda: Collection(f"{node.url}/written?username=clerk&password={quote(password)}")) as collection:
        collection.add([Document("open-3", PAGES["open-1"]["text"], title="Open storm")])
        collection.add([Document("open-2", f"{PAGES['open-2']['text']} Mended.", title="Open storm")])
        assert sorted(hit.copies for hit in collection.search("storm").hits) == [0, 1]
        collection.merge(["open-1", "open-2"])
        collection.pin("open-3")
        assert [(hit.id, hit.copies) for hit in collection.search("storm").hits] == [("open-3", 2)]
    with Searcher(address) as searcher:
        assert searcher.search(Search(query="storm", collapse=False)).total == len(PAGES) + 1


def test_hidden_documents_leave_no_trace_in_results(node, licensed):
    hidden = [
        with_fields(record("memo", "A pilot at the harbour tower: zeppelins.", site="secret.example"), code="x"),
        record("twin", "Planners wanted at the harbour.", core="first", site="secret.example", order="0"),
    ]
    with closing(ServerStore.connect(f"{node.url}/jobs", create=True, password=node.password)) as store:
        put(store, JOBS + hidden)
    visible = {"bool": {"must_not": {"term": {"onefold.site": "secret.example"}}}}
    add_users(node, "pässword/@3", query=visible, outsider=["read", "view_index_metadata"])
    with closing(
        until(lambda: ServerStore.connect(f"{node.url}/jobs", username="outsider", password="pässword/@3"))
    ) as store:
        searcher = Searcher(store)
        check_all_kinds(searcher)
        assert [(hit.id, hit.copies) for hit in searcher.search("wanted").hits] == [("first", 1)]
        for typed in "zeppelins", "zepelins":
            results = searcher.search(typed)
            assert (results.total, results.corrected, results.suggested) == (0, "", "")
        assert (searcher.suggest("zepp"), sorted(searcher.fields())) == ([], ["pay", "town"])


def all_that_is_shown(address, cluster):
    """The output of every command and page that a reader has."""
    commands = ["export", "export --why", "export --full", "export --list dropped", "corrections", "search --json"]
    commands += ["export --sections", "report --output report.html"]
    results = [
        CliRunner().invoke(main, [*one.split(), "--store", address]) for one in (*commands, "search storm --json")
    ]
    assert [result.exit_code for result in results] == [0] * len(results), [result.output for result in results]
    pages = ["", "?q=storm", "feed?q=storm", f"cluster/{cluster}", "overview", "review", "corrections", "api/overview"]
    with serving(address, port=0) as url:
        served = [urlopen(url + one).read().decode() for one in pages]
    return "".join([*(result.output for result in results), *served, Path("report.html").read_text()])


@pytest.mark.parametrize("kind", ["own", "backfilled"])
def test_nothing_is_shown_of_a_document_that_the_reader_may_not_read(node, administrator, licensed, kind):
    name, password, reading = f"pages-{kind}", "pässword/@4", ["read", "view_index_metadata"]
    address = fill_pages(node, administrator, name, kind)
    with Collection(address) as collection:
        collection.pin("secret-1")
        collection.split(["secret-2"])
        collection.pin("open-2")
        collection.delete(["secret-3"])
        cluster = collection.find("open-1").placement.cluster
    add_users(node, password, {"match": {"title": "open"}}, name, **{f"outsider-{kind}": reading})
    add_users(node, password, None, name, {"grant": ["*"], "except": ["title"]}, **{f"untitled-{kind}": reading})
    outsider, untitled = (
        f"{node.url}/{name}?username={user}-{kind}&password={quote(password)}" for user in ("outsider", "untitled")
    )
    until(lambda: open_searcher(untitled).search("storm").total)

    assert all(word in all_that_is_shown(address, cluster) for word in ("secret-1", "secret-3", "Secret storm"))
    shown = all_that_is_shown(outsider, cluster)
    assert "secret" not in shown.lower() and "https://open.example/1" in shown and "Open storm" in shown
    shown = all_that_is_shown(untitled, cluster)
    assert "Open storm" not in shown and "Secret storm" not in shown and "https://secret.example/1" in shown
    with Searcher(outsider) as searcher, Collection(outsider, create=False) as collection:
        assert sorted((hit.id, hit.copies) for hit in searcher.search("storm").hits) == [("open-1", 0), ("open-2", 0)]
        assert (searcher.overview().documents, len(searcher.cluster(cluster).members)) == (2, 1)
        assert [one.documents for one in collection.corrections()] == [("open-2",)]
        with pytest.raises(NotFoundError):
            collection.find("secret-1")

    with proxying(address, port=0) as url:
        credentials = b64encode(f"outsider-{kind}:{password}".encode()).decode()
        answer = json.load(urlopen(Request(f"{url}/{name}/_search", headers={"Authorization": f"Basic {credentials}"})))
        assert answer["onefold"]["folded"] and "secret" not in json.dumps(answer) and len(answer["hits"]["hits"]) == 2
        with pytest.raises(HTTPError, match="401"):
            urlopen(f"{url}/{name}/_search")
