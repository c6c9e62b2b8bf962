"""Answers the requests `_search` and `_msearch`, as far as they are on the proxy's index."""

import json
from collections.abc import Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import msgspec

from onefold.dedup_core.errors import OnefoldError
from onefold.es_plugin.proxy.folder import Folder
from onefold.es_plugin.proxy.parameters import SHAPING, as_body, as_parameter, filtered, is_on
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.folding.answer import UnfoldableError
from onefold.es_plugin.storage.encoding import exact_json

SEARCHES_AT_ONCE = 4  # of one `_msearch`


class Folded(NamedTuple):
    content: bytes
    state: str  # for the header


class Searches:
    """Of one caller. Where a method raises an `OnefoldError`, the server itself has to answer the request."""

    def __init__(self, folder: Folder, connection: Connection, parameters: Mapping[str, str], caller: Hashable) -> None:
        self._folder, self._connection, self._caller = folder, connection, caller
        self._shaping = {name: value for name, value in parameters.items() if name in SHAPING}
        self._parameters: Json = {name: value for name, value in parameters.items() if name not in SHAPING}

    def one(self, content: bytes) -> Folded:
        answer = self._fold(_parsed(content), self._parameters)
        return Folded(self._encoded(answer), f"yes; by {answer['onefold']['by']}")

    def several(self, content: bytes, index: str) -> Folded:
        """`index` is that of the request's path, if it has one."""
        lines = content.split(b"\n")
        if lines.pop() or len(lines) % 2 or not lines:
            raise UnfoldableError("its body is not pairs of lines")
        pairs = list(zip(lines[::2], lines[1::2], strict=True))
        with ThreadPoolExecutor(SEARCHES_AT_ONCE) as pool:
            answers = list(pool.map(lambda pair: self._fold_pair(pair[0], pair[1], index), pairs))
        reasons = {at: reason for at, reason in enumerate(answers) if isinstance(reason, str)}
        if len(reasons) == len(answers):
            raise UnfoldableError(reasons[0])
        if reasons:
            others = b"".join(b"%b\n%b\n" % pairs[at] for at in reasons)
            as_integer = {name: value for name, value in self._shaping.items() if name == "rest_total_hits_as_int"}
            path = f"/{index}/_msearch" if index else "/_msearch"
            parameters: Json = self._parameters | as_integer
            plain = self._connection.request("POST", path, others, partial=True, **parameters)["responses"]
            for (at, reason), answer in zip(reasons.items(), plain, strict=True):
                answers[at] = answer | {"onefold": {"folded": False, "reason": reason}}
        took = max(answer.get("took", 0) for answer in answers)
        state = f"partly; {next(iter(reasons.values()))}" if reasons else "yes"
        return Folded(self._encoded({"took": took, "responses": answers}), state)

    def _fold_pair(self, header: bytes, body: bytes, index: str) -> Any:
        """The answer, or the reason why there is none."""
        try:
            given = _parsed(header)
            if as_parameter(given.pop("index", index)) != self._connection.index:
                return "it is on another index"
            shared = {name: value for name, value in self._parameters.items() if name != "max_concurrent_searches"}
            parameters = shared | {name: as_parameter(value) for name, value in given.items()}
            return self._fold(_parsed(body), parameters) | {"status": 200}
        except OnefoldError as error:
            return str(error)

    def _fold(self, body: Json, parameters: Mapping[str, str]) -> Json:
        body, parameters = as_body(body, parameters)
        as_integer = is_on(self._shaping, "rest_total_hits_as_int")
        if as_integer:
            body.setdefault("track_total_hits", True)
        answer = self._folder.search(self._connection, body, parameters, self._caller)
        if as_integer:
            answer["hits"]["total"] = answer["hits"].get("total", {}).get("value", -1)
        return answer

    def _encoded(self, answer: Json) -> bytes:
        content = exact_json(filtered(answer, self._shaping.get("filter_path", ""))).encode()
        return msgspec.json.format(content) + b"\n" if is_on(self._shaping, "pretty") else content


def _parsed(content: bytes) -> Json:
    """Decimal numbers keep their spelling."""
    try:
        found = json.loads(content.strip() or b"{}", parse_float=msgspec.Raw, parse_constant=msgspec.Raw)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise UnfoldableError("its body is not a JSON object")
    return found
