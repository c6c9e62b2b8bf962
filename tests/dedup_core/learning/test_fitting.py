"""Weights that are fitted to a few answers decide the other pairs of their kind, and no others."""

import random

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from onefold.dedup_core import Clusterer, Reason, Settings, cluster, compare
from onefold.dedup_core.clusters.batch import corpus_of
from onefold.dedup_core.clusters.measuring import measure_pairs
from onefold.dedup_core.errors import InputError, SettingError
from onefold.dedup_core.judge.scorer import needed_score
from onefold.dedup_core.learned import Input, save
from onefold.dedup_core.learning.applying import overruled
from onefold.dedup_core.learning.fitting import Answers, fit
from onefold.dedup_core.learning.wording import findings
from onefold.dedup_core.settings import recorded_settings
from tastes import documents_of, folded, releases, reposts, vacancies, variants


def answers_on(pairs, same, decisions=None):
    documents = documents_of(pairs)
    pool, inputs = corpus_of(documents, Settings()).pool(np.arange(len(documents)))
    pool.documents = lambda numbers: [documents[inputs[number]] for number in numbers]
    numbers = [sorted((inputs.index(2 * at), inputs.index(2 * at + 1))) for at in range(len(pairs))]
    measured, usable = measure_pairs(pool, [(shorter, [], longer) for longer, shorter in numbers])
    return Answers(measured, np.array(same), np.array(decisions or range(len(pairs)))).take(usable)


def taught(pairs, same, decisions=None):
    return fit(answers_on(pairs, same, decisions), needed_score("normal")).learned


@pytest.fixture(scope="module")
def one_product():
    return taught(variants(4), [True] * 4)


def test_answers_on_one_site_join_its_other_pairs_and_no_other_sites(one_product):
    shop, other_shop, manual = variants(), variants(site="other.example"), releases()
    documents = documents_of(shop, other_shop, manual)
    assert not any(folded(cluster(documents), shop))
    rows = cluster(documents, {"learned": one_product})
    assert all(folded(rows, shop + manual)) and not any(folded(rows, other_shop))


def test_answers_on_three_sites_hold_for_a_fourth():
    sites = [variants(4, f"shop{number}.example") for number in range(4)]
    for count, joined in (2, False), (3, True):
        learned = taught([pair for pairs in sites[:count] for pair in pairs], [True] * 4 * count)
        assert folded(cluster(documents_of(sites[3]), {"learned": learned}), sites[3]) == [joined] * 4


def test_answers_on_one_sites_reposts_leave_other_reposts_alone():
    sources = [f"source{number}.example" for number in range(8)]
    quoted, mirrored = reposts("quoter.example", sources), reposts("mirror.example", sources)
    assert all(folded(cluster(documents_of(quoted)), quoted))
    rows = cluster(documents_of(quoted, mirrored), {"learned": taught(quoted[:6], [False] * 6)})
    assert not any(folded(rows, quoted)) and all(folded(rows, mirrored))


def test_verdicts_far_surer_than_any_that_was_contradicted_stand():
    answers = answers_on(reposts("quoter.example", ["source.example"] * 6), [False] * 6)
    learned, cut = fit(answers, needed_score("normal")).learned, needed_score("normal")
    margins = answers.measured.log_odds(cut) - cut
    assert margins.max() < learned.scopes[0].reach < margins.max() + 2
    assert overruled(learned, answers.measured, cut)[0].all()
    shorter = replace(learned, scopes=(replace(learned.scopes[0], reach=margins.min() - 0.1),))
    assert not overruled(shorter, answers.measured, cut)[0].any()


def test_a_field_that_matters_parts_edited_copies_on_any_site():
    learned = taught(vacancies(12), [False, True] * 6)
    pairs = [
        tuple(replace(one, extra=job.extra) for one, job in zip(pair, jobs, strict=True))
        for pair, jobs in zip(reposts("board.example", ["firm.example"] * 4), vacancies(4), strict=True)
    ]
    assert folded(cluster(documents_of(pairs), {"learned": learned}), pairs) == [False, True] * 2


def test_a_rule_that_merges_is_overruled():
    learned = taught(releases(5), [False] * 5)
    assert all(folded(cluster(documents_of(releases())), releases()))
    assert not any(folded(cluster(documents_of(releases()), {"learned": learned}), releases()))


