"""The review queue: the pairs of a store that await a person's answer, those that teach most first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from onefold.dedup_core.clusters.membership import doubt_of
from onefold.dedup_core.learned import common_site
from onefold.dedup_core.learning.fields import differing_fields
from onefold.dedup_core.learning.questions import Candidate, Topic, teaching_order
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Log, read_log
from onefold.es_plugin.storage.protocol import Store

KEY_CHARACTERS = 6
_MOST_DOUBTFUL = 500  # entries that are ranked as questions; a sample represents the rest
_SAMPLED = 1000  # entries. Cluster ids are hashes, so the first clusters are a random sample
_ANSWERS_READ = 200  # the newest, to know which topics are answered
_SURE_MERGES_READ = 60  # of the sample, to find those that differ in the user's own fields
_SPOT_CHECKS = 8  # sure merges of each topic: enough to learn that the user forbids them, in spite of a slip
_DOUBT_BY_FIELDS = 0.25


class Waiting(NamedTuple):
    """A pair that awaits review: an entry and its `placement.nearest`."""

    entry: Entry
    topic: Topic
    doubt: float = 0.0
    pairs: float = 1  # how many it stands for

    @property
    def ids(self) -> tuple[str, str]:
        """The longer document's, and the shorter's."""
        return self.entry.placement.nearest, self.entry.id

    @property
    def key(self) -> str:
        return pair_key(*self.ids)


def pair_key(first: str, second: str) -> str:
    """A name for a pair, short enough for an address to list many."""
    return xxh3_64_hexdigest(repr(sorted((first, second))).encode())[:KEY_CHARACTERS]


class ReviewQueue:
    """The queue as it is at one moment. Each answer changes the order."""

    def __init__(self, store: Store) -> None:
        self._store, log = store, read_log(store)
        doubtful, most_doubtful = store.backend().doubtful(0, _MOST_DOUBTFUL)
        sample = list(islice(store.scan("cluster"), _SAMPLED))
        entries = list({entry.id: entry for entry in [*most_doubtful, *sample] if entry.doubt}.values())
        answered = self._answered(log)
        self._known = {entry.id: entry for entry in [*most_doubtful, *sample, *(entry for entry, _ in answered)]}
        needed = {entry.placement.nearest for entry in [*entries, *(entry for entry, _ in answered)]}
        if unknown := sorted(needed.difference(self._known)):
            self._known |= {entry.id: entry for entry in store.entries("id", unknown)}

        sure = self._with_fields([entry for entry in sample if _is_sure_merge(entry)])
        self.sure_merges = [one for one in sure if self._is_open(one, log)]  # what is learned may part any of them
        spot_checks = [one for one in _spot_checks(sure) if self._is_open(one, log)]
        self.total = doubtful + len(spot_checks)

        # Skip a pair whose other document has just been removed: it is about to be judged again.
        waiting = [Waiting(one, self._topic(one), one.doubt) for one in entries if one.placement.nearest in self._known]
        waiting = sorted(waiting + spot_checks, key=lambda one: one.key)  # which shuffles pairs of equal doubt
        topics = {entry.id: self._topic(entry) for entry, _ in answered} | {one.entry.id: one.topic for one in sure}
        answers = [(topics[entry.id], same != topics[entry.id].copies) for entry, same in answered]
        order = teaching_order([Candidate(one.topic, one.doubt, one.pairs) for one in waiting], answers)
        self.waiting = [waiting[number] for number in order]

    def put_first(self, keys: Sequence[str]) -> None:
        """Move the pairs with these keys to the front, in this order."""
        places = {key: place for place, key in enumerate(keys)}
        self.waiting.sort(key=lambda one: places.get(one.key, len(keys)))

    def entries(self, start: int, count: int) -> list[Entry]:
        """A slice of the whole queue. After those that were put in order come the rest, the most doubtful first."""
        listed = {one.entry.id: one.entry for one in self.waiting}
        if start + count > len(listed) and self.total > _MOST_DOUBTFUL:
            _, rest = self._store.backend().doubtful(_MOST_DOUBTFUL, start + count - _MOST_DOUBTFUL)
            listed |= {entry.id: entry for entry in rest}
        return list(listed.values())[start : start + count]

    def _answered(self, log: Log) -> list[tuple[Entry, bool]]:
        """The entries whose pairs people have answered, and whether they are the same."""
        latest = list(log.corrections.values())[-_ANSWERS_READ:]
        names = sorted({name for one in latest for name in one.names[:2]})
        entries = self._store.entries("id", names) if names else []
        decisions = ((entry, log.decided(entry.id, entry.placement.nearest)) for entry in entries)
        return [(entry, decided.kind == "same") for entry, decided in decisions if decided]

    def _topic(self, entry: Entry) -> Topic:
        placement, nearest = entry.placement, self._known.get(entry.placement.nearest)
        copies = bool(entry.group) and placement.reason != Reason.LEARNED_COPY
        site = common_site(entry.site, nearest.site if nearest else "")
        return Topic(site, placement.rule, copies, sure=_is_sure_merge(entry))

    def _is_open(self, merge: Waiting, log: Log) -> bool:
        """Whether the two are in one cluster, and nobody has answered on them."""
        nearest = self._known.get(merge.ids[0])
        return bool(
            nearest and nearest.placement.cluster == merge.entry.placement.cluster and not log.decided(*merge.ids)
        )

    def _with_fields(self, merges: Sequence[Entry]) -> list[Waiting]:
        """Sure merges in random order. For the first of them, the topic names the user's fields that differ."""
        found = sorted((Waiting(entry, self._topic(entry)) for entry in merges), key=lambda one: one.key)
        # Most stores have no such fields, which the first few documents show.
        if found and any(one.extra for one in self._store.documents([one.entry.id for one in found[:3]]).values()):
            documents = self._store.documents(sorted({id for one in found[:_SURE_MERGES_READ] for id in one.ids}))
            for place, one in enumerate(found[:_SURE_MERGES_READ]):
                pair = [documents[id] for id in one.ids if id in documents]
                if len(pair) == 2 and (fields := differing_fields(*pair)):
                    found[place] = Waiting(one.entry, one.topic._replace(fields=tuple(fields)), _DOUBT_BY_FIELDS)
        return found


def _is_sure_merge(entry: Entry) -> bool:
    return bool(entry.group) and entry.placement.reason != Reason.SAME_PAGE and not doubt_of(entry.placement)


def _spot_checks(merges: Sequence[Waiting]) -> Iterator[Waiting]:
    """A few sure merges of each topic that is large, or that differs in fields: the judge does not read those."""
    by_topic: dict[Topic, list[Waiting]] = defaultdict(list)
    for one in merges:
        by_topic[one.topic].append(one)
    for topic, members in by_topic.items():
        # The only rule whose merges are sure finds identical documents, which nothing but a field can part.
        if topic.fields or (len(members) > _SPOT_CHECKS and not topic.rule):
            yield from (one._replace(pairs=max(len(members) / _SPOT_CHECKS, 1)) for one in members[:_SPOT_CHECKS])
