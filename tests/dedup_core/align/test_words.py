import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from articles import LIBRARY, LOCK, lines
from onefold.dedup_core import compare
from onefold.dedup_core.align.words import Alignment, _align_two, swaps_between
from onefold.dedup_core.text.words import NOWHERE, read_words


def words_of(text):
    words, _, (_, count) = read_words([text])
    return [text[word["start"] : word["end"]] for word in words[:count]]


def swapped(first, second):
    return [(first[slice(*swap.first)], second[slice(*swap.second)]) for swap in swaps_between(first, second)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("From -5 to 1,500.25, in C++ or C#.", ["From", "-5", "to", "1,500.25", "in", "C++", "or", "C#"]),
        ("co\u00adoperate, well-known", ["co\u00adoperate", "well", "known"]),
        ("港口有14艘船", ["港", "口", "有", "14", "艘", "船"]),
        ("", []),
    ],
)
def test_words(text, words):
    assert words_of(text) == words


def test_a_syllable_in_pieces_is_the_same_word():
    words, _, bounds = read_words(["항구 ガス", unicodedata.normalize("NFD", "항구") + " ｶﾞｽ"])
    assert words["hash"][: bounds[1]].tolist() == words["hash"][bounds[1] : bounds[2]].tolist()


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["gate", "lock", "sill", "oak"]), max_size=40))
def test_each_word_has_its_count_and_leads_to_its_next_use(text):
    words = read_words([" ".join(text)]).words[: len(text)]
    assert words["count"].tolist() == [text.count(word) for word in text]
    assert words["next_use"].tolist() == [
        text.index(word, at + 1) if word in text[at + 1 :] else NOWHERE for at, word in enumerate(text)
    ]


@settings(derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from("abcd"), min_size=1, max_size=48)] * 2)
def test_a_gap_is_aligned_by_its_longest_common_subsequence(first, second):
    texts = read_words([" ".join(first), " ".join(second)])
    texts.words["phrase"][: texts.bounds[-1]] = 0  # so that all of the texts is one gap
    alignment = Alignment.for_texts(texts)
    _align_two(texts, alignment)
    lengths = [0] * (len(second) + 1)
    for word in first:
        above = lengths.copy()
        for at, other in enumerate(second):
            lengths[at + 1] = above[at] + 1 if word == other else max(above[at + 1], lengths[at])
    assert alignment.taken[: len(second)].sum() == lengths[-1]


def test_swaps_are_found_in_paragraphs_that_have_moved():
    moved = f"{lines(LIBRARY, 3)}\n{lines(LIBRARY, 0, 3)}".replace("glass", "slate").replace("bus", "tram")
    assert swapped(LIBRARY, moved) == [("glass", "slate"), ("bus", "tram")]


def test_swaps_at_either_end():
    assert swapped(f"Monday: {LOCK} Ada", f"Friday: {LOCK} Grace") == [("Monday", "Friday"), ("Ada", "Grace")]


def test_added_words_and_unrelated_texts_have_no_swaps():
    assert swapped(LOCK, LOCK.replace("oak", "old oak")) == swapped("Red sky", "Blue sea") == []


def test_swaps_without_spaces():
    form = "港务局通报，昨夜共有{}艘货轮进港，北码头泊位因疏浚继续关闭。"
    assert swapped(form.format("十四"), form.format("九")) == [("十四", "九")]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    *[st.lists(st.sampled_from(["harbour ", "gate ", "1.5 ", "港", "\n> ", "ก", "-", "ﬃ"]), max_size=150).map("".join)]
    * 2
)
def test_any_two_texts_give_spans_inside_them_and_a_probability(first, second):
    for swap in swaps_between(first, second):
        for text, (start, end) in (first, swap.first), (second, swap.second):
            assert 0 <= start < end <= len(text)
    assert 0 <= compare(first, second).probability <= 1
