"""The parameters in a search's URL. Some are another spelling of a part of its body, and some shape its answer."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.folding.answer import UnfoldableError
from onefold.es_plugin.storage.encoding import exact_json

# These say where and how a search runs, so each request that folding makes takes them along.
_PASSED_ON = {
    "allow_no_indices", "allow_partial_search_results", "batched_reduce_size", "ccs_minimize_roundtrips",
    "error_trace", "expand_wildcards", "human", "ignore_throttled", "ignore_unavailable",
    "include_named_queries_score", "max_concurrent_shard_requests", "pre_filter_shard_size", "preference",
    "request_cache", "routing", "search_type", "typed_keys",
}  # fmt: skip
_VALUES = {"from", "size", "timeout", "track_total_hits"}
_SWITCHES = {"explain", "seq_no_primary_term", "track_scores", "version"}
_LISTS = {"docvalue_fields", "stats", "stored_fields"}
_OF_QUERY_STRING = {"q": "query", "df": "default_field"} | {
    name: name for name in ("analyzer", "analyze_wildcard", "default_operator", "lenient")
}
_OF_SOURCE = {"_source": "includes", "_source_includes": "includes", "_source_excludes": "excludes"}
SHAPING = {"filter_path", "pretty", "rest_total_hits_as_int"}


def as_body(body: Json, parameters: Mapping[str, str]) -> tuple[Json, dict[str, str]]:
    """The body with all that the URL adds to it, and the parameters to pass on."""
    body, query_string, source = dict(body), {}, {}
    for name, value in parameters.items():
        if name in _VALUES:
            body[name] = value
        elif name in _SWITCHES:
            body[name] = value or "true"
        elif name in _LISTS:
            body[name] = value.split(",")
        elif name in _OF_QUERY_STRING and "q" in parameters:
            query_string[_OF_QUERY_STRING[name]] = value
        elif name == "_source" and value in ("true", "false"):
            body[name] = value == "true"
        elif name in _OF_SOURCE:
            source[_OF_SOURCE[name]] = value.split(",")
        elif name == "sort" and name not in body:
            keys = (key.rpartition(":") for key in value.split(","))
            body[name] = [{field: order} if field else order for field, _, order in keys]
        elif name not in _PASSED_ON:
            raise UnfoldableError(f"it has the parameter `{name:.40}`")
    if source and parameters.get("_source") != "false":
        body["_source"] = source
    body |= {"query": {"query_string": query_string}} if query_string else {}
    return body, {name: value for name, value in parameters.items() if name in _PASSED_ON}


def as_parameter(value: Any) -> str:
    """A value as a URL would have it."""
    if isinstance(value, list):
        return ",".join(map(as_parameter, value))
    return value if isinstance(value, str) else exact_json(value)


def is_on(parameters: Mapping[str, str], name: str) -> bool:
    return parameters.get(name, "false") != "false"


def filtered(answer: Json, filter_path: str) -> Any:
    """What the parameter `filter_path` leaves of an answer."""
    paths = list(filter(None, map(str.strip, filter_path.split(","))))
    kept = [path.split(".") for path in paths if not path.startswith("-")]
    dropped = [path[1:].split(".") for path in paths if path.startswith("-")]
    answer = _filtered(answer, dropped, keep=False) if dropped else answer
    answer = _filtered(answer, kept, keep=True) if kept and answer is not _NOTHING else answer
    return {} if answer is _NOTHING else answer


_NOTHING: Any = object()


def _filtered(value: Any, paths: Sequence[list[str]], *, keep: bool) -> Any:
    """`paths` are what remains of each path at this depth. As on the server, a part that is left empty goes too."""
    if not paths or not all(paths) or ["**"] in paths:
        return value if bool(paths) == keep else _NOTHING
    if not value or not isinstance(value, dict | list):
        return _NOTHING if keep else value
    if isinstance(value, list):
        items = (_filtered(item, paths, keep=keep) for item in value)
        return [item for item in items if item is not _NOTHING] or _NOTHING
    fields = {name: _filtered(item, _inside(paths, name), keep=keep) for name, item in value.items()}
    return {name: item for name, item in fields.items() if item is not _NOTHING} or _NOTHING


def _inside(paths: Sequence[list[str]], name: str) -> list[list[str]]:
    """`**` stands for any number of levels, also for none."""
    deep = [path for path in paths if path[0] == "**"]
    steps = [path[1:] if path[0] == "**" else path for path in paths]
    return deep + [rest for first, *rest in steps if fnmatchcase(name, first.replace("[", "[[]"))]
