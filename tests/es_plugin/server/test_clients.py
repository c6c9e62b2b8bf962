"""Clients that the caller brings, and the client of one major version on the server of another."""

import opensearchpy
import pytest

from faults import error
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import NoStoreError, StoreUnavailableError
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.store import ServerStore
from onefold.es_plugin.storage.encoding import as_json
from servers import call
from texts import prose


def test_an_opensearch_client_signs_every_request_as_it_is_sent(proxy, short_pauses):
    def sign(method, url, body, headers=None):
        """Called as opensearch-py calls its `Urllib3AWSV4SignerAuth`."""
        return {"Authorization": f"{method} {url} {len(body or b'')}"}

    host, _, index = proxy.address.rpartition("/")
    client = opensearchpy.OpenSearch(host, http_auth=sign, max_retries=0)
    with pytest.raises(NoStoreError):
        ServerStore.connect(index, client=client)
    with Collection(ServerStore.connect(index, client=client, create=True)) as collection:
        collection.add([Document(id, f"Größe {prose(1)}") for id in "ab"])
        assert [hit.copies for hit in collection.search("größe").hits] == [1]
    for sent in proxy.seen:
        assert sent.headers["Authorization"] == f"{sent.method} {host}{sent.target} {len(sent.body)}"
    for proxy.fault in (lambda sent: None), (lambda sent: error(429, "busy")):
        with pytest.raises(StoreUnavailableError):
            ServerStore.connect(index, client=client)


def test_a_server_that_is_older_than_the_client_is_asked_in_plain_json(address, proxy):
    """Server 8 answers client 9 so."""
    call("PUT", address)
    refused = error(400, "media_type_header_exception")
    proxy.fault = lambda sent: refused if "compatible-with" in sent.headers["Accept"] else sent.forward()
    connection = Connection(proxy.address)
    assert [connection.count({"match_all": {}}) for _ in range(4)] == [0] * 4
    assert len(proxy.seen) <= 5


def test_an_exact_answer_keeps_the_spelling_of_numbers(address):
    connection, source = Connection(address), '{"price":1.10,"ratio":0.12345678901234567890123,"size":1E2}'
    connection.request("POST", f"/{connection.index}/_bulk", f'{{"index":{{"_id":"1"}}}}\n{source}\n'.encode())
    assert as_json(connection.request("GET", f"/{connection.index}/_doc/1", exact=True)["_source"]) == source
