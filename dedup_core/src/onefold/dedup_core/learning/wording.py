"""Puts into words what was learned, and why it overruled the verdict on a pair."""

from collections.abc import Sequence

import numpy as np

from onefold.dedup_core.document import Document
from onefold.dedup_core.judge.explanation import Evidence, reads_as, sentence_of
from onefold.dedup_core.judge.features import AGAINST, FOR, PAIR, Pairs
from onefold.dedup_core.judge.rules import NO_RULE, RULES, Rule
from onefold.dedup_core.learned import Learned, Scope
from onefold.dedup_core.learning.applying import steps
from onefold.dedup_core.learning.fields import differing_fields, differs
from onefold.dedup_core.learning.fitting import Answers
from onefold.dedup_core.learning.inputs import Measured
from onefold.dedup_core.trees import Floats
from onefold.dedup_core.verdict import Reason

_RULES = {rule.name: rule for rule in RULES}
_FEATURES_NAMED = 2
_LEAST_STEP = 0.3  # in log-odds: a feature that moves pairs less is not worth reading


def findings(learned: Learned, answers: Answers) -> list[str]:
    """A sentence or two for each kind of verdict that is overruled, and for the user's own fields."""
    found = [_finding(learned, scope, answers.take(answers.measured.within(scope))) for scope in learned.scopes]
    mattering = learned.names("field")
    found += [f"A difference in the field {name} speaks against a copy." for name in mattering]
    copies = answers.measured.take(answers.same).documents
    if harmless := sorted({name for pair in copies for name in differing_fields(*pair)}.difference(mattering)):
        found.append(f"Differences in these fields do not matter: {', '.join(harmless)}.")
    return found


def _finding(learned: Learned, scope: Scope, answers: Answers) -> str:
    against = answers.against
    if scope.rule:
        although = f"{_RULES[scope.rule].sentence} (the rule {scope.rule})"
    else:
        although = f"the default judge finds {'enough' if scope.copies else 'too little'} in common"
    text = (
        f"{_pages_of(scope)} can {'stay apart' if scope.copies else 'be copies'} although {although}, "
        f"as {against.sum():,} of {len(against):,} answers on such pairs said."
    )
    if against.all() or not against.any():
        return text
    moved, pairs = steps(learned, answers.measured), answers.measured.pairs[against]
    median = np.array([tuple(np.sort(pairs[name])[len(pairs) // 2] for name in PAIR.names or ())], PAIR)
    difference = moved[against].mean(axis=0) - moved[~against].mean(axis=0)
    typical = _strongest(learned, difference, median, AGAINST if scope.copies else FOR)
    return f"{text} Typical of those pairs: {'; '.join(typical)}." if typical else text


def _pages_of(scope: Scope) -> str:
    names = [site or "no site" for site in scope.sites]
    if scope.one_site:
        return "Pages without a site" if scope.sites == ("",) else f"On {names[0] if names else 'any one site'}, pages"
    return "Pages of {} and {}".format(*names or ["one site"], "another site")


def _strongest(learned: Learned, moved: Floats, pair: Pairs, side: int) -> list[str]:
    """Sentences on the features that moved the pair furthest to one side, unless they read as the other."""
    ranked = sorted(zip((moved * side).tolist(), learned.inputs, strict=True), key=lambda item: -item[0])
    names = [one.name for step, one in ranked if one.kind == "feature" and step >= _LEAST_STEP]
    return [sentence_of(name, pair) for name in names if reads_as(name, pair) == side][:_FEATURES_NAMED]


def with_learned(
    evidence: Evidence, learned: Learned, reason: int, rule: Rule | None, pair: Pairs, documents: Sequence[Document]
) -> Evidence:
    """The default judge's evidence on a pair whose verdict was overruled, after what was learned."""
    copies, (shorter, longer) = reason == Reason.LEARNED_COPY, documents
    verdict = np.array([(RULES.index(rule) if rule else NO_RULE, reason)], [("rule", "u1"), ("reason", "u1")])
    moved = steps(learned, Measured.of(pair, [(shorter, longer)], verdict))[0]
    overrules = f"the rule {rule.name}" if rule else "the default judge"
    points = [
        f"what was learned from {learned.answers:,} answers overrules {overrules} for such pairs",
        *(f"they differ in {name}" for name in learned.names("field") if not copies and differs(shorter, longer, name)),
        *(f"as in those answers, {point}" for point in _strongest(learned, moved, pair, FOR if copies else AGAINST)),
    ]
    in_favour, against = evidence
    return ((*points, *in_favour), against) if copies else (in_favour, (*points, *against))
