"""The one seam that every request goes through: credentials, both products, retries, and the wording of failures."""

import json
import logging
import random
import re
import time
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, cast
from urllib.parse import quote, urlencode

import msgspec
from elastic_transport import Serializer, TlsError, TransportError, Urllib3HttpNode
from elasticsearch import ApiError, Elasticsearch, UnsupportedProductError
from urllib3 import BaseHTTPResponse, Timeout
from urllib3.exceptions import ConnectTimeoutError, HTTPError

from onefold.dedup_core.errors import NoStoreError, SettingError, StoreError, StoreUnavailableError
from onefold.es_plugin.server.access import Access, Options, read_address
from onefold.es_plugin.storage.encoding import as_json

if TYPE_CHECKING:
    from opensearchpy import OpenSearch

Json = dict[str, Any]
Client: TypeAlias = "Elasticsearch | OpenSearch"

FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 8.0
MOST_CONNECTIONS = 256  # to one node; each is opened only when all others are busy
BRIEF_RETRIES = 2  # where a person waits for the answer, or the address may be mistyped

_REMEDIES = {
    401: "give an API key (ONEFOLD_API_KEY), or a user and password (ONEFOLD_USERNAME, ONEFOLD_PASSWORD)",
    403: "check the privileges of this user or key, and that the index takes writes",
    404: "check the address, or fill a store there with `onefold crawl` or `onefold index`",
}


class RefusedError(StoreError):
    """An answer that would be the same on another try."""

    def __init__(self, message: str, status: int = 0, reason: str = "") -> None:
        super().__init__(message)
        self.status, self.reason = status, reason


class MissingIndexError(RefusedError, NoStoreError):
    """The server has no index of this name."""


class _Unparsed(Serializer):
    """Leaves answers as bytes, for `Connection.request` to parse."""

    mimetype = "application/json"

    def loads(self, data: bytes) -> bytes:
        return data

    def dumps(self, data: bytes) -> bytes:
        return data


