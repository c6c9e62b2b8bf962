"""Signs that an index's writer sets the versions, and so could send another text under the same one.

A writer that counts 1, 2, 3 cannot be told from the server, and needs no care: its next write outranks a label's.
"""

from onefold.es_plugin.foreign.indexes import Index
from onefold.es_plugin.foreign.labels import label_in
from onefold.es_plugin.foreign.sources import Location, Source
from onefold.es_plugin.server.connection import Json

WRITER_SETS_VERSIONS = (
    "its writer sets the versions, and could send another text under the same one; --labels overrules this"
)


def is_external(hit: Json) -> bool:
    """Whether its version is higher than its shard has had writes."""
    return bool(hit["_version"] > hit["_seq_no"] + 1)


def is_reused(hit: Json, row: Source, index: Index) -> bool:
    """Whether it was written again since its row, under the same version, and not to give it a label."""
    same_document = row.location == Location.of(hit) and row.shard.startswith(index.history)
    rewritten = hit["_seq_no"] > row.sequence and hit["_version"] == row.owners_version
    return same_document and rewritten and label_in(hit) in (None, row.label)
