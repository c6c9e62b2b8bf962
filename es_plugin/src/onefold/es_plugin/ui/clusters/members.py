"""A cluster of any size as a sequence that reads only what is looked at."""

from bisect import bisect
from collections.abc import Callable, Iterator
from typing import Literal

from onefold.es_plugin.storage.backend import MAX_DEPTH, Backend
from onefold.es_plugin.storage.entry import Entry

MEMBERS_ON_A_PAGE = 50


class Members:
    """A cluster's first MAX_DEPTH members in one order, fetched a page at a time when they are first needed.

    If the cluster has shrunk in the meantime, reading past its end raises IndexError.
    """

    def __init__(self, backend: Backend, cluster: str, by: Literal["order", "published"]) -> None:
        self._backend, self._cluster, self._by = backend, cluster, by
        self.total, first = self._fetch(0, MEMBERS_ON_A_PAGE)
        self._pages = {0: first}

    def __getitem__(self, place: int) -> Entry:
        page, offset = divmod(place, MEMBERS_ON_A_PAGE)
        if page not in self._pages:
            self._pages[page] = self._fetch(page * MEMBERS_ON_A_PAGE, MEMBERS_ON_A_PAGE)[1]
        return self._pages[page][offset]

    def __len__(self) -> int:
        return min(self.total, MAX_DEPTH)

    def part(self, start: int, count: int) -> list[Entry]:
        if min(start + count, self.total) <= MEMBERS_ON_A_PAGE:
            return self._pages[0][start : start + count]
        return self._fetch(start, count)[1]

    def sample(self, key: Callable[[Entry], str]) -> Iterator[Entry]:
        """The first page of members, and then one for each value of `key`. Bisection skips the rest."""
        place = 0
        while place < len(self):
            yield self[place]
            place = place + 1 if place + 1 < MEMBERS_ON_A_PAGE else self._end_of_run(key, place)

    def _end_of_run(self, key: Callable[[Entry], str], start: int) -> int:
        value = key(self[start])
        if key(self[len(self) - 1]) == value:
            return len(self)
        return bisect(self, False, start, key=lambda entry: key(entry) != value)

    def _fetch(self, start: int, count: int) -> tuple[int, list[Entry]]:
        return self._backend.members([self._cluster], self._by, start, count).get(self._cluster, (0, []))
