"""Each rule, on a pair that it must decide, and on the nearest pair that it must leave alone."""

import numpy as np
import pytest

from articles import DISCLAIMER, LIBRARY, LOCK, ORCHARD, VACANCY, at, lines
from onefold.dedup_core import Document, Settings, cluster
from onefold.dedup_core.candidates import neighbours_among
from onefold.dedup_core.clusters.batch import corpus_of
from onefold.dedup_core.judge.rules import RULES
from pairs import DECIDED, LEFT_ALONE, SCORED, TITLE, TODAY, together, verdict_on_first_two


def names(cases):
    return [f"{name}-{number}" for number, (name, _, _) in enumerate(cases)]


@pytest.mark.parametrize(("rule", "joins", "documents"), DECIDED, ids=names(DECIDED))
def test_a_rule_decides_its_pairs(rule, joins, documents):
    verdict = verdict_on_first_two(documents)
    assert (verdict.rule, verdict.copy, verdict.probability) == (rule, joins, joins)
    assert together(documents) == joins


@pytest.mark.parametrize(("rule", "joins", "documents"), LEFT_ALONE, ids=names(LEFT_ALONE))
def test_a_rule_leaves_other_pairs_alone(rule, joins, documents):
    assert verdict_on_first_two(documents).rule != rule
    assert together(documents) == joins


@pytest.mark.parametrize(("kind", "joins", "documents"), SCORED, ids=names(SCORED))
def test_the_scorer_decides_the_rest(kind, joins, documents):
    verdict = verdict_on_first_two(documents)
    assert (verdict.rule, verdict.copy) == ("", joins)
    assert together(documents) == joins


@pytest.mark.parametrize(
    ("field", "extra"), [("town", lambda town: {" Town": town}), ("place.Town", lambda town: {"Place": {"town": town}})]
)
def test_a_distinct_field_is_found_however_its_name_is_written(field, extra):
    jobs = [Document(str(n), VACANCY, extra=extra(town)) for n, town in enumerate(("Leeds", "York", " leeds"))]
    first, second, third = (row.cluster for row in cluster(jobs, {"distinct": field}))
    assert first == third != second


def test_a_page_stays_with_its_next_release_though_a_longer_text_contains_it():
    old, new = (f"{lines(LIBRARY, 0, 4)}\n{end}" for end in (lines(LOCK, 0, 1), f"{ORCHARD}\n{DISCLAIMER}"))
    releases = [at(f"docs.example/{release}/roof.html", text, TITLE) for release, text in (("1.0", old), ("2.0", new))]
    book = at("book.example/all", f"{VACANCY}\n{TODAY}\n{old}\n{lines(LOCK, 1, 9)}\n{lines(LIBRARY, 4, 9)}", TITLE)
    assert verdict_on_first_two([releases[0], book, releases[1]]).copy
    assert together([*releases, book])


def test_every_rule_has_a_case():
    assert {rule.name for rule in RULES} == {name for name, _, _ in DECIDED}


def test_overlapping_excerpts_of_one_source_are_no_evidence_against_each_other():
    source = f"{LIBRARY}\n{ORCHARD}"
    excerpts = [Document(f"excerpt {start}", lines(source, start, start + 6)) for start in (0, 3, 4, 5)]
    pool, inputs = corpus_of([Document("source", source), *excerpts], Settings()).pool(np.arange(5))
    _, pair = pool.judge_pairs([(inputs.index(1), [inputs.index(other) for other in (2, 3, 4)], inputs.index(0))])
    assert pair["content"][0] == 1


def test_text_that_unrelated_pages_share_counts_less():
    pages = [
        Document(str(n), f"{text}\n{DISCLAIMER}") for n, text in enumerate((LIBRARY, ORCHARD, f"{LOCK}\n{VACANCY}"))
    ]
    pool, _ = corpus_of(pages, Settings()).pool(np.arange(3))
    (_, alone), (_, among) = (pool.judge_pairs([(2, others, 0)]) for others in ([], [1]))
    assert among["content_share"][0] < 0.8 * alone["content_share"][0]


def test_a_little_boilerplate_leaves_the_stored_share_of_content_as_it_is():
    def content_percent(footer):
        pages = [Document(str(n), f"{text}\n{footer}") for n, text in enumerate((LIBRARY, ORCHARD, LOCK, VACANCY))]
        pool, inputs = corpus_of(pages, Settings()).pool(np.arange(4))
        pool.judge(neighbours_among(pool.fingerprints))
        return pool.profiles["content_percent"][inputs.index(0)]

    assert (content_percent(lines(DISCLAIMER, 0, 2)), content_percent(lines(DISCLAIMER, 0, 4))) == (100, 50)
