"""Compares two documents, and puts the evidence for and against a copy into words."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from onefold.dedup_core.clusters.assignment import Assignment
from onefold.dedup_core.clusters.pool import Pool
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint.batch import fingerprint
from onefold.dedup_core.methods.registry import method_for
from onefold.dedup_core.settings import Choices, as_settings
from onefold.dedup_core.text.folding import fold_letters
from onefold.dedup_core.verdict import Reason, Verdict

Spans = list[tuple[int, int]]
Figures = dict[tuple[int, int], tuple[str, str]]
_FIGURE = re.compile(r"\d+(?:[.,:．，：]\d+)*")
_CONTEXT = 12


def compare(first: str | Document, second: str | Document, settings: Choices = None) -> Verdict:
    """The verdict on two texts alone. With no neighbours in view, nothing shows that shared text is boilerplate."""
    settings = as_settings(settings)
    documents = [given if isinstance(given, Document) else Document(given, given) for given in (first, second)]
    fingerprints = fingerprint(documents, method_for(settings), settings)
    by_rank = fingerprints.ranks([document.id for document in documents]).argsort()
    pool = Pool(fingerprints.take(by_rank), settings, lambda numbers: [documents[by_rank[n]] for n in numbers])
    Assignment(pool).place_all()
    return verdict_in(pool, 1, 0, [])


def verdict_in(pool: Pool, shorter: int, longer: int, neighbours: Iterable[int]) -> Verdict:
    """The verdict on two documents of a pool, given the shorter one's neighbours."""
    if pool.conflict(shorter, longer):
        return Verdict(Reason.DISTINCT, 0.0, rule="distinct")
    if pool.method:
        text, other = (document.text for document in pool.documents([shorter, longer]))
        return pool.method.judge(text, [other])[0]
    judged = pool.judge_also(shorter, neighbours, longer)
    points = list(_points(pool.evidence[0], pool))
    return Verdict(
        Reason(judged.reason),
        round(judged.share, 2),
        tuple(point for favours, point in points if favours),
        tuple(point for favours, point in points if not favours),
        round(judged.probability, 3),
    )


def _points(found: Any, pool: Pool) -> Iterator[tuple[bool, str]]:
    """Each finding, and whether it speaks for a copy."""
    limits = pool.limits
    yield found["held"] >= limits.much, f"the longer text holds {found['held']:.0%} of the shorter"
    if found["weight"] < limits.most:
        yield False, f"unrelated pages hold much of it too; with that faded, {found['share']:.0%} is shared"
    if found["size"] * limits.excerpt > 1:
        yield False, f"one text is {found['size']:.1f} times as long as the other"
    if found["part"]:
        yield True, "their addresses or links, and their titles, make them pages of one article"
    if found["titles"] >= 0:
        agree = found["titles"] >= (1 if found["same_site"] else limits.titles_agree)
        yield agree, f"the titles {'agree' if agree else 'differ'}: {found['titles']:.0%} of the shorter is shared"
    if found["gaps"] >= 0.01:
        yield True, f"another {found['gaps']:.0%} lies in short gaps, as edited words leave them"
    if found["same_figures"]:
        yield True, f"figures in both: {found['same_figures']}"
    if found["changed_figures"]:
        yield False, f"figures that differ between the same words: {found['changed_figures']}"
    if found["title_figures"]:
        yield False, "the titles have different figures"
    if found["other_site"]:
        yield True, "they are on different sites, so what they share is no one site's template"
    yield found["score"] >= limits.needed, f"the balance is {found['score']:.2f}, and a copy needs {limits.needed:.2f}"


def conflicting_figures(first: str, second: str) -> tuple[Spans, Spans]:
    """Where each text has a figure that the other lacks, or has another for. Figures only added do not conflict."""
    in_first, in_second = _figures(first), _figures(second)
    spans = _lacking(in_first, in_second), _lacking(in_second, in_first)
    return spans if all(spans) else ([], [])


def _figures(text: str) -> Figures:
    """By span, the digits and the few characters before them."""
    return {
        found.span(): (fold_letters(found[0]), text[max(found.start() - _CONTEXT, 0) : found.start()].casefold())
        for found in _FIGURE.finditer(text)
    }


def _lacking(own: Figures, other: Figures) -> Spans:
    known = set(other.values())
    values, contexts = {value for value, _ in known}, {context for _, context in known}
    return [
        span
        for span, (value, context) in own.items()
        if value not in values or (context in contexts and (value, context) not in known)
    ]
