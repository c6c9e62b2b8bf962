"""Ways to wait that work under each of Scrapy's event loops: asyncio, and Twisted's own reactors."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from scrapy.utils.asyncio import call_later, is_asyncio_available
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThread

POLL_SECONDS = 0.01

T = TypeVar("T")


async def in_thread(function: Callable[..., T], *arguments: Any) -> T:
    if is_asyncio_available():
        return await asyncio.to_thread(function, *arguments)
    return await deferToThread(function, *arguments)


async def sleep(seconds: float) -> None:
    done: Deferred[None] = Deferred()
    call_later(seconds, done.callback, None)
    await maybe_deferred_to_future(done)
