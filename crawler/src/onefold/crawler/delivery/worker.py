"""Runs a `Writer` in a process of its own, where clustering uses a second core and never holds up the crawl."""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any, NamedTuple

from onefold.crawler.delivery.writer import Writer
from onefold.crawler.options import Setup
from onefold.dedup_core.errors import OnefoldError, StoreError

COLLECT_EVERY = 20_000  # objects; at the usual 700, collecting takes 7% of a fast crawl


class Reply(NamedTuple):
    value: Any  # or the error that the call raised
    counts: Mapping[str, int] = {}
    messages: tuple[tuple[int, str], ...] = ()  # with their log levels


class Worker:
    """The crawl's end of the pipes. Its calls block, so make them in a thread."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, method: str, *arguments: Any) -> Reply:
        """Calls a method of the `Writer`. A worker that has died is replaced, and the call is made once more."""
        with self._lock:
            for _ in range(2):
                try:
                    if self._process is None:
                        self._start()
                    reply = self._ask(method, arguments)
                    if _is_last(method, reply.value):
                        self._stop()
                    return reply
                except (OSError, EOFError, pickle.UnpicklingError):
                    self._stop()
            return Reply(StoreError("Onefold's worker process died twice; see its message above, or check the memory"))

    def _stop(self) -> None:
        if self._process:
            self._process.communicate()
            self._process = None

    def _start(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            # Ctrl-C is for the crawl, which needs the worker in order to stop cleanly. The flag says so on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin
        _send(self._process.stdin, self._setup)

    def _ask(self, method: str, arguments: tuple[Any, ...]) -> Reply:
        assert self._process and self._process.stdin and self._process.stdout
        _send(self._process.stdin, (method, arguments))
        reply: Reply = pickle.load(self._process.stdout)
        return reply


def _is_last(method: str, value: object) -> bool:
    return method == "close" or (method == "open" and isinstance(value, Exception))


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def answer(writer: Writer, method: str, arguments: tuple[Any, ...]) -> Reply:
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
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), replies:
        writer = Writer(pickle.load(calls))
        gc.set_threshold(COLLECT_EVERY)
        while True:
            method, arguments = pickle.load(calls)
            reply = answer(writer, method, arguments)
            _send(replies, reply)
            if _is_last(method, reply.value):
                os._exit(0)  # the store is closed, and the crawl would wait while numba is unloaded
            writer.upkeep()
