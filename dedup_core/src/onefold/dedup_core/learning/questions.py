"""Orders the pairs that await review, so that the first few answers teach most.

A rule that is wrong for one pair of a site is mostly wrong for many. So pairs are grouped into topics, and a topic
comes first if it is large, likely to be judged wrongly, and little answered so far.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from onefold.dedup_core.learned import Learned

_SIZE_EXPONENT = 0.7  # under 1, so that one large site does not take all the questions
_ANSWERS_EXPONENT = 1.5  # each further answer on a topic teaches less
_WORTH_ELSEWHERE = 0.25  # of a pair of another site, against one of the topic's own
_PRIOR_ANSWERS = 3  # what is expected of a topic before it is answered counts as this many answers
_LEAST_ERROR_RATE = {False: 0.03, True: 0.1}  # more for a doubtful merge, which hides a page if it is wrong


class Topic(NamedTuple):
    """Pairs that the judge is likely to get right or wrong together."""

    site: str  # by `common_site`
    rule: str  # that decided; "" for the scorer
    copies: bool  # the default verdict
    sure: bool = False  # a merge that the judge has no doubt of, which the user may forbid all the same
    fields: tuple[str, ...] = ()  # for a sure merge, those of the user's own in which the documents differ

    def may_change(self, learned: Learned) -> bool:
        """Whether any of its pairs may be in one of the scopes."""
        return (self.copies and bool(learned.parting_fields())) or any(
            (self.rule, self.copies) == (scope.rule, scope.copies)
            and (not scope.sites or self.site in ("", *scope.sites))
            for scope in learned.scopes
        )


class Candidate(NamedTuple):
    topic: Topic
    doubt: float
    pairs: float = 1  # how many it stands for, if it is from a sample


def teaching_order(candidates: Sequence[Candidate], answered: Iterable[tuple[Topic, bool]]) -> list[int]:
    """The candidates' numbers. `answered` has each answer's topic, and whether it contradicted the default judge."""
    asked, wrong = Counter[Topic](), Counter[Topic]()
    for topic, against in answered:
        for counted in (topic, _anywhere(topic)):
            asked[counted] += 1
            wrong[counted] += against
    by_topic: dict[Topic, list[int]] = defaultdict(list)
    for number in sorted(range(len(candidates)), key=lambda number: -candidates[number].doubt):
        by_topic[candidates[number].topic].append(number)
    sizes: dict[Topic, float] = defaultdict(float)
    for topic, _, pairs in candidates:
        sizes[topic] += pairs
        sizes[_anywhere(topic)] += pairs

    def ranked(topic: Topic, numbers: list[int]) -> Iterator[tuple[float, int]]:
        rate = _LEAST_ERROR_RATE[topic.copies and not topic.sure] + sum(
            candidates[number].doubt for number in numbers
        ) / len(numbers)
        elsewhere = _anywhere(topic)
        rate = _updated(rate, wrong[elsewhere] - wrong[topic], asked[elsewhere] - asked[topic])
        # The first answers on a rule also teach about the other sites, each of which may be too small to be asked.
        others = (sizes[elsewhere] - sizes[topic]) * _WORTH_ELSEWHERE / (1 + asked[elsewhere])
        worth = (sizes[topic] + others) ** _SIZE_EXPONENT * _updated(rate, wrong[topic], asked[topic])
        for before in range(asked[topic], asked[topic] + len(numbers)):
            # A rule may be wrong for only the closest pairs, so its questions range over all, to find where that ends.
            place = int(_halving(before) * len(numbers)) if topic.rule else 0
            yield -worth / (1 + before) ** _ANSWERS_EXPONENT, numbers.pop(place)

    return [number for _, number in heapq.merge(*(ranked(*item) for item in by_topic.items()))]


def _anywhere(topic: Topic) -> Topic:
    """Stands for the same verdict on all sites together. No site has this name."""
    return topic._replace(site="*")


def _updated(rate: float, wrong: int, asked: int) -> float:
    return (wrong + _PRIOR_ANSWERS * rate) / (asked + _PRIOR_ANSWERS)


def _halving(number: int) -> float:
    """0, 1/2, 1/4, 3/4, 1/8 and so on (van der Corput's sequence): each lies in the widest gap so far."""
    digits = f"{number:b}"
    return int(digits[::-1], 2) / (1 << len(digits))
