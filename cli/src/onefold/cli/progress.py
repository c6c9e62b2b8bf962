"""Progress bars, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(label: str, total: int | None = None, unit: str = " documents") -> Iterator[Callable[[int], object]]:
    """Yields a function that takes the amount just done. The bar shows on a terminal, once the work proves long."""
    if not sys.stderr.isatty():
        yield lambda amount: None
        return
    from tqdm import tqdm

    with tqdm(desc=label, total=total, unit=unit, unit_scale=True, delay=0.5, leave=False) as bar:
        yield bar.update
