"""The stack that people put together themselves: Scrapy, trafilatura in its fast mode, and datasketch's MinHash.

usage: python benchmarks/handmade_crawl.py CLUSTERS.jsonl URL...

It keeps the texts in memory and writes no search index, so it does less than `onefold crawl`.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import trafilatura
from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import HtmlResponse, Response
from scrapy.linkextractors import LinkExtractor

from peers import BEST, clusters

SETTINGS = {"LOG_LEVEL": "ERROR", "TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}


class Texts(Spider):
    name = "texts"
    links = LinkExtractor()
    texts: dict[str, str]

    def parse(self, response: Response) -> Iterator[Request]:
        if isinstance(response, HtmlResponse):
            self.texts[response.url] = trafilatura.extract(response.text, fast=True, include_comments=False) or ""
            site = f"http://{urlsplit(response.url).netloc}/"
            yield from (Request(link.url) for link in self.links.extract_links(response) if link.url.startswith(site))


def main() -> None:
    output, *urls = sys.argv[1:]
    texts: dict[str, str] = {}
    process = AsyncCrawlerProcess(SETTINGS)
    process.crawl(Texts, start_urls=urls, texts=texts)
    process.start()
    found = zip(texts, clusters("datasketch", list(texts.values()), BEST["web"]), strict=True)
    Path(output).write_text("".join(json.dumps({"id": url, "cluster": cluster}) + "\n" for url, cluster in found))


if __name__ == "__main__":
    main()
