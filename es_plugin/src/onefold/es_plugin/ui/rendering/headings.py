"""Headings for documents that have neither a title nor a URL: an id, often a hash, tells a reader nothing."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from onefold.es_plugin.storage.entry import Entry
from onefold.es_plugin.storage.log import Correction
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.ui.rendering.display import NAMES_LISTED, first_words

TEXTS_AT_ONCE = 50  # bounds the memory

Listed = TypeVar("Listed", bound=Any)  # a struct with `id`, `url` and `title`


def headed(store: Store, documents: Iterable[Listed]) -> tuple[Listed, ...]:
    """The same documents, where each that has neither title nor URL has its first words as a title."""
    listed, headings = list(documents), dict[str, str]()
    bare = [one.id for one in listed if not (one.title.strip() or one.url.strip())]
    for at in range(0, len(bare), TEXTS_AT_ONCE):
        found = store.backend().documents(bare[at : at + TEXTS_AT_ONCE])
        headings |= {id: first_words(document.text) for id, document in found.items()}
    return tuple(replace(one, title=headings[one.id]) if one.id in headings else one for one in listed)


def headed_by_id(store: Store, ids: Sequence[str]) -> dict[str, Entry]:
    """The entries of these documents, with headings. Ids that are not stored are left out."""
    wanted = sorted(set(ids) - {""})
    return {entry.id: entry for entry in headed(store, store.entries("id", wanted))} if wanted else {}


def listed_ids(corrections: Iterable[Correction]) -> list[str]:
    """The documents that a page names when it lists these corrections."""
    return [name for one in corrections for side in (one.documents, one.others) for name in side[:NAMES_LISTED]]
