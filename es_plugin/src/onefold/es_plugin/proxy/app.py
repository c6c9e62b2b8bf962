"""Speaks the search server's HTTP API: folds the searches on one index, and streams every other request through."""

import re
import zlib
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from urllib.parse import parse_qsl, unquote

from anyio import CapacityLimiter, from_thread, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send
from urllib3 import BaseHTTPResponse, HTTPHeaderDict
from urllib3.util import SKIP_HEADER

from onefold.dedup_core.errors import OnefoldError, StoreUnavailableError
from onefold.es_plugin.proxy.folder import Folder
from onefold.es_plugin.proxy.searches import Searches
from onefold.es_plugin.server.connection import Connection
from onefold.es_plugin.server.folding.answer import UnfoldableError

HEADER = "Onefold-Folded"
LARGEST_SEARCH = 4 << 20  # bytes; a larger one is streamed through
CHUNK = 64 << 10
FOLDING_THREADS = 16  # these mostly wait, but each may hold many hits
RELAYING_THREADS = 128

# These concern one connection, or the proxy as the server that a browser talks to.
_NOT_RELAYED = {
    "connection", "expect", "host", "keep-alive", "origin", "proxy-authenticate", "proxy-authorization",
    "proxy-connection", "te", "trailer", "transfer-encoding", "upgrade",
}  # fmt: skip
_CREDENTIALS = "authorization", "cookie", "es-security-runas-user"
_SEARCH = re.compile(r"(?:/([^/]+))?/(_search|_msearch)/?")
_OTHER_FORMAT = re.compile("cbor|smile|yaml")


class ProxyApp:
    """Every request to the server carries the caller's own headers, and none of the `connection`'s credentials."""

    def __init__(self, connection: Connection, folder: Folder) -> None:
        self._connection, self._folder = connection, folder
        self._folding, self._relaying = CapacityLimiter(FOLDING_THREADS), CapacityLimiter(RELAYING_THREADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(ClientDisconnect):
            await (await self._answer(Request(scope, receive)))(scope, receive, send)

    async def _answer(self, request: Request) -> Response:
        path, chunks, read = request.scope["raw_path"].decode("latin-1"), request.stream(), bytearray()
        if not path.startswith("/"):
            return refusal(400, "this proxy serves one search server: give only the request's path")
        search = _SEARCH.fullmatch(path) if request.method in ("GET", "POST") else None
        index = unquote(search[1] or "") if search else ""
        if not search or (search[2] == "_search" and index != self._connection.index):
            return await self._relay(request, read, chunks, f"it is no search on {self._connection.index}")
        async for chunk in chunks:
            read += chunk
            if len(read) > LARGEST_SEARCH:
                return await self._relay(request, read, chunks, f"its body is over {LARGEST_SEARCH:,} bytes")
        try:
            several = search[2] == "_msearch"
            return await to_thread.run_sync(self._fold, request, bytes(read), index, several, limiter=self._folding)
        except OnefoldError as error:
            reason = str(error)
        return await self._relay(request, read, chunks, reason)

    def _fold(self, request: Request, content: bytes, index: str, several: bool) -> Response:
        headers = _relayed(request.headers.items())
        accepted, given = headers.get("accept", ""), headers.get("content-type", "")
        if _OTHER_FORMAT.search(accepted) or (content and "json" not in given):
            raise UnfoldableError("it is not in JSON")
        caller = tuple(headers.get(name) for name in _CREDENTIALS)
        passed = {name: value for name, value in headers.items() if not name.startswith(("accept", "content-"))}
        connection = self._connection.on_behalf(passed)
        parameters = dict(parse_qsl(request.scope["query_string"].decode("latin-1"), keep_blank_values=True))
        searches = Searches(self._folder, connection, parameters, caller)
        content = _unpacked(content) if "content-encoding" in headers else content
        content, state = searches.several(content, index) if several else searches.one(content)
        product = {"X-Elastic-Product": "Elasticsearch"} if connection.elasticsearch else {}
        kind = accepted if accepted.startswith("application/vnd.elasticsearch+json") else "application/json"
        return Response(content, headers={HEADER: _printable(state), "Content-Type": kind.split(",")[0]} | product)

    async def _relay(self, request: Request, read: bytearray, unread: AsyncIterator[bytes], reason: str) -> Response:
        def rest() -> Iterator[bytes]:
            while chunk := from_thread.run(next_chunk):
                yield chunk

        async def next_chunk() -> bytes:
            return await anext(unread, b"")

        async def content(answer: BaseHTTPResponse) -> AsyncIterator[bytes]:
            try:
                while chunk := await to_thread.run_sync(answer.read1, CHUNK, limiter=self._relaying):
                    yield chunk
            finally:
                answer.close()  # the connection is kept only if the whole answer was read
                answer.release_conn()

        scope, headers = request.scope, _relayed(request.headers.items())
        headers.setdefault("accept-encoding", SKIP_HEADER)
        target = (scope["raw_path"] + b"?" * bool(scope["query_string"]) + scope["query_string"]).decode("latin-1")
        has_body = "transfer-encoding" in request.headers or "content-length" in headers
        body = chain([bytes(read)], rest()) if has_body else None
        try:
            answer = await to_thread.run_sync(
                self._connection.relay, request.method, target, headers, body, limiter=self._relaying
            )
        except StoreUnavailableError as error:
            return refusal(502, str(error))
        response = StreamingResponse(content(answer), answer.status)
        for name, value in _relayed(answer.headers.items()).items():
            if not name.startswith("access-control-"):  # the proxy's own --allow-origin decides
                response.headers.append(name, value)
        response.headers[HEADER] = _printable(f"no; {reason}")
        return response


def refusal(status: int, reason: str) -> Response:
    """An error of the proxy's own, in the shape of the server's."""
    cause = {"type": "onefold_proxy_exception", "reason": reason}
    return JSONResponse({"error": {"root_cause": [cause]} | cause, "status": status}, status)


def _relayed(headers: Iterable[tuple[str, str]]) -> HTTPHeaderDict:
    return HTTPHeaderDict([(name.lower(), value) for name, value in headers if name.lower() not in _NOT_RELAYED])


def _unpacked(content: bytes) -> bytes:
    inflate = zlib.decompressobj(wbits=32 + zlib.MAX_WBITS)  # gzip or deflate
    with suppress(zlib.error):
        content = inflate.decompress(content, LARGEST_SEARCH)
    if not inflate.eof:
        raise UnfoldableError(f"its body cannot be unpacked within {LARGEST_SEARCH:,} bytes")
    return content


def _printable(text: str) -> str:
    return ascii(text[:400])[1:-1].replace("\\'", "'").strip()
