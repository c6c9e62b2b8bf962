"""Times each page of the search UI on a store that is already filled.

python benchmarks/pages.py STORE [QUERY...]
"""

import argparse
import json
import re
import statistics
import subprocess
import time
from urllib.parse import urlencode
from urllib.request import urlopen

from timing import ONEFOLD


def fetch(url):
    start = time.perf_counter()
    with urlopen(url) as response:
        body = response.read()
    return time.perf_counter() - start, body


def pages(base, queries):
    """The cluster, comparison and text are those of the most copied story."""
    (hit,) = json.loads(fetch(f"{base}/api/search?size=1")[1])["hits"]
    members = json.loads(fetch(f"{base}/api/cluster/{hit['cluster']}")[1])["members"]
    return {
        "most copied stories": "/",
        "newest stories": "/?sort=date",
        **{f"results: {query}": f"/?{urlencode({'q': query})}" for query in queries},
        f"every copy: {queries[0]}": f"/?{urlencode({'q': queries[0], 'collapse': 'false'})}",
        f"JSON: {queries[0]}": f"/api/search?{urlencode({'q': queries[0]})}",
        f"cluster of {hit['copies'] + 1:,}": f"/cluster/{hit['cluster']}",
        "compare": f"/compare?{urlencode({'a': members[0]['id'], 'b': members[-1]['id']})}",
        "stored text": f"/document?{urlencode({'id': hit['id']})}",
        "overview": "/overview",
        "health": "/health",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("queries", nargs="*", default=["the", "harbour", '"interest rates"', "中国"])
    parser.add_argument("--repeats", type=int, default=9)
    arguments = parser.parse_args()
    command = [*ONEFOLD, "serve", "--store", arguments.store, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            line = server.stderr.readline()
            if not (found := re.match(r"Search at (\S+)/", line)):
                raise SystemExit(line)
            print(f"{'first':>10} {'median':>10} {'size':>8}  page")
            for name, path in pages(found[1], arguments.queries).items():
                first, body = fetch(found[1] + path)
                median = statistics.median(fetch(found[1] + path)[0] for _ in range(arguments.repeats))
                print(f"{first * 1000:7.0f} ms {median * 1000:7.0f} ms {len(body) / 1000:5.0f} KB  {name}", flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
