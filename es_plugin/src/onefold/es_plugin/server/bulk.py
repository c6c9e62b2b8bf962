"""Bulk writes: bounded in count and bytes, and retried item by item."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from onefold.es_plugin.server.connection import Connection, RefusedError, passing, plain_status, reason_of
from onefold.es_plugin.storage.encoding import json_bytes

ACTIONS_AT_ONCE = 200  # an update is short to send and long to do: small requests let two be done at once
BYTES_AT_ONCE = 2 << 20  # larger requests are no faster, and several writers must fit in a small server's heap
LARGEST_ACTION = 100 << 20  # what servers accept in one request
IN_FLIGHT = 2  # the server indexes these while the next is made

CONFLICT, TOO_LARGE = 409, 413
OVERTAKEN = CONFLICT, 404  # the document has changed, or gone


class Action(NamedTuple):
    id: str
    lines: bytes


class Failure(NamedTuple):
    status: int
    reason: str


def action(verb: str, id: str, body: Mapping[str, Any] | None = None, version: tuple[int, int] | None = None) -> Action:
    """With a `version`, it fails as a conflict if the document has changed."""
    condition = {"if_seq_no": version[0], "if_primary_term": version[1]} if version else {}
    head = json_bytes({verb: {"_id": id, **condition}})
    return Action(id, b"%b\n" % head if body is None else b"%b\n%b\n" % (head, json_bytes(body)))


def write(connection: Connection, index: str, actions: Iterable[Action], *, refresh: bool = True) -> dict[str, Failure]:
    """The actions that failed for a reason of their own, by id. No two may have one id, as their order is not kept."""
    failures: dict[str, Failure] = {}
    flying: deque[Future[dict[str, Failure]]] = deque()
    with ThreadPoolExecutor(IN_FLIGHT) as senders:
        for chunk in _chunks(actions):
            if len(flying) == IN_FLIGHT:
                failures |= flying.popleft().result()
            flying.append(senders.submit(_send, connection, index, chunk))
        for future in flying:
            failures |= future.result()
    if flying and refresh:
        connection.refresh(index)
    return failures


def _chunks(actions: Iterable[Action]) -> Iterator[list[Action]]:
    chunk: list[Action] = []
    size = 0
    for one in actions:
        if chunk and (len(chunk) == ACTIONS_AT_ONCE or size + len(one.lines) > BYTES_AT_ONCE):
            yield chunk
            chunk, size = [], 0
        chunk.append(one)
        size += len(one.lines)
    if chunk:
        yield chunk


def _send(connection: Connection, index: str, chunk: list[Action]) -> dict[str, Failure]:
    failures: dict[str, Failure] = {}
    for _ in connection.attempts():
        lines = b"".join(one.lines for one in chunk)
        items = _post(connection, index, lines)
        if items is None:
            if len(chunk) == 1:
                reason = f"with its tokens it takes {len(lines):,} bytes, more than the server accepts: cut it up"
                return failures | {chunk[0].id: Failure(TOO_LARGE, reason)}
            half = len(chunk) // 2
            return failures | _send(connection, index, chunk[:half]) | _send(connection, index, chunk[half:])
        again = []
        for one, item in zip(chunk, items, strict=True):
            (outcome,) = item.values()
            if "error" not in outcome:
                continue
            failure = Failure(plain_status(outcome["status"], reason := reason_of(outcome)), reason)
            if passing(failure.status):
                again.append(one)
                problem = failure.reason
            elif failure.status in (401, 403) or failure.reason.startswith("index_"):  # closed, or gone
                raise connection.refusal(*failure)
            else:
                failures[one.id] = failure
        if not (chunk := again):
            return failures
    raise connection.unavailable(problem)


def _post(connection: Connection, index: str, lines: bytes) -> Any:
    """The outcome of each action, or None if the request is too large for the server or for a proxy before it."""
    if len(lines) > LARGEST_ACTION:
        return None
    try:
        return connection.request("POST", f"/{index}/_bulk", lines, filter_path="items.*.status,items.*.error")["items"]
    except RefusedError as error:
        if error.status != TOO_LARGE:
            raise
        return None
