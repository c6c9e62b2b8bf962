import random

import pytest

from onefold.dedup_core import compare
from onefold.dedup_core.align.passages import shared_runs
from onefold.dedup_core.clusters.batch import cluster
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.methods.pat_tree import cluster_texts, measure, prepared, shared_passages, summary
from onefold.dedup_core.methods.registry import method_for
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.text.folding import as_text, code_points, fold_letters
from onefold.dedup_core.verdict import Reason
from texts import chinese, edited, prose


def settings(**chosen):
    return Settings().changed({"method": "pat-tree", **chosen})


def copy(first, second, **chosen):
    return cluster_texts([first, second], settings(**chosen)) == [0, 0]


def han(seed, count):
    return chinese(seed, count).replace("。", "")


def weight(text):
    return len(text) + 2 * text.count("中")


def test_the_patents_14_characters_of_40_and_60_are_over_a_fifth_of_both_but_not_a_quarter():
    texts = han(1, 14) + han(2, 26), han(3, 46) + han(1, 14)
    literal = {"run_measure": "longest", "run_low": 12}
    assert copy(*texts, **literal, run_ratio=0.2, run_ratio_longer=0.2)
    assert not copy(*texts, **literal, run_ratio=0.25, run_ratio_longer=0.25)


def test_the_patents_character_tree_gives_each_run_with_the_texts_that_hold_it():
    texts = ["今年春天来得早，今天天气很好", "他说今天天气很好", "花在今年春天开了", "没有相同的话"]
    assert measure(texts, settings(run_low=12)).longest[0, 1:].tolist() == [3 * 6, 3 * 4, 0]


def test_a_run_over_the_high_threshold_needs_no_ratio_and_one_under_the_low_counts_for_nothing():
    texts = prose(1, 900) + prose("both", 100), prose("both", 100) + prose(2, 900)
    assert not copy(*texts)
    assert copy(*texts, run_high=400)
    assert not copy(prose(1), prose(1), run_low=2000)


def test_all_runs_together_survive_edits_that_defeat_the_longest():
    assert copy(prose(1), edited(prose(1), 0.05))
    assert not copy(prose(1), edited(prose(1), 0.05), run_measure="longest")


def test_a_fold_makes_no_chains_and_a_digest_glues_nothing():
    words = prose(1, 900).split()
    assert cluster_texts([" ".join(words[at : at + 300]) for at in (0, 80, 160)], settings()) == [0, 0, 2]
    stories = [prose(seed) for seed in range(10)]
    assert cluster_texts(["\n".join(stories), *stories], settings()) == list(range(11))


@pytest.mark.parametrize("texts", [[], ["one"], ["", ""], ["Port closed", "Port closed", "\0\ud800"]])
def test_empty_and_tiny_texts_fold_with_nothing(texts):
    assert cluster_texts(texts, settings()) == list(range(len(texts)))
    assert all(verdict.reason == Reason.NO_TEXT for verdict in method_for(settings()).judge("", texts))


def test_regional_terms_and_punctuation_are_optional_steps():
    taiwan, mainland = "我的電腦，裝了新軟體。", "我的计算机装了新软件！"
    assert as_text(prepared(taiwan, settings())) == as_text(prepared(mainland, settings())) == "我的计算机装了新软件"
    assert as_text(prepared(taiwan, settings(regional_terms=False, keep_punctuation=True))) == "我的电脑,装了新软体。"


@pytest.mark.parametrize("between", ["\t", ",", "; "])
def test_a_users_synonyms_are_kept_by_content_and_match_whole_words(tmp_path, between):
    path = tmp_path / "terms.csv"
    rows = [("Lorry", "truck"), (), ("New York", "New York City"), ("计算器", "電腦")]
    path.write_bytes("\r\n".join(map(between.join, rows)).encode("utf-8-sig"))
    chosen = settings(synonyms=str(path), regional_terms=False)
    path.unlink()
    text = "A LORRY, lorryload, New\nYork, New York City, 计算器"
    assert as_text(prepared(text, chosen.changed({}))) == "atrucklorryloadnewyorkcitynewyorkcity电脑"


