"""Trains the trees that choose a page's date among the days that it mentions, and writes them into the package.

python training/dates.py DATA

It first prints the share of right dates on WCXB's pages, each by trees that were trained without its host.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from date_pages import made_up
from extraction_data import FOLDS, records
from trees import save, train

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.date_features import date_features
from onefold.crawler.extraction.date_mentions import Label, Mention, Mentions
from onefold.crawler.extraction.elements import Elements
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.main_text import choose
from onefold.crawler.extraction.metadata import Metadata
from onefold.crawler.extraction.model import shipped_model
from onefold.crawler.extraction.published import DATES_FILE, likeliest, published, stated_date
from onefold.dedup_core.trees import TreeFile, Trees

MADE_UP_PAGES = 2  # from each labelled page's text
# Many of WCXB's pages without a label do show their date, above all the articles.
WEIGHTS = {"made up": 0.5, "undated article": 0.1, "undated": 0.4}
TREES = {"trees": 200, "max_depth": 4, "num_leaves": 12, "learning_rate": 0.06, "feature_fraction": 0.5, "lambda_l2": 5}
# What can only speak for a mention, or against it. This keeps the trees from learning the quirks of a few sites.
FOR = "label_published in_byline is_marked is_headline is_field mentions_of_day stated_article"
AGAINST = """
    in_sidebar in_comments in_teaser in_code other_day_in_headline characters_before small_words ends_sentence
    blocks_before_headline blocks_after_headline blocks_after_content earlier_mentions days_alike follows_alike
    other_day_published stated_product
"""


class Example(NamedTuple):
    fold: int
    kind: str
    gold: str
    settled: str | None  # the date that the page gets whatever the trees say, as it states one or is a listing
    mentions: list[Mention]
    rows: list[dict[str, float]]


def example_of(page: dict, fold: int) -> Example:
    elements, gold = Elements(page["html"]), page["gold_date"] or ""
    blocks, metadata = Blocks(elements), Metadata(elements, page["url"])
    if not len(blocks):
        return Example(fold, page["type"], gold, stated_date(metadata), [], [])
    layout = Layout(blocks, metadata)
    rating = shipped_model().rate(layout)
    chosen = choose(layout, rating.chances, rating.is_thread)
    if rating.is_listing:
        return Example(fold, page["type"], gold, "", [], [])
    settled = published(layout, chosen, rating.is_thread).value if stated_date(metadata) else None
    # A page that states its date still teaches where pages show theirs, but its tags would give the answer away.
    mentions = [one for one in Mentions(layout).all() if not settled or one.block >= 0 or one.is_address]
    return Example(
        fold, page["type"], gold, settled, mentions, date_features(layout, mentions, chosen, rating.is_thread)
    )


def examples_of(data: Path) -> Iterator[Example]:
    random = Random(1)
    for fold in range(FOLDS):
        for page in records(data / f"extraction/wcxb-{fold + 1}.jsonl.xz"):
            yield example_of(page, fold)
            for _ in range(MADE_UP_PAGES):
                yield example_of(made_up(page["gold_title"] or "Notes", page["gold_text"], random), fold)


def _weight(example: Example) -> float:
    """A page teaches nothing if its label is the day of a change though it shows another, or a day that it lacks."""
    right = [one for one in example.mentions if one.value[:10] == example.gold]
    shows_first_day = any(one.label is Label.PUBLISHED for one in example.mentions)
    if example.kind == "made up":
        return WEIGHTS["made up"]
    if not example.gold:
        return 0 if example.settled else WEIGHTS["undated article" if example.kind == "article" else "undated"]
    return float(bool(right) and not (shows_first_day and all(one.is_change for one in right)))


def fit(examples: Sequence[Example]) -> TreeFile:
    taught = [(one, weight) for one in examples if one.rows and (weight := _weight(one))]
    rows = [list(row.values()) for one, _ in taught for row in one.rows]
    labels = [mention.value[:10] == one.gold for one, _ in taught for mention in one.mentions]
    weights = [weight / len(one.rows) ** 0.5 for one, weight in taught for _ in one.rows]  # a long thread is one page
    features = list(taught[0][0].rows[0])
    directions = [(name in FOR.split()) - (name in AGAINST.split()) for name in features]
    return train(rows, labels, features, weights=weights, monotone_constraints=directions, **TREES)


def date_of(example: Example, trees: Trees) -> str:
    if example.settled is not None or not example.rows:
        return (example.settled or "")[:10]
    best = likeliest(example.mentions, trees.scores([list(row.values()) for row in example.rows]))
    return best.value[:10] if best else ""


def cross_validate(examples: Sequence[Example]) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for fold in range(FOLDS):
        trees = Trees(fit([one for one in examples if one.fold != fold]))
        for one in examples:
            if one.fold == fold and one.gold and one.kind != "made up":
                day = date_of(one, trees)
                outcomes["right" if day == one.gold else "wrong" if day else "missing"] += 1
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that has extraction/")
    examples = list(examples_of(parser.parse_args().data))
    outcomes = cross_validate(examples)
    print(", ".join(f"{name} {count} ({count / outcomes.total():.3f})" for name, count in outcomes.most_common()))
    save(fit(examples), DATES_FILE)
    print(f"wrote {DATES_FILE}")


if __name__ == "__main__":
    main()
