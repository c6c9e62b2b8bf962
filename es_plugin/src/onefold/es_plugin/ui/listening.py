"""Runs a web application on a port, on a thread of its own. The search UI and the proxy both do."""

import signal
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from onefold.dedup_core.errors import SettingError

CLOSING_SECONDS = 5  # for the requests that are under way


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SettingError(f"cannot listen on {host}, port {port} ({cause}): choose another --port or --host") from None
    # Connections inherit this; without it, each answer on a kept connection waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def on_loopback(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


@contextmanager
def running(app: ASGIApp, listener: socket.socket, **options: Any) -> Iterator[str]:
    """Gives the application's address, without a path. `options` are uvicorn's."""
    config = uvicorn.Config(
        app,
        log_config=None,  # the process may be a crawl, whose logging is its own
        access_log=False,
        lifespan="off",
        http="h11",
        ws="none",
        server_header=False,
        timeout_graceful_shutdown=CLOSING_SECONDS,
        **options,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="onefold-http", daemon=True)
    thread.start()
    bound, port = listener.getsockname()[:2]
    ip = ip_address(bound)
    name = "localhost" if ip.is_unspecified else f"[{bound}]" if ip.version == 6 else bound
    try:
        yield f"http://{name}:{port}"
    finally:
        server.should_exit = True
        thread.join(2 * CLOSING_SECONDS)  # a request to a server that hangs would hold it for minutes


@contextmanager
def until_interrupted() -> Iterator[None]:
    """Ctrl-C, or the signal that stops a container, ends the block quietly."""
    stops = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {stop: signal.signal(stop, signal.default_int_handler) for stop in stops}
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)


def wait_for_interrupt() -> None:
    with until_interrupted():
        while True:
            time.sleep(1)  # unlike a wait on a lock, every system interrupts this
