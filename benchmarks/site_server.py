"""Serves a JSON Lines file of {"url", "html"} pages with ETags, each site on its loopback address, until it is ended.

usage: python benchmarks/site_server.py PAGES.jsonl

Prints each site's front page, then an empty line. A site without a front page gets one that links to all its pages.
"""

import asyncio
import ipaddress
import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from html import escape
from itertools import takewhile
from pathlib import Path
from urllib.parse import urlsplit

from xxhash import xxh3_64_hexdigest


def read_sites(path: Path) -> dict[str, dict[str, str]]:
    sites: dict[str, dict[str, str]] = defaultdict(dict)
    with path.open("rb") as lines:
        for page in map(json.loads, lines):
            site = urlsplit(page["url"]).netloc
            sites[site][page["url"].partition(site)[2]] = page["html"]
    for pages in sites.values():
        links = "".join(f'<li><a href="{escape(path)}">{escape(path)}</a>' for path in pages)
        pages.setdefault("/", f"<title>Contents</title><ul>{links}</ul>")
    return sites


def response(html: str | None, request: str) -> bytes:
    if html is None:
        return b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"
    body = html.encode()
    etag = f'"{xxh3_64_hexdigest(body)}"'
    if re.search(f"(?im)^If-None-Match: {etag}", request):
        return f"HTTP/1.1 304 Not Modified\r\nETag: {etag}\r\n\r\n".encode()
    headers = f"Content-Type: text/html; charset=utf-8\r\nContent-Length: {len(body)}\r\nETag: {etag}"
    return f"HTTP/1.1 200 OK\r\n{headers}\r\n\r\n".encode() + body


async def converse(pages: dict[str, str], reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(asyncio.IncompleteReadError, ConnectionError):
        while request := (await reader.readuntil(b"\r\n\r\n")).decode():
            writer.write(response(pages.get(request.split()[1]), request))
            await writer.drain()
    writer.close()


async def serve(path: Path) -> None:
    servers = []
    for site, pages in read_sites(path).items():
        host, port = site.split(":")
        if not ipaddress.ip_address(host).is_loopback:
            raise SystemExit(f"{host} is not a loopback address")
        servers.append(server := await asyncio.start_server(partial(converse, pages), host, int(port)))
        print(f"http://{host}:{server.sockets[0].getsockname()[1]}/")
    print(flush=True)
    await asyncio.Event().wait()


@contextmanager
def served(pages: Path) -> Iterator[list[str]]:
    """Serves them from another process, and yields the front pages."""
    argv = [sys.executable, __file__, pages]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as server:
        try:
            urls = list(takewhile(bool, map(str.strip, server.stdout)))
            if not urls:
                raise SystemExit("the sites could not be served")
            yield urls
        finally:
            server.terminate()


if __name__ == "__main__":
    asyncio.run(serve(Path(sys.argv[1])))
