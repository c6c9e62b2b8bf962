"""What is erased stays neither in the store's file nor in its log."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import StoreUnavailableError
from onefold.es_plugin import Collection, Searcher
from onefold.es_plugin.embedded.database import Database
from onefold.es_plugin.embedded.integrity import find_damage
from onefold.es_plugin.embedded.store import EmbeddedStore
from texts import prose

# The word index spells only the end of a word that begins like the one before it.
TRACES = [b"ylophonist", b"uetzalcoatl", b"ugspitze", b"abberwock", b"iggledy"]
SECRET = Document(
    "secret", f"Xylophonist. {prose('secret', 3000)}", "https://a.example/jabberwock", "Quetzalcoatl",
    extra={"higgledy": "Zugspitze"},
)  # fmt: skip


def traces():
    # To open the files here would release this process's locks.
    content = subprocess.run(["cat", *Path().glob("store.db*")], capture_output=True, check=True).stdout
    return [word for word in TRACES if word in content]


@pytest.mark.parametrize("history", ["stored", "deleted before", "replaced", "damaged"])
def test_erased_words_are_gone(history):
    with Collection("store.db") as collection, Searcher("store.db") as searcher:
        for number in range(6):
            collection.add([Document(str(number), f"Colonies. {prose(number)}"), *[SECRET] * (number == 2)])
        assert searcher.search("xylophonist").total == 1 and traces() == TRACES
        if history == "deleted before":
            collection.delete("secret")
        elif history == "replaced":
            collection.add([Document("secret", prose("harmless"))])
        elif history == "damaged":
            with closing(sqlite3.connect("store.db")) as db, db:
                db.execute("UPDATE texts SET document = substr(document, 2) WHERE length(document) > 3000")
        collection.delete("secret", erase=True)
        assert not traces()
        assert searcher.search("colony").total == 6 and not searcher.suggest("xyl")
        collection.add([SECRET])
        assert searcher.search("xylophonists").total == 1
    with closing(Database("store.db")) as database, database.reading() as db:
        assert not find_damage(db)


def test_a_reader_that_keeps_the_log_from_being_emptied_is_named():
    with Collection(EmbeddedStore("store.db", create=True, patience=0.2)) as collection:
        collection.add([SECRET])
        with closing(Database("store.db")) as other, other.reading() as db:
            db.row("SELECT * FROM state")
            with pytest.raises(StoreUnavailableError, match="still has what was erased"):
                collection.delete("secret", erase=True)
        collection.delete("secret", erase=True)
        assert not traces()
