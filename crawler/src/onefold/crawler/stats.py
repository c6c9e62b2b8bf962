"""A crawl's `onefold/*` stats."""

from scrapy.statscollectors import StatsCollector

PREFIX = "onefold/"


class Stats:
    def __init__(self, collector: StatsCollector) -> None:
        self._collector = collector

    def __getitem__(self, name: str) -> int:
        return int(self._collector.get_value(PREFIX + name, 0))

    def add(self, name: str, count: int = 1) -> None:
        self._collector.inc_value(PREFIX + name, count)

    def all(self) -> dict[str, int]:
        stats = self._collector.get_stats().items()
        return {name.removeprefix(PREFIX): count for name, count in stats if name.startswith(PREFIX)}
