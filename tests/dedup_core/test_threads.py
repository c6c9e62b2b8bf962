"""Work is shared among threads, in order and in bounded memory."""

import pytest

from onefold.dedup_core.threads import THREADS, map_in_threads


@pytest.mark.parametrize("count", [0, 1, 2, 50])
def test_results_keep_their_order(count):
    assert list(map_in_threads(str, range(count))) == list(map(str, range(count)))


def test_only_a_few_items_are_made_ahead():
    items = iter(range(100))
    next(map_in_threads(str, items))
    assert next(items) <= THREADS + 4


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(map_in_threads(lambda number: 1 / number, [3, 2, 1, 0]))
