"""The word index, an FTS5 table that keeps no copy of the texts."""

from collections.abc import Iterable, Iterator, Mapping

from onefold.dedup_core.batches import batches
from onefold.dedup_core.document import Document
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.query.indexing import GAP, Searched, searched_tokens

SEGMENT_BYTES = 1_000_000  # of tokens. Each statement makes a segment, and larger ones outgrow the processor's cache
MERGED_PAGES = 12_000  # at most, beside one transaction: 48 MB, or twice what a batch of a load adds
MERGE_STEPS = 16  # each reuses the space that the one before has freed

_WORDS_IN_USE = """
    SELECT term, cnt FROM vocabulary_counts AS known
    WHERE EXISTS (SELECT 1 FROM word_instances WHERE term = known.term)
"""
# FTS5 takes out the tokens that it is told, whatever their places.
_FORGET_STRAYS = """
    INSERT INTO words (words, rowid, text, title, keywords)
    SELECT 'delete', doc, group_concat(iif(col = 'text', term, ''), ' '),
        group_concat(iif(col = 'title', term, ''), ' '), group_concat(iif(col = 'keywords', term, ''), ' ')
    FROM word_instances WHERE doc IN (SELECT number FROM strays) GROUP BY doc
"""


def add_words(db: Connection, documents: Mapping[int, Document]) -> tuple[list[int], dict[str, int]]:
    """By number. Returns the documents' lengths, and for each word the number of documents that have it."""
    from onefold.es_plugin.embedded.word_counts import texts_by_word  # loads numba, which a search must not

    lengths, spaced = [], []

    def rows() -> Iterator[tuple[int, bytes, bytes, bytes]]:
        for number, one in zip(documents, searched_tokens(list(documents.values())), strict=True):
            lengths.append(one.title.length + one.text.length)
            spaced.append(f"{one.title.spaced} {one.text.spaced} {one.keywords.spaced}".encode())
            yield number, *_columns(one)

    for segment in batches(rows(), lambda row: sum(map(len, row[1:])), SEGMENT_BYTES):
        db.insert("INSERT INTO words (rowid, title, text, keywords) VALUES {}", segment)
    return lengths, texts_by_word(spaced)


def remove_words(db: Connection, documents: Mapping[int, Document], strays: Iterable[int]) -> None:
    """FTS5 must be told exactly what it was given. Where that is not known, the document's words stay as strays.

    Those match nothing, since no number is used twice.
    """
    searched = zip(documents, searched_tokens(list(documents.values())), strict=True)
    rows = sorted(("delete", number, *_columns(one)) for number, one in searched)
    db.insert("INSERT INTO words (words, rowid, title, text, keywords) VALUES {}", rows)
    db.insert("INSERT INTO strays VALUES {}", [(number,) for number in strays])


def merge_segments(db: Connection) -> None:
    """Each commit adds some, and a search looks for each word in all of them."""
    db.insert("INSERT INTO words (words, rank) VALUES {}", [("merge", MERGED_PAGES // MERGE_STEPS)] * MERGE_STEPS)


def scrub_words(db: Connection) -> None:
    """Leave no word of a removed document: FTS5 keeps those until it merges, and the vocabulary for ever."""
    if db.row("SELECT 1 FROM strays"):
        db.execute(_FORGET_STRAYS)
        db.execute("DELETE FROM strays")
    db.execute("INSERT INTO words (words) VALUES ('optimize')")
    words = " ".join(f"{word} " * count for word, count in db.execute(_WORDS_IN_USE))
    db.execute("INSERT INTO vocabulary (vocabulary) VALUES ('delete-all')")
    db.execute("INSERT INTO vocabulary (words) VALUES (?)", [words])


def _columns(searched: Searched) -> tuple[bytes, bytes, bytes]:
    """As bytes, since a string would keep its UTF-8 form beside itself once SQLite had read it."""
    title, text, keywords, headings = searched
    # Headings stand twice in the title's column, whose words a long text does not make cheaper.
    prominent = GAP.join(filter(None, [title.tokens, headings.tokens, headings.tokens]))
    return prominent.encode(), text.tokens.encode(), keywords.tokens.encode()