class Connection:
    """To one index. Safe in several threads. A client that the caller brings keeps its settings, and stays open."""

    def __init__(self, address: str, client: "Client | None" = None, **options: Any) -> None:
        access = read_address(address if client is None or "://" in address else f"cloud://{address}", options)
        self.address = access.address if client is None else access.name
        self.index, self.options = access.name, access.options
        self._brought = client is not None
        self._headers = {"accept": "application/json"} | ({} if self._brought else _authorization(self.options))
        self._client = _client(access) if client is None else client
        self.elasticsearch = isinstance(client, Elasticsearch)  # or else each answer tells
        self._exact = False

    def to(self, index: str) -> Self:
        """A connection to another index through the same client. Closing either closes both."""
        other = copy(self)
        other.index = index
        return other

    def on_behalf(self, headers: Mapping[str, str]) -> Self:
        """A connection for a proxy's caller, whose headers stand in place of this one's credentials.

        It does not retry, which is the caller's choice, and its answers are `exact`.
        """
        other = copy(self)
        other._headers, other._exact = {**headers, "accept": "application/json"}, True
        other.options = Options(retries=0, timeout=self.options.timeout)
        return other

    def relay(
        self, method: str, target: str, headers: Mapping[str, str], body: Iterable[bytes] | None
    ) -> BaseHTTPResponse:
        """Sends a request as it is, with no credentials but its own. The answer is unread, and may take any time."""
        nodes = cast(Elasticsearch, self._client).transport.node_pool
        timeout = Timeout(connect=self.options.timeout, read=None)
        for _ in range(len(nodes)):
            node = cast(Urllib3HttpNode, nodes.get())
            try:
                return node.pool.urlopen(
                    method, node.path_prefix + target, body, headers, retries=False, redirect=False,
                    timeout=timeout, preload_content=False, decode_content=False,
                )  # fmt: skip
            except ConnectTimeoutError as error:  # also a refused connection: nothing was sent, so another may try
                nodes.mark_dead(node)
                problem = str(error)
            except HTTPError as error:
                problem = str(error)
                break
        raise self.unavailable(problem[:300])

    def close(self) -> None:
        if not self._brought:
            self._client.close()

    def request(
        self, method: str, path: str, body: Mapping[str, Any] | bytes | None = None, brief: bool = False,
        *, exact: bool = False, partial: bool = False, **params: Any,
    ) -> Json:  # fmt: skip
        """Every request must be safe to send twice. Bytes are lines of JSON.

        With `exact`, the answer's decimal numbers keep their spelling, so that a document can be written back as it is.
        With `partial`, an answer may report failed shards or searches.
        """
        headers, content = dict(self._headers), None
        if body is not None:
            headers["content-type"] = "application/x-ndjson" if isinstance(body, bytes) else "application/json"
            content = body if isinstance(body, bytes) else as_json(body).encode()
        target = quote(path, safe="/,*") + (f"?{urlencode(params)}" if params else "")
        for _ in self.attempts(brief):
            try:
                status, answer = self._send(method, target, headers, content)
            except TransportError as error:
                problem = str(error.errors[-1] if error.errors else error.message)[:300]
                if isinstance(error, TlsError) and "EOF" not in problem:
                    remedy = "name the server's CA certificate in ONEFOLD_CA_FILE, or use http:// if it has no TLS"
                    raise StoreError(f"no secure connection to {self.address} ({problem}): {remedy}") from None
                continue
            answer = _parsed(answer, exact or self._exact)
            if not 200 <= status < 300:
                problem = f"{status}, {reason_of(answer)}"
                if not passing(status := plain_status(status, problem)):
                    raise self.refusal(status, reason_of(answer))
            elif not isinstance(answer, dict):
                raise StoreError(f"{self.address} is no Elasticsearch or OpenSearch server: check the host and port")
            elif partial or not (problem := _shortfall(answer)):
                return answer
        raise self.unavailable(problem)

    def search(self, body: Mapping[str, Any], index: str = "", brief: bool = False, **params: Any) -> Json:
        path = "/_search" if "pit" in body else f"/{index or self.index}/_search"
        body = {"track_total_hits": False, **body}
        return self.request("POST", path, body, brief, allow_partial_search_results="false", **params)

    def searches(self, *searches: tuple[Json, Json]) -> list[Json]:
        """Several searches in one request, which the server runs side by side. Each is its parameters and its body."""
        lines = "".join(
            f"{as_json(parameters)}\n{as_json({'track_total_hits': False, **body})}\n" for parameters, body in searches
        )
        answers = self.request("POST", f"/{self.index}/_msearch", lines.encode(), brief=True)["responses"]
        for answer in answers:
            if "error" in answer:
                raise self.refusal(answer["status"], reason_of(answer))
        return list(answers)

    def count(self, query: Json) -> int:
        """A missing index has no documents."""
        answer = self.search({"query": query, "size": 0, "track_total_hits": True}, ignore_unavailable="true")
        return int(answer["hits"]["total"]["value"])

    def refresh(self, index: str = "") -> None:
        self.request("POST", f"/{index or self.index}/_refresh")

    def attempts(self, brief: bool = False) -> Iterator[None]:
        """Yields once for each try, after a pause that doubles. Chance keeps many writers out of step."""
        yield
        for retry in range(min(self.options.retries, BRIEF_RETRIES) if brief else self.options.retries):
            time.sleep(min(FIRST_PAUSE_SECONDS * 2**retry, LONGEST_PAUSE_SECONDS) * random.uniform(0.8, 1.2))
            yield

    def refusal(self, status: int, reason: str) -> RefusedError:
        remedy = f": {_REMEDIES[status]}" if status in _REMEDIES else ""
        kind = MissingIndexError if reason.startswith("index_not_found") else RefusedError
        return kind(f"{self.address} answered {status} ({reason}){remedy}", status, reason)

    def unavailable(self, problem: str) -> StoreUnavailableError:
        remedy = "check that the server runs at this address, with or without https, and has room; then try again"
        return StoreUnavailableError(f"{self.address} is unavailable ({problem}): {remedy}")

    def _send(self, method: str, target: str, headers: dict[str, str], body: bytes | None) -> tuple[int, Any]:
        if not isinstance(self._client, Elasticsearch):
            return _send_by_opensearch(self._client, method, target, headers, body)
        if not self._brought:
            # The client itself refuses OpenSearch, and version 9 asks for a media type that server 8 does not know.
            transport = self._client.transport
            meta, answer = transport.perform_request(
                method, target, headers=headers, body=body,
                request_timeout=self.options.timeout, max_retries=len(transport.node_pool) - 1, retry_on_status=(),
            )  # fmt: skip
            self.elasticsearch = meta.headers.get("x-elastic-product") == "Elasticsearch"
            return meta.status, answer
        try:
            response = self._client.perform_request(method, target, headers=headers, body=body)
        except UnsupportedProductError:
            raise StoreError("the client's server is not Elasticsearch: give its address, or its own client") from None
        except ApiError as error:
            return error.meta.status, error.body
        return response.meta.status, response.body


