"""Starts `onefold serve`, fetches one page of results and stops it, so that this can be timed as one process.

usage: python benchmarks/first_page.py STORE QUERY
"""

import re
import subprocess
import sys
from urllib.parse import urlencode
from urllib.request import urlopen

from timing import ONEFOLD

if __name__ == "__main__":
    store, query = sys.argv[1:]
    argv = [*ONEFOLD, "serve", "--port", "0", "--store", store]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            with urlopen(f"{address}?{urlencode({'q': query})}") as page:
                page.read()
        finally:
            server.terminate()
