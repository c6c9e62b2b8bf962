"""Runs a `Writer` in a process of its own, where clustering uses a second core and never holds up the crawl."""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from onefold.dedup_core.errors import OnefoldError, StoreError

if TYPE_CHECKING:  # this module loads at once, so that the process can start before Scrapy has loaded
    from onefold.crawler.delivery.writer import Writer
    from onefold.crawler.options import Setup

COLLECT_EVERY = 20_000  # objects; at the usual 700, collecting takes 7% of a fast crawl

_started_early: list[subprocess.Popen[bytes]] = []


class Reply(NamedTuple):
    value: Any  # or the error that the call raised
    counts: Mapping[str, int] = {}
    messages: tuple[tuple[int, str], ...] = ()  # with their log levels


def start_early() -> None:
    """Starts the next `Worker`'s process now, so that it loads its libraries while the caller loads Scrapy."""
    _started_early.append(_new_process())


def _new_process() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        # Ctrl-C is for the crawl, which needs the worker in order to stop cleanly. The flag says so on Windows.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


class Worker:
    """The crawl's end of the pipes. Its calls block, so make them in threads.

    One call may be sent while the reply to the one before is awaited, so that the process never waits for work.
    """

    def __init__(self, setup: "Setup") -> None:
        self._setup = setup
        self._sending, self._receiving = threading.Lock(), threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, method: str, *arguments: Any) -> Reply:
        """Calls a method of the `Writer`. A process that has died is replaced, and the call is made once more."""
        for _ in range(2):
            if reply := self._ask(method, arguments):
                return reply
        return Reply(StoreError("Onefold's worker process died twice; see its message above, or check the memory"))

    def _ask(self, method: str, arguments: tuple[Any, ...]) -> Reply | None:
        with self._sending:
            is_new = self._process is None or self._process.returncode is not None
            if is_new:
                self._process = _started_early.pop() if _started_early else _new_process()
            process = self._process
            assert process and process.stdin and process.stdout
            with suppress(OSError, ValueError):  # it has died, which the missing reply shows
                if is_new:
                    _send(process.stdin, self._setup)
                _send(process.stdin, (method, arguments))
            self._receiving.acquire()  # before the next call is sent, since the replies come in order
        try:
            reply: Reply | None = None
            with suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
                reply = pickle.load(process.stdout)
            if not reply or _is_last(method, reply.value):
                with suppress(OSError), process:  # closes the pipes, and waits
                    process.kill()
                process.wait()
            return reply
        finally:
            self._receiving.release()


def _is_last(method: str, value: object) -> bool:
    """Whether the store is closed after this reply."""
    return method == "close" or (method == "open" and isinstance(value, Exception))


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def answer(writer: "Writer", method: str, arguments: tuple[Any, ...]) -> Reply:
    try:
        value = getattr(writer, method)(*arguments)
    except (OnefoldError, OSError) as error:
        value = error
    reply = Reply(value, dict(writer.counts), tuple(writer.messages))
    writer.counts.clear()
    writer.messages.clear()
    return reply


def serve() -> None:
    """The worker's end. It stops when the crawl closes the pipe, as it does by dying too."""
    calls, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not garble a reply
    gc.set_threshold(COLLECT_EVERY)
    from onefold.crawler.delivery.writer import Writer

    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), replies:
        writer = Writer(pickle.load(calls))
        while True:
            method, arguments = pickle.load(calls)
            reply = answer(writer, method, arguments)
            _send(replies, reply)
            if _is_last(method, reply.value):
                return
            writer.upkeep()
