"""Keeps the search index in step with the documents: their words, their own fields, and the totals."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from onefold.dedup_core.batches import batches
from onefold.dedup_core.document import Document
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.embedded.facts import FACTS, facts_of, read_facts, write_facts
from onefold.es_plugin.query.fields import Column, Value, field_values
from onefold.es_plugin.query.indexing import GAP, searched_tokens
from onefold.es_plugin.query.languages import language_of
from onefold.es_plugin.storage.entry import Entry, Record

DOCUMENTS, TOKENS, LANGUAGE = "documents", "tokens", "language "  # names of totals; a code follows the last
CHARACTERS_AT_ONCE = 500_000  # tokenised before SQLite gets them; each part becomes a segment of the word index
MERGED_PAGES = 4_000  # of the word index after a load, 16 MB: about what its smallest segments hold
MERGE_STEPS = 16


class Indexed(NamedTuple):
    """Tokens are bytes, since a string would keep its UTF-8 form beside itself once SQLite had read it."""

    tokens: tuple[bytes, bytes, bytes]  # of the title with the headings, the text and the keywords
    length: int
    language: bytes
    values: list[Value]


def prepare(document: Document, documents_by_word: Counter[str] | None = None) -> Indexed:
    title, text, keywords, headings = searched_tokens(document)
    if documents_by_word is not None:
        documents_by_word.update({*title.words, *text.words, *keywords.words})
    # Headings stand twice in the title's column, whose words a long text does not make cheaper.
    prominent = GAP.join(filter(None, [title.tokens, headings.tokens, headings.tokens]))
    tokens = prominent.encode(), text.tokens.encode(), keywords.tokens.encode()
    language = language_of(document).encode("ascii", "ignore")[: FACTS["language"].itemsize].strip(b"\0")
    return Indexed(tokens, title.length + text.length, language, field_values(document))


def add_words(db: Connection, records: Mapping[int, Record], documents_by_word: Counter[str]) -> dict[int, list[Value]]:
    """By number. It only inserts, and returns what `add_fields` needs."""
    facts, sizes, values = [], [], {}
    for part in batches(records.items(), lambda item: len(item[1].document.text), CHARACTERS_AT_ONCE):
        rows = []
        for number, record in part:
            new = prepare(record.document, documents_by_word)
            rows.append((number, *new.tokens))
            facts.append(facts_of(number, record.entry, new.length, new.language))
            sizes.append((new.length, new.language))
            values[number] = new.values
        db.insert("INSERT INTO words (rowid, title, text, keywords) VALUES {}", rows)
    write_facts(db, facts)
    _count(db, sizes, 1)
    return values


def add_fields(db: Connection, values: Mapping[int, Sequence[Value]]) -> None:
    if added := Counter(column for some in values.values() for column in {value.column for value in some}):
        statement = """
            INSERT INTO columns (field, numeric, documents) VALUES {}
            ON CONFLICT (field, numeric) DO UPDATE SET documents = documents + excluded.documents
        """
        db.insert(statement, [(*column, count) for column, count in added.items()])
        columns = column_numbers(db, {column.field for column in added})
        rows = [(columns[value.column], value.key, number) for number, some in values.items() for value in some]
        db.insert("INSERT INTO fields VALUES {}", sorted(rows))


def is_large(records: Iterable[Record]) -> bool:
    return sum(len(record.document.text) for record in records) > CHARACTERS_AT_ONCE


def merge_segments(db: Connection) -> None:
    """A load leaves many small ones, and a search looks for each word in all of them."""
    for _ in range(MERGE_STEPS):  # each reuses the space that the one before has freed
        db.execute("INSERT INTO words (words, rank) VALUES ('merge', ?)", [MERGED_PAGES // MERGE_STEPS])


def update(db: Connection, entries: Mapping[int, Entry]) -> None:
    """For entries that changed while their documents did not."""
    stored = read_facts(db, list(entries))[["number", "length", "language"]].tolist()
    write_facts(db, [facts_of(number, entries[number], length, language) for number, length, language in stored])


def remove(db: Connection, documents: Mapping[int, Document | None]) -> None:
    """The word index keeps no copy of a text, and must be told exactly what it was given.

    A damaged document, which is None, leaves its words behind as a stray. They match nothing, since no number is used
    twice. So does one whose JSON has other fields than were indexed, as when a value was a dataclass.
    """
    old = {number: prepare(document) for number, document in sorted(documents.items()) if document}
    columns = column_numbers(db, {value.column.field for one in old.values() for value in one.values})
    old = {number: one for number, one in old.items() if all(value.column in columns for value in one.values)}
    statement = "INSERT INTO words (words, rowid, title, text, keywords) VALUES {}"
    db.insert(statement, [("delete", number, *one.tokens) for number, one in old.items()])
    values = [(columns[value.column], value.key, number) for number, one in old.items() for value in one.values]
    strays = list(documents.keys() - old.keys())
    db.insert("INSERT INTO strays VALUES {}", [(number,) for number in strays])
    values += db.among("SELECT * FROM fields WHERE number IN ({})", strays)
    db.insert("DELETE FROM fields WHERE (column, key, number) IN (SELECT * FROM (VALUES {}))", values)
    for column, count in Counter(column for column, _ in {(column, number) for column, _, number in values}).items():
        db.execute("UPDATE columns SET documents = documents - ? WHERE number = ?", [count, column])
    _count(db, read_facts(db, list(documents))[["length", "language"]].tolist(), -1)
    db.among("DELETE FROM facts WHERE number IN ({})", list(documents))


def column_numbers(db: Connection, fields: Iterable[str]) -> dict[Column, int]:
    rows = db.among("SELECT field, numeric, number FROM columns WHERE field IN ({})", list(fields))
    return {Column(field, bool(numeric)): number for field, numeric, number in rows}


def totals_of(documents: Sequence[tuple[int, bytes]]) -> Counter[str]:
    """Of documents that are given by their lengths and languages."""
    totals = Counter(LANGUAGE + language.decode() for _, language in documents)
    totals.update({DOCUMENTS: len(documents), TOKENS: sum(length for length, _ in documents)})
    return totals


def _count(db: Connection, documents: Sequence[tuple[int, bytes]], sign: int) -> None:
    statement = "INSERT INTO totals VALUES {} ON CONFLICT (name) DO UPDATE SET count = count + excluded.count"
    db.insert(statement, [(name, sign * count) for name, count in totals_of(documents).items()])
