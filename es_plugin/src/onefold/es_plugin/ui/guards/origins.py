"""Lets the pages of chosen sites read the API and the feeds from a browser."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from onefold.dedup_core.errors import SettingError

_SHARED_PATHS = ("/api/", "/feed", "/health", "/openapi.json")  # never the pages, and never a form
_USUAL_PORTS = {"http": 80, "https": 443}


class OriginsMiddleware:
    """CORS for the API and feeds. It wraps the other guards, so that an allowed page can read their refusals."""

    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        self._app = app
        self._shared = CORSMiddleware(app, origins, allow_headers=["*"], expose_headers=["Retry-After"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._shared if scope["path"].startswith(_SHARED_PATHS) else self._app)(scope, receive, send)


def origin_named(typed: str, *, public: bool) -> str:
    """The origin as browsers write it, from any address on that site."""
    if typed == "*":
        if not public:
            raise SettingError("--allow-origin '*' would let every website read the whole store: add --public")
        return typed
    try:
        parts = urlsplit(typed.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not host or "*" in host or parts.scheme not in _USUAL_PORTS:
        raise SettingError(f"--allow-origin is {typed!r:.80}, which is no origin: write it as https://example.org")
    host = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}" + (f":{port}" if port not in (None, _USUAL_PORTS[parts.scheme]) else "")
