"""Refuses unknown host names and cross-site forms, and sets the security headers."""

import re
from collections.abc import Sequence
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_FORM_BYTES = 1 << 20  # a page's worth of members, each with a very long id

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # crawled sites do not learn the query; "no-referrer" would blank our own Origin
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-cache",
}

_PORT = re.compile(r":\d*\Z")


class SecurityMiddleware:
    """Answers only to known host names: by DNS rebinding, any website could otherwise read the pages."""

    def __init__(self, app: ASGIApp, *, names: Sequence[str], loopback: bool) -> None:
        self._app = app
        self._names = {"localhost", *map(_name, names)}
        self._loopback = loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope["method"], Headers(scope=scope))
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, method: str, headers: Headers) -> PlainTextResponse | None:
        if not self.knows(host := headers.get("host", "")):
            remedy = "use localhost, or start `onefold serve` with --allow-host and that name"
            return PlainTextResponse(f"This server does not answer to the name {_name(host)!r:.100}: {remedy}.\n", 400)
        if method in ("GET", "HEAD"):
            return None
        if not _same_origin(headers):
            return PlainTextResponse("Changes are taken only from this server's own pages.\n", 403)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_FORM_BYTES:
            return PlainTextResponse(f"A form must state a length of at most {MAX_FORM_BYTES:,} bytes.\n", 413)
        return None

    def knows(self, host: str) -> bool:
        try:
            return _name(host) in self._names or ip_address(_name(host)).is_loopback or not self._loopback
        except ValueError:
            return False


def _name(host: str) -> str:
    return _PORT.sub("", host).strip("[]").lower()


def _same_origin(headers: Headers) -> bool:
    """Pages cannot forge either header. Browsers send Sec-Fetch-Site only to loopback and https."""
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    return headers.get("origin") in (f"http://{headers['host']}", f"https://{headers['host']}")
