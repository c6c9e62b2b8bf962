"""Counts and samples of the whole embedded store."""

from onefold.dedup_core.judge.profile import Nature
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.embedded.rows import read_entries
from onefold.es_plugin.results import Member, Overview, SiteShare
from onefold.es_plugin.storage.backend import FACETS, SAMPLE, as_member

_JOINED = f"reason >= {Reason.SAME_TEXT:d}"
_NO_TEXT = f"nature = {Nature.NO_TEXT:d}"
# A person's merge needs no review, and the pages of a split article share no text by nature.
_JOINED_BY_TEXT = f"{_JOINED} AND reason NOT IN ({Reason.MERGED:d}, {Reason.PART:d})"
_COPIES = f"""
    SELECT site, count(*) FROM (
        SELECT site, row_number() OVER (PARTITION BY cluster ORDER BY "order", id) AS place
        FROM entries WHERE cluster IN (SELECT cluster FROM entries WHERE {_JOINED})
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
        unsettled=db.row("SELECT count(*) FROM marks JOIN entries USING (rank)")[0],
        no_text=db.row(f"SELECT count(*) FROM entries WHERE {_NO_TEXT}")[0],
        cluster_sizes=sizes,
        sites=tuple(SiteShare(site, count, copies.get(site, 0)) for site, count in sites),
        no_text_pages=_sample(db, f"{_NO_TEXT} ORDER BY number"),
        weakest_merges=_sample(db, f"{_JOINED_BY_TEXT} ORDER BY share, id"),
    )


def _sample(db: Connection, condition: str) -> tuple[Member, ...]:
    numbers = [number for (number,) in db.execute(f"SELECT number FROM entries WHERE {condition} LIMIT {SAMPLE}")]
    entries = read_entries(db, "number", numbers, fingerprints=False)
    first = 'SELECT number FROM entries WHERE cluster = ? ORDER BY "order", id LIMIT 1'
    return tuple(
        as_member(entries[number], representative=db.row(first, [entries[number].placement.cluster])[0] == number)
        for number in numbers
    )
