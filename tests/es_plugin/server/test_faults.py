"""A real server behind a proxy that refuses, drops and truncates."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from faults import error
from onefold.dedup_core.errors import StoreError, StoreUnavailableError
from onefold.es_plugin import Collection
from onefold.es_plugin.search.searcher import Searcher
from onefold.es_plugin.server import bulk, lease
from onefold.es_plugin.server.store import ServerStore
from onefold.es_plugin.storage.protocol import Changes
from placed import put, record
from servers import call
from stories import copy

RECORDS = [record(f"d{n}", "storm", sort_key=2 * n) for n in range(10)]


@pytest.fixture
def store(proxy, short_pauses):
    with closing(ServerStore.connect(proxy.address, create=True, retries=3)) as opened:
        opened.take_over()
        proxy.seen.clear()
        yield opened


def spoil_writes(proxy, *faults):
    """The next writes of documents meet these, in turn."""
    waiting = list(faults)
    proxy.fault = lambda sent: waiting.pop(0)(sent) if waiting and sent.writes_documents else sent.forward()


def test_refusals_and_a_lost_answer_are_retried_and_store_nothing_twice(proxy, store):
    spoil_writes(
        proxy, lambda _: error(429, "busy"), lambda _: error(503, "down"), lambda sent: sent.forward() and None
    )
    assert put(store, RECORDS, [2]) == []
    assert (store.count(), [item.sort_key for item in store.queue(9)]) == (10, [2])


def test_a_shard_that_is_starting_is_waited_for_though_it_answers_404(proxy, store):
    spoil_writes(proxy, lambda _: error(404, "illegal_index_shard_state_exception"))
    assert (put(store, RECORDS), store.count()) == ([], 10)


def test_only_the_items_that_met_429_are_sent_again(proxy, store):
    def refuse_the_last_three(sent):
        status, answer, headers = sent._replace(body=b"".join(sent.body.splitlines(True)[:-6])).forward()
        return status, {"items": answer["items"] + [{"create": error(429, "busy")[1]}] * 3}, headers

    spoil_writes(proxy, refuse_the_last_three)
    assert (put(store, RECORDS), store.count()) == ([], 10)
    assert [sent.body.count(b"\n") // 2 for sent in proxy.seen if sent.writes_documents] == [10, 3]


def test_retries_are_bounded(proxy, store):
    spoil_writes(proxy, *[lambda _: error(503, "down")] * 9)
    with pytest.raises(StoreUnavailableError, match="503, down"):
        put(store, RECORDS)
    assert sum(sent.writes_documents for sent in proxy.seen) == 4


def test_requests_are_bounded_and_a_document_too_large_is_rejected_alone(proxy, store, monkeypatch):
    monkeypatch.setattr(bulk, "BYTES_AT_ONCE", 30_000)
    proxy.fault = lambda sent: error(413, "large") if len(sent.body) > 9_000 else sent.forward()
    many = [record(f"d{n}") for n in range(100)]
    (rejection,) = put(store, [*many[:50], record("huge", "word " * 2000), *many[50:]])
    assert (rejection.id, len(store.documents([one.entry.id for one in many]))) == ("huge", 100)
    assert "more than the server accepts" in rejection.reason
    assert max(len(sent.body) for sent in proxy.seen) < 60_000  # the action that fills a request is its last


def test_a_document_that_the_servers_heap_can_never_take_is_rejected(server, address):
    (node,) = call("GET", f"{server}/_nodes/_local/jvm")["nodes"].values()
    large = record("large")
    filler = "x" * (node["jvm"]["mem"]["heap_max_in_bytes"] // 9)
    large = replace(large, document=replace(large.document, extra={"filler": filler}))
    with closing(ServerStore.connect(address, create=True, retries=0)) as store:
        assert [rejection.id for rejection in put(store, [large, *RECORDS])] == ["large"]
        assert Searcher(store).search("storm").total == 10


def test_an_index_that_takes_no_writes_rejects_no_document(address, store):
    call("PUT", f"{address}/_settings", {"index.blocks.write": True})
    with pytest.raises(StoreError, match="takes writes"):
        put(store, RECORDS)


@pytest.mark.parametrize("flaw", [{"timed_out": True}, {"_shards": {"total": 2, "successful": 1, "failed": 0}}])
def test_part_of_an_answer_is_never_taken_for_the_whole(proxy, store, flaw):
    def partial(sent):
        status, answer, headers = sent.forward()
        return status, answer | flaw, headers

    proxy.fault = partial
    for read in store.count, lambda: store.postings([1], 4), lambda: Searcher(store).search("storm"):
        with pytest.raises(StoreUnavailableError, match=r"timed out|1 of 2 shards"):
            read()


@pytest.mark.parametrize("flawed", [0, -1])
@pytest.mark.parametrize("flaw", [{"timed_out": True}, error(503, "no_shard_available_action_exception")[1]])
def test_one_search_of_several_in_a_request_may_fall_short(proxy, store, flaw, flawed):
    put(store, RECORDS)
    flaws = [flaw]

    def partial(sent):
        status, answer, headers = sent.forward()
        if "responses" in answer and flaws:
            answer["responses"][flawed] |= flaws.pop()
        return status, answer, headers

    proxy.fault = partial
    assert (Searcher(store).search("storm").total, flaws) == (len(RECORDS), [])
    flaws += [flaw] * 9
    with pytest.raises(StoreUnavailableError, match=r"timed out|no_shard"):
        Searcher(store).search("storm")


def test_a_missing_shard_is_not_a_missing_document(address, short_pauses):
    nowhere = {"settings": {"index.routing.allocation.require._name": "nowhere"}}
    call("PUT", f"{address}?wait_for_active_shards=0", nowhere)
    with closing(ServerStore.connect(address, create=True, retries=0)) as store, pytest.raises(StoreUnavailableError):
        store.documents(["a"])


def test_a_writer_that_dies_leaves_its_ids_and_its_lease_runs_out(address, proxy, store, monkeypatch):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 0.5)

    def die(sent):
        proxy.fault = lambda _: None
        return sent.forward()

    spoil_writes(proxy, die)
    with pytest.raises(StoreUnavailableError):
        put(store, RECORDS)
    with Collection(address) as other:
        assert sorted(other.store.interrupted()) == [record.entry.id for record in RECORDS]
        other.settle()
        assert (other.store.count(), other.store.interrupted(), other.search("storm").total) == (10, [], 10)


def test_a_living_writer_keeps_its_lease_and_a_stalled_one_writes_nothing(address, store, monkeypatch):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 2)
    with closing(ServerStore.connect(address)) as other, ThreadPoolExecutor(1) as thread, store.writing() as write:
        waiting = thread.submit(put, other, RECORDS[:1])
        assert wait([waiting], timeout=3).not_done
        with patch.object(store.side.lease, "_pass_on"):  # as if its process slept
            waiting.result()
        with pytest.raises(StoreUnavailableError, match="took over"):
            write(Changes(records=RECORDS))
        assert other.count() == 1


@pytest.mark.parametrize("step", ["put", "delete"])
def test_what_a_stalled_writer_writes_after_another_took_over_is_reconciled(address, monkeypatch, step):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 0.05)
    monkeypatch.setattr(lease, "RENEWALS", 1e-4)  # no heartbeat, as if its process slept
    with Collection(address) as stalled, Collection(address) as other:
        go_on = getattr(stalled.store.index, step)
        overtaken = patch.object(stalled.store.index, step, lambda some: (other.remove(["a"]), go_on(some))[1])
        with overtaken, suppress(StoreUnavailableError):
            stalled.add([copy("a")])
        other.settle()
        assert other.store.count() == len(other.store.documents(["a"]))


@pytest.mark.parametrize("step", ["delete", "publish"])
def test_a_copy_whose_keeper_changed_in_a_crash_is_there_once_and_can_be_erased(address, step):
    a, b, c = (copy(name, published=f"2026-03-0{day}") for day, name in enumerate("abc", 1))
    with Collection(address) as collection:
        collection.add([a, b, c], drop_copies=True)
        with (
            patch.object(collection.store.index, step, side_effect=KeyboardInterrupt),
            pytest.raises(KeyboardInterrupt),
        ):
            collection.remove(["a"])
        collection.add([a])
        assert sorted(document.id for _, document, _ in collection.export_documents()) == ["a", "b", "c"]
        collection.delete(["c"], erase=True)
        assert not list(collection.store.rows("copy"))
