"""A store's texts cut into their sections, each once: the passages of a corpus for retrieval."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

import msgspec
from xxhash import xxh3_128_digest

from onefold.dedup_core.document import Document, Section

if TYPE_CHECKING:
    from onefold.es_plugin.collection import Collection

TELLING_BODY = 200  # characters; a shorter body, such as "Deprecated.", repeats a section only under the same heading


class SectionRow(msgspec.Struct, frozen=True):
    id: str  # of the document
    url: str
    anchor: str  # the URL's fragment that leads to the section, without "#"; "" if there is none
    title: str  # of the document
    headings: tuple[str, ...]  # from the outermost to the section's own; none for the text before the first heading
    text: str  # from its heading up to the next heading of any level


def export_sections(collection: "Collection") -> Iterator[SectionRow]:
    """The sections of each cluster's representative, without those that repeat an earlier one."""
    return sections_once(document for line, document, _ in collection.export_documents() if line.representative)


def sections_once(documents: Iterable[Document]) -> Iterator[SectionRow]:
    """Sections are compared but for white space. It holds a hash of each."""
    seen: set[bytes] = set()
    for document in documents:
        for row, body in _sections(document):
            compared = body if len(body) >= TELLING_BODY else " ".join(row.text.split())
            if (digest := xxh3_128_digest(compared.encode())) not in seen:
                seen.add(digest)
                yield row


def _sections(document: Document) -> Iterator[tuple[SectionRow, str]]:
    """Each with its text below the heading. A heading with only subsections is just a part of their paths."""
    path: list[Section] = []
    for section, following in pairwise([Section(0, 0, ""), *document.outline, Section(len(document.text), 0, "")]):
        path = [*(outer for outer in path if outer.level < section.level), section]
        text = document.text[section.offset : following.offset].strip("\n").rstrip()
        body = " ".join(text.split()).removeprefix(section.heading).lstrip()
        if body or (text and following.level <= section.level):
            headings = tuple(outer.heading for outer in path if outer.heading)
            yield SectionRow(document.id, document.url, section.anchor, document.title, headings, text), body
