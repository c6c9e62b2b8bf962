"""A backfill does its index's owner no harm, and keeps up with all that the owner does."""

import json
import re
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from faults import error
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import SettingError, StoreError, StoreUnavailableError
from onefold.es_plugin.backfill.job import Backfill
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.foreign.binding import side_indexes
from onefold.es_plugin.results import Search
from onefold.es_plugin.search.searcher import Searcher
from owners import (
    ARTICLES,
    COPIES,
    FIELDS,
    FLAGS,
    LABELS,
    article,
    backfill,
    copies,
    fill,
    hits,
    labelled_copies,
    onefold,
    send,
    sources,
    unlabelled,
)
from placed import ids
from servers import call, product_of
from texts import edited, prose


def beside(address):
    """All that the side indexes hold, as text."""
    server, _, name = address.rpartition("/")
    return json.dumps(call("GET", f"{server}/{','.join(side_indexes(name))}/_search?size=999&ignore_unavailable=true"))


def writes_to(address, proxy):
    return [sent for sent in proxy.seen if sent.target.startswith(f"/{address.rpartition('/')[2]}/_bulk")]


def test_by_default_the_owners_index_is_only_read(address, proxy):
    fill(address)
    before = call("GET", address), hits(address, version=True, seq_no_primary_term=True)
    assert "labels" not in onefold("backfill", "--store", proxy.address, *FLAGS).stderr
    assert copies(address) == COPIES
    with Collection(proxy.address) as collection:
        collection.split(["2-0"])
        collection.recluster({"segment_window": 4})
    backfill(proxy.address)
    onefold("backfill", "--store", proxy.address, "--remove")
    assert (call("GET", address), hits(address, version=True, seq_no_primary_term=True)) == before


def test_labels_stay_up_to_date_until_they_are_taken_out(address):
    fill(address)
    backfill(address, **LABELS)
    send(address, {"0-1": article(0, 1)})
    backfill(address)
    assert labelled_copies(address) == [["0-0", "0-1"], *COPIES]
    backfill(address, labels=False)
    send(address, {"3-1": article(3, 1)})
    backfill(address)
    assert sources(address) == unlabelled(address) and ["3-0", "3-1"] in copies(address)


def test_with_labels_the_owner_sees_three_more_numbers_and_nothing_else(server, address):
    name = address.rpartition("/")[2]
    fill(address, ARTICLES | {"bare": {"price": 1}}, settings={"number_of_shards": 2, "max_result_window": 50})
    exact = '{"headline":"Exact","price":1.10,"ratio":0.12345678901234567890123'
    urlopen(Request(f"{address}/_doc/exact?refresh=true", f"{exact}}}".encode(), {"Content-Type": "application/json"}))
    # Our side indexes must not take the alias of the owner's template, or writes to the alias would fail.
    template = {"index_patterns": [f"{name}*"], "template": {"aliases": {f"{name}-all": {}}}}
    call("PUT", f"{server}/_index_template/{name}", template)
    call("PUT", f"{address}/_alias/{name}-all")
    queries = [*"0123456789abcdef", "1*", "7*", "*a1*", "*00*", "site0.example", "true", "storm"]

    def observe():
        found = (hits(address, query={"query_string": {"query": query}}, _source=False) for query in queries)
        return unlabelled(address), list(map(sorted, found))

    before = observe()
    try:
        assert "14 documents: 14 in 8 clusters" in onefold("backfill", "--store", address, "--labels", *FLAGS).stderr
    finally:
        call("DELETE", f"{server}/_index_template/{name}")
    assert observe() == before
    assert list(call("GET", f"{server}/_alias/{name}-all?expand_wildcards=all")) == [name]
    assert urlopen(f"{address}/_source/exact").read().decode().startswith(exact)
    assert all(len(json.dumps(source["onefold"])) < 90 for source in sources(address).values())
    assert call("GET", address)[name]["mappings"]["_meta"]["owner"] == "them"
    assert ARTICLES["0-0"]["page"]["body"][1][:30] not in beside(address)

    assert labelled_copies(address) == copies(address) == COPIES
    shown = hits(address, collapse={"field": "onefold.cluster"}, sort=["onefold.order"])
    assert sorted(shown) == [*(f"{story}-{story % 3}" for story in range(6)), "bare", "exact"]  # the earliest

    assert "0 documents" in onefold("backfill", "--store", address).stderr
    assert "labels of 14 documents" in onefold("backfill", "--store", address, "--remove").stderr
    assert (sources(address), observe()) == (before[0], before)
    assert call("GET", address)[name]["mappings"]["_meta"] == {"owner": "them"}
    assert json.loads(beside(address))["_shards"]["total"] == 0


