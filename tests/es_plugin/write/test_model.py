"""Every operation, in random order, by two writers that may be killed at any write, against a plain model.

ONEFOLD_TEST_OPERATIONS=10000 makes a long run of it.
"""

import os
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import combinations, count, product
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from onefold.dedup_core import Document
from onefold.dedup_core.errors import InputError, NotFoundError
from onefold.es_plugin import Collection, Search
from onefold.es_plugin.addresses import on_server
from onefold.es_plugin.embedded.connection import Connection as FileConnection
from onefold.es_plugin.server import lease
from onefold.es_plugin.storage.log import read_log
from onefold.es_plugin.storage.tombstones import read_deleted
from onefold.es_plugin.write import writer
from onefold.es_plugin.write.partition import Partition
from scenes import story
from servers import unused_index

STEPS = 40
NAMES = [f"d{n}" for n in range(9)]

names = st.sampled_from(NAMES)
pages = st.tuples(st.integers(0, 2), st.sampled_from([100, 100, 93, 72]), st.sampled_from(["Leeds", "York", None]))
picks = st.integers(0, 999)  # chooses among what there is at that moment
# Which writer acts, and how many of its writes succeed before it is killed.
turns = st.tuples(st.integers(0, 1), st.integers(0, 75).map(lambda writes: writes - 62 if writes > 61 else None))


