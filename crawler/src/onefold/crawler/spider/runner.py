"""Runs the ready spider in this process, once, and says how it went."""

import gc
import logging
import signal
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.settings import Settings, default_settings

from onefold.crawler.delivery.sender import failure_logger
from onefold.crawler.delivery.worker import COLLECT_EVERY
from onefold.crawler.spider.sites import SiteSpider
from onefold.crawler.spider.visitor import page_checked
from onefold.dedup_core.errors import OnefoldError, SettingError

_QUIET = {"LOG_LEVEL": "WARNING", "LOG_FORMAT": "%(levelname)s: %(message)s"}
# The spider and the caller report these loggers' failures, each in one line.
_REPORTED = failure_logger.name, "scrapy.downloadermiddlewares.retry"


class Crawled(msgspec.Struct, frozen=True):
    counts: Mapping[str, int]  # the onefold/* stats
    unreachable: Mapping[str, str]  # start URL: why
    failure: str
    interrupted: bool


def crawl_sites(
    urls: Sequence[str], settings: Mapping[str, Any], progress: Callable[[int], object], **scope: Any
) -> Crawled:
    """`settings` are Scrapy's, ONEFOLD_* among them, and `scope` the spider's arguments. `progress` counts pages."""
    merged = Settings(_QUIET)
    merged.setdict(dict(settings), priority="cmdline")
    _check(merged, settings)
    process = AsyncCrawlerProcess(merged)
    for name in _REPORTED:
        logging.getLogger(name).addFilter(lambda record: record.levelno < logging.ERROR)
    logging.getLogger("scrapy.crawler").addFilter(_show_stopping)
    crawler = process.create_crawler(SiteSpider)

    def count_page() -> None:
        progress(1)

    crawler.signals.connect(count_page, page_checked)
    task = process.crawl(crawler, urls=urls, **scope)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    gc.freeze()
    gc.set_threshold(COLLECT_EVERY)
    process.start()
    for number, handler in handlers.items():
        signal.signal(number, handler)  # Scrapy leaves its own, with which Ctrl-C would not stop what follows
    if task.done() and not task.cancelled() and (error := task.exception()):
        if isinstance(error, OnefoldError):
            raise error
        raise SettingError(f"Scrapy could not start with these settings: {error}")
    spider = crawler.spider
    assert isinstance(spider, SiteSpider)
    interrupted = crawler.stats.get_value("finish_reason", "shutdown") == "shutdown"
    return Crawled(spider.report.stats.all(), spider.report.unreachable, spider.sender.failure, interrupted)


def _show_stopping(record: logging.LogRecord) -> bool:
    """After Ctrl-C the store takes a moment to settle, so Scrapy's word that it is stopping must show."""
    if str(record.msg).startswith("Received %(signame)s"):
        record.levelno = logging.WARNING
    return True


def _check(merged: Settings, given: Mapping[str, Any]) -> None:
    """Scrapy reads a setting when it first needs it, and answers a bad one with a traceback or a stalled crawl."""
    for name, value in given.items():
        default = getattr(default_settings, name, None)
        readers = {bool: (merged.getbool, "0 or 1"), int: (merged.getfloat, "a number")}
        read, expected = readers.get(int if type(default) is float else type(default), (merged.get, ""))
        try:
            read(name)
        except ValueError:
            raise SettingError(f"bad setting {name} = {value!r}: give {expected}") from None
