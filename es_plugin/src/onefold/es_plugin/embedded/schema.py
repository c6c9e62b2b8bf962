"""The tables of the embedded store. A change here is a new store format."""

from onefold.es_plugin.query.analysis import SIGNS

APPLICATION_ID = int.from_bytes(b"1fld")  # in the file's header: tells a store from any other SQLite file

# Tokens are made in Python. The ascii tokeniser keeps every other script whole, so it only splits at their spaces.
TOKENIZER = f"ascii tokenchars '{SIGNS}'"

SCHEMA = (
    # `clock` counts writes. A document's version and a mark's stamp are its readings.
    "CREATE TABLE state (clock INTEGER NOT NULL, meta TEXT)",
    "INSERT INTO state VALUES (0, NULL)",
    # `entry` is JSON, without the fingerprint; the other columns repeat the parts of it that queries use.
    """CREATE TABLE entries (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, rank INTEGER NOT NULL UNIQUE,
        url TEXT, site TEXT, published TEXT,
        cluster TEXT, cluster_hash INTEGER, "order" TEXT, "group" TEXT, reason INTEGER, share REAL, nature INTEGER,
        entry TEXT
    )""",
    "CREATE INDEX by_url ON entries (url)",
    'CREATE INDEX by_cluster ON entries (cluster, "order", id)',
    'CREATE INDEX by_group ON entries ("group")',
    # All that collapsing and filtering read of a match, packed close.
    "CREATE INDEX for_search ON entries (number, cluster_hash, site, published)",
    # What settling never rewrites. Hashes are little-endian 64-bit integers, and `document` is JSON.
    """CREATE TABLE contents (
        number INTEGER PRIMARY KEY, fingerprint BLOB, keys BLOB, segments BLOB, sentences BLOB, document BLOB
    )""",
    f"CREATE VIRTUAL TABLE words USING fts5 (title, text, content='', tokenize=\"{TOKENIZER}\")",
    # Fewer, larger segments: a load takes a third less time.
    f"INSERT INTO words (words, rank) VALUES ('hashsize', {16 << 20}), ('automerge', 8)",
    "CREATE TABLE holders (key INTEGER, rank INTEGER, PRIMARY KEY (key, rank)) WITHOUT ROWID",
    "CREATE TABLE waiting (number INTEGER PRIMARY KEY, rank INTEGER, keys BLOB)",
    "CREATE TABLE marks (rank INTEGER PRIMARY KEY, stamp INTEGER)",
    "CREATE TABLE notes (kind TEXT, id TEXT, note TEXT, PRIMARY KEY (kind, id)) WITHOUT ROWID",
)