def test_every_change_of_the_owners_is_noticed_and_corrections_outlast_them(address):
    fill(address, ARTICLES | {"2-3": article(2, 3)})
    backfill(address, **LABELS)
    with Collection(address) as collection:
        collection.split(["5-0"])
        core = next(entry.id for entry in collection.store.scan("any") if entry.id.startswith("2-"))
    assert ["5-1", "5-2"] in labelled_copies(address)
    others = sorted({"2-0", "2-1", "2-2", "2-3"} - {core})
    word = ARTICLES["0-0"]["page"]["body"][1].split(".")[0]

    call("POST", f"{address}/_update/{core}", {"doc": {"headline": "New", "page": {"body": f"Storm {prose(77)}"}}})
    call("POST", f"{address}/_update/0-0", {"doc": {"page": {"body": "[removed]"}}})
    call("POST", f"{address}/_update/4-0", {"doc": {"price": 7}})
    call("DELETE", f"{address}/_doc/1-0")
    send(address, {"5-0": ARTICLES["5-0"], "5-1": ARTICLES["5-1"], "3-1": article(3, 1)})

    with Searcher(address) as searcher:
        # Even before the next backfill, no changed page is hidden, and no unchanged one comes loose.
        found = searcher.search(Search(query="storm", size=20))
        assert sorted(id[0] for id in ids(found)) == list("12233455") and core in ids(found)
        assert not searcher.search(f'"{word}"').hits

        done = backfill(address)
        assert (done.read, done.removed) == (4, 1)
        assert labelled_copies(address) == copies(address) == [others, ["3-0", "3-1"], ["4-0", "4-1"], ["5-1", "5-2"]]
        assert searcher.search("storm").total == 7
        assert word not in beside(address) + json.dumps(sources(address))
    assert backfill(address).read == 0


def test_every_command_works_without_the_field_options(address):
    fill(address)
    backfill(address, **LABELS)
    with Collection(address) as collection:
        assert collection.explain("1-0", "1-1").copy
        assert collection.store.backend().doubtful(0, 1) == (0, [])
        merge = collection.merge(["0-0", "3-0"])
        collection.pin("2-0")
        collection.recluster({"segment_window": 4})
        assert labelled_copies(address) == [["0-0", "3-0"], *COPIES]
        assert unlabelled(address) == ARTICLES
        assert "2-0" in ids(collection.search("storm"))
        collection.undo(merge)
        assert collection.delete(["4-0"]) == ["4-0"]

        new = Document("new" * 200, prose(3), "https://new.example/", "New", "2026-01-01", extra={"desk": "sport"})
        collection.add([Document("0-0", "Gale"), new])
        collection.settle()
        assert collection.document(new.id) == new
    backfill(address)
    after = unlabelled(address)
    assert "4-0" not in after and ARTICLES["4-0"]["page"]["body"][1][:30] not in beside(address)
    assert (after["0-0"]["page"], after["0-0"]["price"]) == ({"body": "Gale", "words": 300}, 0.1)
    assert {"page": {"body": new.text}, "headline": "New", "link": new.url} in after.values()
    assert copies(address) == [*COPIES[:2], ["3-0", new.id], COPIES[3]]


@pytest.mark.parametrize("version", [2, 10**12])
def test_a_writer_that_sends_versions_gets_no_labels_and_goes_on_as_before(address, version):
    fill(address, {"first": {"price": 1}, "second": {"price": 2}, "third": {"price": 3}})
    send(address, ARTICLES, version=version, version_type="external")
    assert ["version numbers" in why for why in backfill(address, **LABELS).unlabelled.values()] == [True]
    assert copies(address) == COPIES
    send(address, ARTICLES, version=version + 1, version_type="external")


SAME_VERSION = {"version": 1, "version_type": "external_gte"}


