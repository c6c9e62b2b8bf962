"""Notices the pages that give several items without ids, and says at the end which items each such page has."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from onefold.crawler.ids import variant_id
from onefold.crawler.recrawl.changes import Change, PageState
from onefold.dedup_core.document import Document


class ItemSets:
    """A crawl sees all of a page's items, as a file need not, so those that a page no longer has can be removed.

    The counts are by a hash of the URL, which takes a fraction of its memory.
    """

    def __init__(self) -> None:
        self.validators: dict[str, PageState] = {}  # by URL; remembered at the end, when the page's items are stored
        self._fetches: Counter[int] = Counter()
        self._items: Counter[int] = Counter()
        self._latest: dict[int, int] = {}  # a hash of the URL's latest item
        self._alone: set[int] = set()  # URLs that an item has as its id
        self._sets: defaultdict[str, set[str]] = defaultdict(set)  # by URL: the ids of its other items
        self._incomplete: set[str] = set()

    def fetched(self, url: str) -> None:
        """A page that is fetched twice gives its one item twice, and that is no set."""
        self._fetches[hash(url)] += 1

    def failed(self, url: str) -> None:
        """Some of this page's items may be lacking, so none of its earlier ones must go."""
        self._incomplete.add(url)

    def arrived(self, document: Document) -> None:
        key, content = hash(document.url), hash(variant_id(document))
        self._items[key] += self._latest.get(key) != content
        self._latest[key] = content

    def _has_several(self, url: str) -> bool:
        return self._items[hash(url)] > max(self._fetches[hash(url)], 1)

    def in_hindsight(self, change: Change) -> Change:
        """The change as it is to be written: as one of several items, if its page has given others meanwhile."""
        return replace(change, event="item") if change.event == "page" and self._has_several(change.url) else change

    def stored(self, url: str, id: str, *, had_set: bool) -> None:
        """An item of this page got `id`, or "" if none is known. `had_set` tells that the store has others."""
        if id and id != url:
            self._sets[url].add(id)
        elif id or not self._has_several(url):
            self._alone.add(hash(url))
        else:
            self.failed(url)
        if had_set:
            self._sets.setdefault(url, set())

    def conclusions(self, *, finished: bool) -> Iterator[Change]:
        """A crawl that was stopped has all the items only of the pages that it fetched."""
        for url, ids in self._sets.items():
            if url not in self._incomplete and (finished or hash(url) in self._fetches):
                yield Change("set", url, ids=(*sorted(ids), *[url] * (hash(url) in self._alone)))
        for url, state in self.validators.items():
            if url not in self._incomplete:
                yield Change("fetched", url, state=state)
