"""Finds the documents that copy a reference, such as a test set, or one another."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from msgspec.structs import asdict, replace

from onefold.crawler.files.keeping import latest_first
from onefold.dedup_core.batches import batches
from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.clusters.batch import corpus_of
from onefold.dedup_core.clusters.reasons import Explained, explained
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.methods.lengths.copies import Copy
from onefold.dedup_core.settings import Choices, as_settings
from onefold.es_plugin.originals import Originals

BATCH_CHARACTERS = 2_000_000  # of the reference, in memory at a time
NEARLY_WHOLE = 0.8  # of a text
MUCH_LONGER = 2  # times


class Checked(Explained, frozen=True, gc=False):
    """A line of `--against`."""

    reference: str | None = None  # the id of the reference document that it copies or contains


def cluster_against(
    documents: Iterable[Document],
    reference: Iterable[Document],
    settings: Choices = None,
    *,
    first_ids: Mapping[str, str] = {},
) -> list[Checked]:
    """One result for each of the documents, and none for the reference. The two may use the same ids.

    A document is no representative if it is in a cluster with a reference document, or if `match` finds that one of
    the two contains the other. `first_ids` is as for `latest_first`.
    """
    settings, count = as_settings(settings), 0
    containing: dict[int, tuple[str, float, str]] = {}  # by place: the reference document, the share, and why

    def stocked(library: Originals) -> Iterator[Document]:
        nonlocal count
        for batch in batches(reference, lambda document: len(document.text) + 1, BATCH_CHARACTERS):
            library.add(batch)
            count += len(batch)
            yield from batch
        if not count:
            raise InputError("the reference has no documents: name files that hold them")

    def matched(library: Originals) -> Iterator[Document]:
        for at, document in enumerate(documents, count):
            if copies := list(filter(_is_contained, library.match(document).copies)):
                copy = max(copies, key=lambda copy: max(copy.share, copy.work_share))
                why = f"it has {copy.work_share:.0%} of a reference text, and that is {copy.share:.0%} of its own"
                containing[at] = copy.work, round(max(copy.share, copy.work_share), 2), why
            yield document

    with Originals(None, settings) as library:
        rows, links = corpus_of(chain(stocked(library), matched(library)), settings).linked()
    rows[count:] = rows[count:] if settings.prefer_by else latest_first(rows[count:], first_ids)
    firsts = _representatives(rows, count, containing)
    rows = [replace(row, representative=firsts[row.cluster] == at) for at, row in enumerate(rows)]
    results = []
    for at, row in enumerate(explained(rows, links)[count:], count):
        result = Checked(**asdict(row))
        if firsts[row.cluster] < count:
            result = replace(result, reference=row.copy_of)
        elif at in containing:
            work, share, why = containing[at]
            result = replace(
                result, representative=False, reference=work, copy_of=work, share=share, probability=1.0, why=why
            )
        results.append(result)
    return results


def _is_contained(copy: Copy) -> bool:
    """Two texts of like length that share only a part, such as a firm's boilerplate, are left to the judge."""
    smaller, larger = sorted((copy.share, copy.work_share))
    return larger >= NEARLY_WHOLE or larger >= MUCH_LONGER * smaller


def _representatives(rows: list[Clustered], count: int, containing: Mapping[int, object]) -> dict[str, int]:
    """For each cluster a reference document, the first `count` rows; or else one that contains none of their texts."""
    order = sorted(range(len(rows)), key=lambda at: (at >= count, at in containing, not rows[at].representative))
    return {rows[at].cluster: at for at in reversed(order)}
