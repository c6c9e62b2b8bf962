"""The writers' lock on a server: a document that names its holder, who keeps writing it to show that it is alive."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from uuid import uuid4

from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.server.bulk import CONFLICT, action, write
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.reading import get
from onefold.es_plugin.server.sources import version_of

LEASE_SECONDS = 20.0  # a holder that is silent for so long, by the waiter's own clock, is taken to be dead
RENEWALS = 8  # in that time
POLL_SECONDS = 0.05


class Lease:
    def __init__(self, connection: Connection, id: str) -> None:
        self._connection, self._id = connection, id
        self._name = uuid4().hex
        self._renewing = Lock()
        self.was_lost = False  # whether another writer took it during the last turn

    @contextmanager
    def held(self) -> Iterator[None]:
        """Waits for as long as another holder is alive."""
        self.was_lost = False
        self._acquire()
        done = Event()
        heartbeat = Thread(target=self._keep_alive, args=[done], name="lease", daemon=True)
        heartbeat.start()
        try:
            yield
        finally:
            done.set()
            heartbeat.join()
            with suppress(StoreError):  # it runs out by itself
                self.was_lost = not self._pass_on("", brief=True)

    def check(self) -> None:
        """Before a write: a process that was suspended may have lost the lease to another."""
        if not self._pass_on(self._name):
            raise self._connection.unavailable("another writer took over while this one was stalled")

    def _acquire(self) -> None:
        seen, since = None, 0.0
        while True:
            holder, version = self._read()
            if version != seen:
                seen, since = version, time.monotonic()
            is_free = holder in ("", self._name) or time.monotonic() - since > LEASE_SECONDS
            if is_free and self._write(self._name, version):
                return
            time.sleep(POLL_SECONDS * random.uniform(0.5, 1.5))

    def _keep_alive(self, done: Event) -> None:
        while not done.wait(LEASE_SECONDS / RENEWALS):
            with suppress(StoreError):
                self._pass_on(self._name, brief=True)

    def _pass_on(self, holder: str, *, brief: bool = False) -> bool:
        """Write `holder` if the lease is still ours, and say whether it was. A retry can conflict with itself."""
        with self._renewing:
            while (found := self._read(brief))[0] == self._name:
                if self._write(holder, found[1]):
                    return True
        return False

    def _read(self, brief: bool = False) -> tuple[str, tuple[int, int] | None]:
        hit = next(get(self._connection, [self._id], brief=brief), None)
        return (hit["_source"]["holder"], version_of(hit)) if hit else ("", None)

    def _write(self, holder: str, version: tuple[int, int] | None) -> bool:
        one = action("index" if version else "create", self._id, {"holder": holder}, version)
        return write(self._connection, [one], [CONFLICT], refresh=False)
