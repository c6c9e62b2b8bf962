"""Limits the time that one client of a public server may take."""

import asyncio
import time
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil

from fastapi import HTTPException, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from onefold.es_plugin.ui.problems import answer_error

BURST_SECONDS = 10.0  # of server time that a client may use in one burst
SUSTAINED_SHARE = 0.25  # seconds that a client regains each second: enough to search as it types
LEAST_CHARGE = 0.05  # seconds for any request, however quick
MOST_WAITING = 12  # of one client's requests; they are answered one at a time
CLIENTS_REMEMBERED = 50_000
IPV6_PREFIX = 64  # one subscriber has a whole network of this size

_FREE_PATHS = ("/static/", "/widget.js")


@dataclass
class _Allowance:
    """A token bucket whose tokens are seconds of answering time."""

    seconds: float
    updated: float
    waiting: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    def spend(self, seconds: float) -> None:
        now = time.monotonic()
        self.seconds = min(self.seconds + (now - self.updated) * SUSTAINED_SHARE, BURST_SECONDS) - seconds
        self.updated = now

    def check(self) -> None:
        self.spend(0)
        if self.seconds <= 0 or self.waiting > MOST_WAITING:
            wait = max(ceil(-self.seconds / SUSTAINED_SHARE), 1)
            raise HTTPException(429, f"too many searches: try again in {wait} s", {"Retry-After": str(wait)})


class AllowanceMiddleware:
    """Charges each client for the time that its answers take, and answers 429 to one that has none left."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._allowances: OrderedDict[str, _Allowance] = OrderedDict()  # the longest unused first

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"].startswith(_FREE_PATHS):
            await self._app(scope, receive, send)
            return
        allowance = self._allowance(client_of(scope))
        allowance.waiting += 1
        try:
            allowance.check()
            async with allowance.turn:
                allowance.check()  # this client's earlier requests may have used up the allowance
                start = time.monotonic()
                try:
                    await self._app(scope, receive, send)
                finally:
                    allowance.spend(max(time.monotonic() - start, LEAST_CHARGE))
        except HTTPException as refusal:
            await (await answer_error(Request(scope), refusal))(scope, receive, send)
        finally:
            allowance.waiting -= 1

    def _allowance(self, client: str) -> _Allowance:
        allowance = self._allowances.pop(client, None) or _Allowance(BURST_SECONDS, time.monotonic())
        self._allowances[client] = allowance
        if len(self._allowances) > CLIENTS_REMEMBERED:
            self._allowances.popitem(last=False)
        return allowance


def client_of(scope: Scope) -> str:
    """Behind a proxy that uvicorn trusts, the scope has the address from X-Forwarded-For."""
    host: str = (scope.get("client") or ("",))[0]
    with suppress(ValueError):
        if isinstance(ip := ip_address(host), IPv6Address):
            return str(ip.ipv4_mapped or ip_network((ip, IPV6_PREFIX), strict=False))
    return host
