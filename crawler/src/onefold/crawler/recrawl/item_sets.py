"""Gives ids to items that have only their page's URL, and says at the end which items each page has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from onefold.crawler.recrawl.changes import Change
from onefold.dedup_core.document import Document

_SUFFIX = re.compile(r"(?:#[0-9a-f]{16})?")


def named_after(url: str, id: str) -> bool:
    """Whether this is an id that an item without one of its own may have got."""
    return id.startswith(url) and bool(_SUFFIX.fullmatch(id, len(url)))


def content_id(document: Document) -> str:
    return xxh3_64_hexdigest(msgspec.json.encode(document, order="sorted"))


def _text_id(document: Document) -> str:
    return f"{document.url}#{xxh3_64_hexdigest(f'{document.title} {document.text}'.encode())}"


class ItemSets:
    """A page's only item has the URL as its id. Each of several has the URL and a hash of its title and text.

    Such an id depends neither on the item's position nor on its other fields, such as a price or a time of scraping.
    The counts are by a hash of the URL, which takes a fraction of its memory.
    """

    def __init__(self) -> None:
        self._fetches: Counter[int] = Counter()
        self._items: Counter[int] = Counter()
        self._latest: dict[int, int] = {}  # a hash of the URL's latest item
        self._alone: set[int] = set()  # URLs that an item has as its id
        self._sets: defaultdict[str, dict[str, str]] = defaultdict(dict)  # URL: an item's id: its content
        self._incomplete: set[str] = set()

    def fetched(self, url: str) -> None:
        """A page that is fetched twice gives its one item twice, and that is no set."""
        self._fetches[hash(url)] += 1

    def failed(self, url: str) -> None:
        """Some of this page's items may be lacking, so none of its earlier ones must go."""
        self._incomplete.add(url)

    def arrived(self, document: Document) -> None:
        key, content = hash(document.url), hash(content_id(document))
        self._items[key] += self._latest.get(key) != content
        self._latest[key] = content

    def named(self, documents: Sequence[Document]) -> list[Change]:
        """Call this as late as possible, when a page's other items have arrived too."""
        in_sets = [document for document in documents if self._is_in_set(document.url)]
        twins = Counter(text_id for text_id, _ in {(_text_id(one), content_id(one)) for one in in_sets})
        return [self._named(document, twins) for document in documents]

    def _is_in_set(self, url: str) -> bool:
        return self._items[hash(url)] > max(self._fetches[hash(url)], 1)

    def _named(self, document: Document, twins: Counter[str]) -> Change:
        url = document.url
        if not self._is_in_set(url):
            self._alone.add(hash(url))
            return Change("page", url, document)
        ids, id, content = self._sets[url], _text_id(document), content_id(document)
        if twins[id] > 1 or ids.setdefault(id, content) != content:  # only other fields tell them apart
            id = f"{url}#{content}"
        ids[id] = content
        return Change("item", url, replace(document, id=id))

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