@pytest.mark.parametrize("versions", [{}, SAME_VERSION], ids=["internal", "external_gte"])
def test_what_the_owner_sends_just_before_a_label_is_not_lost(address, proxy, versions):
    fill(address)
    draft = article(1) | {"headline": "Draft \ud800", "price": 1.5}

    def overtake(sent):
        if writes_to(address, proxy) == [sent]:
            send(address, {"1-0": draft}, **versions)
            call("DELETE", f"{address}/_doc/4-0")
        return sent.forward()

    proxy.fault = overtake
    backfill(proxy.address, **LABELS)
    assert unlabelled(address) == {id: source for id, source in ARTICLES.items() if id != "4-0"} | {"1-0": draft}
    backfill(address)
    assert labelled_copies(address) == copies(address) and unlabelled(address)["1-0"] == draft


def test_vectors_outlast_labels_and_a_new_text(server, address, proxy):
    """From 9.2 they are not in the source."""
    if product_of(server) != "elasticsearch":
        pytest.skip("this build of OpenSearch has no vector fields")
    vector = {"vector": {"type": "dense_vector", "dims": 2, "similarity": "l2_norm"}}
    fill(address, {id: article(1) | {"vector": [1, 0.5]} for id in "ab"}, vector)

    def overtake(sent):
        if writes_to(address, proxy) == [sent]:
            send(address, {"a": article(1) | {"vector": [0, 0.5]}}, **SAME_VERSION)
        return sent.forward()

    proxy.fault = overtake
    backfill(proxy.address, **FIELDS, labels=True)
    backfill(address)
    with Collection(address) as collection:
        collection.add([Document("b", prose(2))])
    assert all("onefold" in source for source in sources(address).values())
    knn = {"field": "vector", "query_vector": [1, 0.5], "k": 2, "num_candidates": 2}
    nearest = hits(address, knn=knn, fields=["vector"])
    assert {id: hit["fields"]["vector"] for id, hit in nearest.items()} == {"a": [0, 0.5], "b": [1, 0.5]}


@pytest.mark.parametrize(
    ("reason", "index"),
    [
        ("no writes", {}),
        ("of its own", {"properties": {"onefold": {"type": "text"}}}),
    ],
)
def test_it_knows_where_a_write_could_do_harm(address, reason, index):
    fill(address, {"first": article(0)}, **index)
    call("PUT", f"{address}/_settings", {"blocks.write": reason == "no writes"})
    with Backfill(address, **LABELS) as job:
        assert [reason in said for said in job.unlabelled().values()] == [True]


@pytest.mark.parametrize("reason", ["_source", "field level security"])
def test_there_the_documents_are_left_alone_and_fold_all_the_same(address, proxy, reason):
    fill(address, **{"_source": {"excludes": ["price"]}} if reason == "_source" else {})
    before, refusal = call("GET", address), error(400, "no update with field level security")
    proxy.fault = lambda sent: refusal if "/_update/" in sent.target else sent.forward()
    assert [reason in said for said in backfill(proxy.address, **LABELS).unlabelled.values()] == [True]
    with Collection(proxy.address) as collection:
        collection.split(["2-0"])
        results = collection.search("storm")
        assert (results.total, results.folded, results.estimated) == (7, 5, False)
        if reason == "_source":
            assert "erase" in collection.add([Document("0-0", "Gale")])[0].rejected
    assert call("GET", address) == before and not writes_to(address, proxy)


def test_it_resumes_and_neither_undoes_nor_revives_what_the_owner_does_meanwhile(address, proxy, short_pauses):
    fill(address, settings={"gc_deletes": "0s"})
    proxy.fault = lambda sent: error(503, "down") if writes_to(address, proxy) else sent.forward()
    with pytest.raises(StoreUnavailableError):
        backfill(proxy.address, **LABELS)
    proxy.seen.clear()

    def overtake(sent):
        if writes_to(address, proxy) == [sent]:
            call("POST", f"{address}/_update/1-0", {"doc": {"page": {"body": "Withdrawn"}}})
            call("DELETE", f"{address}/_doc/4-0?refresh=true")
        return sent.forward()

    proxy.fault = overtake
    assert backfill(proxy.address).read == 0
    after = unlabelled(address)
    assert "4-0" not in after and after["1-0"]["page"]["body"] == "Withdrawn"
    backfill(address)
    assert labelled_copies(address) == copies(address) == [COPIES[1], COPIES[3]]


