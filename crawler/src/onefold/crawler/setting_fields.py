"""The records' fields that the settings `distinct` and `prefer_by` name. One that is not found would be ignored."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec

from onefold.crawler.fields import Fields, no_such_field
from onefold.dedup_core.document import Document, loose_name
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.fingerprint.fields import value_of
from onefold.dedup_core.settings import Settings


def with_document_names(chosen: Mapping[str, Any], fields: Fields) -> dict[str, Any]:
    """The chosen settings with the names that documents have: a column that is read as the title is `title` there."""
    parts = {loose_name(name): part for part, name in msgspec.structs.asdict(fields).items() if name and part != "html"}
    settings = Settings().changed(chosen)
    preferred = settings.prefer_by.removeprefix("-")
    renamed = {
        "distinct": tuple(parts.get(loose_name(name), name) for name in settings.distinct),
        "prefer_by": settings.prefer_by.removesuffix(preferred) + parts.get(loose_name(preferred), preferred),
    }
    return {name: renamed.get(name, value) for name, value in chosen.items()}


class SettingFields:
    """Watches documents for the fields that the settings name."""

    def __init__(self, settings: Settings, columns: tuple[str, ...] = ()) -> None:
        """`columns` are the fields to list in a problem, if the documents have only some of them."""
        self._columns = columns
        named = dict.fromkeys(settings.distinct, "distinct") | {settings.prefer_by.removeprefix("-"): "prefer_by"}
        self._unseen = {name: setting for name, setting in named.items() if name}
        self._last: Document | None = None

    def see(self, document: Document) -> None:
        if self._unseen:
            self._last, names = document, set(map(loose_name, document.extra))  # a column may be empty throughout
            for name in list(self._unseen):
                if loose_name(name) in names or value_of(document, name) is not None:
                    del self._unseen[name]

    def watch(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Raises InputError after the last document if none had one of the fields."""
        remaining = iter(documents)
        for document in remaining:
            self.see(document)
            yield document
            if not self._unseen:
                yield from remaining
        if problem := self.problem():
            raise InputError(problem)

    def problem(self) -> str:
        if not self._unseen or not self._last:
            return ""
        wanted = " or ".join(f"{name!r} (for {setting})" for name, setting in self._unseen.items())
        return f"the documents have {no_such_field(wanted, self._columns or tuple(self._last.extra))}"
