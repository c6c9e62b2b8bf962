"""Puts into words what the judge used: the rule that decided, or the features that moved the scorer most."""

from onefold.dedup_core.align.words import swaps_between
from onefold.dedup_core.document import Document
from onefold.dedup_core.judge.features import AGAINST, FEATURES, FOR, Pairs, feature_rows
from onefold.dedup_core.judge.overlap import MUCH
from onefold.dedup_core.judge.rules import Rule
from onefold.dedup_core.trees import Trees
from onefold.dedup_core.verdict import Reason

Evidence = tuple[tuple[str, ...], tuple[str, ...]]  # for a copy, and against

_POINTS_SHOWN = 4  # on each side
_LEAST_STEP = 0.15  # in log-odds: a feature that moved the score less is not worth reading
_SWAPS_SHOWN = 20
_SITES = {-1: "they are on one site", 0: "their sites are not known", 1: "they are on different sites"}
_LANGUAGES = "they are one page in two languages of a site"
_STAND_INS = ("key_words", "figures")  # for a text that has none, these repeat `vocabulary`
_ROUNDING = 1e-6
_BY_NAME = {feature.name: feature for feature in FEATURES}


def sentence_of(name: str, pair: Pairs) -> str:
    """The pair's value of one feature, in words. A value so low that it speaks against a copy has "only" before it."""
    feature, value = _BY_NAME[name], float(pair[name][0])
    if name == "sites":
        return _LANGUAGES if value > 0 and pair["other_language"][0] else _SITES[round(value)]
    is_low = feature.direction == FOR and _ROUNDING < value < feature.neutral
    sentence = feature.sentence.replace("{", "only {").replace(" or more", "") if is_low else feature.sentence
    return sentence.format(min(max(value, 0), 1) if "%" in sentence else value)  # a share is only estimated


def reads_as(name: str, pair: Pairs) -> int:
    """The side that a reader would take a feature's sentence for: FOR, AGAINST, or 0 if it should not be shown."""
    feature, value = _BY_NAME[name], float(pair[name][0])
    if name.startswith("title") and not pair["titled"][0]:  # first lines stood in for the titles
        return 0
    if name in _STAND_INS and abs(value - pair["vocabulary"][0]) < _ROUNDING:
        return 0
    side = feature.direction * ((value > feature.neutral) - (value < feature.neutral))
    return min(side, 0) if feature.direction == AGAINST else side  # that no figure differs is no sign of a copy


def by_rule(rule: Rule, pair: Pairs) -> Evidence:
    """The sentence and the measures of a rule; and if it keeps them apart, what it overruled."""
    side = FOR if rule.reason >= Reason.SAME_TEXT else AGAINST
    points = (rule.sentence, *(sentence_of(name, pair) for name in rule.features if reads_as(name, pair) == side))
    if side == FOR:
        return points, ()
    shared = (sentence_of("aligned", pair),) if pair["aligned"][0] >= MUCH else ()
    return (*shared, *_agreeing_titles(pair)), points


def by_scorer(model: Trees, pair: Pairs) -> Evidence:
    """The features that moved the score most, strongest first, if they read as the side that they moved it to."""
    steps = model.contributions(feature_rows(pair)[0].tolist())
    strongest = sorted(steps, key=lambda name: -abs(steps[name]))
    shown = [name for name in strongest if steps[name] * reads_as(name, pair) >= _LEAST_STEP]
    titles = _agreeing_titles(pair)  # said once, in place of the several features that follow from it
    favouring = (name for name in shown if steps[name] > 0 and not (titles and name.startswith("title")))
    in_favour = (*titles, *(sentence_of(name, pair) for name in favouring))
    against = tuple(sentence_of(name, pair) for name in shown if steps[name] < 0)
    return in_favour[:_POINTS_SHOWN], against[:_POINTS_SHOWN]


def _agreeing_titles(pair: Pairs) -> tuple[str, ...]:
    return ("the titles agree",) if pair["same_title"][0] and pair["title"][0] else ()


def differing_words(shorter: Document, longer: Document) -> tuple[tuple[str, str], ...]:
    """What the two say in the same place, the titles first."""
    found = [
        (" ".join(first[slice(*swap.first)].split()), " ".join(second[slice(*swap.second)].split()))
        for first, second in ((shorter.title, longer.title), (shorter.text, longer.text))
        for swap in swaps_between(first, second)
    ]
    return tuple(dict.fromkeys(found))[:_SWAPS_SHOWN]