def test_a_dry_run_and_a_refusal_write_nothing(address, proxy):
    fill(address)
    send(address, {"routed": article(0)}, routing="elsewhere")
    result = onefold("backfill", "--store", proxy.address, "--dry-run", *FLAGS)
    assert "13 documents would make 6 clusters: 7 would fold" in result.stderr
    assert {json.loads(line)["id"] for line in result.stdout.splitlines()} == {*ARTICLES, "routed"} - {"3-0"}
    for choices, message in [
        ({"text_field": "body"}, r"no field 'body'.*page\.body"),
        ({"text_field": "page"}, "no field 'page'"),
        ({"text_field": "headline.keyword"}, "sub-field"),
        ({"published_field": "link"}, "no date field"),
        ({"settings": {"strictness": "very"}}, "strictness"),
    ]:
        with pytest.raises(SettingError, match=message):
            Backfill(proxy.address, **FIELDS | choices)
    assert all(sent.method == "GET" or "/_search" in sent.target for sent in proxy.seen)


def test_follow_keeps_up_and_waits_for_a_server_that_is_down(address, proxy, monkeypatch):
    fill(address, {"a": article(1)}, settings={"number_of_shards": 2})

    def stop():
        raise KeyboardInterrupt

    steps = [
        lambda: send(address, {"b": article(1, 1), "c": article(1, 2)}, routing="elsewhere"),
        lambda: setattr(proxy, "fault", lambda sent: error(503, "down")),
        lambda: call("DELETE", f"{address}/_doc/a?refresh=true"),
        lambda: setattr(proxy, "fault", lambda sent: error(401, "expired")),
        lambda: setattr(proxy, "fault", lambda sent: sent.forward()),
        stop,
    ]
    monkeypatch.setattr("onefold.cli.backfill.sleep", lambda seconds: steps.pop(0)())
    said = onefold(
        "backfill", "--store", f"{proxy.address}?retries=0", "--follow", "--labels", *FLAGS
    ).stderr.splitlines()
    assert [line.rpartition(": ")[2] for line in said if "Backfilled" in line] == [f"{n} in 1 cluster." for n in "132"]
    assert len(said) == 6 and said[3].startswith("Waiting") and "expired" in said[4]
    assert labelled_copies(address) == [["b", "c"]]


def test_documents_that_were_away_while_they_were_judged_are_judged_again(address):
    """As when the owner rebuilds the index during a run."""
    rule = "Visitors who arrive by the evening ferry may {} park on the quay beside the old customs house until dawn."
    documents = {f"copy{n}": {"page": {"body": edited(prose(1), 0.1, n)}} for n in range(3)}
    documents |= {word: {"page": {"body": rule.format(word)}} for word in ("now", "not")}
    send(address, documents)

    def delete_all(_):
        call("POST", f"{address}/_bulk?refresh=true", [{"delete": {"_id": id}} for id in documents])

    with Backfill(address, text_field="page.body") as job:
        job.run(reading=delete_all)
    assert copies(address) != [["copy0", "copy1", "copy2"]]
    send(address, documents)
    backfill(address)
    assert copies(address) == [["copy0", "copy1", "copy2"]]
    assert backfill(address).read == 0


def test_following_ends_at_a_first_error_that_waiting_cannot_mend(address):
    send(address, {"a": article(1)})
    assert "'bdy'" in onefold("backfill", "--store", address, "--follow", "--text-field", "bdy", exit_code=1).stderr


def test_another_tools_documents_in_onefolds_own_index_are_taken_in(address):
    with Collection(address) as collection:
        collection.add([Document("ours", prose(1))])
    send(address, {"theirs": {"text": prose(1), "desk": "sport"}})
    with pytest.raises(StoreError, match="own store"):
        Backfill(address, text_field="body")
    assert "own store" in onefold("backfill", "--store", address, "--remove", exit_code=1).stderr
    assert "Backfilled 1 document that" in onefold("backfill", "--store", address).stderr
    assert copies(address) == [["ours", "theirs"]] and sources(address)["theirs"]["desk"] == "sport"


def test_the_manuals_example_runs(server, address):
    if product_of(server) != "elasticsearch":
        pytest.skip("the example uses Elasticsearch's client")
    (code,) = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[3] / "docs/backfill.md").read_text(), re.S)
    exec(code.replace("http://localhost:9200", server).replace("articles", address.rpartition("/")[2]), {})
    assert copies(address) == [["1", "2"]]
