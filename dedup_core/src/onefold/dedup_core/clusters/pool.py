"""Documents that are judged together, by the default method or a patented one."""

import threading
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.candidates import Indexes, Neighbours
from onefold.dedup_core.clusters.aligning import align_pairs
from onefold.dedup_core.clusters.distinct import conflict
from onefold.dedup_core.clusters.judged import CERTAIN, UNRELATED, VERDICT, Judged, Verdicts
from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.clusters.overruling import Overruler
from onefold.dedup_core.clusters.shortlist import Flags, promise_of, shortlist
from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.batch import Fingerprints
from onefold.dedup_core.judge import rules, scorer
from onefold.dedup_core.judge.features import PAIR, Pairs, feature_rows, joined
from onefold.dedup_core.judge.neighbours import examine
from onefold.dedup_core.judge.overlap import NEARLY_ALL, Sketch
from onefold.dedup_core.judge.profile import TRIMMED, Extent, Genre
from onefold.dedup_core.methods.registry import method_for
from onefold.dedup_core.settings import Settings
from onefold.dedup_core.threads import map_in_threads
from onefold.dedup_core.trees import probability
from onefold.dedup_core.verdict import Reason

AskedPair = tuple[int, Iterable[int], int]  # a shorter document, its neighbours, and a longer document

# What a document's neighbours show about the document itself: the like-named fields of `Placement`.
PROFILE = np.dtype([("genre", "u1"), ("content_percent", "u1"), ("extent", "u1"), ("named_canonical", "?")])
_PROFILE_OF = attrgetter(*PROFILE.names or ())
_TINY = 40  # letters: less is a heading, not a text
_PIECE = 1000  # documents that one thread examines at a time
_PAIRS_AT_ONCE = 60_000  # are decided together: more would take memory, and fewer would read a text more often
_THREAD = threading.local()
_RULES_REASONS = np.array([*(rule.reason for rule in rules.RULES), Reason.UNRELATED], np.uint8)


def _tables() -> tuple[Sketch, Sketch]:
    """This thread's own: making them costs more than judging one document."""
    if not hasattr(_THREAD, "tables"):
        _THREAD.tables = Sketch.new(), Sketch.new()
    return _THREAD.tables  # type: ignore[no-any-return]


