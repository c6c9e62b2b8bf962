"""The labelled pairs as rows of numbers, which the project keeps so that the scorer can be fitted without the texts."""

import csv
import lzma
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np
from benchmarks.scoring import Page, Pair
from training.judge_sets import LabelledSet

from onefold.dedup_core import Document, Settings
from onefold.dedup_core.candidates import Neighbours, neighbours_among
from onefold.dedup_core.clusters.batch import Corpus, corpus_of
from onefold.dedup_core.clusters.pool import Pool
from onefold.dedup_core.judge import rules
from onefold.dedup_core.judge.features import GATE_NAMES, NAMES, feature_rows
from onefold.dedup_core.judge.overlap import MUCH
from onefold.dedup_core.judge.scorer import Models
from onefold.dedup_core.trees import TreeFile, Trees
from onefold.dedup_core.urls import site_of

ROWS_FILE = Path(__file__).with_name("judge_rows.tsv.xz")
FOLDS = 5
DIGITS = 3  # significant ones, of each feature
RULED_WEIGHT = 0.3  # the scorer never sees such a pair, but learns from it what pairs just short of the rule are
KIND_WEIGHTS = {"wholly_derived": 3, "not_derived": 3}  # the only rewrites whose descent is known, and they are few
UNSCORED = {"identical", "other_release", "no_text", "listing", "parts", "little_shared"}
NEAREST = 2  # longer neighbours that a document is paired with, where the truth is known of all pairs


class Row(NamedTuple):
    set: str
    natural: bool  # it occurred in real text and was labelled pair by pair
    same: bool
    rule: str  # that decides it, or ""
    weight: float  # in training
    fold: int  # in cross-validation
    features: tuple[float, ...]


def write_rows(rows: list[Row]) -> None:
    with lzma.open(ROWS_FILE, "wt", newline="") as file:
        table = csv.writer(file, delimiter="\t", lineterminator="\n")
        table.writerow([*Row._fields[:-1], *NAMES])
        for row in rows:
            numbers = (f"{number:g}" for number in (row.weight, row.fold, *row.features))
            table.writerow([row.set, int(row.natural), int(row.same), row.rule, *numbers])


def read_rows() -> list[Row]:
    with lzma.open(ROWS_FILE, "rt", newline="") as file:
        return [
            Row(
                line["set"], line["natural"] == "1", line["same"] == "1", line["rule"], float(line["weight"]),
                int(line["fold"]), tuple(float(line[name]) for name in NAMES),
            )
            for line in csv.DictReader(file, delimiter="\t")
        ]  # fmt: skip


def measure(sets: list[LabelledSet]) -> tuple[list[Row], dict[str, int]]:
    """The rows of all labelled pairs, and each document's fold by its id."""
    measured = [found for labelled in sets for found in rows_of(labelled)]
    fold_of = folds_of(sets, [(row.set, pair) for pair, row in measured])
    return [row._replace(fold=fold_of[pair.a]) for pair, row in measured], fold_of


def looked_up(corpus: Corpus) -> tuple[Pool, list[str], Neighbours]:
    """The corpus as a pool, its ids, and its neighbours. The pool has empty models: features do not depend on them."""
    pool, inputs = corpus.pool(np.arange(len(corpus.names)))
    pool.models = Models(*(Trees(TreeFile(list(names), [], [], [], [], [], [])) for names in (GATE_NAMES, NAMES)))
    return pool, [corpus.names[at] for at in inputs], neighbours_among(pool.fingerprints)


