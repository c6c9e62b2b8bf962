"""Gives ids to items that have only their page's URL, and says at the end which items each page has."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from onefold.crawler.ids import item_id, variant_id
from onefold.crawler.recrawl.changes import Change
from onefold.dedup_core.document import Document


class ItemSets:
    """A page's only item has the URL as its id. Each of several has its `item_id`, or else its `variant_id`.

    The counts are by a hash of the URL, which takes a fraction of its memory.
    """

    def __init__(self) -> None:
        self._fetches: Counter[int] = Counter()
        self._items: Counter[int] = Counter()
        self._latest: dict[int, int] = {}  # a hash of the URL's latest item
        self._alone: set[int] = set()  # URLs that an item has as its id
        self._sets: defaultdict[str, dict[str, str]] = defaultdict(dict)  # URL: an item's id: its variant id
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

    def named(self, documents: Sequence[Document]) -> list[Change]:
        """Call this as late as possible, when a page's other items have arrived too."""
        ids = [(item_id(one), variant_id(one)) if self._is_in_set(one.url) else None for one in documents]
        twins = Counter(item for item, _ in set(filter(None, ids)))
        return [
            self._item(document, *both, twins) if both else self._page(document)
            for document, both in zip(documents, ids, strict=True)
        ]

    def _is_in_set(self, url: str) -> bool:
        return self._items[hash(url)] > max(self._fetches[hash(url)], 1)

    def _page(self, document: Document) -> Change:
        self._alone.add(hash(document.url))
        return Change("page", document.url, document)

    def _item(self, document: Document, id: str, variant: str, twins: Counter[str]) -> Change:
        ids = self._sets[document.url]
        if twins[id] > 1 or ids.setdefault(id, variant) != variant:  # only other fields tell them apart
            id = variant
        ids[id] = variant
        return Change("item", document.url, replace(document, id=id))

    def had_set(self, url: str) -> None:
        """The store has several items of this URL, which now may have only one."""
        self._sets.setdefault(url, {})

    def is_whole(self, url: str) -> bool:
        return url not in self._incomplete

    def final_sets(self, *, finished: bool) -> Iterator[Change]:
        """A crawl that was stopped has all the items only of the pages that it fetched."""
        for url, ids in self._sets.items():
            if self.is_whole(url) and (finished or hash(url) in self._fetches):
                yield Change("set", url, ids=(*ids, *[url] * (hash(url) in self._alone)))
