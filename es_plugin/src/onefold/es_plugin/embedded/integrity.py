"""Looks through a whole store for damage. SQLite checks the pages and indexes, but does not look inside values."""

import sqlite3
from collections import Counter

import numpy as np

from onefold.es_plugin.embedded.checksums import DamagedValueError, unsealed
from onefold.es_plugin.embedded.connection import Connection, error_code
from onefold.es_plugin.embedded.entries import ENTRIES_AT_ONCE, read_entries
from onefold.es_plugin.embedded.facts import FACTS, facts_of, read_facts, totals_of
from onefold.es_plugin.embedded.schema import SCHEMA
from onefold.es_plugin.embedded.tables import ROW_COLUMNS, is_whole, row_name
from onefold.es_plugin.embedded.texts import unpack
from onefold.es_plugin.query.fields import field_values

# What makes no sense can fail in any of these ways.
SYMPTOMS = (sqlite3.DatabaseError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError)

# Each finds a row that would mislead a reader.
_MISFITS = {
    "its counters": """
        SELECT 1 FROM state WHERE typeof(clock) != 'integer' OR typeof(last_number) != 'integer'
        OR last_number < (SELECT max(number) FROM entries)
    """,
    "its queue": "SELECT 1 FROM queue WHERE arrived NOT IN (0, 1)",
    "the word index": "SELECT 1 FROM word_instances WHERE doc NOT BETWEEN 1 AND (SELECT last_number FROM state)",
    "the vocabulary": "SELECT * FROM (SELECT group_concat(term), sum(cnt) AS n FROM vocabulary_counts) WHERE n < 0",
    "the look-up keys": """
        SELECT 1 FROM postings WHERE typeof(key) != 'integer' OR sort_key NOT IN (SELECT sort_key FROM entries)
        UNION ALL SELECT 1 FROM waiting WHERE typeof(keys) != 'blob' OR length(keys) % 8
        OR sort_key NOT IN (SELECT sort_key FROM entries)
    """,
    "the sentences": "SELECT 1 FROM entries LEFT JOIN sentences USING (number) WHERE typeof(hashes) != 'blob'",
    "the index of fields": """
        SELECT 1 FROM fields WHERE typeof(key) != 'text' OR typeof(number) != 'integer'
        OR number NOT IN (SELECT number FROM entries) OR column NOT IN (SELECT number FROM columns)
        UNION ALL SELECT 1 FROM columns WHERE typeof(field) != 'text'
        OR documents IS NOT (SELECT count(DISTINCT fields.number) FROM fields WHERE column = columns.number)
    """,
}


def find_damage(db: Connection) -> str:
    """The first that it comes upon, in words; empty if there is none. A damaged text does not count."""
    try:
        _check(db)
    except sqlite3.DatabaseError as error:
        if error_code(error) not in (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT):
            raise
        return str(error)[:200]
    except (DamagedValueError, *SYMPTOMS) as error:
        return str(error)[:200] or repr(error)
    return ""


def _check(db: Connection) -> None:
    defined = {statement for (statement,) in db.execute("SELECT sql FROM sqlite_master")}
    if not defined.issuperset(statement for statement in SCHEMA if statement.startswith("CREATE")):
        raise DamagedValueError("the definition of its tables")
    if (problem := db.row("PRAGMA integrity_check(1)")[0]) != "ok":
        raise DamagedValueError(" ".join(problem.split()))
    if (meta := db.row("SELECT CAST(meta AS BLOB) FROM state")[0]) is not None and not unsealed(meta):
        raise DamagedValueError("its settings")
    for row in db.execute(f"SELECT {ROW_COLUMNS} FROM notes"):
        if not is_whole(row):
            raise DamagedValueError(row_name(row))
    _check_entries(db)
    _check_fields(db)
    for part, statement in _MISFITS.items():
        if db.row(statement):
            raise DamagedValueError(part)


def _check_entries(db: Connection) -> None:
    """With the facts and totals that follow from them."""
    numbers, facts = (
        [number for (number,) in db.execute("SELECT number FROM entries ORDER BY 1")],
        read_facts(db, range(-(2**63), 2**63 - 1)),
    )
    if facts["number"].tolist() != numbers:
        raise DamagedValueError("the list of its documents")
    for at in range(0, len(numbers), ENTRIES_AT_ONCE):
        stored = facts[at : at + ENTRIES_AT_ONCE]
        entries = read_entries(db, "number", stored["number"].tolist())
        rows = stored[["number", "length", "language"]].tolist()
        if np.array([facts_of(n, entries[n], *rest) for n, *rest in rows], FACTS).tobytes() != stored.tobytes():
            raise DamagedValueError("the search index")
    if totals_of(facts) != Counter(dict(db.execute("SELECT name, count FROM totals"))):
        raise DamagedValueError("the totals of the search index")


def _check_fields(db: Connection) -> None:
    """Each field's name is compared with one document that has it."""
    for _ in db.execute("SELECT key FROM fields"):
        pass  # reading fails on what is not UTF-8
    example = (
        "SELECT CAST(document AS BLOB) FROM fields JOIN texts USING (number) WHERE column = columns.number LIMIT 1"
    )
    for field, numeric, packed in db.execute(f"SELECT field, numeric, ({example}) FROM columns"):
        if (document := unpack(packed)) and (field, numeric) not in {value.column for value in field_values(document)}:
            raise DamagedValueError("the index of fields")