def rows_of(labelled: LabelledSet) -> Iterator[tuple[Pair, Row]]:
    """Each labelled pair as the judge sees it among the neighbours that look-up finds in the whole set."""
    pool, ids, neighbours = looked_up(corpus_of(labelled.documents, labelled.settings))
    close = pool.judge(neighbours)["close"]
    spans = dict(zip(neighbours.documents.tolist(), pairwise(neighbours.bounds.tolist()), strict=True))
    numbers = {id: number for number, id in enumerate(ids)}
    pairs = [pair for pairs in labelled.pairs.values() for pair in pairs]
    for document, (start, end) in spans.items() if labelled.truth or labelled.names else ():
        longer = [other for other in neighbours.others[start:end][close[start:end]].tolist() if other < document]
        pairs += known_pairs(labelled, ids[document], [ids[other] for other in longer[:NEAREST]])
    longers, shorters = zip(*(sorted((numbers[pair.a], numbers[pair.b])) for pair in pairs), strict=True)
    around = (neighbours.others[slice(*spans.get(shorter, (0, 0)))].tolist() for shorter in shorters)
    verdicts, measured = pool.judge_pairs(list(zip(shorters, around, longers, strict=True)))
    for pair, number, values in zip(pairs, verdicts["rule"].tolist(), feature_rows(measured).tolist(), strict=True):
        rule = rules.RULES[number].name if number != rules.NO_RULE else ""
        weight = (
            labelled.weight * KIND_WEIGHTS.get(pair.kind, 1) * (RULED_WEIGHT if rule else 1) * (rule not in UNSCORED)
        )
        features = tuple(float(f"{value:.{DIGITS}g}") for value in values)
        yield pair, Row(labelled.name, labelled.weight >= 1, pair.label == "same", rule, round(weight, 4), 0, features)


def known_pairs(labelled: LabelledSet, id: str, others: list[str]) -> Iterator[Pair]:
    for other in others:
        first, second = (labelled.truth.get(unquote(one), Page()) for one in (id, other))
        known = first.site == second.site or first.group == second.group  # two sites may be filled with the same texts
        if labelled.names:
            yield Pair(id, other, "same" if labelled.names[id] == labelled.names[other] else "different", "named")
        elif known and first.role == second.role == "content":
            yield Pair(id, other, "same" if first.group == second.group else "different", first.site)


def folds_of(sets: list[LabelledSet], pairs: list[tuple[str, Pair]]) -> dict[str, int]:
    """A fold for each labelled document's id. `pairs` come with the names of their sets.

    Documents stay together if they are paired, if one has much of the other's text (in any set: the reposts are
    made from the news), or if they are pages of one generated site or manual.
    """
    leaders: dict[Hashable, Hashable] = {}

    def leader(one: Hashable) -> Hashable:
        while (parent := leaders.get(one, one)) != one:
            leaders[one] = one = leaders.get(parent, parent)
        return one

    def join(first: Hashable, second: Hashable) -> None:
        leaders[leader(first)] = leader(second)

    paired = {id for _, pair in pairs for id in pair[:2]}
    texts = {
        one.id: Document(one.id, one.text) for labelled in sets[::-1] for one in labelled.documents if one.id in paired
    }
    for _, pair in pairs:
        join(pair.a, pair.b)
    for labelled in sets:
        for document in labelled.documents if labelled.truth or labelled.name == "manuals" else ():
            join(document.id, site_of(document.url))
    pool, ids, neighbours = looked_up(corpus_of(texts.values(), Settings()))
    much = pool.judge(neighbours)["share"] >= MUCH
    for shorter, longer in zip(neighbours.owners()[much].tolist(), neighbours.others[much].tolist(), strict=True):
        join(ids[shorter], ids[longer])

    groups: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for name, pair in pairs:
        groups[leader(pair.a)][name] += 1
    filled, fold_of = [Counter[str]() for _ in range(FOLDS)], {}
    for group, counts in sorted(groups.items(), key=lambda item: -item[1].total()):
        fold_of[group] = min(range(FOLDS), key=lambda fold: sum(filled[fold][name] * n for name, n in counts.items()))
        filled[fold_of[group]] += counts
    return {one.id: fold_of.get(leader(one.id), 0) for labelled in sets for one in labelled.documents}
