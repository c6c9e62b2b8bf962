"""Runs the search UI on a port."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from ipaddress import ip_address
from typing import Any

import uvicorn

from onefold.dedup_core.errors import NoStoreError, SettingError, StoreUnavailableError
from onefold.es_plugin.addresses import DEFAULT_STORE, on_server
from onefold.es_plugin.ui import limits
from onefold.es_plugin.ui.app import make_app
from onefold.es_plugin.ui.origins import OriginsMiddleware, origin_named
from onefold.es_plugin.ui.security import SecurityMiddleware
from onefold.es_plugin.ui.source import Source

MAX_REQUEST_HEAD_BYTES = 1 << 20  # far over the longest query, so that one too long is told the limit
PUBLIC_REQUEST_HEAD_BYTES = 1 << 16
CLOSING_SECONDS = 5  # for the requests that are under way


def serve(store: str | os.PathLike[str] = DEFAULT_STORE, **options: Any) -> None:
    """Serve until Ctrl-C. The options are those of `serving`."""
    with serving(store, **options):
        wait_for_interrupt()


def wait_for_interrupt() -> None:
    """Until Ctrl-C, or the signal that stops a container."""
    stops = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {stop: signal.signal(stop, signal.default_int_handler) for stop in stops}
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(1)  # unlike a wait on a lock, every system interrupts this
    for stop, handler in handlers.items():
        signal.signal(stop, handler)


@contextmanager
def serving(
    store: str | os.PathLike[str] = DEFAULT_STORE,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    edit: bool = False,
    public: bool = False,
    allowed_hosts: Sequence[str] = (),
    allowed_origins: Sequence[str] = (),
    **fields: str,
) -> Iterator[str]:
    """Serve on another thread, and give the UI's address. Port 0 picks a free one. The store may be made later.

    `fields` are those of `open_searcher`, for an index that another tool filled.
    """
    address = os.fspath(store)
    origins = [origin_named(origin, public=public) for origin in allowed_origins]
    source = Source(address, edit=edit, public=public, fields=fields)
    with closing(source), _listen(host, port) as listener:
        try:
            _open(source, limits.PATIENCE_SECONDS if on_server(address) else None)
        except NoStoreError:
            print(f"The store {source.argument} is not there yet: waiting for it to be filled.", file=sys.stderr)
        except StoreUnavailableError as error:
            print(f"Waiting for the store, since {error}", file=sys.stderr)
        bound, port = listener.getsockname()[:2]
        ip = ip_address(bound)
        app = limits.LimitsMiddleware(make_app(source), on_server=on_server(address))
        guarded = SecurityMiddleware(app, names=[host, *allowed_hosts], loopback=ip.is_loopback)
        config = uvicorn.Config(
            OriginsMiddleware(guarded, origins) if origins else guarded,
            log_config=None,  # the process may be a crawl, whose logging is its own
            access_log=False,
            lifespan="off",
            http="h11",
            ws="none",
            server_header=False,
            h11_max_incomplete_event_size=PUBLIC_REQUEST_HEAD_BYTES if public else MAX_REQUEST_HEAD_BYTES,
            timeout_graceful_shutdown=CLOSING_SECONDS,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), name="onefold-ui", daemon=True)
        thread.start()
        name = "localhost" if ip.is_unspecified else f"[{bound}]" if ip.version == 6 else bound
        url = f"http://{name}:{port}/"
        mode = "corrections on" if edit else "public" if public else "read-only"
        print(f"Search at {url} ({mode}; Ctrl-C stops)", file=sys.stderr)
        if edit and not ip.is_loopback:
            print("There is no login: whoever reaches this port can split, merge and pin.", file=sys.stderr)
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join(2 * CLOSING_SECONDS)  # a request to a server that hangs would hold it for minutes


def _open(source: Source, patience: float | None) -> None:
    """Raises what opening the store does, or that its server has not answered in time."""
    opening: Future[object] = Future()

    def run() -> None:
        try:
            opening.set_result(source.searcher())
        except BaseException as error:
            opening.set_exception(error)

    threading.Thread(target=run, daemon=True).start()  # unlike an executor's thread, it does not hold up the exit
    try:
        opening.result(patience)
    except TimeoutError:
        raise limits.no_answer() from None


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SettingError(f"cannot listen on {host}, port {port} ({cause}): choose another --port or --host") from None
    # Connections inherit this; without it, each answer on a kept connection waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
