"""The hashes of each document's sentences, which tell a whole sentence from a phrase inside a longer one."""

import struct
from collections.abc import Mapping, Sequence

from onefold.es_plugin.embedded.connection import Connection, integers
from onefold.es_plugin.embedded.snapshot import Numbers
from onefold.es_plugin.storage.encoding import as_json
from onefold.es_plugin.storage.entry import Record


def write_sentences(db: Connection, records: Mapping[int, Record]) -> None:
    db.insert("INSERT INTO sentences VALUES {}", [(number, _packed(one.sentences)) for number, one in records.items()])


def having_sentence(db: Connection, numbers: Numbers, sentence: int) -> Numbers:
    statement = """
        SELECT group_concat(number) FROM json_each(?) CROSS JOIN sentences ON number = value WHERE instr(hashes, ?)
    """
    return integers(db.row(statement, [as_json(numbers.tolist()), _packed([sentence])])[0])


def _packed(hashes: Sequence[int]) -> bytes:
    """Four bytes of each are enough, since the documents that are asked have the sentence's words in a row."""
    return struct.pack(f"<{len(hashes)}I", *[one >> 1 & 0xFFFFFFFF for one in hashes])
