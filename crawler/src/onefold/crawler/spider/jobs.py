"""Guards the ready spider's JOBDIR, which Scrapy can resume only after an orderly stop."""

import logging
import shutil
from pathlib import Path
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.statscollectors import StatsCollector

logger = logging.getLogger(__name__)


class JobGuard:
    """After a kill, Scrapy counts pages as seen that were never stored, and would skip them unnoticed."""

    def __init__(self, folder: Path, stats: StatsCollector) -> None:
        self._running, self._stats = folder / "onefold.running", stats
        if self._running.exists():
            logger.warning(f"The last crawl in {folder} was cut short, so this one starts from the beginning")
            shutil.rmtree(folder / "requests.queue", ignore_errors=True)
            (folder / "requests.seen").unlink(missing_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
        self._running.touch()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not crawler.settings["JOBDIR"]:
            raise NotConfigured
        guard = cls(Path(crawler.settings["JOBDIR"]), crawler.stats)
        crawler.signals.connect(guard._spider_closed, signals.spider_closed)
        return guard

    def _spider_closed(self) -> None:
        if not any(map(self._stats.get_value, ("onefold/lost", "downloader/request_dropped_count"))):
            self._running.unlink(missing_ok=True)
