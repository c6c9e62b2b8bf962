import numpy as np

import scenes
from articles import LIBRARY, ORCHARD, VACANCY, lines
from onefold.dedup_core import Document, Settings, cluster
from onefold.dedup_core.candidates import neighbours_among
from onefold.dedup_core.clusters.aligning import align_pairs, in_batches
from onefold.dedup_core.clusters.batch import corpus_of
from onefold.dedup_core.clusters.shortlist import shortlist
from onefold.dedup_core.judge.features import PAIR


def test_the_most_promising_pairs_and_the_longest_partner_are_kept():
    promise = np.array([0.1, 0.9, 0.2, 0.8, 0.7, 0.3, 0.1], np.float32)
    kept = shortlist(np.array([8] * 6 + [9]), np.array([*range(6), 5]), promise, np.zeros(7, np.bool_))
    assert np.flatnonzero(kept).tolist() == [0, 1, 3, 4, 6]


def test_batches_have_every_pair_once_and_keep_a_story_together():
    pairs = [(story + 100 * (n + 1), story + 100 * n) for n in range(3) for story in range(100)]
    shorters, longers = np.array(pairs).T
    batches = in_batches(shorters, longers, np.full(400, 3000, np.uint32))
    assert sorted(np.concatenate(batches)) == list(range(300))
    assert 1 < len(batches) < 20
    assert sum(len({*(longers[batch] % 100)}) for batch in batches) < 100 + len(batches)


def test_the_texts_of_many_batches_are_fetched_at_once():
    fetched = []

    def documents_at(numbers):
        fetched.append(numbers)
        return [Document(str(number), LIBRARY) for number in numbers]

    pairs, rows = np.zeros(4, PAIR), np.arange(4)
    align_pairs(rows + 4, rows, pairs, rows, np.full(8, 500_000, np.uint32), documents_at)
    assert fetched == [list(range(8))] and (pairs["aligned"] == 1).all()


def test_a_document_with_an_identical_twin_is_not_aligned():
    documents = [Document("longer", f"{LIBRARY} It is late."), Document("a", LIBRARY), Document("b", LIBRARY)]
    pool, _ = corpus_of(documents, Settings()).pool(np.arange(3))
    neighbours = neighbours_among(pool.fingerprints)
    assert neighbours.owners()[pool.judge(neighbours)["skipped"]].tolist() == [2]
    assert len({row.cluster for row in cluster(documents)}) == 1


def test_a_copy_for_the_same_town_is_aligned_before_closer_copies_for_others():
    others = [Document(f"other {n}", f"{VACANCY}{' Thanks.' * (n + 4)}", extra={"town": n}) for n in range(1, 7)]
    texts = VACANCY, f"{VACANCY} Come and see us."
    pair = [Document(str(n), text, extra={"town": "Leeds"}) for n, text in enumerate(texts)]
    first, second, *_ = cluster(pair + others, {"distinct": "town"})
    assert first.cluster == second.cluster


def verdicts_on(documents):
    pool, _ = corpus_of(documents, Settings()).pool(np.arange(len(documents)))
    return pool.judge(neighbours_among(pool.fingerprints))


def test_the_gate_spares_hopeless_pairs_their_alignment():
    quoting = [Document("a", f"{ORCHARD}\n{lines(LIBRARY, 3, 5)}"), Document("b", LIBRARY)]
    edited = [Document("a", LIBRARY.replace("small", "modest")), Document("b", LIBRARY)]
    assert [verdicts_on(pair)["skipped"].any() for pair in (quoting, edited)] == [True, False]


def test_verdicts_do_not_depend_on_how_many_pairs_are_decided_at_once(monkeypatch):
    documents = [document for scene in scenes.SCENES for document in scenes.shuffled(scene())]
    at_once = verdicts_on(documents).tolist()
    monkeypatch.setattr("onefold.dedup_core.clusters.pool._PIECE", 20)
    monkeypatch.setattr("onefold.dedup_core.clusters.pool._PAIRS_AT_ONCE", 50)
    assert verdicts_on(documents).tolist() == at_once
