"""Part of the contract suite, on exchanges recorded from the real servers: it needs none. To record them again:

python scripts/search_server.py elasticsearch -- env ONEFOLD_RECORD=1 pytest tests/es_plugin/server/test_recorded.py

and the same with opensearch. The records are placed by hand, and requests are matched by method and path, so
only a change in the order of requests or in the answers calls for that.
"""

import inspect
import itertools
import os
import uuid
from contextlib import closing, nullcontext
from pathlib import Path

import pytest
import vcr

from es_plugin.search import test_collapsing, test_matching
from es_plugin.storage import test_protocol
from onefold.es_plugin.search.searcher import Searcher
from onefold.es_plugin.server import lease, mapping
from onefold.es_plugin.server.store import ServerStore
from servers import SERVERS, product_of, unused_index

CASSETTES = Path(__file__).with_name("cassettes")
INDEX = "onefold-recorded"
CONTRACTS = {
    "reading": test_protocol.test_another_reader_gets_back_what_was_put,
    "queueing": test_protocol.test_the_queue_goes_by_rank_and_an_arrival_stays_one,
    "matching": test_matching.test_words_may_be_divided_between_title_and_text_but_a_phrase_may_not,
    "collapsing": test_collapsing.test_the_first_member_that_matches_is_shown,
}
RECORDING = {product_of(server): server for server in SERVERS} if os.environ.get("ONEFOLD_RECORD") else {}


def without_the_machine(request):
    request.uri, request.headers = f"http://server{request.uri[request.uri.index('/', 8) :]}", {}
    return request


@pytest.mark.parametrize("name", CONTRACTS)
@pytest.mark.parametrize("product", RECORDING or ["elasticsearch", "opensearch"])
def test_the_contract_holds(product, name, monkeypatch, short_pauses):
    numbers = itertools.count()
    monkeypatch.setattr(lease, "LEASE_SECONDS", 1e6)  # no renewal may come between the recorded requests
    for module in mapping, lease:
        monkeypatch.setattr(module, "uuid4", lambda: uuid.UUID(int=next(numbers)))
    path = CASSETTES / f"{product}-{name}.yaml"
    if RECORDING:
        path.unlink(missing_ok=True)
    with (
        unused_index(RECORDING[product], INDEX) if RECORDING else nullcontext(f"http://localhost/{INDEX}") as address,
        vcr.use_cassette(
            str(path),
            record_mode="all" if RECORDING else "none",
            match_on=["method", "path"],
            before_record_request=without_the_machine,
        ) as cassette,
        closing(ServerStore.connect(address, create=True)) as store,
    ):
        fixtures = {"address": address, "store": store, "searcher": Searcher(store)}
        CONTRACTS[name](*(fixtures[wanted] for wanted in inspect.signature(CONTRACTS[name]).parameters))
    assert RECORDING or cassette.all_played
