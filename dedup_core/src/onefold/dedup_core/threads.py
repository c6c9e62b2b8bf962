"""Runs kernels, which are free of the interpreter lock, on several cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
THREADS = min(os.cpu_count() or 1, 4)  # with more, the thread that makes the items cannot keep up
_AHEAD = 4  # items that wait for a thread


def map_in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """The results in order. The caller's thread makes the items, only a few ahead, so memory stays bounded."""
    items = iter(items)
    first = list(islice(items, 2))
    if len(first) < 2:  # starting a thread costs more than judging one document
        yield from map(work, first)
        return
    pending: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(THREADS) as threads:
        for item in chain(first, items):
            pending.append(threads.submit(work, item))
            if len(pending) >= THREADS + _AHEAD:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
