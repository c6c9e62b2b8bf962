"""Takes each site's template out of the HTML pages in files, with no store."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import chain
from typing import TypeVar

from msgspec.structs import replace

from onefold.crawler.extraction.repeats import learn, sample_order
from onefold.crawler.extraction.template import Template
from onefold.dedup_core.document import Document
from onefold.dedup_core.urls import site_of

_CACHED_TEMPLATES = 10_000
T = TypeVar("T")


def with_templates(documents: Iterable[tuple[Document, T]], *, in_order: bool = True) -> Iterator[tuple[Document, T]]:
    """The documents in their final form, each with whatever came with it.

    Pages with a draft wait in a temporary file until all have been read. `in_order`, all that follows one waits too.
    """
    remaining = iter(documents)
    for pair in remaining:
        if pair[0].draft:
            yield from _spooled(chain([pair], remaining), in_order)
        else:
            yield pair


def _spooled(documents: Iterable[tuple[Document, T]], in_order: bool) -> Iterator[tuple[Document, T]]:
    with closing(sqlite3.connect("", check_same_thread=False)) as spool:
        spool.execute("CREATE TABLE documents (pair BLOB)")
        spool.execute("CREATE TABLE pages (site, sample_order, number, PRIMARY KEY (site, sample_order)) WITHOUT ROWID")
        for document, other in documents:
            if not (document.draft or in_order):
                yield document, other
                continue
            number = spool.execute("INSERT INTO documents VALUES (?)", [pickle.dumps((document, other))]).lastrowid
            if document.draft:
                row = site_of(document.url), sample_order(document.url, document.id), number
                spool.execute("REPLACE INTO pages VALUES (?, ?, ?)", row)

        @lru_cache(_CACHED_TEMPLATES)
        def template_of(site: str) -> Template:
            query = (
                "SELECT pair FROM pages JOIN documents ON documents.rowid = number WHERE site = ? ORDER BY sample_order"
            )
            return learn(pickle.loads(pair)[0] for (pair,) in spool.execute(query, [site]))

        for (pair,) in spool.execute("SELECT pair FROM documents ORDER BY rowid"):
            document, other = pickle.loads(pair)
            if document.draft:
                document = replace(template_of(site_of(document.url)).apply(document), draft="")
            yield document, other