class Pool:
    """Documents, numbered in the order of their sort keys. `documents` fetches those whose whole texts are needed."""

    def __init__(
        self, fingerprints: Fingerprints, settings: Settings, documents: Callable[[Sequence[int]], list[Document]]
    ) -> None:
        self.fingerprints, self.settings, self.documents = fingerprints, settings, documents
        self.method = method_for(settings)
        self.overruler = Overruler(settings, documents) if settings.learned else None
        self.models: scorer.Models | None = None  # in place of the shipped ones, for cross-validation
        self.sizes = fingerprints.field(layout.SIZE)
        flags = fingerprints.field(layout.FLAGS)
        self._alone = np.zeros(len(self.sizes), PROFILE)  # what each document is without neighbours
        self._alone["content_percent"] = 100
        self._alone["genre"][flags & layout.LISTING > 0] = Genre.LISTING.value
        self._alone["genre"][(self.sizes < _TINY) | (flags & layout.NO_TEXT > 0)] = Genre.NO_TEXT.value
        self._alone["extent"][flags & layout.LATER_PAGE > 0] = Extent.LATER_PAGE.value
        self.profiles = self._alone.copy()

    def assume(self, document: int, placement: Placement) -> None:
        """Take a stored profile as given."""
        self.profiles[document] = _PROFILE_OF(placement)

    def distinct(self, document: int) -> tuple[int, ...]:
        """A hash of the document's value for each of the fields `settings.distinct`; 0 where it has none."""
        start = self.fingerprints.starts[document] + layout.DISTINCT
        return tuple(self.fingerprints.words[start : start + len(self.settings.distinct)].tolist())

    def conflict(self, first: int, second: int) -> bool:
        """Whether the two have different values in one of the fields `settings.distinct`."""
        return bool(self.settings.distinct) and conflict(self.distinct(first), self.distinct(second))

    def conflicts(self, firsts: Indexes, seconds: NDArray[np.integer]) -> Flags:
        """`conflict` for many pairs."""
        if not self.settings.distinct:
            return np.zeros(len(firsts), np.bool_)
        return np.fromiter(map(self.conflict, firsts.tolist(), seconds.tolist()), np.bool_)

    def trimmed(self, documents: Indexes, cores: Indexes) -> Flags:
        """Which documents have too little of their cores' texts to represent them."""
        size, whole = (
            self.sizes[some].astype(np.int64) * self.profiles["content_percent"][some] for some in (documents, cores)
        )
        trimmed: Flags = size < TRIMMED * whole
        return trimmed

    def cut_short(self, documents: Indexes, cores: Indexes) -> Flags:
        """Which documents lack a part of an undated core on another site. No date then shows which came first."""
        own, of_cores = self.fingerprints.take(documents), self.fingerprints.take(cores)
        sites, undated = of_cores.field(layout.SITE), of_cores.field(layout.FLAGS) & layout.DATED == 0
        elsewhere = (sites != 0) & (sites != own.field(layout.SITE))
        cut_short: Flags = elsewhere & undated & (self.sizes[documents] < NEARLY_ALL * self.sizes[cores])
        return cut_short

    def judge(self, neighbours: Neighbours) -> Verdicts:
        """A verdict for each neighbour; only those on longer neighbours can find a copy."""
        if self.method:
            return self._judge_by_method(neighbours)
        self.profiles[neighbours.documents] = self._alone[neighbours.documents]
        verdicts = np.zeros(len(neighbours.others), VERDICT)
        verdicts["score"], verdicts["rule"] = -CERTAIN, rules.NO_RULE
        waiting: list[tuple[Indexes, Indexes, Pairs]] = []
        done, pieces = 0, neighbours.pieces(_PIECE)
        # A verdict needs the longer document's profile. Unless the longer ones come first, all must be examined first.
        longest_first = (np.diff(neighbours.documents) > 0).all()
        for piece, pairs in zip(pieces, map_in_threads(self._examine, pieces), strict=True):
            verdicts["close"][done : done + len(pairs)] = pairs["close"]
            shorters = piece.owners()
            if len(chosen := np.flatnonzero(pairs["close"] & (piece.others < shorters))):
                waiting.append((done + chosen, shorters[chosen], pairs.take(chosen)))
            done += len(pairs)
            is_full = longest_first and sum(len(rows) for rows, _, _ in waiting) >= _PAIRS_AT_ONCE
            if waiting and (is_full or piece is pieces[-1]):
                of_rows, of_shorters, of_pairs = zip(*waiting, strict=True)
                rows, shorters, pairs = np.concatenate(of_rows), np.concatenate(of_shorters), joined(of_pairs)
                waiting.clear()
                verdicts[rows] = self._decide(shorters, neighbours.others[rows].astype(np.int64), pairs)
        return verdicts

    def judge_also(self, document: int, neighbours: Iterable[int], other: int) -> Judged:
        """The verdict on a longer document that need not be a neighbour."""
        if self.method:
            return Judged(*self._judge_by_method(Neighbours.of([document], [[other]])).item(0))
        verdicts, pairs = self.judge_pairs([(document, neighbours, other)], align_all=False)
        return Judged(*verdicts.item(0)) if pairs["close"][0] else UNRELATED

    def judge_pairs(self, asked: Sequence[AskedPair], *, align_all: bool = True) -> tuple[Verdicts, Pairs]:
        """The default method's verdicts on chosen pairs, and their features. The profiles stay as they are.

        With `align_all`, the words are aligned even if a rule decides without them.
        """
        others = [[longer, *(other for other in around if other != longer)] for _, around, longer in asked]
        neighbours = Neighbours.of([shorter for shorter, _, _ in asked], others)
        documents, firsts = neighbours.documents, neighbours.bounds[:-1]
        profiles, self.profiles[documents] = self.profiles[documents], self._alone[documents]
        pairs = self._examine(neighbours).take(firsts)
        self.profiles[documents] = profiles
        return self._decide(documents, neighbours.others[firsts].astype(np.int64), pairs, align_all=align_all), pairs

    def _examine(self, neighbours: Neighbours) -> Pairs:
        pairs = np.zeros(len(neighbours.others), PAIR)
        examine(*self.fingerprints, *neighbours, *_tables(), self.profiles, pairs)
        pairs["genre"] = self.profiles["genre"][neighbours.owners()]
        return pairs

    def _decide(self, shorters: Indexes, longers: Indexes, pairs: Pairs, *, align_all: bool = False) -> Verdicts:
        """The default judge's verdicts, unless what was learned from a user's answers overrules them."""
        verdicts = self._by_default(shorters, longers, pairs, align_all=align_all)
        if self.overruler:
            self.overruler.revise(shorters, longers, pairs, verdicts, self._by_default)
        return verdicts

    def _by_default(self, shorters: Indexes, longers: Indexes, pairs: Pairs, *, align_all: bool) -> Verdicts:
        """Rules on fingerprints; for the pairs that are left, alignment, rules on words, and the scorer."""
        of_longers = self.profiles[longers]
        pairs["genre_of_longer"], pairs["content_of_longer"] = of_longers["genre"], of_longers["content_percent"] / 100
        rule = rules.first_rule(rules.FROM_FINGERPRINTS, pairs)
        verdicts = np.zeros(len(pairs), VERDICT)
        verdicts["close"], verdicts["share"], verdicts["cover"] = pairs["close"], pairs["share"], pairs["cover"]
        doubtful = np.arange(len(pairs)) if align_all else self._worth_aligning(shorters, longers, pairs, rule)
        verdicts["skipped"] = rule == rules.NO_RULE
        verdicts["skipped"][doubtful] = False
        if len(doubtful):
            align_pairs(shorters, longers, pairs, doubtful, self.sizes, self.documents)
            rule[doubtful] = np.minimum(rule[doubtful], rules.first_rule(rules.FROM_WORDS, pairs.take(doubtful)))
        verdicts["rule"], verdicts["reason"] = rule, _RULES_REASONS[rule]
        verdicts["score"] = np.where(verdicts["reason"] >= Reason.SAME_TEXT.value, CERTAIN, -CERTAIN)
        if len(left := np.flatnonzero((rule == rules.NO_RULE) & ~verdicts["skipped"])):
            scored, model = pairs.take(left), (self.models or scorer.shipped_models()).scorer
            verdicts["score"][left] = scores = model.scores(feature_rows(scored))
            verdicts["reason"][left] = scorer.reasons(scored, scores >= scorer.needed_score(self.settings.strictness))
        verdicts["probability"] = probability(verdicts["score"])
        return verdicts

    def _worth_aligning(self, shorters: Indexes, longers: Indexes, pairs: Pairs, rule: Indexes) -> Indexes:
        """The undecided rows that pass the shortlist and the gate, of documents for which no rule has found a copy."""
        conflicts = self.conflicts(shorters, longers)
        tied = shorters[(_RULES_REASONS[rule] >= Reason.SAME_TEXT.value) & ~conflicts]
        rows = np.flatnonzero((rule == rules.NO_RULE) & ~np.isin(shorters, tied))
        rows = rows[shortlist(shorters[rows], longers[rows], promise_of(pairs)[rows], conflicts[rows])]
        if self.overruler or not len(rows):  # what was learned may make a copy of a pair that is hopeless by default
            return rows
        return rows[(self.models or scorer.shipped_models()).promising(pairs.take(rows))]

    def _judge_by_method(self, neighbours: Neighbours) -> Verdicts:
        assert self.method
        verdicts = np.zeros(len(neighbours.others), VERDICT)
        verdicts["close"], verdicts["rule"] = True, rules.NO_RULE
        for row, document in enumerate(neighbours.documents.tolist()):
            start, end = neighbours.bounds[row : row + 2]
            longer = start + np.flatnonzero(neighbours.others[start:end] < document)
            if len(longer):
                text, *others = (one.text for one in self.documents([document, *neighbours.others[longer].tolist()]))
                found = self.method.judge(text, others)
                verdicts[longer] = [
                    (one.reason, True, *[one.share] * 3, one.copy, rules.NO_RULE, False) for one in found
                ]
        return verdicts
