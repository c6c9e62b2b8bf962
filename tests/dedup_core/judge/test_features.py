"""Each feature that comes from words, on a pair that differs in just what the feature measures."""

import csv
import lzma
from pathlib import Path

import numpy as np
import pytest

from articles import LIBRARY, LOCK, ORCHARD, TIDES, lines, manual_page
from onefold.dedup_core import Document, compare
from onefold.dedup_core.fingerprint.layout import TITLED
from onefold.dedup_core.judge.differences import measure_differences
from onefold.dedup_core.judge.features import FEATURES, MONOTONE, NAMES, PAIR
from onefold.dedup_core.judge.scorer import shipped_model

TITLE = "Library roof to be replaced"
TEXT = f"{LIBRARY}\nAlderman Whitlock expects 40 readers a day, and 12 on Sundays."
NEW_LEAD = f"{lines(LOCK, 0, 2)}\n{lines(TEXT, 2)}"
NEW_MIDDLE = f"{lines(TEXT, 0, 2)}\n{LOCK}\n{lines(TEXT, 5)}"
NEW_FIGURES, NEW_NAME = TEXT.replace("40", "55"), TEXT.replace("Whitlock", "Pemberton")
NEW_SUBJECT = TEXT.replace("room", "annexe")
# For each feature, a text and a title that should score worse than TEXT and TITLE do against themselves.
WORSE = {
    **dict.fromkeys(["aligned", "aligned_of_longer", "vocabulary"], (NEW_MIDDLE, TITLE)),
    **dict.fromkeys(["opening", "opening_of_longer"], (NEW_LEAD, TITLE)),
    **dict.fromkeys(["title_in_shared", "title_in_shared_best"], (NEW_LEAD, TITLE)),
    **dict.fromkeys(["key_words", "key_words_of_longer"], (NEW_SUBJECT, TITLE)),
    **dict.fromkeys(["figures", "swapped_figures", "swapped_figure_share", "factual_swaps"], (NEW_FIGURES, TITLE)),
    **dict.fromkeys(["swapped_names", "word_weight"], (NEW_NAME, TITLE)),
    "swapped_title_words": (TEXT.replace("roof", "floor"), TITLE.replace("roof", "floor")),
    **dict.fromkeys(["title_overlap", "title_containment"], (TEXT, "Museum roof to be mended")),
    "title_found": (lines(TEXT, 1), "Museum roof to be mended"),
    "title_variation": (TEXT, TITLE.replace("roof", "floor")),
    "vocabulary_of_rest": (NEW_MIDDLE, TITLE),
    "key_words_of_rest": (NEW_SUBJECT, TITLE),
    "title_qualifiers": (TEXT, f"Junior {TITLE}"),
}


def measured(text, title, other=TEXT, other_title=TITLE):
    pairs = np.zeros(1, PAIR)
    pairs["letters"], pairs["flags"], pairs["same_title"] = len(text), TITLED, title == other_title
    documents = [Document("a", text, title=title), Document("b", other, title=other_title)]
    measure_differences(documents, np.array([0]), np.array([1]), pairs)
    return pairs[0]


@pytest.mark.parametrize("feature", [one for one in FEATURES if one.name in WORSE], ids=lambda one: one.name)
def test_a_feature_moves_in_its_direction(feature):
    same, worse = measured(TEXT, TITLE), measured(*WORSE[feature.name])
    assert feature.direction * (same[feature.name] - worse[feature.name]) > 0.005


@pytest.mark.parametrize(
    ("name", "other", "expected"),
    [
        ("read_limit", "send_limit", (3, 3, 3)),
        ("read-limit", "send-limit", (3, 3, 0)),
        ("read_limit", "proxy_read_limit", (0, 3, 3)),
        ("limit", "limit64", (0, 0, 3)),
        ("reader", "sender", (3, 0, 0)),
        ("read_limit", "read_limit", (0, 0, 0)),
        ("网络", "网路", (0, 0, 0)),
    ],
)
def test_the_subjects_of_sibling_pages(name, other, expected):
    pair = measured(manual_page(name), "", manual_page(other), "")
    assert (pair["renamings"], pair["other_identifiers"], pair["other_code"]) == expected


def test_an_editors_changes_are_rewordings_and_not_facts():
    pair = measured(TEXT.replace("offered", "given").replace("planned", "promised"), TITLE)
    assert pair["rewordings"] > 0 == pair["factual_swaps"]


@pytest.mark.parametrize(
    ("written", "rewritten"), [("1,500", "1500"), ("15-35", "15 - 35"), ("27", "27.0"), ("٤٢", "42")]
)
def test_a_figure_in_another_notation_is_no_other_figure(written, rewritten):
    first, second = (TIDES.format(1, 2, figure, 4, 5, 6) for figure in (written, rewritten))
    assert measured(first, "", second, "")["swapped_figures"] == 0


def test_the_model_never_moves_against_a_features_direction():
    rows = np.random.default_rng(1).random((200, len(NAMES)))
    for feature in (one for one in FEATURES if one.name in MONOTONE):
        raised = rows.copy()
        raised[:, NAMES.index(feature.name)] += 0.3
        assert (feature.direction * (shipped_model().scores(raised) - shipped_model().scores(rows))).min() > -1e-4


def test_the_labelled_rows_have_the_scorers_features_and_fit_it():
    with lzma.open(Path(__file__).parents[3] / "training" / "judge_rows.tsv.xz", "rt") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if not row["rule"]]
    found = shipped_model().probabilities([[float(row[name]) for name in NAMES] for row in rows])
    assert np.mean((found > 0.5) == [row["same"] == "1" for row in rows]) > 0.97


def test_a_rewritten_story_is_a_probable_copy_and_its_verdict_says_what_differs():
    rewritten = LIBRARY.replace("will close", "is to shut").replace("offered", "given").replace("small", "modest")
    verdict = compare(LIBRARY, rewritten)
    assert verdict.copy and not verdict.rule and 0.7 < verdict.probability < 1 and verdict.evidence_for
    assert {frozenset(words) for words in verdict.differing_words} >= {frozenset(("offered", "given"))}


def test_a_story_that_quotes_another_is_an_improbable_copy():
    verdict = compare(LIBRARY, f"{ORCHARD}\n{lines(LIBRARY, 2, 4)}")
    assert not verdict.copy and not verdict.rule and verdict.probability < 0.2 and verdict.evidence_against
