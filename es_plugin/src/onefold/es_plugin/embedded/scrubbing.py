"""Takes the words of documents that have gone out of the tables that would otherwise keep them."""

from onefold.es_plugin.embedded.connection import Connection

_WORDS_IN_USE = """
    SELECT term, cnt FROM vocabulary_counts AS known
    WHERE EXISTS (SELECT 1 FROM word_instances WHERE term = known.term)
"""
# The word index takes out the tokens that it is told, whatever their places.
_FORGET_STRAYS = """
    INSERT INTO words (words, rowid, text, title, keywords)
    SELECT 'delete', doc, group_concat(iif(col = 'text', term, ''), ' '),
        group_concat(iif(col = 'title', term, ''), ' '), group_concat(iif(col = 'keywords', term, ''), ' ')
    FROM word_instances WHERE doc IN (SELECT number FROM strays) GROUP BY doc
"""


def forget_deleted(db: Connection) -> None:
    """The word index only notes a deletion, until it is merged. The vocabulary and the names of fields only grow."""
    if db.row("SELECT 1 FROM strays"):
        db.execute(_FORGET_STRAYS)
        db.execute("DELETE FROM strays")
    db.execute("INSERT INTO words (words) VALUES ('optimize')")
    words = " ".join(f"{word} " * count for word, count in db.execute(_WORDS_IN_USE))
    db.execute("INSERT INTO vocabulary (vocabulary) VALUES ('delete-all')")
    db.execute("INSERT INTO vocabulary (words) VALUES (?)", [words])
    db.execute("DELETE FROM columns WHERE documents = 0")
