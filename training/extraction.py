"""Trains the extraction model on all the labelled pages, and writes it into the package.

python training/extraction.py DATA [--folds FOLDER]

With --folds, it writes three models into the folder instead, each trained without one third of the hosts, for
benchmarks/extraction.py to score on that third. The same data and library versions give the same files.
"""

import argparse
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from extraction_data import FOLDS, SITES, examples_of, pages
from extraction_labels import Example, WordCounts
from trees import train

from onefold.crawler.extraction.features import Lexicon, block_features, context_features, table_of
from onefold.crawler.extraction.model import MODEL_FILE, ModelFile
from onefold.crawler.extraction.page_features import page_features
from onefold.dedup_core.trees import TreeFile, Trees

LEXICON_PARTS = 6  # a page's features come from a lexicon made without its host, as they will on a new site
WITHOUT_WORDS, WITHOUT_NAMES = 0.12, 0.06  # shares of pages read as if in an unknown language, or with made-up names
WITHOUT_URL = 0.15
BLOCKS_A_PAGE = 150  # about so many are drawn from each page's content, the longer the more likely
SOURCE_WEIGHTS = dict.fromkeys(SITES, 0.08) | {"plain": 0.5}  # a site's pages are all alike, and plain ones are made up
SITE_WEIGHT = 10  # in pages, of all of a site's listings together, and of its other pages
BLOCK_TREES = {
    "max_depth": 6,
    "num_leaves": 32,
    "max_bin": 63,
    "feature_fraction": 0.3,
    "min_data_in_leaf": 60,
    "lambda_l2": 10,
}
PAGE_TREES = {
    "max_depth": 4,
    "num_leaves": 10,
    "feature_fraction": 0.25,
    "min_data_in_leaf": 10,
    "lambda_l2": 3,
    "learning_rate": 0.05,
}
# What can only speak for a type of page, or against it. This keeps the trees from learning the quirks of a few sites.
FOR_LISTING = """
    in_entries linked span_linked teasers teaser_share_of_headings like_links_near_content index_entries in_index
    index_lines title_names_index url_names_listing
"""
AGAINST_LISTING = """
    most_in_one_container before_first_teaser longest_without_links in_code stated_article stated_thread stated_product
    url_names_thread states_date headline_likeness beside_index post_labels like_post_labels links_to_people
    links_within_forum title_names_forum
"""
FOR_THREAD = """
    stated_thread post_labels like_post_labels links_to_people links_within_forum title_names_forum url_names_thread
"""
AGAINST_THREAD = "prose_beside_comments"


class Sample:
    """A page's features, and the blocks drawn from it with weights that make all pages count alike."""

    def __init__(self, example: Example, lexicon: Lexicon, random: np.random.Generator) -> None:
        self.example, layout = example, example.layout
        luck, unknown = random.random(), np.zeros_like(lexicon.words)
        if luck < WITHOUT_WORDS + WITHOUT_NAMES:
            lexicon = lexicon._replace(**{"words" if luck < WITHOUT_WORDS else "names": unknown})
        columns = block_features(layout, lexicon)
        self.features, self.table = list(columns), table_of(columns, len(layout.blocks)).astype(np.float32)
        sizes = layout.sizes + 10  # a short line, such as a price, matters more than its length says
        weights = sizes / (sizes @ example.labels + 200) * _weight(example) * example.is_labelled
        odds = np.minimum(weights * BLOCKS_A_PAGE, 1)
        self.drawn = np.flatnonzero(random.random(len(odds)) < odds)
        self.weights = 100 * weights[self.drawn] / odds[self.drawn]
        self.chances = np.zeros(len(odds))


def _weight(example: Example) -> float:
    """Articles are most of the pages, and the easiest."""
    return SOURCE_WEIGHTS.get(example.source, 1) * (0.8 if example.kind == "article" else 1.3)


def _part(host: str, parts: int) -> int:
    return zlib.adler32(host.encode()) % parts


