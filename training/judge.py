"""Trains the judge's scorer, and cross-validates it end to end: with look-up, rules and clustering.

usage: python -m training.judge DATA CACHE [--validate] [--show]

DATA is the folder of evaluation sets that benchmarks/README.md describes. CACHE keeps the manuals' Debian packages
and the documents as read. Without --validate, the model is trained on all pairs and written into the package.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np
from benchmarks.scoring import Check, Page, Pair, PairScore, SiteChecker, print_sites, score_pairs
from training.judge_sets import LabelledSet, load
from training.trees import save, train

from onefold.dedup_core import Clustered, Document, Reason, Settings
from onefold.dedup_core.candidates import Neighbours, neighbours_among
from onefold.dedup_core.clusters.batch import Corpus, corpus_of
from onefold.dedup_core.clusters.pool import Pool
from onefold.dedup_core.judge import rules
from onefold.dedup_core.judge.features import FEATURES, NAMES, Pairs, feature_rows
from onefold.dedup_core.judge.overlap import MUCH
from onefold.dedup_core.judge.scorer import CUTS, MODEL_FILE
from onefold.dedup_core.trees import TreeFile, Trees
from onefold.dedup_core.urls import site_of

FOLDS = 5
TREES = 300
PARAMETERS = {
    "learning_rate": 0.055,
    "max_depth": 6,
    "num_leaves": 12,
    "min_data_in_leaf": 8,
    "lambda_l2": 3,
    "feature_fraction": 0.4,  # so that no one feature carries a verdict
    "monotone_constraints_method": "advanced",
    "monotone_constraints": [feature.direction for feature in FEATURES],
}
RULED_WEIGHT = 0.3  # the scorer never sees such a pair, but learns from it what pairs just short of the rule are
KIND_WEIGHTS = {"wholly_derived": 3, "not_derived": 3}  # the only rewrites whose descent is known, and they are few
UNSCORED = {"identical", "other_release", "no_text", "listing", "parts", "little_shared"}


class Example(NamedTuple):
    set: str
    pair: Pair
    measured: Pairs  # one row
    rule: str
    weight: float
    natural: bool = False  # it occurred in real text, and was not made by a program


def looked_up(corpus: Corpus) -> tuple[Pool, list[str], Neighbours]:
    """The corpus as a pool, its ids, and its neighbours. The pool has an empty model: features do not depend on it."""
    pool, inputs = corpus.pool(np.arange(len(corpus.names)))
    pool.model = Trees(TreeFile(list(NAMES), [], [], [], [], [], []))
    return pool, [corpus.names[at] for at in inputs], neighbours_among(pool.fingerprints.postings())


def examples_of(labelled: LabelledSet, corpus: Corpus) -> Iterator[Example]:
    """Each labelled pair as the judge sees it among the neighbours that look-up finds in the whole set."""
    pool, ids, neighbours = looked_up(corpus)
    close = pool.judge(neighbours)["close"]
    spans = dict(zip(neighbours.documents.tolist(), pairwise(neighbours.bounds.tolist()), strict=True))
    numbers = {id: number for number, id in enumerate(ids)}
    pairs = [pair for pairs in labelled.pairs.values() for pair in pairs]
    for document, (start, end) in spans.items() if labelled.truth else ():
        longer = [other for other in neighbours.others[start:end][close[start:end]].tolist() if other < document]
        pairs += site_pairs(labelled.truth, ids[document], [ids[other] for other in longer[:2]])
    for pair in pairs:
        longer, shorter = sorted((numbers[pair.a], numbers[pair.b]))
        judged, measured = pool.evidence(
            shorter, neighbours.others[slice(*spans.get(shorter, (0, 0)))].tolist(), longer
        )
        rule = rules.RULES[judged.rule].name if judged.rule != rules.NO_RULE else ""
        weight = 0 if rule in UNSCORED else labelled.weight * (RULED_WEIGHT if rule else 1)
        yield Example(
            labelled.name, pair, measured, rule, weight * KIND_WEIGHTS.get(pair.kind, 1), labelled.weight == 1
        )


def site_pairs(truth: dict[str, Page], url: str, others: list[str]) -> Iterator[Pair]:
    for other in others:
        first, second = (truth.get(unquote(one), Page()) for one in (url, other))
        if first.role == second.role == "content" and (first.site == second.site or first.group == second.group):
            yield Pair(url, other, "same" if first.group == second.group else "different", first.site)


def fit(examples: Iterable[Example]) -> TreeFile:
    used = [example for example in examples if example.weight]
    rows = np.concatenate([feature_rows(example.measured) for example in used]).astype(np.float64)
    labels, weights = [example.pair.label == "same" for example in used], [example.weight for example in used]
    return train(rows, labels, NAMES, trees=TREES, weights=weights, **PARAMETERS)


def folds_of(sets: list[LabelledSet], examples: list[Example]) -> dict[str, int]:
    """A fold for each labelled document's id.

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

    paired = {id for example in examples for id in example.pair[:2]}
    texts = {
        one.id: Document(one.id, one.text) for labelled in sets[::-1] for one in labelled.documents if one.id in paired
    }
    for example in examples:
        join(example.pair.a, example.pair.b)
    for labelled in sets:
        for document in labelled.documents if labelled.name in ("sites", "manuals") else ():
            join(document.id, site_of(document.url))
    pool, ids, neighbours = looked_up(corpus_of(texts.values(), Settings()))
    much = pool.judge(neighbours)["share"] >= MUCH
    for shorter, longer in zip(neighbours.owners()[much].tolist(), neighbours.others[much].tolist(), strict=True):
        join(ids[shorter], ids[longer])

    groups: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for example in examples:
        groups[leader(example.pair.a)][example.set] += 1
    filled, fold_of = [Counter[str]() for _ in range(FOLDS)], {}
    for group, counts in sorted(groups.items(), key=lambda item: -item[1].total()):
        fold_of[group] = min(range(FOLDS), key=lambda fold: sum(filled[fold][name] * n for name, n in counts.items()))
        filled[fold_of[group]] += counts
    print("pairs in each fold:", *map(dict, filled), sep="\n  ")
    return {one.id: fold_of.get(leader(one.id), 0) for labelled in sets for one in labelled.documents}


