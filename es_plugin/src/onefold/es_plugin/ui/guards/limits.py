"""Bounds what requests may take: the threads that work at once, and the wait for a search server."""

import asyncio

from anyio.to_thread import current_default_thread_limiter
from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from onefold.dedup_core.errors import StoreUnavailableError
from onefold.es_plugin.ui.problems import answer_error

# More threads would add no speed under the GIL, and each has its own connection, cache and arrays.
EMBEDDED_THREADS = 4
SERVER_THREADS = 16  # these mostly wait
PATIENCE_SECONDS = 15  # for a page or an answer of the API; a server's client alone would wait for minutes


class LimitsMiddleware:
    def __init__(self, app: ASGIApp, *, on_server: bool) -> None:
        self._app, self._on_server = app, on_server

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        current_default_thread_limiter().total_tokens = SERVER_THREADS if self._on_server else EMBEDDED_THREADS
        # A correction never times out: it might still be made after we had reported a failure.
        if not self._on_server or scope["method"] not in ("GET", "HEAD"):
            await self._app(scope, receive, send)
            return
        answering = given_up = False

        async def send_in_time(message: Message) -> None:
            nonlocal answering
            answering = True
            if not given_up:
                await send(message)

        # A task cannot be cancelled while its thread waits for the server, so it is left to end by itself.
        task = asyncio.ensure_future(self._app(scope, receive, send_in_time))
        await asyncio.wait([task], timeout=PATIENCE_SECONDS)
        if answering or task.done():
            await task
        else:
            given_up = True
            task.cancel()
            await (await answer_error(Request(scope), no_answer()))(scope, receive, send)


def no_answer() -> StoreUnavailableError:
    return StoreUnavailableError(f"the search server has not answered for {PATIENCE_SECONDS} seconds: check it")
