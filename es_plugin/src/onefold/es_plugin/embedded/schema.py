"""The tables of the embedded store. A change here is a new store format."""

from onefold.es_plugin.query.analysis import SIGNS

APPLICATION_ID = int.from_bytes(b"1fld")  # in the file's header: tells a store from any other SQLite file

# Tokens are made in Python. The ascii tokeniser keeps every other script whole, so it only splits at their spaces.
TOKENIZER = f"ascii tokenchars '{SIGNS}'"

SCHEMA = (
    # `clock` counts commits, and shows a waiting writer that another makes progress. `stamp` is drawn anew at each,
    # so that it differs between copies of a store too. `last_number` is the highest that a document ever had.
    "CREATE TABLE state (clock INTEGER NOT NULL, stamp INTEGER, last_number INTEGER, meta BLOB)",
    "INSERT INTO state VALUES (0, random(), 0, NULL)",
    # `entry` is the JSON of what no column holds as it is.
    """CREATE TABLE entries (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, sort_key INTEGER NOT NULL UNIQUE,
        url TEXT, site TEXT, published TEXT,
        cluster TEXT, "order" TEXT, "group" TEXT, doubt REAL, genre INTEGER,
        entry TEXT, checksum INTEGER
    )""",
    "CREATE INDEX by_url ON entries (url)",
    "CREATE INDEX by_site ON entries (site)",
    'CREATE INDEX by_cluster ON entries (cluster, "order", id)',
    # Most documents have no group, which is NULL, and no doubt.
    'CREATE INDEX by_group ON entries ("group") WHERE "group" IS NOT NULL',
    "CREATE INDEX by_doubt ON entries (doubt) WHERE doubt > 0",
    # What settling never rewrites, in three tables: a page is left partly empty where the next row does not fit.
    "CREATE TABLE texts (number INTEGER PRIMARY KEY, document BLOB)",
    "CREATE TABLE fingerprints (number INTEGER PRIMARY KEY, fingerprint BLOB)",
    "CREATE TABLE sentences (number INTEGER PRIMARY KEY, hashes BLOB)",
    # The search index. Lengths are among the facts, so FTS5 need not keep them. The text comes first, since a posting
    # in any other column takes two bytes more.
    f"""CREATE VIRTUAL TABLE words USING fts5 (
        text, title, keywords, content='', columnsize=0, tokenize="{TOKENIZER}"
    )""",
    # `merge_segments` merges eight or more. FTS5's own merging makes an insertion wait, so it is a last resort.
    f"""INSERT INTO words (words, rank)
        VALUES ('hashsize', {16 << 20}), ('usermerge', 8), ('automerge', 64), ('crisismerge', 128)""",
    "CREATE VIRTUAL TABLE word_instances USING fts5vocab (words, instance)",
    # Removed documents whose words are still indexed, because their stored texts were damaged.
    "CREATE TABLE strays (number INTEGER PRIMARY KEY)",
    f"CREATE VIRTUAL TABLE vocabulary USING fts5 (words, content='', tokenize=\"{TOKENIZER}\")",
    "CREATE VIRTUAL TABLE vocabulary_counts USING fts5vocab (vocabulary, row)",
    "CREATE TABLE facts (number INTEGER PRIMARY KEY, facts BLOB)",
    "CREATE TABLE totals (name TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID",
    """CREATE TABLE columns (
        number INTEGER PRIMARY KEY, field TEXT, numeric INTEGER, documents INTEGER, UNIQUE (field, numeric)
    )""",
    "CREATE TABLE fields (column INTEGER, key TEXT, number INTEGER, PRIMARY KEY (column, key, number)) WITHOUT ROWID",
    # Look-up keys, and those that wait to be inserted with many others.
    "CREATE TABLE postings (key INTEGER, sort_key INTEGER, PRIMARY KEY (key, sort_key)) WITHOUT ROWID",
    "CREATE TABLE waiting (number INTEGER PRIMARY KEY, sort_key INTEGER, keys BLOB)",
    "CREATE TABLE queue (sort_key INTEGER PRIMARY KEY, arrived INTEGER)",
    # The key-value tables: `kind` names the table, `id` is the key and `note` the value.
    "CREATE TABLE notes (kind TEXT, id TEXT, note TEXT, checksum INTEGER, PRIMARY KEY (kind, id)) WITHOUT ROWID",
)
