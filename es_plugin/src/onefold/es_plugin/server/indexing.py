"""Turns a record into the source that a server indexes."""

from collections.abc import Sequence

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import analyse
from onefold.es_plugin.query.fields import field_values
from onefold.es_plugin.query.indexing import field_tokens, title_key
from onefold.es_plugin.query.languages import language_of
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.labels import labels_of
from onefold.es_plugin.server.sources import (
    AT_THE_TOP,
    DETAILS,
    as_plain_text,
    column_prefix,
    packed,
    terms,
    type_letter,
)
from onefold.es_plugin.server.supplement import supplement
from onefold.es_plugin.storage.entry import Record


def source_of(record: Record, *, standard_text: bool) -> Json:
    source = searched_source(record.document, record.sentences, standard_text=standard_text)
    labels = {name: value for name, value in labels_of(record.entry).items() if value is not None}
    return source | {"onefold": source["onefold"] | labels}


def searched_source(document: Document, sentences: Sequence[int], *, standard_text: bool) -> Json:
    """The document and all that is derived from it alone for searching. It has no labels."""
    title = analyse(document.title)
    text = (supplement if standard_text else analyse)(document.text)
    values = field_values(document)
    ours = {name: getattr(document, name) for name in DETAILS} | {
        "title": title.tokens,
        "text": text.tokens,
        "keywords": " ".join([field_tokens(document), *title.joined, *text.joined, title_key(title.tokens)]).strip(),
        "written_in": language_of(document),
        "columns": sorted({type_letter(value.column) + value.column.field for value in values}),
        "values": [column_prefix(value.column) + value.key for value in values],
        "sentences": " ".join(terms(packed(sentences))),
    }
    at_the_top = {name: value for name in AT_THE_TOP if (value := getattr(document, name))}
    return at_the_top | {"onefold": {name: value for name, value in ours.items() if value}}


def merged(old: Json, new: Json) -> Json:
    """A document's new source, with the fields that other tools have added to the old one."""
    changed = [name for name in AT_THE_TOP if as_plain_text(old.get(name)) != new.get(name, "")]
    kept = {name: value for name, value in old.items() if name not in changed}
    return kept | {name: value for name, value in new.items() if name in changed or name == "onefold"}
