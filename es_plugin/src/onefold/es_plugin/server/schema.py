"""Reads documents from an index that another tool filled, by the names of its own fields."""

from typing import NamedTuple

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import SettingError
from onefold.es_plugin.server.connection import Connection, Json
from onefold.es_plugin.server.mapping import Fields
from onefold.es_plugin.server.sources import text_at


class Schema(NamedTuple):
    fields: Fields
    published: str = ""  # a date field, if there is one

    def check(self, connection: Connection) -> None:
        """A mistyped name would find nothing, in silence. A usual name for the title or the URL may be missing."""
        path = f"/{connection.index}/_field_caps"
        types = connection.request("GET", path, brief=True, fields="*")["fields"]
        named = [self.fields.text, *(name for name in self.fields[1:] if name not in Fields())]
        for name in named:
            if name not in types or types[name].keys() & {"object", "nested"}:
                texts = sorted(field for field in types if "text" in types[field] and not field.startswith("onefold."))
                raise SettingError(
                    f"{connection.address} has no field {name!r} that holds text: name one with --text-field, "
                    f"--title-field or --url-field. Its text fields are: {', '.join(texts[:20]) or 'none'}"
                )
        if self.published and not types.get(self.published, {}).keys() & {"date", "date_nanos"}:
            raise SettingError(f"{connection.address} has no date field {self.published!r}: name one, or leave it out")

    def fetching(self) -> Json:
        """The part of a search that asks for what `document` reads. The server reads the date, in whatever format."""
        dates = [{"field": self.published, "format": "uuuu-MM-dd'T'HH:mm:ss'Z'"}] if self.published else []
        return {"_source": list(self.fields), "docvalue_fields": dates}

    def document(self, hit: Json) -> Document:
        text, title, url = (text_at(hit.get("_source", {}), path) for path in self.fields)
        published = hit.get("fields", {}).get(self.published, [""])[0].removesuffix("T00:00:00Z")
        return Document(hit["_id"], text, url, title, published)
