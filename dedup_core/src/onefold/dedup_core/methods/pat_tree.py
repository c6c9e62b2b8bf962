"""PAT tree (CN101714147): texts are copies when the runs that they share are long, or a large part of both."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.align.passages import Codes, shared_passages
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.methods.overlaps import Overlaps
from onefold.dedup_core.methods.sentences import sentence_spans, word_codes
from onefold.dedup_core.methods.synonyms import REGIONAL_TERMS, replacer
from onefold.dedup_core.text.folding import TABLE_SIZE, WIDE_LETTERS, Kind, as_text, code_points, fold, table
from onefold.dedup_core.verdict import Reason, Verdict

__all__ = ["PatTreeMethod", "cluster_texts", "shared_passages"]

_FIRST_HAN = 0x3400
_LIGATURE = TABLE_SIZE


def summary(text: str, sentences: int) -> str:
    """The sentences that have most of the words that the text repeats, in their order."""
    spans = list(sentence_spans(text))
    places, codes = word_codes(text)
    words = [set(codes[first:last].tolist()) for first, last in places.searchsorted(spans).tolist()]
    counts = Counter(word for sentence in words for word in sentence)
    best = sorted(range(len(spans)), key=lambda at: -sum(counts[word] > 1 for word in words[at]))[:sentences]
    return "\n".join(text[slice(*spans[at])] for at in sorted(best))


@cache
def _kept_codes(punctuation: bool) -> Codes:
    """By code point: its folded form, or zero if it is removed."""
    folds, kinds = table()
    kept = np.where(kinds >= (Kind.PUNCTUATION if punctuation else Kind.LETTER).value, folds[:, 0], 0)
    kept[folds[:, 1] != 0] = _LIGATURE
    return kept


def prepared(text: str, settings: MethodSettings) -> Codes:
    """The folded text after the patent's optional steps: summary, synonyms, removal of punctuation."""
    text = summary(text, settings.summary_sentences) if settings.summary_sentences else text
    kept = _kept_codes(settings.keep_punctuation)
    codes = kept.take(code_points(text), mode="clip")
    if settings.synonyms or codes.max(initial=0) >= _FIRST_HAN:  # else one look-up has done it all
        text = as_text(fold(text).codes)
        if synonyms := (REGIONAL_TERMS if settings.regional_terms else ()) + settings.synonyms:
            text = replacer(synonyms)(text)
        codes = kept.take(code_points(text), mode="clip")
    return codes.compress(codes != 0)


def measure(texts: Sequence[str], settings: MethodSettings) -> Overlaps:
    return Overlaps([prepared(text, settings) for text in texts], settings.run_low)


def _shares(found: Overlaps, settings: MethodSettings) -> NDArray[np.float64]:
    """[a, b]: the part of a that b has."""
    return (found.covered if settings.run_measure == "all" else found.longest) / np.maximum(found.sizes, 1)[:, None]


def copies(found: Overlaps, settings: MethodSettings) -> NDArray[np.bool_]:
    """[a, b]: whether a and b share a run over the high threshold, or enough of both."""
    shares = _shares(found, settings)
    needed = np.where(found.sizes[:, None] <= found.sizes, settings.run_ratio, settings.run_ratio_longer)
    enough: NDArray[np.bool_] = shares >= needed
    alike = enough & enough.T
    # A run's last few letters may lie outside what is covered.
    if np.any(~alike & (found.covered > settings.run_high - WIDE_LETTERS)):
        alike |= found.longest >= settings.run_high
    return alike


def cluster_texts(texts: Sequence[str], settings: MethodSettings) -> list[int]:
    """For each of a search's top texts, the index of its cluster's first text, of which it is itself a copy."""
    if len(texts) < 2:
        return list(range(len(texts)))
    alike = copies(measure(texts, settings), settings)
    firsts = np.full(len(texts), -1)
    for at in range(len(texts)):
        if firsts[at] < 0:
            firsts[alike[at] & (firsts < 0)] = firsts[at] = at
    return [int(first) for first in firsts]


class PatTreeMethod(NamedTuple):
    settings: MethodSettings

    def keys(self, text: str) -> None:
        """The default keys are samples of shared runs already."""

    def judge(self, text: str, neighbours: Sequence[str]) -> list[Verdict]:
        found = measure([text, *neighbours], self.settings)
        if found.sizes[0] < self.settings.run_low:
            return [Verdict(Reason.NO_TEXT, 0.0)] * len(neighbours)
        shares, verdicts = _shares(found, self.settings), []
        for other, alike in enumerate(copies(found, self.settings)[0, 1:], start=1):
            share = float(shares[0, other])
            evidence = (
                f"shared: {share:.0%} of the shorter text and {shares[other, 0]:.0%} of the longer",
                f"the longest run is {found.longest[0, other]:,} letters",
            )
            verdicts.append(
                Verdict(Reason.LONG_RUN, share, evidence) if alike else Verdict(Reason.UNRELATED, share, (), evidence)
            )
        return verdicts
