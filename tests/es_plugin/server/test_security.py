"""Passwords, API keys and TLS, on an Elasticsearch that demands them."""

import hashlib
import json
import traceback
from base64 import b64encode
from urllib.parse import quote

import pytest
import search_server
from click.testing import CliRunner

from onefold.cli.main import main
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreError, StoreUnavailableError
from onefold.es_plugin.backfill.job import Backfill
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.search.searcher import open_searcher
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.store import ServerStore
from servers import call, until
from texts import prose


@pytest.fixture(scope="module")
def node(elasticsearch):
    (about,) = call("GET", f"{elasticsearch}/_nodes/_local/os")["nodes"].values()
    with search_server.cluster(f"elasticsearch={about['version']}", secured=True) as (node,):
        yield node


def add_users(node, password, **privileges):
    """Each with a role of its own, in the files that the server watches. A pair is for an index and its sides."""
    config, salt = node.folder / "config", bytes(32)
    digest = b64encode(hashlib.pbkdf2_hmac("sha512", password.encode(), salt, 10_000, 32)).decode()
    hashed = f"{{PBKDF2}}10000${b64encode(salt).decode()}${digest}"
    for name, granted in privileges.items():
        on_index, on_sides = granted if isinstance(granted, tuple) else (granted, granted)
        grants = {"names": ["news", "shop"], "privileges": on_index}, {"names": ["onefold-*"], "privileges": on_sides}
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
    add_users(node, password, beside=(viewing, ["read", "write", "manage"]), viewer=viewing, searcher=["read"])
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
