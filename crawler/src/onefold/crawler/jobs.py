"""Lets a JOBDIR be used again: Scrapy resumes a finished job with nothing to do, and fails on a damaged one."""

import json
import logging
import pickle
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

logger = logging.getLogger(__name__)


class JobGuard:
    """Extensions are made before the scheduler opens the folder."""

    def __init__(self, folder: Path, *, restart: bool) -> None:
        self._folder, self._finished = folder, folder / "onefold.finished"
        _set_aside_if_damaged(folder / "spider.state", pickle.loads, "the spider starts with an empty state")
        queue = folder / "requests.queue"
        damaged = any(
            _set_aside_if_damaged(path, json.loads, "the crawl starts from the beginning")
            for path in [queue / "active.json", *queue.glob("**/info.json")]
        )
        if damaged or (restart and self._finished.exists()):
            logger.info(f"Starting a new crawl in {folder}")
            shutil.rmtree(queue, ignore_errors=True)
            for seen in folder.glob("requests.seen*"):
                seen.unlink()
        self._finished.unlink(missing_ok=True)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not crawler.settings["JOBDIR"]:
            raise NotConfigured
        # A bad value is reported by the pipeline, with the other settings'.
        restart = str(crawler.settings.get("ONEFOLD_RESTART_JOB")).lower() in ("none", "true", "1")
        guard = cls(Path(crawler.settings["JOBDIR"]), restart=restart)
        crawler.signals.connect(guard._spider_closed, signals.spider_closed)
        return guard

    def _spider_closed(self, reason: str) -> None:
        if reason == "finished":
            self._folder.mkdir(parents=True, exist_ok=True)
            self._finished.touch()


def _set_aside_if_damaged(path: Path, parse: Callable[[bytes], object], consequence: str) -> bool:
    try:
        parse(path.read_bytes())
    except FileNotFoundError:
        pass
    except (EOFError, pickle.UnpicklingError, ValueError) as error:
        logger.warning(f"{path} is damaged ({error}), so {consequence}")
        path.replace(path.with_suffix(".damaged"))
        return True
    return False
