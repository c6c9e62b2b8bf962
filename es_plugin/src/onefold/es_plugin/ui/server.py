"""Runs the search UI on a port."""

import os
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from typing import Any

from starlette.types import ASGIApp

from onefold.dedup_core.errors import NoStoreError, StoreUnavailableError
from onefold.es_plugin.addresses import DEFAULT_STORE, on_server
from onefold.es_plugin.ui.app import make_app
from onefold.es_plugin.ui.guards import limits
from onefold.es_plugin.ui.guards.origins import OriginsMiddleware, origin_named
from onefold.es_plugin.ui.guards.security import SecurityMiddleware
from onefold.es_plugin.ui.listening import listen, on_loopback, running, wait_for_interrupt
from onefold.es_plugin.ui.source import Source

MAX_REQUEST_HEAD_BYTES = 1 << 20  # far more than the longest query, so that too long a query gets our own error
PUBLIC_REQUEST_HEAD_BYTES = 1 << 16


def serve(store: str | os.PathLike[str] = DEFAULT_STORE, **options: Any) -> None:
    """Serve until Ctrl-C. The options are those of `serving`."""
    with serving(store, **options):
        wait_for_interrupt()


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
    with closing(source), listen(host, port) as listener:
        try:
            _open(source, limits.PATIENCE_SECONDS if on_server(address) else None)
        except NoStoreError:
            print(f"The store {source.argument} is not there yet: waiting for it to be filled.", file=sys.stderr)
        except StoreUnavailableError as error:
            print(f"Waiting for the store, since {error}", file=sys.stderr)
        app: ASGIApp = limits.LimitsMiddleware(make_app(source), on_server=on_server(address))
        app = SecurityMiddleware(app, names=[host, *allowed_hosts], loopback=on_loopback(listener))
        app = OriginsMiddleware(app, origins) if origins else app
        head = PUBLIC_REQUEST_HEAD_BYTES if public else MAX_REQUEST_HEAD_BYTES
        with running(app, listener, h11_max_incomplete_event_size=head) as url:
            mode = "corrections on" if edit else "public" if public else "read-only"
            print(f"Search at {url}/ ({mode}; Ctrl-C stops)", file=sys.stderr)
            if edit and not on_loopback(listener):
                print("There is no login: whoever reaches this port can split, merge and pin.", file=sys.stderr)
            yield f"{url}/"


def _open(source: Source, patience: float | None) -> None:
    """Open the store, but give up after `patience` seconds if its server hangs."""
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
