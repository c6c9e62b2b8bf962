"""How far a crawl has come, and its file in a JOBDIR."""

import logging
from pathlib import Path
from typing import Self

import msgspec

from onefold.crawler.spider.visits import Visit

logger = logging.getLogger(__name__)


class Progress(msgspec.Struct):
    """It is saved when a crawl stops in good order, after all its pages are stored, so any saved one can be resumed."""

    job: str = ""
    seen: dict[int, bool] = {}  # a hash of each URL that was queued: whether it is only a doubtful visit's so far
    dates: dict[int, tuple[str, str]] = {}  # from sitemaps and feeds, by that hash: modified and published
    fields: dict[int, dict[str, list[str]]] = {}  # from feeds, by that hash: authors and categories
    starts: list[str] = []  # where the start URLs led
    revisit: set[str] = set()  # the sites whose stored pages are still to be checked
    visits: list[Visit] = []  # those that were not made; filled only in the file

    @classmethod
    def load(cls, path: Path, job: str) -> Self:
        try:
            if (saved := msgspec.msgpack.decode(path.read_bytes(), type=cls)).job == job:
                return saved
            logger.warning(f"{path} is of a crawl with other URLs or options, so this one starts from the beginning")
        except FileNotFoundError:
            pass
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            logger.warning(f"{path} is damaged ({error}), so the crawl starts from the beginning")
        return cls(job)

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_bytes(msgspec.msgpack.encode(self))
        partial.replace(path)
