"""Random arrivals, deletions, corrections and undos by two writers, checked against a simple model."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

import pytest

from onefold.dedup_core import Document
from onefold.dedup_core.errors import InputError
from onefold.es_plugin import Collection
from onefold.es_plugin.write import settle
from onefold.es_plugin.write.load import StagedLoad
from scenes import story
from stories import embedded_only

STORIES = 3
LENGTHS = (100, 93, 72)  # percent of the story that each version has; no version is equally far from the other two
NAMES = [f"d{n:02}" for n in range(14)]


@cache
def text_of(plot, version):
    title, text = story(f"model {plot}")
    return title, text[: len(text) * LENGTHS[version] // 100]


def document(name, plot, version):
    title, text = text_of(plot, version)
    return Document(name, text, f"https://{name}.example/a", title)


def add_in_any_way(collection, documents, luck):
    if luck < 0.7:
        return collection.add(documents, judge=luck < 0.35, skip_deleted=True)
    with StagedLoad(collection.store, print) as staged:
        outcomes = staged.add(documents, judge=False, skip_deleted=True)
        staged.settle()
    return outcomes


class Model:
    """A cluster for each story; then each correction in turn. Nothing is incremental."""

    def __init__(self):
        self.stored = {}  # name: (story, version)
        self.corrections = {}  # id: (kind, documents, others)
        self.stand_ins = {}
        self.deleted = {}  # correction id: (name, story, version)

    def distance(self, name, other):
        return abs(LENGTHS[self.stored[name][1]] - LENGTHS[self.stored[other][1]])

    def present(self, names):
        found = set()
        for name in names:
            chain = [name]
            while chain[-1] not in self.stored and self.stand_ins.get(chain[-1]) not in (None, *chain):
                chain.append(self.stand_ins[chain[-1]])
            found |= {chain[-1]} & self.stored.keys()
        return found

    def clusters(self):
        parts = [{name for name in self.stored if self.stored[name][0] == plot} for plot in range(STORIES)]
        merges = []
        for kind, documents, others in self.corrections.values():
            named = self.present(documents)
            if kind == "same":
                merges.append(named)
                parts = [part for part in parts if not part & named] + [set().union(*(p for p in parts if p & named))]
            elif kind == "different":
                leaving = named - set(others)
                staying = self.present(others) - leaving - set(documents)
                parts = [side for part in parts for side in self.split(part, leaving, staying, merges)]
        return {frozenset(part) for part in parts if part}

    def split(self, part, leaving, staying, merges):
        if not (part & leaving and part & staying):
            return [part]
        leaves = {name: name in leaving for name in part & (leaving | staying)}
        for _ in range(STORIES):
            named = dict(leaves)
            for name in part - named.keys():
                if mates := [other for other in named if self.stored[other][0] == self.stored[name][0]]:
                    leaves[name] = min((self.distance(name, other), named[other]) for other in mates)[1]
            waiting = part - leaves.keys()
            for merged in merges:
                if sides := [leaves[name] for name in merged & leaves.keys()]:
                    leaves |= dict.fromkeys(merged & waiting, all(sides))
        return [{name for name in part if leaves.get(name, False) == side} for side in (False, True)]

    def cluster_of(self, name):
        return next(part for part in self.clusters() if name in part)

    def pinned(self, part):
        pins = [names[0] for kind, names, _ in self.corrections.values() if kind == "represents" and names[0] in part]
        return pins[-1] if pins else None

    def remove(self, name, ranks):
        """The closest copy stands in for a page that a merge or a split rests on."""
        carried = {name}
        for _ in NAMES:
            carried |= {absent for absent, stand_in in self.stand_ins.items() if stand_in in carried}
        ties = [(*names, *others) for kind, names, others in self.corrections.values() if kind in ("same", "different")]
        if any(carried.intersection(names) for names in ties):
            mates = [one for one in self.cluster_of(name) - {name} if self.stored[one][0] == self.stored[name][0]]
            self.stand_ins[name] = min(mates, key=lambda one: (self.distance(name, one), ranks[one]), default=None)
        return self.stored.pop(name)


class Run:
    def __init__(self, seed):
        self.chance, self.model = random.Random(seed), Model()
        self.given = set()  # the cluster ids whose stories have not been deleted

    def step(self, writer):
        acts = [self.add] * 5 + [self.split] * 2 + [self.merge] * 2 + [self.undo] * 3
        acts += [self.separate, self.pin, self.delete, self.remove]
        self.chance.choice(acts if len(self.model.stored) > 4 else [self.add])(writer)

    def some(self, count):
        return self.chance.sample(sorted(self.model.stored), count)

    def add(self, writer):
        model, chance = self.model, self.chance
        names = chance.sample(NAMES, chance.randint(1, 3))
        pages = {name: (chance.randrange(STORIES), chance.randrange(len(LENGTHS))) for name in names}
        documents = [document(name, *page) for name, page in pages.items()]
        outcomes = add_in_any_way(writer, documents, chance.random())
        deleted = {name: number for number, (name, *_) in model.deleted.items()}
        for added in outcomes:
            assert added.deleted == (added.id in deleted)
            if added.deleted:
                model.deleted[deleted[added.id]] = added.id, *pages[added.id]
            else:
                model.stored[added.id] = pages[added.id]
                self.given.add(added.cluster)

    def split(self, writer):
        (name,) = self.some(1)
        if others := self.model.cluster_of(name) - {name}:
            self.model.corrections[writer.split([name])] = "different", [name], others

    def separate(self, writer):
        first, second = self.some(2)
        self.model.corrections[writer.separate(first, second)] = "different", [first], [second]

    def merge(self, writer):
        names = self.some(2)
        self.model.corrections[writer.merge(names)] = "same", names, []

    def pin(self, writer):
        names = self.some(1)
        self.model.corrections[writer.pin(*names)] = "represents", names, []

    def leave(self, writer, name):
        if len(self.model.cluster_of(name)) == 1:
            cluster = writer.find(name).placement.cluster
            self.given = {given for given in self.given if writer.resolve(given) != cluster}
        return self.model.remove(name, {entry.id: entry.rank for entry in writer.store.scan("rank")})

    def delete(self, writer):
        (name,) = self.some(1)
        page = self.leave(writer, name)
        writer.delete([name])
        number = writer.corrections()[-1].id
        self.model.corrections[number], self.model.deleted[number] = ("deleted", [name], []), (name, *page)

    def remove(self, writer):
        (name,) = self.some(1)
        self.leave(writer, name)
        assert writer.remove([name]) == [name]

    def undo(self, writer):
        if self.model.corrections:
            number = self.chance.choice(list(self.model.corrections))
            writer.undo(number)
            del self.model.corrections[number]
            if number in self.model.deleted:
                name, *page = self.model.deleted.pop(number)
                self.model.stored[name] = tuple(page)


def clusters_by_id(collection):
    """The representative comes first."""
    clusters = {}
    for row in collection.export():
        clusters.setdefault(row.cluster, []).append(row.id)
    return clusters


def check_against_the_model(address, seed, steps):
    run, before = Run(seed), {}
    with Collection(address) as first, Collection(address) as second:
        for _ in range(steps):
            pages = dict(run.model.stored)
            run.step(run.chance.choice([first, second]))
            reader = run.chance.choice([first, second])
            reader.settle()
            clusters = clusters_by_id(reader)
            assert set(map(frozenset, clusters.values())) == run.model.clusters()
            pins = {run.model.pinned(members) for members in clusters.values()} - {None}
            assert pins == {entry.id for entry in reader.store.scan("rank") if entry.pinned}
            assert pins <= {members[0] for members in clusters.values()}
            assert [correction.id for correction in reader.corrections()] == list(run.model.corrections)
            for cluster in before.keys() - clusters.keys() | {c for c in before if before[c] != clusters.get(c)}:
                same_story = [name for name in before[cluster] if run.model.stored.get(name, [-1])[0] == pages[name][0]]
                assert not same_story or set(same_story) & set(clusters[reader.resolve(cluster)])
            run.given |= clusters.keys()
            before = clusters
        assert {first.resolve(cluster) for cluster in run.given} == before.keys()


def test_two_writers_in_turn_agree_with_the_model(address):
    check_against_the_model(address, 1, 24)


@embedded_only
@pytest.mark.parametrize(("seed", "batch"), [(2, settle.BATCH), (11, 3), (14, 3)])
def test_longer_runs_agree_too_even_with_clusters_larger_than_a_batch(address, monkeypatch, seed, batch):
    monkeypatch.setattr(settle, "BATCH", batch)
    check_against_the_model(address, seed, 80)


class Writer:
    """Adds new pages and corrects at random, knowing nothing of what others do meanwhile."""

    def __init__(self, collection, names, seed):
        self.collection, self.names, self.chance = collection, names, random.Random(seed)
        self.pages, self.given = {}, {}  # by name; and the stories that each id was given out for

    def step(self):
        collection, chance = self.collection, self.chance
        stored = sorted(entry.id for entry in collection.store.scan("rank"))
        if len(stored) < 3 or chance.random() < 0.4:
            name = chance.choice(self.names)
            page = self.pages.setdefault(name, (chance.randrange(STORIES), chance.randrange(len(LENGTHS))))
            (added,) = add_in_any_way(collection, [document(name, *page)], chance.random())
            self.given.setdefault(added.cluster, set()).add(name)
        else:
            first, second = chance.sample(stored, 2)
            made = [correction.id for correction in collection.corrections()] or ["none"]
            acts = (collection.split, [first]), (collection.merge, [first, second]), (collection.pin, first)
            act, argument = chance.choice([*acts, (collection.undo, chance.choice(made))])
            with suppress(InputError):
                act(argument)
        collection.settle()
        for cluster, members in clusters_by_id(collection).items():
            self.given.setdefault(cluster, set()).update(members)


def check_the_end(collection, writers):
    """The clusters are those of the log, each has its newest pin, and no id has died."""
    collection.settle()
    clusters, model = clusters_by_id(collection), Model()
    stored = {name for members in clusters.values() for name in members}
    model.stored = {name: page for writer in writers for name, page in writer.pages.items() if name in stored}
    model.corrections = {made.id: (made.kind, made.documents, made.others) for made in collection.corrections()}
    assert set(map(frozenset, clusters.values())) == model.clusters()
    pins = {model.pinned(members) for members in clusters.values()} - {None}
    assert pins == {entry.id for entry in collection.store.scan("rank") if entry.pinned}
    assert {collection.resolve(cluster) for writer in writers for cluster in writer.given} <= clusters.keys()


def test_two_writers_at_once_end_as_the_log_says(address):
    with Collection(address) as first, Collection(address) as second, ThreadPoolExecutor(2) as threads:
        writers = [Writer(first, NAMES[::2], 1), Writer(second, NAMES[1::2], 2)]
        list(threads.map(lambda writer: [writer.step() for _ in range(8)], writers))
        check_the_end(first, writers)


class KilledError(Exception):
    pass


def check_interference(address, seed, steps):
    """Before any of one writer's writes, the other may do a whole step, or the first may be killed."""
    chance, armed = random.Random(seed), True

    def interfered(write):
        def late(*arguments):
            if armed and (luck := chance.random()) < 0.2:
                if luck < 0.05:
                    raise KilledError
                writers[1].step()
            return write(*arguments)

        return late

    with Collection(address) as first, Collection(address) as second:
        writers = [Writer(first, NAMES[:8:2], seed), Writer(second, NAMES[1:8:2], -seed - 1000)]
        for name in "put", "commit", "add_notes", "add_note_once":
            setattr(first.store, name, interfered(getattr(first.store, name)))
        for _ in range(steps):
            armed = True
            with suppress(KilledError):
                writers[0].step()
            armed = False
            check_the_end(second, writers)


@embedded_only
@pytest.mark.parametrize("seed", range(2))
def test_a_writer_that_is_overtaken_or_killed_at_any_write_leaves_nothing_wrong(address, seed):
    check_interference(address, seed, 25)
