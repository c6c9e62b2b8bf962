"""Compares two documents, and gives the verdict with its evidence."""

from collections.abc import Iterable

from onefold.dedup_core.clusters.assignment import Assignment
from onefold.dedup_core.clusters.judged import Judged
from onefold.dedup_core.clusters.pool import Pool
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.batch import fingerprint
from onefold.dedup_core.judge import explanation, rules, scorer
from onefold.dedup_core.learning.wording import with_learned
from onefold.dedup_core.methods.registry import method_for
from onefold.dedup_core.settings import Choices, as_settings
from onefold.dedup_core.verdict import Reason, Verdict


def compare(first: str | Document, second: str | Document, settings: Choices = None) -> Verdict:
    """The verdict on two texts alone. With no neighbours in view, nothing shows that shared text is boilerplate."""
    settings = as_settings(settings)
    documents = [given if isinstance(given, Document) else Document(given, given) for given in (first, second)]
    fingerprints = fingerprint(documents, method_for(settings), settings)
    by_sort_key = fingerprints.sort_keys([document.id for document in documents]).argsort()
    pool = Pool(fingerprints.take(by_sort_key), settings, lambda numbers: [documents[by_sort_key[n]] for n in numbers])
    if not pool.method:  # only the default method's verdict reads the longer text's profile
        Assignment(pool).place_all()
    return verdict_in(pool, 1, 0, [])


def verdict_in(pool: Pool, shorter: int, longer: int, neighbours: Iterable[int]) -> Verdict:
    """The verdict on two documents of a pool, given the shorter one's neighbours."""
    documents = pool.documents([shorter, longer])
    if pool.method:
        verdict = pool.method.judge(documents[0].text, [documents[1].text])[0]
    else:
        verdicts, pair = pool.judge_pairs([(shorter, neighbours, longer)])
        judged = Judged(*verdicts.item(0))
        rule = rules.RULES[judged.rule] if judged.rule != rules.NO_RULE else None
        learned = judged.reason in (Reason.LEARNED_APART, Reason.LEARNED_COPY)
        evidence = explanation.by_rule(rule, pair) if rule else explanation.by_scorer(scorer.shipped_model(), pair)
        if learned and pool.settings.learned:
            evidence = with_learned(evidence, pool.settings.learned, judged.reason, rule, pair, documents)
        verdict = Verdict(
            Reason(judged.reason),
            round(judged.share, 2),
            *evidence,
            probability=round(judged.probability, 3),
            rule=rule.name if rule and not learned else "",
            differing_words=explanation.differing_words(*documents),
        )
    if pool.conflict(shorter, longer):
        against = (f"they have different values of {' or '.join(pool.settings.distinct)}",)
        return Verdict(Reason.DISTINCT, verdict.share, (), against, 0.0, "distinct", verdict.differing_words)
    return verdict
