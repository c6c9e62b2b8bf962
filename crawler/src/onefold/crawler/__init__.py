"""The Scrapy add-on, page extraction, the ready spider, and readers for files."""

from onefold.crawler.addon import Addon

__all__ = ["Addon"]
