"""What a correction costs in a large cluster, and what adding one more copy costs before and after it.

python benchmarks/corrections.py [--members 20000] [--store ADDRESS]
"""

import argparse
import random
import statistics
import tempfile
import time
from itertools import count
from pathlib import Path

from onefold.dedup_core import Document
from onefold.es_plugin import Collection

ADDITIONS = 15


def copies():
    """Of one article, each on a site of its own and with a closing line of its own."""
    chance = random.Random(1)

    def words(number):
        return " ".join("".join(chance.choices("aeioubdfgklmnprst", k=chance.randint(3, 9))) for _ in range(number))

    title, article = words(5), "\n".join(f"{words(40)}." for _ in range(8))
    for number in count():
        yield Document(f"d{number}", f"{title}. {article}\n{words(4)}.", f"https://site{number}.example/story", title)


def seconds(act):
    start = time.perf_counter()
    act()
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--members", type=int, default=20_000)
    parser.add_argument("--store", help="where no store is yet; by default a temporary file")
    arguments, arriving = parser.parse_args(), copies()
    with tempfile.TemporaryDirectory() as folder, Collection(arguments.store or Path(folder, "store.db")) as collection:
        collection.add(next(arriving) for _ in range(arguments.members))
        print(f"{arguments.members:,} documents in {sum(row.representative for row in collection.export()):,} clusters")

        def adding():
            return statistics.median(seconds(lambda: collection.add([next(arriving)])) for _ in range(ADDITIONS))

        print(f"adding a copy, uncorrected: {adding() * 1000:.0f} ms")
        for name, correct in {
            "split": lambda: collection.split(["d1"]),
            "pin": lambda: collection.pin("d2"),
            "answer of Different": lambda: collection.separate("d3", "d4"),
        }.items():
            print(f"{name}: {seconds(correct):.1f} s; adding a copy after it: {adding() * 1000:.0f} ms")


if __name__ == "__main__":
    main()
