"""Counts and samples of the whole embedded store."""

from onefold.dedup_core.judge.profile import Genre
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.embedded.entries import read_entries
from onefold.es_plugin.results import Member, Overview, SiteShare
from onefold.es_plugin.storage.backend import FACETS, SAMPLE, as_member
from onefold.es_plugin.storage.entry import Entry

_NO_TEXT = f"genre = {Genre.NO_TEXT:d}"
_BY_DOUBT = "doubt > 0 ORDER BY doubt DESC, sort_key"
_COPIES = """
    SELECT site, count(*) FROM (
        SELECT site, row_number() OVER (PARTITION BY cluster ORDER BY "order", id) AS place
        FROM entries WHERE cluster IN (SELECT cluster FROM entries GROUP BY cluster HAVING count(*) > 1)
    ) WHERE place > 1 GROUP BY site
"""


def read_overview(db: Connection) -> Overview:
    sizes = dict(
        db.execute("SELECT size, count(*) FROM (SELECT count(*) AS size FROM entries GROUP BY cluster) GROUP BY size")
    )
    sites = db.execute(f"SELECT site, count(*) FROM entries GROUP BY site ORDER BY 2 DESC, 1 LIMIT {FACETS}")
    copies = dict(db.execute(_COPIES))
    return Overview(
        documents=sum(size * count for size, count in sizes.items()),
        clusters=sum(sizes.values()),
        unsettled=db.row("SELECT count(*) FROM queue JOIN entries USING (sort_key)")[0],
        no_text=db.row(f"SELECT count(*) FROM entries WHERE {_NO_TEXT}")[0],
        cluster_sizes=sizes,
        sites=tuple(SiteShare(site, count, copies.get(site, 0)) for site, count in sites),
        no_text_pages=_sample(db, f"{_NO_TEXT} ORDER BY number"),
        weakest_merges=_sample(db, f'"group" IS NOT NULL AND {_BY_DOUBT}'),
        to_review=read_doubtful(db, 0, 0)[0],
    )


def read_doubtful(db: Connection, start: int, count: int) -> tuple[int, list[Entry]]:
    return db.row("SELECT count(*) FROM entries WHERE doubt > 0")[0], _entries(db, _BY_DOUBT, start, count)


def _sample(db: Connection, condition: str) -> tuple[Member, ...]:
    first = 'SELECT id FROM entries WHERE cluster = ? ORDER BY "order", id LIMIT 1'
    return tuple(
        as_member(entry, representative=db.row(first, [entry.placement.cluster])[0] == entry.id)
        for entry in _entries(db, condition, 0, SAMPLE)
    )


def _entries(db: Connection, condition: str, start: int, count: int) -> list[Entry]:
    rows = db.execute(f"SELECT number FROM entries WHERE {condition} LIMIT ? OFFSET ?", [count, start])
    numbers = [number for (number,) in rows]
    entries = read_entries(db, "number", numbers, fingerprints=False)
    return [entries[number] for number in numbers]
