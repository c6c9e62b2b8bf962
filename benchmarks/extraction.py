"""Scores extraction on labelled pages, and times it, beside trafilatura.

python benchmarks/extraction.py DATA [--folds FOLDER] [--no-peer]

DATA has extraction/, pages/, sites/ and more-sites/. The shipped model has seen these pages, so for honest figures give
the folder that `training/extraction.py DATA --folds FOLDER` wrote: each page is then read by a model that has not seen
its host.
"""

import argparse
import re
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import msgspec

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.elements import Elements
from onefold.crawler.extraction.html import Markup
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.metadata import Metadata
from onefold.crawler.extraction.model import MODEL_FILE, Model, ModelFile

sys.path.append(str(Path(__file__).parents[1] / "training"))
from extraction_data import FOLDS, SITES, pages


def f1(found, gold):
    """WCXB's measure, over bags of words."""
    ours, theirs = (Counter(re.findall(r"\w+", text.lower())) for text in (found, gold))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total()) if ours or theirs else 1.0


def rows_of(page):
    """The rows of the table that a page's text counts in."""
    return ["WCXB: all", f"WCXB: {page['type']}"] if page["source"] == "wcxb" else ["articles in several languages"]


def score(page, found, scores):
    if "gold_text" in page:
        for row in rows_of(page):
            scores[row].append(f1(found.text, page["gold_text"]))
    if page.get("gold_title"):
        scores["titles"].append(f1(found.title, page["gold_title"]))
    kind = "listings" if page["type"] in ("listing", "collection") else "other pages"
    where = "whole sites" if page["source"] in SITES else "the web"
    scores[f"called listings: {kind} of {where}"].append(found.page_type == "listing")


def score_threads(page, model, scores):
    """With the URL, and without, as a saved file has none."""
    elements = Elements(page["html"])
    if not len(blocks := Blocks(elements)):
        return
    where = "whole sites" if page["source"] in SITES else "the web"
    kind = f"threads of {where}" if page["type"] == "forum" else "other pages"
    for url, remark in (page["url"], ""), ("", ", no URL"):
        rating = model.rate(Layout(blocks, Metadata(elements, url)))
        scores[f"called threads: {kind}{remark}"].append(rating.is_thread)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=Path)
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    paths = [arguments.folds / f"without-{fold}.json" if arguments.folds else MODEL_FILE for fold in range(FOLDS)]
    models = [Model(msgspec.json.decode(path.read_bytes(), type=ModelFile)) for path in paths]
    if not arguments.no_peer:
        import trafilatura
    labelled = pages(arguments.data)
    Markup(labelled[0]["html"]).page(model=models[0])  # loads the kernels
    ours, peer = defaultdict(list), defaultdict(list)
    for page in labelled:
        start = time.process_time()
        found = Markup(page["html"], page["url"]).page(model=models[page["fold"]])
        between = time.process_time()
        score(page, found, ours)
        score_threads(page, models[page["fold"]], ours)
        if "gold_text" not in page:
            continue
        ours["milliseconds a page"].append(1000 * (between - start))
        if not arguments.no_peer:
            start = time.process_time()
            text = trafilatura.extract(page["html"], url=page["url"]) or ""
            peer["milliseconds a page"].append(1000 * (time.process_time() - start))
            for row in rows_of(page):
                peer[row].append(f1(text, page["gold_text"]))
    print(f"{'':48}{'pages':>6}{'Onefold':>10}{'trafilatura':>13}")
    for row, values in sorted(ours.items()):
        print(f"{row:48}{len(values):6}{mean(values):10.3f}" + (f"{mean(peer[row]):13.3f}" if row in peer else ""))


if __name__ == "__main__":
    main()
