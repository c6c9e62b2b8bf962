"""Gathers a crawl's changes into batches for the worker, one at a time, and tells each sender the outcome."""

import logging
from typing import Any, NamedTuple, Protocol

from scrapy.utils.asyncio import create_looping_call
from scrapy.utils.defer import deferred_from_coro, maybe_deferred_to_future
from twisted.internet.defer import Deferred

from onefold.crawler.delivery.waiting import in_thread
from onefold.crawler.delivery.worker import Worker
from onefold.crawler.delivery.writer import Outcome
from onefold.crawler.options import Options
from onefold.crawler.recrawl.changes import Change
from onefold.crawler.stats import Stats

logger = logging.getLogger("onefold.crawler.pipeline")

BATCH_CHARACTERS = 8_000_000  # bounds the worker's memory when documents are long


class Sender(Protocol):
    """What the batches need of the pipeline."""

    def completed(self, change: Change) -> Change:
        """The change as it is to be written, in the light of all that have arrived."""

    def lost(self, count: int, error: Exception) -> None:
        """Neither the store nor the spool took a batch."""


class _Waiting(NamedTuple):
    change: Change
    hashed: bool = False  # whether the item has fields for the hashes
    outcome: Deferred[Outcome | None] | None = None


class Batches:
    """A write starts when `full` changes wait, or else by a timer."""

    def __init__(self, worker: Worker, sender: Sender, options: Options, stats: Stats) -> None:
        self.full = options.batch_size
        self._worker, self._sender, self._options, self._stats = worker, sender, options, stats
        self._waiting: list[_Waiting] = []
        self._writing: Deferred[None] | None = None
        self._timer = create_looping_call(self._flush)

    def start(self) -> None:
        self._timer.start(self._options.flush_seconds, now=False)

    async def finish(self) -> None:
        """Returns when all that was submitted is written."""
        self._timer.stop()
        while self._waiting or self._writing:
            self._flush()
            assert self._writing
            await maybe_deferred_to_future(self._writing)

    def submit(self, change: Change) -> None:
        self._add(_Waiting(change))

    async def write(self, change: Change, hashed: bool) -> Outcome | None:
        """Returns once the change is on disk; None if it could not be kept anywhere."""
        written: Deferred[Outcome | None] = Deferred()
        self._add(_Waiting(change, hashed, written))
        return await maybe_deferred_to_future(written)

    async def call(self, method: str, *arguments: Any) -> Any:
        """Calls a method of the worker's `Writer`, and passes on what that has counted and has to say."""
        value, counts, messages = await in_thread(self._worker.call, method, *arguments)
        for name, count in counts.items():
            self._stats.add(name, count)
        for level, message in messages:
            logger.log(level, message)
        if isinstance(value, Exception):
            raise value
        return value

    def _add(self, waiting: _Waiting) -> None:
        self._waiting.append(waiting)
        if len(self._waiting) >= self.full:
            self._flush()

    def _flush(self) -> None:
        """Even an empty batch is sent: the worker settles and retries between batches."""
        if self._writing is None:
            self._writing = deferred_from_coro(self._send())

    def _take_batch(self) -> list[_Waiting]:
        size = characters = 0
        for change, _, _ in self._waiting[: self._options.batch_size]:
            if characters > BATCH_CHARACTERS:
                break
            size, characters = size + 1, characters + (len(change.document.text) if change.document else 0)
        batch, self._waiting = self._waiting[:size], self._waiting[size:]
        return batch

    async def _send(self) -> None:
        batch = self._take_batch()
        try:
            changes = [self._sender.completed(one.change) for one in batch]
            outcomes = await self.call("write", changes, [one.hashed for one in batch])
        except Exception as error:  # whatever it is, the items must not wait for ever
            outcomes = [None] * len(batch)
            self._sender.lost(len(batch), error)
        self._writing = None
        if len(self._waiting) >= self.full:
            self._flush()
        for one, outcome in zip(batch, outcomes, strict=True):
            if one.outcome:
                one.outcome.callback(outcome)
