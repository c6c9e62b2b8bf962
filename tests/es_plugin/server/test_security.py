"""Passwords, API keys and TLS, on an Elasticsearch that demands them."""

import hashlib
import json
import traceback
from base64 import b64encode

import pytest
import search_server
from click.testing import CliRunner

from onefold.cli.main import main
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreError, StoreUnavailableError
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.server.store import ServerStore
from servers import until
from texts import prose


@pytest.fixture(scope="module")
def node(elasticsearch):
    with search_server.cluster("elasticsearch", secured=True) as (node,):
        yield node


def add_users(node, password, **privileges):
    """Each with a role of its own, in the files that the server watches."""
    config, salt = node.folder / "config", bytes(32)
    digest = b64encode(hashlib.pbkdf2_hmac("sha512", password.encode(), salt, 10_000, 32)).decode()
    hashed = f"{{PBKDF2}}10000${b64encode(salt).decode()}${digest}"
    for name, granted in privileges.items():
        role = json.dumps({"indices": [{"names": ["news", "shop", "onefold-*"], "privileges": granted}]})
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
