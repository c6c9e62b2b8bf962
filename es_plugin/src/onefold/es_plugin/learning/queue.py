"""The review queue: the pairs of a store that await a person's answer, those that teach most first."""

from collections import Counter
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
_MOST_DOUBTFUL = 500  # entries that are put in order; a sample stands for the rest
_SAMPLED = 1000  # entries. Cluster ids are hashes, so the first clusters are a random sample
_ANSWERS_READ = 200  # the newest, to know which topics are answered
_SURE_MERGES_READ = 60  # of the sample, to find those that differ in the user's own fields
_FOR_EACH_SET_OF_FIELDS = 8  # questions; enough to learn whether those fields matter, in spite of a slip
_DOUBT_BY_FIELDS = 0.2


class Waiting(NamedTuple):
    """An entry, without its fingerprint perhaps, whose pair with `placement.nearest` awaits review."""

    entry: Entry
    topic: Topic
    doubt: float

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
        sure = [entry for entry in sample if _is_sure_merge(entry)]
        answered = self._answered(log)
        answered_entries = [entry for entry, _ in answered]
        self._sites = {entry.id: entry.site for entry in [*sample, *most_doubtful, *answered_entries]}
        unknown = {entry.placement.nearest for entry in [*entries, *answered_entries]}.difference(self._sites)
        self._sites |= {entry.id: entry.site for entry in store.entries("id", sorted(unknown))} if unknown else {}

        waiting = [Waiting(entry, self._topic(entry), entry.doubt) for entry in entries]
        by_fields = list(self._differing_in_fields(sure))
        clusters = {entry.id: entry.placement.cluster for entry in sample}
        folded = [one for one in by_fields if clusters.get(one.ids[0]) == one.entry.placement.cluster]
        waiting += [one for one in folded if not log.decided(*one.ids)]
        topics = {entry.id: self._topic(entry) for entry in answered_entries}
        topics |= {one.entry.id: one.topic for one in by_fields}
        answers = [(topics[entry.id], same != topics[entry.id].copies) for entry, same in answered]
        self.total = doubtful + len(waiting) - len(entries)
        # One whose other document has just gone is about to be judged again. Keys shuffle pairs of equal doubt.
        waiting = sorted((one for one in waiting if one.ids[0] in self._sites), key=lambda one: one.key)
        order = teaching_order([Candidate(one.topic, one.doubt) for one in waiting], answers)
        self.waiting = [waiting[number] for number in order]
        # Nobody is asked about these, but what is learned may part them.
        self.sure_merges = [
            Waiting(one, self._topic(one), 0.0) for one in sure if not log.decided(one.id, one.placement.nearest)
        ]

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
        placement = entry.placement
        copies = bool(entry.group) and placement.reason != Reason.LEARNED_COPY
        return Topic(common_site(entry.site, self._sites.get(placement.nearest, "")), placement.rule, copies)

    def _differing_in_fields(self, merges: Sequence[Entry]) -> Iterator[Waiting]:
        """The judge does not read the user's own fields, so it can be sure of a merge that they forbid."""
        # Most stores have no such fields, which the first few documents show.
        if not merges or not any(one.extra for one in self._store.documents([one.id for one in merges[:3]]).values()):
            return
        merges = sorted(merges, key=lambda one: pair_key(one.id, one.placement.nearest))[:_SURE_MERGES_READ]
        documents = self._store.documents(sorted({id for one in merges for id in (one.id, one.placement.nearest)}))
        asked = Counter[Topic]()
        for entry in merges:
            pair = [documents[id] for id in (entry.id, entry.placement.nearest) if id in documents]
            if len(pair) == 2 and (fields := differing_fields(*pair)):
                asked[topic := self._topic(entry)._replace(fields=tuple(fields))] += 1
                if asked[topic] <= _FOR_EACH_SET_OF_FIELDS:
                    yield Waiting(entry, topic, _DOUBT_BY_FIELDS)


def _is_sure_merge(entry: Entry) -> bool:
    return bool(entry.group) and entry.placement.reason != Reason.SAME_PAGE and not doubt_of(entry.placement)
