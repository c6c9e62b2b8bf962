"""Turns a record into the source that a server indexes."""

import numpy as np

from onefold.es_plugin.query.analysis import analyse
from onefold.es_plugin.query.fields import field_values
from onefold.es_plugin.query.indexing import field_tokens, title_key
from onefold.es_plugin.query.languages import language_of
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.sources import (
    AT_THE_TOP,
    DETAILS,
    as_plain_text,
    column_prefix,
    entry_fields,
    packed,
    short,
    terms,
    type_letter,
)
from onefold.es_plugin.server.supplement import supplement
from onefold.es_plugin.storage.entry import Record


def source_of(record: Record, *, standard_text: bool) -> Json:
    """Unless the index has `standard_text`, which does most of the matching, `onefold.text` holds every token."""
    entry, document, keys = record.entry, record.document, packed(record.keys)
    title = analyse(document.title)
    text = (supplement if standard_text else analyse)(document.text)
    values = field_values(document)
    optional = {name: getattr(document, name) for name in DETAILS} | {
        "site": entry.site and short(entry.site),
        "published": entry.published,
        "url": entry.url and short(entry.url),
        "title": title.tokens,
        "text": text.tokens,
        "keywords": " ".join([field_tokens(document), *title.joined, *text.joined, title_key(title.tokens)]).strip(),
        "written_in": language_of(document),
        "columns": sorted({type_letter(value.column) + value.column.field for value in values}),
        "values": [column_prefix(value.column) + value.key for value in values],
        "keys": " ".join(terms(keys)),
        "packed_keys": keys,
        "segments": packed(record.segments),
        "sentences": " ".join(terms(packed(record.sentences))),
        **_fingerprint_fields(record),
    }
    ours = {name: value for name, value in entry_fields(entry).items() if value is not None}
    ours |= {"rank": entry.rank} | {name: value for name, value in optional.items() if value}
    return {name: value for name in AT_THE_TOP if (value := getattr(document, name))} | {"onefold": ours}


def merged(old: Json, new: Json) -> Json:
    """A document's new source, with the fields that other tools have added to the old one."""
    changed = [name for name in AT_THE_TOP if as_plain_text(old.get(name)) != new.get(name, "")]
    kept = {name: value for name, value in old.items() if name not in changed}
    return kept | {name: value for name, value in new.items() if name in changed or name == "onefold"}


def _fingerprint_fields(record: Record) -> Json:
    """The keys are a field of their own, so they are cut out of the fingerprint. `whole_entry` puts them back."""
    fingerprint, keys = record.entry.fingerprint, np.asarray(record.keys, "<i8").tobytes()
    if (at := fingerprint.find(keys)) <= 0:
        return {"fingerprint": fingerprint}
    return {"fingerprint": fingerprint[:at] + fingerprint[at + len(keys) :], "keys_at": at}