def test_a_bad_list_of_synonyms_is_refused_with_its_line(tmp_path):
    with pytest.raises(SettingError, match="readable UTF-8 file"):
        settings(synonyms=str(tmp_path / "terms.csv"))
    (tmp_path / "terms.csv").write_text("lorry,truck\nlift\n")
    with pytest.raises(SettingError, match="line 2"):
        settings(synonyms=str(tmp_path / "terms.csv"))


def test_a_summary_keeps_the_sentences_on_the_subject():
    story = "The harbour bridge reopened after repairs on Monday.\nRepairs to the harbour bridge had begun on a Monday."
    texts = f"Subscribe now for unlimited crosswords, recipes, puzzles!\n{story}", f"{story}\n{han(1, 40)}"
    assert summary(texts[0], 2) == summary(texts[1], 2) == story
    assert copy(*texts, summary_sentences=2, run_ratio=1)
    assert not copy(*texts, run_ratio=1)


@pytest.mark.parametrize("seed", range(20))
def test_overlaps_agree_with_trying_every_substring(seed):
    chance = random.Random(seed)
    count, low = chance.choice([2, 5, 70]), chance.randint(1, 9)
    texts = ["".join(chance.choices("aab中", k=chance.randrange(16))) for _ in range(count)]
    found = measure(texts, settings(run_low=low))
    for one, text in enumerate(texts):
        spans = [(start, end) for end in range(len(text) + 1) for start in range(end) if weight(text[start:end]) >= low]
        for other in set(range(count)) - {one}:
            shared = [(start, end) for start, end in spans if text[start:end] in texts[other]]
            assert found.longest[one, other] == max((weight(text[start:end]) for start, end in shared), default=0)
            covered = {at for start, end in shared if weight(text[start : end - 1]) < low for at in range(start, end)}
            assert found.covered[one, other] == sum(weight(text[at]) for at in covered)


@pytest.mark.parametrize("seed", range(20))
def test_shared_runs_agree_with_a_greedy_search(seed):
    chance = random.Random(seed)
    for _ in range(20):
        first, second = ("".join(chance.choices("aab中", k=chance.randrange(30))) for _ in range(2))
        second = first if chance.random() < 0.2 else second
        low, expected, start = chance.randint(1, 8), [], 0
        while start < len(first):
            run = max((first[start:end] for end in range(len(first) + 1) if first[start:end] in second), key=len)
            if weight(run) >= low:
                expected.append((start, run))
            start += len(run) if weight(run) >= low else 1
        runs = shared_runs(code_points(first), code_points(second), low)
        assert [(run.start, second[run.source :][: run.length]) for run in runs] == expected


def test_passages_point_into_the_texts_as_they_were_written():
    first, second = (
        "Intro: the ﬁnal café closed on Monday, 電腦 too. Bye",
        "x THE FINAL CAFE closed on monday 电脑 too!",
    )
    (found,) = shared_passages(first, second)
    assert first[found.first_start : found.first_end] == "the ﬁnal café closed on Monday, 電腦 too"
    assert second[found.second_start : found.second_end] == "THE FINAL CAFE closed on monday 电脑 too"


def test_a_passage_that_both_texts_repeat_is_found_in_each_of_its_places():
    refrain = prose("refrain", 30)
    found = shared_passages(f"{refrain} 1 {refrain}", f"{refrain} 2 {refrain}")
    assert [passage.second_start for passage in found] == [0, len(refrain) + 3]


def test_repetitive_texts_give_few_passages():
    first = "ab " * 200_000
    passages = shared_passages(first, "ab" * 50_000)
    assert [len(fold_letters(first[found.first_start : found.first_end])) for found in passages] == [100_000] * 4


def test_the_method_clusters_documents():
    texts = [prose(1), prose(2), edited(prose(1), 0.03)]
    found = cluster([Document(str(at), text) for at, text in enumerate(texts)], settings())
    assert found[0].cluster == found[2].cluster != found[1].cluster


def test_a_short_copy_of_a_member_joins_if_the_core_has_all_of_it():
    text = prose("long", 1000)
    documents = [Document(str(size), text[:size]) for size in (len(text), len(text) // 3, len(text) // 9)]
    assert not compare(documents[0], documents[2], {"method": "pat-tree"}).copy
    assert len({row.cluster for row in cluster(documents, {"method": "pat-tree"})}) == 1
