"""The live search servers that ONEFOLD_TEST_SERVERS lists, with commas, and plain requests to them."""

import json
import os
import time
import uuid
from contextlib import contextmanager, suppress
from urllib.request import Request, urlopen

from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.foreign.binding import format_2_side_indexes, side_indexes
from onefold.es_plugin.server.mapping import side_name

SERVERS = [url.strip().rstrip("/") for url in os.environ.get("ONEFOLD_TEST_SERVERS", "").split(",") if url.strip()]


def call(method, url, body=None):
    """A request as any other tool would send it. A list is sent as lines."""
    data = "".join(json.dumps(line) + "\n" for line in (body if isinstance(body, list) else [body]) if line is not None)
    request = Request(url, data.encode() or None, {"Content-Type": "application/json"}, method=method)
    with urlopen(request) as response:
        return json.load(response)


def product_of(server):
    with urlopen(f"{server}/_cluster/health") as response:
        return "elasticsearch" if response.headers["X-Elastic-Product"] else "opensearch"


def until(found):
    """What `found` gives, once that is true. Meanwhile the store may refuse."""
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline:
        with suppress(StoreError):
            if value := found():
                return value
        time.sleep(0.1)
    raise AssertionError(f"it never came true: {found()!r}")


@contextmanager
def unused_index(server, name=""):
    """The address of an index that is not there yet, and is not there afterwards."""
    name = name or f"onefold-test-{uuid.uuid4().hex}"
    try:
        yield f"{server}/{name}"
    finally:
        names = [name, f"{name}.onefold", side_name(name), *side_indexes(name), *format_2_side_indexes(name)]
        call("DELETE", f"{server}/{','.join(names)}?ignore_unavailable=true")
