"""A store learns from its merges and splits."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

from onefold.dedup_core import Document, Reason, Settings, cluster
from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.judge.scorer import needed_score
from onefold.dedup_core.trees import Trees
from onefold.es_plugin import Collection
from onefold.es_plugin.learning import queue
from onefold.es_plugin.learning.queue import ReviewQueue
from onefold.es_plugin.storage.settings import change_meta, is_settled
from tastes import documents_of, folded, releases, reposts, vacancies, variants
from texts import edited, prose

SHOP, OTHER_SHOP, MANUAL = variants(), variants(6, "other.example"), releases(6)
embedded_only = pytest.mark.parametrize("address", ["embedded"], indirect=True)  # nothing in it depends on the store


def ids(pair):
    return [document.id for document in pair]


def changed(pairs):
    return sorted(sorted((pair.a, pair.b)) for pair in pairs)


def outdate(collection):
    """As if an earlier release had judged the store."""
    meta = collection.store.meta()
    learned = meta["settings"]["learned"] | {"judge": meta["judge"] - 1}
    change_meta(collection.store, judge=learned["judge"], settings=meta["settings"] | {"learned": learned})


@pytest.fixture
def collection(address):
    """Four of the shop's pairs are merged."""
    with Collection(address) as opened:
        opened.add(documents_of(SHOP, OTHER_SHOP, MANUAL))
        for pair in SHOP[:4]:
            opened.merge(ids(pair))
        yield opened


def test_a_dry_run_lists_what_learning_then_changes_and_forgetting_takes_back(collection):
    before, rest = list(collection.export()), sorted(map(ids, SHOP[4:]))
    foreseen = collection.learn(dry_run=True)
    assert (changed(foreseen.joined), foreseen.parted) == (rest, ())
    assert (foreseen.answers, foreseen.default_wrong, foreseen.held_out_wrong) == (4, 4, 0)
    assert foreseen.findings[0].startswith("On shop.example, pages can be copies although ")
    assert (list(collection.export()), collection.settings.learned) == (before, None)

    assert collection.learn() == foreseen
    assert all(folded(collection.export(), SHOP + MANUAL)) and not any(folded(collection.export(), OTHER_SHOP))
    assert collection.explain(*ids(SHOP[8])).reason == Reason.LEARNED_COPY
    assert collection.learn() == replace(foreseen, joined=())

    foreseen = collection.learn(forget=True, dry_run=True)
    assert changed(foreseen.parted) == rest and collection.learn(forget=True) == foreseen
    assert folded(collection.export(), SHOP) == [True] * 4 + [False] * 8


@embedded_only
def test_a_correction_is_never_overruled(collection):
    collection.merge(ids(SHOP[4]))  # five answers outweigh the one against
    collection.separate(*ids(SHOP[5]))
    assert ids(SHOP[5]) not in changed(collection.learn(dry_run=True).joined)
    collection.learn()
    assert folded(collection.export(), SHOP) == [number != 5 for number in range(12)]


@embedded_only
def test_later_arrivals_are_judged_by_it_in_any_order(collection):
    collection.learn()
    later = documents_of(variants(20)[12:])
    for document in random.Random(3).sample(later, len(later)):
        collection.add([document])
    assert all(folded(collection.export(), variants(20)))


@embedded_only
def test_undone_answers_teach_nothing_and_the_store_keeps_what_it_has(collection):
    learned = collection.learn().learned
    for correction in collection.corrections()[1:]:
        collection.undo(correction.id)
    lesson = collection.learn()
    assert (lesson.learned, lesson.answers, collection.settings.learned) == (None, 1, learned)


@embedded_only
def test_a_file_carries_it_to_dedupe_and_to_another_store(collection, tmp_path):
    collection.learn(dry_run=True, output="learned.json")
    assert all(folded(cluster(documents_of(SHOP), {"learned": "learned.json"}), SHOP))
    with Collection(tmp_path / "other.db") as other:
        other.add(documents_of(SHOP))
        assert len(other.learn(learned="learned.json").joined) == len(SHOP)


@embedded_only
@pytest.mark.parametrize("finish", [Collection.settle, Collection.recluster])
def test_a_store_learns_again_when_the_judge_has_changed(collection, address, finish):
    learned = collection.learn().learned
    outdate(collection)
    with Collection(address) as reopened:
        assert reopened.settings.learned is None
        finish(reopened)
        assert reopened.settings.learned == learned and all(folded(reopened.export(), SHOP))
        assert is_settled(reopened.store)


