"""The fields of another tool's index, and how a document is read from them."""

import re
import time
from contextlib import suppress
from typing import Any, NamedTuple

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import SettingError
from onefold.es_plugin.server.connection import Connection, Json, RefusedError

LABEL = "onefold"  # the one object that a backfill adds to a document
MAPPING_SECONDS = 10  # after which the mapping is read again, as the owner may have added fields
LARGEST_FIELD = 2_000  # characters; a larger value, such as the page's HTML, is not one of a hit's fields

TEXTS = frozenset({"text", "match_only_text", "search_as_you_type"})
KEYWORDS = frozenset({"keyword", "constant_keyword", "wildcard"})
DATES = frozenset({"date", "date_nanos"})
NUMBERS = frozenset(
    {"long", "integer", "short", "byte", "unsigned_long", "double", "float", "half_float", "scaled_float"}
)
VECTORS = frozenset({"dense_vector", "sparse_vector", "rank_vectors", "knn_vector"})

_YEAR = re.compile(r"(?!0000)[0-9]{4}-")  # a server also takes dates that no calendar of ours has


class Fields(NamedTuple):
    """Where a document's parts stand in the source. Dots lead into objects."""

    text: str = "text"
    title: str = "title"
    url: str = "url"
    published: str = ""  # a date field, if there is one

    def changed(self, *names: str) -> "Fields":
        """With these names, but for the empty ones."""
        return Fields(*(new or old for new, old in zip(names, self, strict=True)))


class Field(NamedTuple):
    type: str  # empty if the indexes behind an alias give it different types
    searchable: bool
    aggregatable: bool


class Schema:
    """The mapped fields of all the indexes that an address names. Reading them needs only the `read` privilege."""

    def __init__(self, connection: Connection, fields: Fields) -> None:
        self.fields, self.address, self._connection = fields, connection.address, connection
        self._mapped: dict[str, Field] = {}
        self._expires = 0.0

    @property
    def mapped(self) -> dict[str, Field]:
        if time.monotonic() >= self._expires:
            self.reload()
        return self._mapped

    def reload(self) -> None:
        path = f"/{self._connection.index}/_field_caps"
        found = self._connection.request("GET", path, brief=True, fields="*")["fields"]
        nested = tuple(f"{name}." for name, types in found.items() if "nested" in types)
        computed = self._runtime_fields()
        self._mapped = {
            name: Field(
                next(iter(types)) if len(types) == 1 or types.keys() <= NUMBERS else "",
                name not in computed and all(about["searchable"] for about in types.values()),
                all(about["aggregatable"] for about in types.values()),
            )
            for name, types in found.items()
            if not name.startswith(("_", *nested)) and not types.keys() <= {"object", "nested"}
        }
        self._expires = time.monotonic() + MAPPING_SECONDS

    def _runtime_fields(self) -> set[str]:
        """A search in one of these would read every document."""
        with suppress(RefusedError):  # it takes the privilege `view_index_metadata`
            path = f"/{self._connection.index}/_mapping"
            found = self._connection.request("GET", path, brief=True, filter_path="*.mappings.runtime")
            return {name for index in found.values() for name in index["mappings"]["runtime"]}
        return set()

    def check(self) -> None:
        """A mistyped name would find nothing, in silence. A usual name for the title or the URL may be missing."""
        text, title, url, published = self.fields
        for name in text, *(name for name in (title, url) if name not in Fields()):
            if name not in self.mapped:
                texts = [name for name in self.own_fields() if self.mapped[name].type in TEXTS]
                raise SettingError(
                    f"{self.address} has no field {name!r} that holds text: name one with --text-field, "
                    f"--title-field or --url-field. Its text fields are: {', '.join(texts[:20]) or 'none'}"
                )
        if published and self.type_of(published) not in DATES:
            raise SettingError(f"{self.address} has no date field {published!r}: name one, or leave it out")

    def type_of(self, name: str) -> str:
        return self.mapped[name].type if name in self.mapped else ""

    def own_fields(self) -> list[str]:
        """The owner's fields, without their sub-fields."""
        return sorted(
            name
            for name in self.mapped
            if name.partition(".")[0] != LABEL and name.rpartition(".")[0] not in self.mapped
        )

    def variants(self, name: str, types: frozenset[str]) -> list[str]:
        """The field and its sub-fields, as far as they have these types: `town` may have `town.keyword`."""
        family = (other for other in self.mapped if name in (other, other.rpartition(".")[0]))
        return sorted(other for other in family if self.mapped[other].type in types)

    def fetching(self) -> Json:
        """The part of a search that asks for what `document` reads. The server reads the date, in whatever format."""
        published = self.fields.published
        dates = [{"field": published, "format": "uuuu-MM-dd'T'HH:mm:ss'Z'"}] if published else []
        unreadable = [name for name in self.own_fields() if self.type_of(name) in VECTORS | {"binary"}]
        return {"_source": {"excludes": unreadable}, "docvalue_fields": dates, "seq_no_primary_term": True}

    def document(self, hit: Json, id: str = "") -> Document:
        source = hit.get("_source", {})
        text, title, url = (text_at(source, path) for path in self.fields[:3])
        published = hit.get("fields", {}).get(self.fields.published, [""])[0].removesuffix("T00:00:00Z")
        published = published if _YEAR.match(published) else ""
        extra = _without(source, {LABEL, *self.fields})
        return Document(id or hit["_id"], text, url, title, published, extra=extra)

    def patch(self, document: Document, old: Json, *, dated: bool) -> Json:
        """A partial source that gives `old` the document's text, title and URL, and if `dated` a lacking date."""
        patch: Json = {}
        values = [document.text, document.title, document.url]
        values += [document.published] if dated and not text_at(old, self.fields.published) else []
        for path, value in zip(self.fields, values, strict=False):
            if value != text_at(old, path):
                parent = patch
                *steps, last = [path] if path in old else path.split(".")
                for step in steps:
                    parent = parent.setdefault(step, {})
                parent[last] = value
        return patch


def text_at(value: Any, path: str) -> str:
    """A field as text, as the server reads it: names may hold dots, and any level may be a list."""
    if isinstance(value, list):
        return "\n".join(filter(None, (text_at(item, path) for item in value)))
    if not isinstance(value, dict):
        return "" if path or value is None else str(value)
    found = (text_at(item, path[len(name) + 1 :]) for name, item in value.items() if f"{path}.".startswith(f"{name}."))
    return "\n".join(filter(None, found))


def _without(source: Json, paths: set[str]) -> Json:
    """The source without these fields, and without large values."""
    kept = {}
    for name, value in source.items():
        if name in paths:
            continue
        if inner := {path[len(name) + 1 :] for path in paths if path.startswith(f"{name}.")}:
            if isinstance(value, dict) and (rest := _without(value, inner)):
                kept[name] = rest
        elif len(str(value)) <= LARGEST_FIELD:
            kept[name] = value
    return kept