def _send_by_opensearch(
    client: "OpenSearch", method: str, target: str, headers: dict[str, str], body: bytes | None
) -> tuple[int, Any]:
    """The caller's client signs the request, if it was set up to."""
    import opensearchpy  # which only such a caller has installed

    try:
        return 200, client.transport.perform_request(method, target, headers=headers, body=body)
    except opensearchpy.ConnectionError as error:
        raise (TlsError if isinstance(error, opensearchpy.SSLError) else TransportError)(error.error) from None
    except opensearchpy.TransportError as error:
        return int(error.status_code), error.info or error.error


def _parsed(answer: Any, exact: bool) -> Any:
    """A client that the caller brought has parsed it already. What is not JSON comes back as text."""
    if not isinstance(answer, bytes):
        return answer
    try:
        return json.loads(answer, parse_float=msgspec.Raw if exact else None)
    except ValueError:
        return answer.decode(errors="replace")


def plain_status(status: int, reason: str) -> int:
    """The status that says whether to try again, where the server's own misleads."""
    if status == 404 and re.search("illegal_index_shard_state|shard_not_found", reason):
        return 503  # the shard is starting, or moving to another node
    # A server answers 429, as if it were busy, to a write that alone is more than it will ever hold in memory.
    sizes = re.search(r"_operation_bytes=(\d+), max_\w+_bytes=(\d+)", reason) if status == 429 else None
    return 413 if sizes and int(sizes[1]) > int(sizes[2]) else status


def passing(status: int) -> bool:
    """Whether a later try may work."""
    return status in (408, 429) or status >= 500


def reason_of(answer: Any) -> str:
    error = answer.get("error", answer) if isinstance(answer, dict) else answer
    if isinstance(error, dict):
        error = (error.get("root_cause") or [error])[0]
        causes = [error.get("type"), error.get("reason"), error.get("caused_by", {}).get("reason")]
        error = ": ".join(dict.fromkeys(filter(None, causes)))
    return " ".join(str(error or "no reason given").split())[:400]


def _shortfall(answer: Json) -> str:
    """What is missing from an answer that the server gave as a success."""
    if "responses" in answer:
        return next(filter(None, map(_shortfall, answer["responses"])), "")
    if "error" in answer and passing(answer.get("status", 0)):
        return f"{answer['status']}, {reason_of(answer)}"
    shards = answer.get("_shards", {})
    if answer.get("timed_out"):
        return "the search timed out"
    if shards.get("failed") or ("hits" in answer and shards["successful"] < shards["total"]):
        causes = (f", {reason_of(failure.get('reason'))}" for failure in shards.get("failures", ()))
        return f"only {shards['successful']} of {shards['total']} shards answered{next(causes, '')}"
    reasons = (reason_of(document) for document in answer.get("docs", ()) if "error" in document)
    return next((reason for reason in reasons if not reason.startswith("index_not_found")), "")


def _authorization(options: Options) -> dict[str, str]:
    if options.api_key:
        if not (key := options.api_key.strip()).isascii() or not key.isprintable():
            raise SettingError('the API key is not base64: give the value that the server calls "encoded"')
        return {"authorization": f"ApiKey {b64encode(key.encode()).decode() if ':' in key else key}"}
    if options.username or options.password:
        pair = f"{options.username or 'elastic'}:{options.password}"
        return {"authorization": f"Basic {b64encode(pair.encode()).decode()}"}
    return {}


def _client(access: Access) -> Elasticsearch:
    options = access.options
    if not (access.nodes or options.cloud_id):
        raise SettingError(f"{access.address} needs the deployment's cloud id: set ONEFOLD_CLOUD_ID")
    logger = logging.getLogger("elastic_transport")
    if not logger.level:
        logger.setLevel(logging.ERROR)  # or a crawl's debug log would hold every request's body
    chosen: Json = {"hosts": access.nodes} if access.nodes else {"cloud_id": options.cloud_id}
    chosen |= {"serializer": _Unparsed(), "connections_per_node": MOST_CONNECTIONS}
    if options.ca_file and not access.address.startswith("http:"):
        if not Path(options.ca_file).is_file():
            raise SettingError(f"there is no CA file {options.ca_file!r}: check ONEFOLD_CA_FILE")
        chosen["ca_certs"] = options.ca_file
    try:
        return Elasticsearch(**chosen)
    except ValueError as error:
        raise SettingError(f"cannot connect to {access.address}: {error}") from None
