import pytest

import scenes
from onefold.dedup_core import Reason, Settings, compare
from onefold.dedup_core.align.words import swaps_between
from onefold.dedup_core.errors import SettingError
from texts import edited, prose

TEXT = prose("compared")


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (TEXT, Reason.SAME_TEXT),
        (TEXT.upper(), Reason.SAME_TEXT),
        (edited(TEXT, 0.05), Reason.SHARED_TEXT),
        (prose("other"), Reason.UNRELATED),
        (TEXT[900:1200], Reason.EXCERPT),
        ("", Reason.NO_TEXT),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_verdict_says_why_and_is_symmetric(other, reason):
    verdict = compare(TEXT, other)
    assert verdict.reason == reason
    assert verdict.copy == (reason in (Reason.SAME_TEXT, Reason.SHARED_TEXT))
    assert compare(other, TEXT) == verdict


def conflicting_figures(first, second):
    swaps = [swap for swap in swaps_between(first, second) if swap.figures]
    return [swap.first for swap in swaps], sorted(swap.second for swap in swaps)


def test_conflicting_figures_are_named_and_located():
    (first, _), (second,) = scenes.bulletins()
    verdict = compare(first, second)
    assert verdict.reason == Reason.OTHER_FIGURES
    assert "100% of the figures in their shared wording differ" in verdict.evidence_against
    assert conflicting_figures("Up 3.5 to ４２ in 2026", "Up 4 to 42 in 2026") == ([(3, 6)], [(3, 4)])
    times = "The first boat leaves at 7:28, the last at 9", "The first boat leaves at 9, the last at 7:28"
    assert conflicting_figures(*times) == ([(25, 29), (43, 44)], [(25, 26), (40, 44)])
    assert conflicting_figures("Up 3 to 42", "Up to 42") == ([], [])


@pytest.mark.parametrize("method", ["segments", "pat-tree"])
def test_the_patented_methods_compare_too(method):
    assert compare(TEXT, f"{TEXT} One more.", Settings(method=method)).copy
    assert not compare(TEXT, prose("other"), Settings(method=method)).copy


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"strictness": "harsh"}, "strictness = 'harsh': choose one of 'strictest', 'strict'"),
        ({"strictnes": "loose"}, "no setting 'strictnes'"),
        ({"segment_window": "0"}, "segment_window = '0': Expected `int` >= 1"),
        ({"segment_targets": "front,top"}, "choose one of 'front', 'middle', 'back'"),
    ],
)
def test_a_bad_setting_names_the_value_and_the_remedy(chosen, message):
    with pytest.raises(SettingError, match=message):
        Settings().changed(chosen)


@pytest.mark.parametrize("share", [0.1, 0.2, 0.3, 0.4, 0.6])
def test_the_reason_and_the_evidence_agree_with_the_figures(share):
    verdict = compare(" ".join(TEXT.split()), " ".join(edited(TEXT, share).split()), {"strictness": "loosest"})
    assert verdict.why.startswith("most of") == (verdict.copy and verdict.share > 0.5)
    assert not any("only" in line for line in verdict.evidence_for)
    assert not any("title" in line or "figure" in line for line in verdict.evidence_for + verdict.evidence_against)
    assert not any(line.endswith(": 0") for line in verdict.evidence_for + verdict.evidence_against)
