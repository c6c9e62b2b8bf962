"""The learned model: how likely each block is to be content, and the page to be a listing or a thread.

training/extraction.py makes its files.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from onefold.crawler.extraction.features import Columns, Lexicon, block_features, context_features, table_of
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.page_features import page_features
from onefold.crawler.extraction.words import HASH_BITS, Floats
from onefold.dedup_core.errors import OnefoldError
from onefold.dedup_core.trees import TreeFile, Trees

MODEL_FILE = Path(__file__).with_name("model.json")
LISTING_CHANCE = 0.85  # content that is taken for a listing loses its copies, its date and its rank, so the cut is high
THREAD_CHANCE = 0.1  # a thread that is taken for a story loses its replies, so the cut is low
IN_ENTRIES = 0.8  # a page with this share of its content under headings that link to other pages is a listing
IN_INDEX, INDEX_ENTRIES = 0.9, 15  # so is one with this share of its text in so many lines that do


class ModelFile(msgspec.Struct):
    names: dict[int, float]  # the lexicon, by hash
    words: dict[int, float]
    blocks: TreeFile  # rates each block
    context: TreeFile  # rates it again, knowing how those around it were rated
    listing: TreeFile
    thread: TreeFile


class Rating(NamedTuple):
    chances: Floats  # of each block's being content
    is_listing: bool
    is_thread: bool


class Model:
    def __init__(self, file: ModelFile) -> None:
        self._lexicon = Lexicon(*(np.zeros(1 << HASH_BITS, np.float32) for _ in Lexicon._fields))
        for table, weights in zip(self._lexicon, (file.names, file.words), strict=True):
            table[list(weights)] = list(weights.values())
        self._blocks, self._context = Trees(file.blocks), Trees(file.context)
        self._listing, self._thread = Trees(file.listing), Trees(file.thread)

    def rate(self, layout: Layout) -> Rating:
        """The two rounds err differently, so their mean is better than either."""
        rows, features = len(layout.blocks), block_features(layout, self._lexicon)
        table = table_of(features, rows)
        first = _chances(self._blocks, table, features)
        context = context_features(layout, first)
        second = _chances(self._context, np.hstack((table, table_of(context, rows))), features | context)
        page = page_features(layout, first)
        row = table_of(page, 1)
        # A blog's archive with whole posts reads like an article, and the labelled pages have few of them.
        is_archive = page["in_entries"] >= IN_ENTRIES and not (page["states_date"] or page["stated_thread"])
        is_index = page["in_index"] >= IN_INDEX and page["index_entries"] >= INDEX_ENTRIES
        is_listing = bool(is_archive or is_index or _chances(self._listing, row, page)[0] >= LISTING_CHANCE)
        is_thread = not is_listing and bool(
            page["stated_thread"] or _chances(self._thread, row, page)[0] >= THREAD_CHANCE
        )
        return Rating((first + second) / 2, is_listing, is_thread)


@cache
def shipped_model() -> Model:
    return Model(msgspec.json.decode(MODEL_FILE.read_bytes(), type=ModelFile))


def _chances(trees: Trees, table: Floats, columns: Columns) -> Floats:
    if trees.features != tuple(columns):
        raise OnefoldError("the extraction model was trained on other features than the code computes: train it again")
    return trees.probabilities(table)