def fit(examples: Sequence[Example]) -> ModelFile:
    random = np.random.default_rng(1)
    counts = WordCounts([example for example in examples if example.is_labelled and example.source != "plain"])
    lexicons = [
        counts.lexicon({host for host in counts.hosts if _part(host, LEXICON_PARTS) != part})
        for part in range(LEXICON_PARTS)
    ]
    samples = [Sample(example, lexicons[_part(example.host, LEXICON_PARTS)], random) for example in examples]
    for half in range(2):  # the later trees must learn from ratings of pages that the first have not seen
        trees = Trees(_first_round([sample for sample in samples if _part(sample.example.host, 2) != half]))
        for sample in samples:
            if _part(sample.example.host, 2) == half:
                sample.chances = trees.probabilities(sample.table)
    names, words = (
        {int(at): round(float(table[at]), 2) for at in np.flatnonzero(table)}
        for table in counts.lexicon(set(counts.hosts))
    )
    return ModelFile(names, words, _first_round(samples), _second_round(samples), *_page_types(samples, random))


def _block_trees(samples: Sequence[Sample], rows: np.ndarray, features: list[str], **parameters: float) -> TreeFile:
    labels = np.concatenate([sample.example.labels[sample.drawn] for sample in samples])
    weights = np.concatenate([sample.weights for sample in samples])
    return train(rows, labels, features, weights=weights, **BLOCK_TREES, **parameters)


def _first_round(samples: Sequence[Sample]) -> TreeFile:
    rows = np.concatenate([sample.table[sample.drawn] for sample in samples])
    return _block_trees(samples, rows, samples[0].features, trees=170, learning_rate=0.08)


def _second_round(samples: Sequence[Sample]) -> TreeFile:
    rows = []
    for sample in samples:
        context = context_features(sample.example.layout, sample.chances)
        rows.append(np.hstack((sample.table, table_of(context, len(sample.table))), dtype=np.float32)[sample.drawn])
    return _block_trees(samples, np.concatenate(rows), [*samples[0].features, *context], trees=90, learning_rate=0.08)


def _page_types(samples: Sequence[Sample], random: np.random.Generator) -> tuple[TreeFile, TreeFile]:
    """The trees for listings and for threads."""
    pages = [page_features(sample.example.layout, sample.chances) for sample in samples]
    kinds = np.array([sample.example.kind for sample in samples])
    groups = [(sample.example.source, sample.example.kind == "listing") for sample in samples]
    sizes = Counter(groups)
    weights = np.array([min(SITE_WEIGHT / sizes[group], 1.5) if group[0] in SITES else 1 for group in groups])
    weights[[sample.example.source == "plain" for sample in samples]] = 0.3
    # A firm's front page is labelled as a service, though it is as much a listing: it teaches neither.
    weights[(kinds == "service") & [page["url_is_front_page"] == 1 for page in pages]] = 0
    features, rows = list(pages[0]), np.array([list(page.values()) for page in pages], float)
    lacks_url = random.random(len(pages)) < WITHOUT_URL
    rows[np.ix_(lacks_url, [name.startswith("url_") for name in features])] = -1

    def trees_for(labels: np.ndarray, trees: int, pro: str, contra: str) -> TreeFile:
        directions = [(name in pro.split()) - (name in contra.split()) for name in features]
        return train(
            rows, labels, features, trees=trees, weights=weights, monotone_constraints=directions, **PAGE_TREES
        )

    return (
        trees_for(np.isin(kinds, ("listing", "collection")), 250, FOR_LISTING, AGAINST_LISTING),
        trees_for(kinds == "forum", 150, FOR_THREAD, AGAINST_THREAD),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that has extraction/, pages/, sites/ and more-sites/")
    parser.add_argument("--folds", type=Path)
    arguments = parser.parse_args()
    examples = list(examples_of(pages(arguments.data)))
    paths = (
        {fold: arguments.folds / f"without-{fold}.json" for fold in range(FOLDS)}
        if arguments.folds
        else {-1: MODEL_FILE}
    )
    for fold, path in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.encode(fit([example for example in examples if example.fold != fold])) + b"\n")
        print(f"wrote {path}", flush=True)


if __name__ == "__main__":
    main()
