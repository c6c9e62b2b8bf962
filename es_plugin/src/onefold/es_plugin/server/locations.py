"""Where a document is on a server. One address may lead to several indexes, in which an `_id` is not unique."""

from collections.abc import Iterable
from typing import NamedTuple

from onefold.es_plugin.server.connection import Json


class Location(NamedTuple):
    in_index: str
    id: str
    routing: str = ""

    @classmethod
    def of(cls, hit: Json) -> "Location":
        return cls(hit["_index"], hit["_id"], hit.get("_routing", ""))

    @property
    def qualified(self) -> str:
        """The id of a document whose `_id` another one has too, in another index behind the same alias."""
        return "/".join(filter(None, (self.in_index, self.routing, self.id)))

    def target(self) -> Json:
        """As a bulk action or a multi-get names it."""
        return {"_index": self.in_index, "_id": self.id} | ({"routing": self.routing} if self.routing else {})


def located_at(locations: Iterable[Location]) -> Json:
    """The query for these documents."""
    ids: dict[str, list[str]] = {}
    for location in locations:
        ids.setdefault(location.in_index, []).append(location.id)
    each = [{"bool": {"filter": [{"term": {"_index": name}}, {"terms": {"_id": ids[name]}}]}} for name in ids]
    return {"bool": {"should": each}} if each else {"match_none": {}}
