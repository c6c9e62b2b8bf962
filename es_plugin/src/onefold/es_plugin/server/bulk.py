"""Bulk writes: bounded in count and bytes, and retried item by item."""

from collections import deque
from collections.abc import Container, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from onefold.dedup_core.batches import batches
from onefold.es_plugin.server.connection import Connection, Json, RefusedError, passing, plain_status, reason_of
from onefold.es_plugin.server.reading import hits_of
from onefold.es_plugin.storage.encoding import json_bytes

ACTIONS_AT_ONCE = 200  # an update is short to send and long to do: small requests let two be done at once
BYTES_AT_ONCE = 2 << 20  # larger requests are no faster, and several writers must fit in a small server's heap
LARGEST_ACTION = 100 << 20  # what servers accept in one request
IN_FLIGHT = 2  # the server indexes these while the next is made

CONFLICT, TOO_LARGE = 409, 413
OVERTAKEN = CONFLICT, 404  # the document has changed, or gone


class Action(NamedTuple):
    key: str  # of its outcome
    lines: bytes


class Outcome(NamedTuple):
    status: int
    problem: str = ""  # empty if it succeeded
    sequence: int = 0  # the document's new `_seq_no`


def action(verb: str, key: str, body: Any = None, version: tuple[int, int] | None = None, **target: Any) -> Action:
    """`key` is the `_id`, unless `target` has one. With a `version`, it is a conflict if the document has changed."""
    condition = {"if_seq_no": version[0], "if_primary_term": version[1]} if version else {}
    head = json_bytes({verb: {"_id": key, **target, **condition}})
    return Action(key, b"%b\n" % head if body is None else b"%b\n%b\n" % (head, json_bytes(body)))


def attempt(connection: Connection, actions: Iterable[Action], **params: Any) -> dict[str, Outcome]:
    """Each action's outcome. No two may be on one document, as their order is not kept."""
    outcomes: dict[str, Outcome] = {}
    flying: deque[Future[dict[str, Outcome]]] = deque()
    with ThreadPoolExecutor(IN_FLIGHT) as senders:
        for chunk in batches(actions, lambda one: len(one.lines), BYTES_AT_ONCE, ACTIONS_AT_ONCE):
            if len(flying) == IN_FLIGHT:
                outcomes |= flying.popleft().result()
            flying.append(senders.submit(_send, connection, chunk, params))
        for future in flying:
            outcomes |= future.result()
    return outcomes


def write(
    connection: Connection, actions: Iterable[Action], tolerated: Container[int] = (), *, refresh: bool = True
) -> bool:
    """Whether all succeeded. A failure is an error, unless its status is `tolerated`."""
    outcomes = attempt(connection, actions)
    if outcomes and refresh:
        connection.refresh()
    failures = [outcome for outcome in outcomes.values() if outcome.problem]
    for status, problem, _ in failures:
        if status not in tolerated:
            raise connection.refusal(status, problem)
    return not failures


def copy_documents(source: Connection, target: Connection, unique_field: str) -> None:
    hits = hits_of(source, {"sort": [unique_field]}, ignore_unavailable="true")
    write(target, (action("index", hit["_id"], hit["_source"]) for hit in hits))


def _send(connection: Connection, chunk: list[Action], params: Json) -> dict[str, Outcome]:
    outcomes: dict[str, Outcome] = {}
    for _ in connection.attempts():
        lines = b"".join(one.lines for one in chunk)
        items = _post(connection, lines, params)
        if items is None:
            if len(chunk) == 1:
                problem = f"with its tokens it takes {len(lines):,} bytes, more than the server accepts: cut it up"
                return outcomes | {chunk[0].key: Outcome(TOO_LARGE, problem)}
            half = len(chunk) // 2
            return outcomes | _send(connection, chunk[:half], params) | _send(connection, chunk[half:], params)
        for one, item in zip(chunk, items, strict=True):
            (result,) = item.values()
            problem = reason_of(result) if "error" in result else ""
            status = plain_status(result["status"], problem)
            if status in (401, 403) or problem.startswith("index_"):  # closed, or gone
                raise connection.refusal(status, problem)
            outcomes[one.key] = Outcome(status, problem, result.get("_seq_no", 0))
        if not (chunk := [one for one in chunk if passing(outcomes[one.key].status)]):
            return outcomes
    raise connection.unavailable(outcomes[chunk[0].key].problem)


def _post(connection: Connection, lines: bytes, params: Json) -> Any:
    """The result of each action, or None if the request is too large for the server or for a proxy before it."""
    if len(lines) > LARGEST_ACTION:
        return None
    try:
        wanted = "items.*.status,items.*.error,items.*._seq_no"
        return connection.request("POST", f"/{connection.index}/_bulk", lines, filter_path=wanted, **params)["items"]
    except RefusedError as error:
        if error.status != TOO_LARGE:
            raise
        return None
