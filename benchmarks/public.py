"""Accuracy and speed beside the peers, on public manuals that it fetches itself. Onefold was not trained on them.

usage: python benchmarks/public.py [--only NAME] [--repeats N] [--cache FOLDER] [--show]

Each set is one manual in two releases. A page and its other release should be one result, and two pages of one release
should be two. Onefold runs with its defaults, and each peer at the setting with the fewest errors on that very set.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Hashable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import peers
from corpora import records, write
from manuals import MANUALS, documents_file
from scoring import read_clusters
from timing import ONEFOLD, PEER, race, run

DEFAULT_CACHE = Path.home() / ".cache" / "onefold" / "benchmarks"


class Errors(NamedTuple):
    missed: list[str]  # pages whose two releases are in different clusters
    hidden: list[str]  # pages that are in one cluster with an earlier page of the manual, whose text is another

    @property
    def total(self) -> int:
        return len(self.missed) + len(self.hidden)


def errors_of(ids: Sequence[str], texts: Sequence[str], clusters: Sequence[Hashable]) -> Errors:
    of_page, members = defaultdict(set), defaultdict(dict)
    for name, text, cluster in zip(ids, texts, clusters, strict=True):
        page = name.partition("/")[2]
        of_page[page].add(cluster)
        members[cluster].setdefault(text, page)  # a page with the very text of another is rightly folded
    hidden = {
        page: f"{page} behind {first}"
        for first, *others in (dict.fromkeys(pages.values()) for pages in members.values())
        for page in others
    }
    return Errors([page for page, found in of_page.items() if len(found) > 1], list(hidden.values()))


def best_settings(file: Path, ids: list[str], texts: list[str]) -> dict[str, peers.Setting]:
    """Tuned once, and kept beside the set. datasketch computes what rensa does, more slowly, so it takes rensa's."""
    saved = file.with_suffix(".settings.json")
    if not saved.exists():
        print(f"trying {len(peers.GRID)} settings of each peer on {file.stem}", file=sys.stderr)
        best = {
            peer: peers.best_setting(peer, texts, lambda clusters: errors_of(ids, texts, clusters).total)
            for peer in ("gaoya", "rensa")
        }
        saved.write_text(json.dumps(best | {"datasketch": best["rensa"]}))
    return {peer: peers.Setting(*setting) for peer, setting in json.loads(saved.read_text()).items()}


def measure(file: Path, folder: Path, repeats: int, show: bool) -> None:
    ids, texts = peers.read([file])
    bare = write(folder / "bare.jsonl", ({"id": row["id"], "text": row["text"]} for row in records([file])))
    runners = {"Onefold": (*ONEFOLD, "dedupe", file), "Onefold, without the URLs": (*ONEFOLD, "dedupe", bare)}
    for peer, setting in best_settings(file, ids, texts).items():
        runners[f"{peer} ({setting})"] = (*PEER, peer, file, *setting.arguments)
    outputs = {name: folder / f"{at}.jsonl" for at, name in enumerate(runners)}
    title = f"\n{file.stem}: {len(ids) // 2:,} pages in two releases, {file.stat().st_size / 1e6:.0f} MB"
    race(title, {name: (*argv, "--output", outputs[name]) for name, argv in runners.items()}, repeats)
    for name, output in outputs.items():
        errors = errors_of(ids, texts, list(map(read_clusters(output).__getitem__, ids)))
        print(f"  {name:28} {errors.total:5} errors: {len(errors.missed):4} missed, {len(errors.hidden):4} hidden")
        if show and name == "Onefold":
            print(*(f"    missed {page}" for page in errors.missed), sep="\n")
            print(*(f"    hidden {page}" for page in errors.hidden), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=MANUALS, action="append")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--cache", type=Path, default=DEFAULT_CACHE, help="where the sets are kept between runs")
    parser.add_argument("--show", action="store_true", help="list Onefold's errors")
    given = parser.parse_args()
    failures = []
    for name in given.only or MANUALS:
        try:
            file = documents_file(name, given.cache)
        except OSError as error:
            failures.append(f"{name} was not measured: {error}")
            continue
        run([*ONEFOLD, "dedupe", file])  # the kernels compile once, outside the measurements
        with TemporaryDirectory() as folder:
            measure(file, Path(folder), given.repeats, given.show)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
