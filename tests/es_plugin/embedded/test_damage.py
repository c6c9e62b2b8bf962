"""One damaged text is named, blocks nothing, and is mended by adding its document again."""

import sqlite3
from contextlib import closing
from dataclasses import make_dataclass

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.es_plugin import Collection, Search, Searcher
from placed import ids
from texts import prose


def test_a_damaged_text(tmp_path, caplog):
    path = tmp_path / "store.db"
    hurt = Document("hurt", f"Storm. {prose(1)}", title="Harbour", extra={"town": "Leeds"})
    with Collection(path) as collection:
        collection.add([hurt, Document("whole", f"Storm. {prose(2)}")])
        collection.settle()
    with closing(sqlite3.connect(path)) as db, db:
        number, packed = db.execute(
            "SELECT number, document FROM texts JOIN entries USING (number) WHERE id = 'hurt'"
        ).fetchone()
        db.execute(
            "UPDATE texts SET document = ? WHERE number = ?",
            [packed[:99] + bytes([packed[99] ^ 1]) + packed[100:], number],
        )
    with Collection(path) as collection, Searcher(path) as searcher:
        assert sorted(ids(searcher.search("storm"))) == ["hurt", "whole"]
        assert "'hurt' is damaged" in caplog.text
        collection.add([Document("new", hurt.text)])
        collection.settle()
        assert not collection.add([hurt])[0].unchanged
        assert collection.document("hurt") == hurt
        assert searcher.search(Search(query="harbour", collapse=False)).total == 1
        collection.add([replace(hurt, title="", extra={})])
        assert (searcher.search("harbour").total, searcher.fields()) == (0, [])


def test_a_document_that_reads_back_with_other_fields_can_be_replaced(tmp_path):
    with Collection(tmp_path / "store.db") as collection:
        collection.add([Document("a", "Storm.", extra={"place": make_dataclass("Place", ["town"])("Leeds")})])
        collection.add([Document("a", "Calm.")])
        assert (collection.search("storm").total, Searcher(collection.store).fields()) == (0, [])
