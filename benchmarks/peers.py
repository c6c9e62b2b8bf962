"""MinHash clustering with gaoya, rensa and datasketch, each used in the fastest way that it offers.

usage: python benchmarks/peers.py PEER FILE... --output CLUSTERS.jsonl [--ngram N] [--threshold T]

FILE is JSON Lines with `id`, `text` and perhaps `title`. Two texts whose estimated Jaccard similarity reaches the
threshold are joined, and a cluster is a connected component. This module imports nothing of Onefold's, so that a
peer's time is its own.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

HASHES = 128  # what the three libraries' own examples use
NO_SPACES = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, kana and Han, where each character is a token
TOKENS = re.compile(rf"[^\W{NO_SPACES}]+|[{NO_SPACES}]")

Link = tuple[int, int]


class Setting(NamedTuple):
    ngram: int
    threshold: float

    @property
    def bands(self) -> int:
        """As few LSH bands as still find 85 in 100 of the pairs that just reach the threshold, or else 64."""
        enough = (count for count in (8, 16, 32) if (1 - self.threshold ** (HASHES // count)) ** count <= 0.15)
        return next(enough, 64)

    @property
    def arguments(self) -> tuple[str, ...]:
        return "--ngram", str(self.ngram), "--threshold", str(self.threshold)

    def __str__(self) -> str:
        return f"{self.ngram}-grams, {self.threshold}"


GRID = [Setting(ngram, tenths / 10) for ngram in (2, 3, 5) for tenths in range(2, 10)]
FASTEST = Setting(3, 0.5)  # of those that are of use on real texts
BEST = {"news": Setting(5, 0.4), "reposts": Setting(2, 0.2), "web": Setting(2, 0.2)}  # rensa's best on each set


def shingles(text: str, ngram: int) -> list[str]:
    tokens = TOKENS.findall(text.lower())
    if len(tokens) <= ngram:
        return [" ".join(tokens)]
    return list(map(" ".join, zip(*(tokens[start:] for start in range(ngram)), strict=False)))


def gaoya_links(texts: Sequence[str], setting: Setting) -> Iterator[Link]:
    """Tokenises in Rust on every core. Its words end at spaces, so it misses copies in unspaced scripts."""
    from gaoya.minhash import MinHashStringIndex

    index = MinHashStringIndex(
        jaccard_threshold=setting.threshold,
        num_bands=setting.bands,
        band_size=HASHES // setting.bands,
        analyzer="word",
        lowercase=True,
        ngram_range=(setting.ngram, setting.ngram),
        id_container="vec",
    )
    index.par_bulk_insert_docs(list(range(len(texts))), texts)
    for number, similar in enumerate(index.par_bulk_query(texts)):
        for other in similar:
            yield number, other


def rensa_signatures(texts: Sequence[str], ngram: int) -> list:
    """Hashes in Rust, but has no tokeniser: over half of its time is `shingles`, in Python."""
    from rensa import RMinHash

    return RMinHash.from_token_sets((shingles(text, ngram) for text in texts), HASHES, 1)


def rensa_links(texts: Sequence[str], setting: Setting) -> Iterator[Link]:
    return _similar(rensa_signatures(texts, setting.ngram), setting)


def _similar(signatures: list, setting: Setting) -> Iterator[Link]:
    from rensa import RMinHashLSH

    index = RMinHashLSH(setting.threshold, HASHES, setting.bands)
    index.insert_many(signatures)
    for number, candidates in enumerate(index.query_all(signatures)):
        for other in candidates:
            if other < number and signatures[number].jaccard(signatures[other]) >= setting.threshold:
                yield number, other


def datasketch_links(texts: Sequence[str], setting: Setting) -> Iterator[Link]:
    from datasketch import MinHash, MinHashLSH

    encoded = (list(map(str.encode, shingles(text, setting.ngram))) for text in texts)
    signatures = MinHash.bulk(encoded, num_perm=HASHES)
    index = MinHashLSH(num_perm=HASHES, params=(setting.bands, HASHES // setting.bands))
    for number, signature in enumerate(signatures):
        for other in index.query(signature):
            if signature.jaccard(signatures[other]) >= setting.threshold:
                yield number, other
        index.insert(number, signature)


PEERS: dict[str, Callable[[Sequence[str], Setting], Iterable[Link]]] = {
    "gaoya": gaoya_links,
    "rensa": rensa_links,
    "datasketch": datasketch_links,
}


def clusters(peer: str, texts: Sequence[str], setting: Setting) -> list[int]:
    """For each text, the number of a text that stands for its cluster."""
    return components(len(texts), PEERS[peer](texts, setting))


def components(count: int, links: Iterable[Link]) -> list[int]:
    leaders = list(range(count))

    def leader(number: int) -> int:
        while (above := leaders[number]) != number:
            leaders[number], number = leaders[above], above
        return number

    for one, other in links:
        leaders[leader(one)] = leader(other)
    return list(map(leader, range(count)))


def best_setting(
    peer: str, texts: Sequence[str], errors: Callable[[list[int]], int], grid: Iterable[Setting] = GRID
) -> Setting:
    """The setting whose clusters have the fewest `errors`. The peer is thus tuned on the data that it is scored on."""
    if peer != "rensa":
        return min(grid, key=lambda setting: errors(clusters(peer, texts, setting)))
    signatures = lru_cache(maxsize=1)(partial(rensa_signatures, texts))  # made once for each n-gram, as that is slow
    return min(grid, key=lambda setting: errors(components(len(texts), _similar(signatures(setting.ngram), setting))))


def read(files: Iterable[Path]) -> tuple[list[str], list[str]]:
    """The ids, and the texts with their titles."""
    ids, texts = [], []
    for file in files:
        with file.open("rb") as lines:
            for record in map(json.loads, lines):
                ids.append(record["id"])
                texts.append(f"{record.get('title') or ''}\n{record['text']}")
    return ids, texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--ngram", type=int, default=BEST["news"].ngram)
    parser.add_argument("--threshold", type=float, default=BEST["news"].threshold)
    given = parser.parse_args()
    ids, texts = read(given.files)
    found = clusters(given.peer, texts, Setting(given.ngram, given.threshold))
    with given.output.open("w", encoding="utf-8") as output:
        for name, cluster in zip(ids, found, strict=True):
            output.write(json.dumps({"id": name, "cluster": cluster}) + "\n")


if __name__ == "__main__":
    main()
