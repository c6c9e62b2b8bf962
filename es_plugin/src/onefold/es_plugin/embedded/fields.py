"""The index of the documents' own fields, for filters, facets and sorting."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from onefold.dedup_core.document import Document
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.query.fields import Column, Value, field_values


def column_numbers(db: Connection, fields: Iterable[str]) -> dict[Column, int]:
    rows = db.among("SELECT field, numeric, number FROM columns WHERE field IN ({})", list(fields))
    return {Column(field, bool(numeric)): number for field, numeric, number in rows}


def add_fields(db: Connection, values: Mapping[int, Sequence[Value]]) -> None:
    """By the documents' numbers."""
    added = Counter(column for some in values.values() for column in {value.column for value in some})
    statement = """
        INSERT INTO columns (field, numeric, documents) VALUES {}
        ON CONFLICT (field, numeric) DO UPDATE SET documents = documents + excluded.documents
    """
    db.insert(statement, [(*column, count) for column, count in added.items()])
    columns = column_numbers(db, {column.field for column in added})
    rows = [(columns[value.column], value.key, number) for number, some in values.items() for value in some]
    db.insert("INSERT INTO fields VALUES {}", sorted(rows))


def remove_fields(db: Connection, documents: Mapping[int, Document | None]) -> dict[int, Document]:
    """Returns the documents that read as they did when they were indexed. The others' values take a scan to find.

    Those are the damaged ones, which are None, and any whose JSON has other fields, as when a value was a dataclass.
    """
    values = {number: field_values(document) for number, document in documents.items() if document}
    columns = column_numbers(db, {value.column.field for some in values.values() for value in some})
    values = {number: some for number, some in values.items() if all(value.column in columns for value in some)}
    rows = [(columns[value.column], value.key, number) for number, some in values.items() for value in some]
    rows += db.among("SELECT * FROM fields WHERE number IN ({})", list(documents.keys() - values.keys()))
    db.insert("DELETE FROM fields WHERE (column, key, number) IN (SELECT * FROM (VALUES {}))", rows)
    for column, count in Counter(column for column, _ in {(column, number) for column, _, number in rows}).items():
        db.execute("UPDATE columns SET documents = documents - ? WHERE number = ?", [count, column])
    return {number: document for number, document in documents.items() if document and number in values}