def site_checks(rows: list[Clustered], truth: dict[str, Page], urls: set[str]) -> Iterator[Check]:
    """The checks of the texts whose best pages are among `urls`."""
    checker, groups = SiteChecker(SimpleNamespace(export=lambda: rows), truth), defaultdict(list)
    for page in truth.values():
        if page.role == "content":
            groups[page.group].append(page)
    for pages in groups.values():
        if (best := max(pages, key=lambda page: page.best)).url in urls:
            yield from checker.folding(best, pages)


def validate(
    labelled: LabelledSet, corpus: Corpus, models: list[Trees], fold_of: dict[str, int]
) -> tuple[dict[str, PairScore], list[Check]]:
    """The whole set is clustered with each fold's model, and scored on the pairs that the model has not seen."""
    wrong: dict[str, list[Pair]] = defaultdict(list)
    checks: list[Check] = []
    for fold, model in enumerate(models):
        rows = corpus.clusters(model)
        cluster_of = {row.id: row.cluster for row in rows}
        for name, pairs in labelled.pairs.items():
            wrong[name] += score_pairs(cluster_of, [pair for pair in pairs if fold_of[pair.a] == fold]).wrong
        if labelled.truth:
            checks += site_checks(rows, labelled.truth, {unquote(row.url) for row in rows if fold_of[row.id] == fold})
    return {name: PairScore(pairs, wrong[name]) for name, pairs in labelled.pairs.items()}, checks


def print_natural_pairs(examples: list[Example], models: list[Trees], fold_of: dict[str, int]) -> None:
    """The scorer's calibration, and each step of strictness, pair by pair: without look-up and clustering."""
    natural = [example for example in examples if example.natural]
    found = np.concatenate([models[fold_of[one.pair.a]].probabilities(feature_rows(one.measured)) for one in natural])
    same = np.array([example.pair.label == "same" for example in natural])
    scored = np.array([not example.rule for example in natural])
    print("\nprobability  scored pairs  copies among them")
    for low, high in pairwise((0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0)):
        inside = scored & (found > low) & (found <= high)
        print(f"{low:.1f} to {high:.1f} {inside.sum():14} {same[inside].mean():18.0%}")
    joining = {rule.name for rule in rules.RULES if rule.reason >= Reason.SAME_TEXT}
    print(f"\nstrictness  missed, of {same.sum():,}  falsely merged, of {(~same).sum():,}")
    for step, cut in CUTS.items():
        merged = np.where(scored, found >= cut, [example.rule in joining for example in natural])
        print(f"{step:10} {(same & ~merged).sum():15} {(merged & ~same).sum():25}")


def report(sets: list[LabelledSet], examples: list[Example], *, show: bool) -> None:
    fold_of = folds_of(sets, examples)
    models = [Trees(fit(one for one in examples if fold_of[one.pair.a] != fold)) for fold in range(FOLDS)]
    print_natural_pairs(examples, models, fold_of)
    print("\nend to end: errors (false merges)")
    for labelled in sets:
        scores, checks = validate(labelled, corpus_of(labelled.documents, labelled.settings), models, fold_of)
        for name, score in scores.items():
            print(f"{name:20} {score!s:>10} of {len(score.pairs):,} pairs", flush=True)
            for pair in score.wrong if show else ():
                print("   ", *pair)
        for check in checks:
            if show and check.wrong:
                print("   ", check.measure, check.detail)
        if checks:
            print_sites(checks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--validate", action="store_true", help="print cross-validated figures, and write nothing")
    parser.add_argument("--show", action="store_true", help="list each error")
    given = parser.parse_args()
    sets = list(load(given.data, given.cache))
    examples = [one for each in sets for one in examples_of(each, corpus_of(each.documents, each.settings))]
    if given.validate:
        report(sets, examples, show=given.show)
    else:
        save(fit(examples), MODEL_FILE)


if __name__ == "__main__":
    main()
