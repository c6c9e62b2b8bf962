"""Scores the texts, titles and types of whole sites' pages, as their templates leave them.

python benchmarks/templates.py FOLDER... [--show]

Each FOLDER has SITE.jsonl.xz files of {"url", "html"}, perhaps with a SITE.truth.tsv of roles and titles. Only the
sites in templates.toml are scored. --show lists the commonest lines of the template that remain.
"""

import argparse
import csv
import json
import lzma
import re
import tomllib
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

from resiliparse.parse.html import HTMLTree

from onefold.crawler.files.reading import read_documents

SITES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
COLUMNS = "texts", "template", "kept", "bad title", "as listing", "listings", "missed"


def squeezed(text):
    return re.sub(r"[\s>\x7f-\x9f\u200b\xad]+", "", text)


def words(text):
    return set(re.findall(r"[^\W_]+", text.casefold()))


def gold_of(html, site):
    """The words of the page's content, and all the characters that its text may have."""
    page = HTMLTree.parse(html).document
    for element in page.query_selector_all(f"script, style, {site.get('template', 'script')}").values():
        element.text = " "
    content = [element.text for element in page.query_selector_all(site["content"]).values()]
    neutral = [element.text for element in page.query_selector_all(site.get("neutral", "h1")).values()]
    return words(" ".join(content)), squeezed("".join(content + neutral))


def score(document, html, truth, site, strays):
    """The page's part in each column."""
    role = truth.get("role") or ("listing" if re.search(site.get("listings", "^$"), document.url) else "content")
    if role == "listing":
        return Counter(listings=1, missed=int(document.page_type == "content"))
    wanted, allowed = gold_of(html, site)
    if role != "content" or not wanted:
        return Counter()
    allowed += squeezed(document.title)
    lines = filter(words, document.text.splitlines())
    stray = [line for line in lines if squeezed(line) not in allowed or re.search(site.get("lines", "^$"), line)]
    strays.update({re.sub(r"\d+", "0", line.strip()[:60]) for line in stray})
    found = squeezed(document.title + document.text).casefold()
    ours, true = words(document.title), words(truth.get("title", ""))
    return Counter({
        "texts": 1,
        "template": int(bool(stray)),
        "kept": sum(word in found for word in wanted) / len(wanted),
        "bad title": int(bool(true) and (not ours <= true or 3 * len(ours) < len(true))),
        "as listing": int(document.page_type == "listing"),
    })  # fmt: skip


def truth_of(path):
    if not path.exists():
        return {}
    with path.open(encoding="utf-8") as lines:
        return {unquote(row["url"]): row for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)}


def show(name, counts):
    cells = {**counts, "kept": f"{counts['kept'] / max(counts['texts'], 1):.3f}"}
    print(f"{name:22}" + "".join(f"{cells.get(column, 0):>12}" for column in COLUMNS), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    print(f"{'':22}" + "".join(f"{column:>12}" for column in COLUMNS))
    for folder in arguments.folders:
        total = Counter()
        for name in (name for name in SITES if (folder / f"{name}.jsonl.xz").exists()):
            path, counts, strays = folder / f"{name}.jsonl.xz", Counter(), Counter()
            with lzma.open(path, "rt", encoding="utf-8") as lines:
                pages = {page["url"]: page["html"] for page in map(json.loads, lines)}
            truth = truth_of(folder / f"{name}.truth.tsv")
            for one in read_documents(path, on_problem=lambda problem: None):
                counts.update(score(one, pages[one.url], truth.get(unquote(one.url), {}), SITES[name], strays))
            show(name, counts)
            total.update(counts)
            for line, count in strays.most_common(5) if arguments.show else ():
                print(f"{count:26} {line}")
        show(f"all of {folder.name}", total)


if __name__ == "__main__":
    main()
