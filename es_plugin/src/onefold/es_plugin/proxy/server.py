"""Runs the proxy on a port, behind its guards against other web pages."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from onefold.dedup_core.settings import Choices, as_settings
from onefold.es_plugin.foreign.schema import Fields
from onefold.es_plugin.proxy.app import HEADER, ProxyApp, refusal
from onefold.es_plugin.proxy.folder import Folder
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.ui.guards.origins import origin_named
from onefold.es_plugin.ui.guards.security import SecurityMiddleware
from onefold.es_plugin.ui.listening import listen, on_loopback, running

KEEP_ALIVE_SECONDS = 3600  # search servers never close an idle connection, and not every client expects it


@contextmanager
def proxying(
    address: str,
    *,
    host: str = "127.0.0.1",
    port: int = 9201,
    allowed_hosts: Sequence[str] = (),
    allowed_origins: Sequence[str] = (),
    count: int = 0,
    text_field: str = "",
    settings: Choices = None,
) -> Iterator[str]:
    """Serve on another thread, and give the proxy's URL. Port 0 picks a free one. The index may be made later."""
    origins = [origin_named(origin, public=False) for origin in allowed_origins]
    folder = Folder(Fields(text_field or "text"), as_settings(settings), count)
    with closing(Connection(address)) as connection, listen(host, port) as listener:
        app: ASGIApp = _Guard(ProxyApp(connection, folder), [host, *allowed_hosts], origins, on_loopback(listener))
        if origins:
            exposed = [HEADER, "X-Elastic-Product"]
            app = CORSMiddleware(app, origins, ["*"], ["*"], allow_credentials=True, expose_headers=exposed)
        with running(
            app, listener, date_header=False, proxy_headers=False, timeout_keep_alive=KEEP_ALIVE_SECONDS
        ) as url:
            yield url


class _Guard:
    """Any page that the user opens can send requests to this machine, also under a host name of its own."""

    def __init__(self, app: ASGIApp, names: Sequence[str], origins: Sequence[str], loopback: bool) -> None:
        self._app, self._origins = app, origins
        self._knows = SecurityMiddleware(app, names=names, loopback=loopback).knows

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._refusal(Headers(scope=scope)) or self._app)(scope, receive, send)

    def _refusal(self, headers: Headers) -> Response | None:
        if not self._knows(host := headers.get("host", "")):
            remedy = "use localhost, or start `onefold proxy` with --allow-host and that name"
            return refusal(400, f"this proxy does not answer to the name {host!r:.100}: {remedy}")
        # Browsers set these headers and no page can. "none" is an address that the user typed.
        origin, from_a_page = headers.get("origin"), headers.get("sec-fetch-site", "none") != "none"
        if (origin or from_a_page) and origin not in self._origins:
            return refusal(403, "this proxy takes no requests from web pages: name yours with --allow-origin")
        return None