def test_the_town_matters_and_the_scrape_date_does_not():
    answers = answers_on(vacancies(8), [False, True] * 4)
    learned = fit(answers, needed_score("normal")).learned
    assert folded(cluster(documents_of(vacancies()), {"learned": learned}), vacancies()) == [False, True] * 8
    assert findings(learned, answers)[1:] == [
        "A difference in the field place.town speaks against a copy.",
        "Differences in these fields do not matter: scraped.",
    ]
    verdict = compare(*vacancies()[10], {"learned": learned})
    assert (verdict.reason, verdict.rule) == (Reason.LEARNED_APART, "")
    assert "they differ in place.town" in verdict.evidence_against


def test_documents_that_differ_in_nothing_stay_copies():
    learned = taught(vacancies(8), [False] * 8)
    twins = [(first, replace(first, id="twin " + first.id)) for first, _ in vacancies()]
    assert learned and all(folded(cluster(documents_of(twins), {"learned": learned}), twins))
    assert len(answers_on(twins, [False] * len(twins)).same) == 0


@pytest.mark.parametrize(
    ("same", "decisions"),
    [
        ([False] * 6, None),  # the judge is right
        ([True] + [False] * 7, None),  # a slip
        ([True, False] * 4, None),  # no pattern
        ([True] * 4, [0] * 4),  # one decision, which nothing confirms
    ],
)
def test_nothing_is_learned_unless_it_beats_the_default_on_other_answers(same, decisions):
    assert taught(variants(len(same)), same, decisions) is None


def test_one_kinds_gain_does_not_pay_for_anothers_slip():
    learned = taught(variants(5) + releases(3), [True] * 5 + [False, True, True])
    assert [scope.copies for scope in learned.scopes] == [False]


def test_distinct_values_are_never_overruled(one_product):
    pairs = [tuple(replace(one, extra={"sku": one.id}) for one in pair) for pair in variants()]
    assert not any(folded(cluster(documents_of(pairs), {"learned": one_product, "distinct": "sku"}), pairs))


def test_the_order_of_arrival_does_not_matter(one_product):
    documents, clusterer = documents_of(variants(), releases()), Clusterer({"learned": one_product})
    provisional = {one.id: clusterer.add(one) for one in random.Random(1).sample(documents, len(documents))}
    assert all(provisional[first.id] == provisional[second.id] for first, second in variants())
    assert set(clusterer.clusters()) == set(cluster(documents, {"learned": one_product}))


def test_an_explanation_says_that_learning_decided(one_product):
    default, verdict = compare(*variants()[9]), compare(*variants()[9], {"learned": one_product})
    assert (verdict.copy, verdict.reason, verdict.rule) == (True, Reason.LEARNED_COPY, "")
    assert verdict.evidence_for[0].startswith("what was learned from 4 answers overrules ")
    assert verdict.evidence_against == default.evidence_against


def test_a_file_carries_it(one_product, tmp_path):
    save(one_product, "learned.json")
    assert (
        Settings(learned="learned.json").learned == Settings(learned=tmp_path / "learned.json").learned == one_product
    )
    (tmp_path / "marked.json").write_bytes(b"\xef\xbb\xbf" + (tmp_path / "learned.json").read_bytes())
    assert Settings(learned="marked.json").learned == one_product
    save(None, "learned.json")
    assert Settings(learned="learned.json") == Settings(learned="") == Settings()


def test_no_other_file_is_read_or_replaced(one_product, tmp_path):
    (tmp_path / "notes.json").write_text('{"judge": 1}')
    for name in "notes.json", "absent.json", ".":
        with pytest.raises(SettingError, match="must name a file that `onefold learn --output` wrote"):
            Settings(learned=name)
    with pytest.raises(InputError, match="did not write it"):
        save(one_product, "notes.json")
    assert (tmp_path / "notes.json").read_text() == '{"judge": 1}'


def test_weights_for_another_judge_are_refused_and_a_store_goes_on_without_them(one_product):
    outdated = replace(one_product, judge=one_product.judge - 1)
    save(outdated, "old.json")
    with pytest.raises(SettingError, match="write the file again"):
        Settings(learned="old.json")
    assert recorded_settings({"learned": msgspec.to_builtins(outdated), "strictness": "strict"}) == Settings(
        strictness="strict"
    )
    renamed = replace(one_product, inputs=(Input("feature", "gone"), *one_product.inputs[1:]))
    with pytest.raises(SettingError, match="names gone, which this judge lacks"):
        cluster(documents_of(variants()), {"learned": renamed})


def test_a_patented_method_learns_nothing(one_product):
    with pytest.raises(SettingError, match="adjusts the default method"):
        Settings(method="segments", learned=one_product)