@cache
def document(name, plot, percent, town):
    title, text = story(f"model {plot}")
    return Document(name, text[: len(text) * percent // 100], f"https://{name}.example/a", title, extra={"town": town})


PAGES = {document(name, *page).text: page[:2] for name in "x" for page in product(range(3), (100, 93, 72), [None])}


def plot_of(found):
    return PAGES[found.text][0]


class KilledError(BaseException):
    pass


@contextmanager
def killed_after(store, writes):
    """From then on nothing of the writer's reaches the store, not even its farewell to the lease."""
    left = count(writes, -1)

    def mortal(send, is_write):
        def call(*arguments):
            if is_write(arguments) and next(left) <= 0:
                raise KilledError
            return send(*arguments)

        return call

    if on_server(store.address):
        kind = type(store.connection)
        sending = mortal(kind._send, lambda sent: any(end in sent[2] for end in ("_bulk", "_refresh", "_mapping")))
        with patch.object(kind, "_send", sending):
            yield
    else:
        with patch.object(FileConnection, "insert", mortal(FileConnection.insert, lambda sent: len(sent[2]))):
            yield


class Stores(RuleBasedStateMachine):
    def __init__(self, new_address, counts):
        super().__init__()
        self.stack, self.counts = ExitStack(), counts
        self.address = self.stack.enter_context(new_address())
        self.writers = [Collection(self.address), Collection(self.address)]
        self.held = {}  # the acknowledged documents, stored or dropped, by id
        self.deleted = {}  # the same for deleted ones; None if erased
        self.made = {}  # the acknowledged corrections: the plots that each is about, by id
        self.ids = {}  # each cluster id that was given out: the (id, plot) of each document that it last led to
        self.once_led_to = defaultdict(set)  # all their plots
        self.is_queued = self.was_queued = False

    def teardown(self):
        for collection in self.writers:
            collection.close(settle=False)
        self.stack.close()

    def run(self, turn, act, *touched):
        """Returns what `act` does, or None if it was refused or killed. A killed one may be done in part."""
        number, writes = turn
        collection = self.writers[number]
        self.counts["operations"] += 1
        try:
            with killed_after(collection.store, writes) if writes is not None else ExitStack():
                return act(collection) or True
        except InputError:
            return None
        except KilledError:
            self.counts["kills"] += 1
        collection.close(settle=False)
        self.writers[number] = Collection(self.address)
        self.catch_up(touched)
        return None

    def catch_up(self, touched):
        """`touched` are ids that may be gone, and documents that may be there."""
        reader = self.writers[0]
        reader.settle()
        found, log = self.everything(), read_log(reader.store)
        for name in {one if isinstance(one, str) else one.id for one in touched}:
            allowed = [
                self.held.get(name),
                self.deleted.get(name),
                *(one for one in touched if not isinstance(one, str)),
            ]
            assert found[name] in allowed if name in found else name in touched or name not in self.held
            self.held.pop(name, None)
            self.held |= {name: found[name]} if name in found else {}
        kept = read_deleted(reader.store, list(log.deleted))
        self.deleted = {name: kept.get(name) for name in log.deleted}
        self.made = {number: self.made.get(number) or self.plots(one.names) for number, one in log.corrections.items()}

    def everything(self):
        return {found.id: found for _, found, _ in self.writers[0].export_documents()}

    def plots(self, ids):
        return {plot_of(self.held[name]) for name in ids if name in self.held}

    def pick(self, number):
        return sorted(self.held)[number % len(self.held)]

    def correct(self, turn, act):
        if isinstance(number := self.run(turn, act), str):
            self.made[number] = self.plots(read_log(self.writers[0].store).corrections[number].names)

    @rule(turn=turns, batch=st.dictionaries(names, pages, min_size=1, max_size=4), how=st.integers(0, 7))
    def add(self, turn, batch, how):
        documents = [document(name, *page) for name, page in batch.items()]
        options = {"judge": how % 2 == 0, "drop_copies": how in (2, 3), "skip_deleted": how != 4}
        for added, one in zip(
            self.run(turn, lambda c: c.add(documents, **options), *documents) or (), documents, strict=False
        ):
            assert added.deleted == (added.id in self.deleted and options["skip_deleted"])
            if added.deleted:
                self.deleted[added.id] = self.deleted[added.id] and one
            else:
                self.held[added.id] = one
                self.deleted.pop(added.id, None)
                self.ids.setdefault(added.cluster, {(one.id, plot_of(one))})
        self.is_queued = how == 7  # so that the next operation meets a queue

    add_again = add

    @precondition(lambda self: self.held)
    @rule(turn=turns, which=picks)
    def remove(self, turn, which):
        name = self.pick(which)
        if self.run(turn, lambda collection: collection.remove([name]), name):
            del self.held[name]

    @precondition(lambda self: self.held)
    @rule(turn=turns, which=picks, missing=st.booleans())
    def mark_missing(self, turn, which, missing):
        self.run(turn, lambda collection: collection.mark_missing([self.pick(which)], missing))

    @precondition(lambda self: self.held)
    @rule(turn=turns, which=picks, new=names, stored_first=st.booleans())
    def move(self, turn, which, new, stored_first):
        old = self.pick(which)
        if new not in self.held and new not in self.deleted:
            moved = document(new, *PAGES[self.held[old].text], self.held[old].extra["town"])
            steps = [(lambda c: c.move({old: new}), old), (lambda c: c.add([moved]), moved)]
            for act, touched in steps[:: -1 if stored_first else 1]:
                if self.run(turn, act, touched):
                    self.held.pop(old) if touched == old else self.held.update({new: moved})

    @precondition(lambda self: self.held)
    @rule(turn=turns, which=picks, erase=st.booleans())
    def delete(self, turn, which, erase):
        name = self.pick(which)
        if self.run(turn, lambda collection: collection.delete([name], erase=erase), name):
            gone = self.held.pop(name)
            self.deleted[name] = None if erase else gone

    @precondition(lambda self: len(self.held) > 2)
    @rule(turn=turns, which=st.lists(picks, min_size=1, max_size=2))
    def split(self, turn, which):
        self.correct(turn, lambda collection: collection.split(list(map(self.pick, which))))

    @precondition(lambda self: len(self.held) > 2)
    @rule(turn=turns, first=picks, second=picks, same=st.booleans())
    def answer(self, turn, first, second, same):
        pair = self.pick(first), self.pick(second)
        self.correct(turn, lambda collection: collection.merge(pair) if same else collection.separate(*pair))

    answer_again = answer

    @precondition(lambda self: self.held)
    @rule(turn=turns, which=picks)
    def pin(self, turn, which):
        self.correct(turn, lambda collection: collection.pin(self.pick(which)))

    @precondition(lambda self: self.made or self.deleted)
    @rule(turn=turns, which=picks)
    def undo(self, turn, which):
        if corrections := self.writers[0].corrections():
            one = corrections[which % len(corrections)]
            if self.run(turn, lambda collection: collection.undo(one.id), *one.documents * (one.kind == "deleted")):
                self.made.pop(one.id, None)
                for name in one.documents if one.kind == "deleted" else ():
                    self.held |= {name: kept} if (kept := self.deleted.pop(name)) else {}

    @rule(turn=turns, distinct=st.sampled_from([(), (), ("town",)]), strictness=st.sampled_from(["normal", "loose"]))
    def recluster(self, turn, distinct, strictness):
        self.run(turn, lambda collection: collection.recluster({"distinct": distinct, "strictness": strictness}))

    @invariant()
    def the_store_agrees_with_the_model(self):
        held = {(name, plot_of(one)) for name, one in self.held.items()}
        self.ids = {id: {one if one in held else (None, one[1]) for one in led} for id, led in self.ids.items()}
        if self.is_queued:
            self.is_queued, self.was_queued = False, True
            return
        reader = self.writers[0]
        reader.settle()
        rows = list(reader.export_documents())
        assert {found.id: found for _, found, _ in rows} == self.held
        assert (len(rows), read_log(reader.store).deleted.keys()) == (len(self.held), self.deleted.keys())
        clusters = defaultdict(set)
        for row, found, _ in rows:
            clusters[row.cluster].add((found.id, plot_of(found)))
        entries = {entry.id: entry for entry in reader.store.scan("any")}
        self.check_bookkeeping(reader, entries, rows)
        self.check_corrections(reader, entries, clusters)
        self.check_ids(reader, clusters)

    def check_bookkeeping(self, reader, entries, rows):
        """Search, the heads and a partition made from scratch all agree with the clusters."""
        members = defaultdict(set)
        for entry in entries.values():
            members[entry.placement.cluster].add(entry.id)
        afresh = Partition(entries.values(), read_log(reader.store)).parts
        assert sorted(map(sorted, members.values())) == sorted(sorted(one.id for one in part) for part in afresh)
        assert Counter(entry.placement.cluster for entry in entries.values() if entry.head) == Counter(members.keys())
        shown = {(hit.id, hit.cluster) for hit in reader.search(Search(query="said", size=20)).hits}
        assert shown == {(row.id, row.cluster) for row, _, _ in rows if row.representative}

    def check_corrections(self, reader, entries, clusters):
        """From the newest back, each holds unless those before it in that order, or distinct values, rule it out."""
        log, is_distinct = read_log(reader.store), bool(reader.store.meta()["settings"]["distinct"])
        cluster_of = {name: entry.placement.cluster for name, entry in entries.items()}
        together, apart, pinned = {name: {name} for name in entries}, [], {}
        merged, parted = {plot: {plot} for plot in range(3)}, set()
        for shown in reversed(reader.corrections()):
            one = log.applied(log.corrections[shown.id])
            documents, others = ([name for name in some if name in entries] for some in (one.documents, one.others))
            if one.kind != "deleted":
                assert self.plots(documents + others) <= self.made[one.id], "it has passed to another story"
            if one.kind == "represents" and documents:
                assert shown.overruled == (pinned.setdefault(cluster_of[documents[0]], documents[0]) != documents[0])
            for first, second in product(documents, others) if one.kind == "different" else ():
                parted |= self.plots([first, second])
                if second not in together[first]:
                    apart.append((first, second))
                    assert cluster_of[first] != cluster_of[second] or is_distinct
            for first, second in combinations(
                {"same": documents + others, "different": documents}.get(one.kind, ()), 2
            ):
                plots = set().union(*(merged[plot] for plot in self.plots([first, second])))
                merged |= dict.fromkeys(plots, plots)
                both = together[first] | together[second]
                if not any(both.issuperset(pair) for pair in apart):
                    together |= dict.fromkeys(both, both)
                    assert cluster_of[first] == cluster_of[second] or is_distinct
        assert {entry.id for entry in entries.values() if entry.pinned} == set(pinned.values())
        for members in clusters.values():
            plots = {plot for _, plot in members}
            assert plots <= merged[min(plots)], "nobody merged these stories"
            assert not is_distinct or len({self.held[name].extra["town"] for name, _ in members} - {None}) < 2
        parted = set().union(*map(merged.get, parted))  # a story may be merged with both sides of a split
        for plot in set(range(3)) - parted if not is_distinct else ():
            assert sum(plot in dict(members).values() for members in clusters.values()) < 2, "nobody split this story"

    def check_ids(self, reader, clusters):
        """While a document that an id led to is left, it leads to that story; after that, to none but a former one."""
        for cluster, before in self.ids.items():
            now = set()
            with suppress(NotFoundError):
                now = clusters[reader.resolve(cluster)]
            plots, last = {plot for _, plot in now}, {plot for _, plot in before}
            self.once_led_to[cluster] |= last
            # Settling a queue may have left the id, unseen, to just those that the next operation removed.
            if (all if self.was_queued else any)(name for name, _ in before):
                assert plots & last
            else:
                assert not plots or plots & self.once_led_to[cluster]
            self.ids[cluster] = now or before
        self.ids |= clusters
        self.was_queued = False


def test_every_operation_agrees_with_the_model(address, monkeypatch):
    monkeypatch.setattr(writer, "QUEUE_BATCH", 3)
    monkeypatch.setattr(lease, "LEASE_SECONDS", 0.05)
    monkeypatch.setattr(lease, "RENEWALS", 1e-4)  # the writers act in turn, so only a killed one is ever waited for
    numbers, counts = count(), Counter()

    @contextmanager
    def new_address():
        if on_server(address):
            with unused_index(address.rpartition("/")[0]) as index:
                yield index
        else:
            yield f"{address}.{next(numbers)}"

    operations = int(os.environ.get("ONEFOLD_TEST_OPERATIONS", 0)) or (30 if on_server(address) else 300)
    rules = settings(
        max_examples=operations // STEPS + 1, stateful_step_count=STEPS, derandomize=True, deadline=None, database=None,
        phases=[Phase.generate], suppress_health_check=list(HealthCheck),
    )  # fmt: skip
    run_state_machine_as_test(lambda: Stores(new_address, counts), settings=rules)
    print(dict(counts))
    assert counts["operations"] > operations / 4
