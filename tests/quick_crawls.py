"""Real crawls within the tests' process, for the tests that need many: a process of its own takes seconds to start.

Twisted's reactor cannot be started twice, so it runs on in a thread. The worker's calls are made without its process.
"""

import asyncio
import logging
import threading
from collections import Counter
from concurrent.futures import Future
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

from scrapy.crawler import AsyncCrawlerRunner
from scrapy.utils.reactor import install_reactor

from onefold.crawler.delivery.worker import answer
from onefold.crawler.delivery.writer import Writer
from onefold.crawler.pipeline import Pipeline
from onefold.crawler.spider.sites import SiteSpider
from onefold.es_plugin.collection import Collection

SETTINGS = {
    "ADDONS": {"onefold.crawler.Addon": 500},
    "DOWNLOAD_DELAY": 0,
    "AUTOTHROTTLE_ENABLED": False,
    "RETRY_TIMES": 0,
    "ONEFOLD_FLUSH_SECONDS": 0.01,
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
}


class Crawled(NamedTuple):
    counts: Counter  # the stats, without "onefold/"
    failure: str
    log: str  # warnings and errors

    def changes(self):
        names = "new", "changed", "unchanged", "moved", "deleted", "missing", "walled"
        return {name: self.counts[name] for name in names if self.counts[name]}


class _Worker:
    def __init__(self, setup):
        self._writer, self._lock = Writer(setup), threading.Lock()

    def call(self, method, *arguments):
        with self._lock:
            return answer(self._writer, method, arguments)


class _Log(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


@cache
def _event_loop():
    started = Future()

    def serve():
        asyncio.set_event_loop(loop := asyncio.new_event_loop())
        install_reactor("twisted.internet.asyncioreactor.AsyncioSelectorReactor")
        from twisted.internet import reactor

        reactor.callWhenRunning(started.set_result, loop)
        reactor.run(installSignalHandlers=False)

    threading.Thread(target=serve, daemon=True).start()
    return started.result(60)


def run(spider, store, settings=(), **arguments):
    async def crawl():
        runner = AsyncCrawlerRunner(SETTINGS | {"ONEFOLD_STORE": str(store)} | dict(settings))
        crawler = runner.create_crawler(spider)
        await runner.crawl(crawler, **arguments)
        return crawler.stats.get_stats(), crawler.get_item_pipeline(Pipeline).sender.failure

    logging.getLogger().addHandler(log := _Log())
    try:
        with patch("onefold.crawler.delivery.sender.Worker", _Worker):
            stats, failure = asyncio.run_coroutine_threadsafe(crawl(), _event_loop()).result(240)
    finally:
        logging.getLogger().removeHandler(log)
    text = "\n".join(log.lines)
    assert "Traceback" not in text, text
    return Crawled(Counter({name.removeprefix("onefold/"): n for name, n in stats.items()}), failure, text)


def crawl(store, *urls, **options):
    """The ready spider. Options in capitals are settings, and the others its arguments."""
    settings = {name: value for name, value in options.items() if name.isupper()}
    return run(SiteSpider, store, settings, urls=urls, **{name: options[name] for name in options.keys() - settings})


def documents(store, site):
    """By id, without the site's address."""
    with Collection(store, create=False) as collection:
        found = collection.store.documents([row.id for row in collection.export()])
    return {id.removeprefix(site.url): document for id, document in found.items()}


def shown(store, site):
    """The representatives."""
    with Collection(store, create=False) as collection:
        return {row.id.removeprefix(site.url) for row in collection.export() if row.representative}