@embedded_only
def test_weights_from_a_file_are_dropped_with_a_warning_when_the_judge_has_changed(collection, tmp_path, caplog):
    with Collection(tmp_path / "other.db", {"learned": collection.learn(dry_run=True).learned}) as other:
        other.add(documents_of(SHOP))
        outdate(other)
        other.settle()
        assert not any(folded(other.export(), SHOP)) and is_settled(other.store)
    assert caplog.text.count("had learned weights for an earlier judge") == 1


@embedded_only
def test_a_program_that_gives_its_settings_opens_a_store_that_has_learned(collection, address):
    learned = collection.learn().learned
    with Collection(address, Settings()) as again:
        again.recluster(Settings(strictness="strict"))
        assert again.settings.learned == learned


def test_splits_teach_that_a_field_matters_also_when_it_changes_later(address):
    jobs = vacancies()
    with Collection(address) as collection:
        collection.add(documents_of(jobs))
        for number, pair in enumerate(jobs[:8]):
            collection.merge(ids(pair)) if number % 2 else collection.split(ids(pair)[1:])
        assert changed(collection.learn().parted) == sorted(map(ids, jobs[8::2]))
        collection.add([replace(jobs[10][1], extra=jobs[10][0].extra), replace(jobs[11][0], extra=jobs[0][0].extra)])
        assert folded(collection.export(), jobs[10:12]) == [True, False]


@embedded_only
def test_merges_of_unrelated_texts_are_left_out(address):
    with Collection(address) as collection:
        collection.add(Document(str(number), prose(number), title="One title") for number in range(8))
        for number in 0, 2, 4:
            collection.merge([str(number), str(number + 1)])
        lesson = collection.learn()
    assert (lesson.learned, lesson.answers, lesson.unusable) == (None, 0, 3)


def test_a_store_without_documents_or_with_a_patented_method_says_so(tmp_path):
    with Collection(tmp_path / "empty.db") as collection:
        assert collection.learn().summary.startswith("There are no answers")
    with Collection(tmp_path / "other.db", {"method": "segments"}) as other, pytest.raises(SettingError, match="only"):
        other.learn()


@embedded_only
def test_the_queue_spreads_its_questions_over_sites_and_rules(address):
    with Collection(address) as collection:
        collection.add(documents_of(variants(30), OTHER_SHOP, releases()))
        collection.settle()
        waiting = ReviewQueue(collection.store).waiting
    assert len(waiting) == 48
    assert {one.topic.site for one in waiting[:8]} == {"shop.example", "other.example", "docs.example"}


@embedded_only
def test_a_few_of_many_sure_merges_are_asked_and_teach_the_rest(address):
    pairs = reposts("quoter.example", ["source.example"] * 20)
    with Collection(address) as collection:
        collection.add(documents_of(pairs[:5]))
        assert ReviewQueue(collection.store).total == 0
        collection.add(documents_of(pairs[5:]))
        asked = ReviewQueue(collection.store).waiting
        for one in asked:
            collection.separate(*one.ids)
        assert (len(asked), len(collection.learn().parted)) == (8, 12)


def test_a_long_queue_lists_each_pair_once(collection, monkeypatch):
    monkeypatch.setattr(queue, "_MOST_DOUBTFUL", 5)
    monkeypatch.setattr(queue, "_SAMPLED", 12)
    waiting = ReviewQueue(collection.store)
    listed = [entry.id for start in range(0, 30, 3) for entry in waiting.entries(start, 3)]
    assert len(waiting.waiting) < len(set(listed)) == len(listed) == waiting.total == 20


@embedded_only
@pytest.mark.parametrize("strictness", ["strictest", "loosest"])
def test_an_answer_that_confirmed_a_verdict_outlasts_another_strictness(address, monkeypatch, strictness):
    same = strictness == "strictest"
    score = needed_score("normal") + (0.3 if same else -0.3)
    monkeypatch.setattr(Trees, "scores", lambda model, rows: np.full(len(rows), score))
    pairs = [(Document(f"{n}a", prose(n)), Document(f"{n}b", edited(prose(n), 0.1)[:-200])) for n in range(2)]
    with Collection(address) as collection:
        collection.add(documents_of(pairs))
        assert folded(collection.export(), pairs) == [same, same]
        collection.merge(ids(pairs[0])) if same else collection.separate(*ids(pairs[0]))
        collection.recluster({"strictness": strictness})
        assert folded(collection.export(), pairs) == [same, not same]
