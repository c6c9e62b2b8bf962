"""Reads the labelled pages that the extraction model learns from. docs/extraction.md credits them."""

import csv
import json
import lzma
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from extraction_labels import Example, block_labels

from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.elements import Elements
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.metadata import Metadata

FOLDS = 3
SITE_PAGES = 40  # of each role on each site: a site's pages share one template, and teach little more than a few do
PLAIN_SHARE = 0.3  # of the pages, which are also learned from in a plain version
PLAIN_SIZES = (150, 400, 1000, 3000)  # of content, after which a plain version ends
PLAIN_CUT = 0.75  # the share of what surrounds the content that it lacks
_NAMES_AND_STATEMENTS = re.compile(r' (?:class|id|role|itemprop|itemtype|data-testid|type|property|name)="[^"]*"')
# For each whole site: its fold, which sites of one generator share, and where its template puts the content.
SITES = {
    "wordpress-excerpts": (0, ".entry-content"),
    "wordpress-full": (0, ".entry-content"),
    "javadoc": (0, "main > :not(.header)"),
    "pelican": (1, ".entry-content > p"),
    "reposter-dev": (1, ".entry-content > p"),
    "oscar-shop": (1, ".product_main .price_color, .product_page > :is(p, table, #product_description)"),
    "machina-forum": (2, ".post-content"),
    "sphinx-versions": (2, "div.content > :is(section, .section)"),
    "apache-languages": (2, "#preamble > :not(.toplang, h1), #page-content > :is(.section, .directive-section)"),
}
MORE_SITES = {
    "trac": (0, "#ticket :is(.properties, .description .searchable), #changelog div.comment, #wikipage"),
    "nikola": (0, ".entry-content"),
    "public-inbox": (0, "body > pre:nth-of-type(2)"),
    "rustdoc": (1, "#main-content :is(.docblock, .item-decl, .code-header, h2)"),
    "mhonarc-list": (1, "body > pre"),
    "hexo": (1, ".article-entry"),
    "sphinx-versions2": (2, "div.body"),
    "handbook-languages": (2, "body > div:not(#banner)"),
    "dokuwiki": (2, "div.page > :not(h1, #dw__toc), div.export > :not(h1, #dw__toc)"),
}
SITES |= MORE_SITES
_THREAD = re.compile(r"/topic/|/ticket/")  # in these sites' URLs


def records(path: Path) -> Iterator[dict]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or url).removeprefix("www.")


def pages(data: Path) -> list[dict]:
    """Each has its url, html, source, host, fold and type, and a gold_text or a selector. No host is in two folds."""
    found = [
        page | {"source": "wcxb", "host": host_of(page["url"]), "fold": fold}
        for fold in range(FOLDS)
        for page in records(data / f"extraction/wcxb-{fold + 1}.jsonl.xz")
    ]
    folds = {page["host"]: page["fold"] for page in found}
    for page in records(data / "pages/articles.jsonl.xz"):
        host = host_of(page["url"])
        fold = folds.get(host, zlib.crc32(host.encode()) % FOLDS)
        found.append(page | {"source": "articles", "host": host, "fold": fold, "type": "article"})
    return found + [page for site in SITES for page in _site_pages(data, site)]


def _site_pages(data: Path, site: str) -> Iterator[dict]:
    folder, (fold, selector) = data / ("more-sites" if site in MORE_SITES else "sites"), SITES[site]
    with (folder / f"{site}.truth.tsv").open(encoding="utf-8") as lines:
        roles = {row["url"]: row["role"] for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)}
    shuffled = sorted(records(folder / f"{site}.jsonl.xz"), key=lambda page: zlib.crc32(page["url"].encode()))
    for role in "content", "listing":
        for page in [page for page in shuffled if roles.get(page["url"]) == role][:SITE_PAGES]:
            labels = {"selector": selector} if role == "content" else {}
            kind = "forum" if role == "content" and _THREAD.search(page["url"]) else role
            yield page | labels | {"source": site, "host": site, "fold": fold, "type": kind}


def plain_version(page: dict, example: Example, random: np.random.Generator) -> dict:
    """The page as a small hand-made site might have it: shorter, with little around the content, and with few names.

    Nearly all the labelled pages are those of large sites, on which little of the text is content.
    """
    blocks, elements = example.layout.blocks, example.layout.blocks.elements
    content = blocks.totals(example.labels * blocks.sizes)
    is_around = (content == 0) & (blocks.stop > blocks.first) & ~blocks.elements_around(example.layout.headline)
    is_late = blocks.first > np.searchsorted(np.cumsum(example.labels * blocks.sizes), random.choice(PLAIN_SIZES))
    is_late &= (content > 0) & (blocks.stop > blocks.first)
    is_cut = is_late | (is_around & ~is_around[elements.parents] & (random.random(len(elements)) < PLAIN_CUT))
    pieces, at = [], 0
    for element in np.flatnonzero(is_cut):
        if elements.starts[element] >= at:
            pieces.append(elements.html[at : elements.starts[element]])
            at = elements.ends[element]
    html = "".join(pieces) + elements.html[at:]
    if random.random() < 0.7:
        html = _NAMES_AND_STATEMENTS.sub("", html)
    return page | {"html": html, "source": "plain"}


def examples_of(all_pages: list[dict]) -> Iterator[Example]:
    random = np.random.default_rng(1)
    for page in all_pages:
        if example := example_of(page):
            yield example
            if example.is_labelled and "gold_text" in page and random.random() < PLAIN_SHARE:
                yield from filter(None, [example_of(plain_version(page, example, random))])


def example_of(page: dict) -> Example | None:
    """None for a page without text."""
    elements = Elements(page["html"], page.get("selector", ""))
    blocks = Blocks(elements)
    if not len(blocks):
        return None
    if "gold_text" in page:
        labels, gold_size = block_labels(blocks, page["gold_text"]), len(page["gold_text"])
    else:
        labels, gold_size = blocks.have("selected").astype(float), 0
    # Where the page lacks most of the gold text, a script wrote that, and the labels say little.
    is_labelled = labels.any() and (labels @ blocks.sizes > 0.4 * gold_size or page["source"] == "plain")
    layout = Layout(blocks, Metadata(elements, page["url"]))
    is_labelled = is_labelled and not _is_cut_short(layout, labels)
    return Example(page["source"], page["host"], page["fold"], page["type"], layout, labels, is_labelled)


def _is_cut_short(layout: Layout, labels: np.ndarray) -> bool:
    """Whether the gold text leaves out many paragraphs that are just like its own, as it does for very long pages."""
    main_group = layout.groups == np.argmax(np.bincount(layout.groups, labels * layout.prose))
    left_out = ((1 - labels) * layout.prose)[main_group].sum()
    return left_out > max(2000, 0.25 * layout.prose[main_group].sum())
