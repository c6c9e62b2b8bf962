"""The indexes behind an address, and whether their documents can be written back without harm."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.foreign.schema import DATES, LABEL, VECTORS
from onefold.es_plugin.server.connection import Connection, Json

_USUAL_WINDOW = 10_000  # of hits in one answer
_BLOCKS = "write", "read_only", "read_only_allow_delete", "metadata"


class Index(NamedTuple):
    name: str
    settings: Json  # flat, without "index."
    mappings: Json
    data_stream: bool
    aliases: tuple[str, ...] = ()

    @property
    def meta(self) -> Json:
        return dict(self.mappings.get("_meta", {}).get(LABEL) or {})

    @property
    def is_prepared(self) -> bool:
        """Whether a backfill has given it the mapping of labels."""
        return isinstance(self.meta.get("backfill"), dict)

    @property
    def is_a_store(self) -> bool:
        """Whether it is Onefold's own."""
        return "format" in self.meta and "backfill" not in self.meta

    @property
    def has_labels(self) -> bool:
        """Whether `onefold` in its mapping is Onefold's. Labels that `_reindex` brings along are mapped as longs."""
        fields = self.mappings.get("properties", {}).get(LABEL, {}).get("properties", {})
        return bool(self.meta) or all(fields.get(name, {}).get("type") == "long" for name in ("cluster", "order"))

    @property
    def window(self) -> int:
        return int(self.settings.get("max_result_window", _USUAL_WINDOW))

    @property
    def shards(self) -> int:
        return int(self.settings["number_of_shards"])

    @property
    def history(self) -> str:
        """Names its series of sequence numbers. A snapshot that is restored in its place starts a new one."""
        return f"{self.settings['uuid']}/{self.settings.get('history.uuid', '')}"

    def source_parameters(self) -> Json:
        """With these a get returns the whole document. From 9.2, Elasticsearch leaves vectors out unless asked."""
        hidden = self.settings.get("mapping.exclude_source_vectors") == "true" and self.field_types() & VECTORS
        return {"_source_exclude_vectors": "false"} if hidden else {}

    def takes_iso_dates(self, path: str) -> bool:
        field = self.mappings
        for step in path.split("."):
            field = field.get("properties", {}).get(step, {})
        return field.get("type") in DATES and "date_optional_time" in field.get("format", "date_optional_time")

    def why_updates_lose_data(self) -> str:
        source = self.mappings.get("_source", {})
        mode = str(self.settings.get("mapping.source.mode", source.get("mode", "stored"))).lower()
        if source.get("includes") or source.get("excludes") or source.get("enabled") is False or mode != "stored":
            return "its _source does not keep documents whole, so a write would erase or alter fields"
        return ""

    def why_unlabelled(self) -> str:
        """Why its documents must not be given labels; empty if they may."""
        obstacles = {
            "it belongs to a data stream, whose documents cannot be replaced": self.data_stream,
            "it takes no writes": any(self.settings.get(f"blocks.{block}") == "true" for block in _BLOCKS),
            "its final pipeline would run on each document again": self.settings.get("final_pipeline", "_none")
            != "_none",
            "its semantic fields would be computed again": self.field_types() & {"semantic_text", "semantic"},
            f"it has a field {LABEL!r} of its own": LABEL in self.mappings.get("properties", {})
            and not self.has_labels,
        }
        return self.why_updates_lose_data() or next((reason for reason, holds in obstacles.items() if holds), "")

    def field_types(self) -> set[str]:
        return set(_types(self.mappings))


def read_indexes(connection: Connection) -> dict[str, Index]:
    """By name. An alias, a pattern or a data stream gives several."""
    found = connection.request("GET", f"/{connection.index}", flat_settings="true", include_defaults="true")
    indexes = {}
    for name, about in sorted(found.items()):
        if not isinstance(about, dict) or "mappings" not in about:
            raise StoreError(f"{connection.address} is no Elasticsearch or OpenSearch server: check the host and port")
        settings = about.get("defaults", {}) | about["settings"]
        settings = {key.removeprefix("index."): value for key, value in settings.items()}
        indexes[name] = Index(
            name, settings, about["mappings"], "data_stream" in about, tuple(about.get("aliases", ()))
        )
    return indexes


def _types(mapping: Any) -> Iterator[str]:
    for field in (mapping.get("properties", {}) | mapping.get("fields", {})).values():
        yield field.get("type", "object")
        yield from _types(field)
