"""Turns a record into the source that a server indexes."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from onefold.dedup_core.text.folding import as_text
from onefold.es_plugin.query.fields import field_values
from onefold.es_plugin.query.indexing import GAP, Searched, searched_tokens
from onefold.es_plugin.query.languages import language_of, stem_in
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.labels import labels_of
from onefold.es_plugin.server.ranges import points_of
from onefold.es_plugin.server.reading import TEXTS_AT_ONCE, chunked
from onefold.es_plugin.server.sources import (
    AT_THE_TOP,
    DETAILS,
    as_plain_text,
    column_prefix,
    packed,
    terms,
    type_letter,
)
from onefold.es_plugin.storage.entry import Record


def sources_of(records: Iterable[Record]) -> Iterator[Json]:
    """Each document with its labels, and all that is derived from it for searching."""
    for some in chunked(records, TEXTS_AT_ONCE):
        yield from map(_source, some, searched_tokens([record.document for record in some]))


def _source(record: Record, searched: Searched) -> Json:
    document, labels = record.document, labels_of(record.entry)
    values, language = field_values(document), language_of(document)
    ours = {name: getattr(document, name) for name in DETAILS} | {
        **_token_fields(searched, stem_in(language)),
        "written_in": language,
        "columns": sorted({type_letter(value.column) + value.column.field for value in values}),
        "values": [column_prefix(value.column) + value.key for value in values],
        "points": [point for value in values for point in points_of(value)],
        "sentences": " ".join(terms(packed(record.sentences))),
    }
    at_the_top = {name: value for name in AT_THE_TOP if (value := getattr(document, name))}
    ours = {name: value for name, value in ours.items() if value}
    return at_the_top | {"onefold": ours | {name: value for name, value in labels.items() if value is not None}}


def _token_fields(searched: Searched, stem: Callable[[str], str]) -> Json:
    """The title stands twice in one field with the text, which weighs it as the embedded store does.

    A server may refuse to search by prefix, so each character of a script without spaces counts as a stem.
    """
    title, text, keywords, headings = searched
    tokens = GAP.join(part.tokens for part in (title, title, text, keywords) if part.tokens)
    words = [*title.words, *title.words, *text.words, *keywords.words, *keywords.joined]
    characters = as_text(np.unique(np.concatenate([title.characters, text.characters, keywords.characters])))
    heading_words = [*title.words, *headings.words]
    heading_stems = (found for word in heading_words if (found := stem(word)) != word)
    return {
        "text": tokens,
        "stems": " ".join([*map(stem, words), *characters]),
        "headings": GAP.join(filter(None, [title.tokens, headings.tokens, " ".join(heading_stems)])),
    }


def merged(old: Json, new: Json) -> Json:
    """A document's new source, with the fields that other tools have added to the old one."""
    changed = [name for name in AT_THE_TOP if as_plain_text(old.get(name)) != new.get(name, "")]
    kept = {name: value for name, value in old.items() if name not in changed}
    return kept | {name: value for name, value in new.items() if name in changed or name == "onefold"}
