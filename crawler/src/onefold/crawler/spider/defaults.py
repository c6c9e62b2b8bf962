"""The ready spider's Scrapy settings."""

from importlib.metadata import version

from scrapy.settings import BaseSettings

from onefold.crawler.addon import Addon
from onefold.crawler.extraction.page import MAX_PAGE_BYTES
from onefold.crawler.spider.downloader import StoppableDownloader
from onefold.crawler.spider.passwords import PRIORITY, SendPasswords
from onefold.crawler.spider.scheduler import Scheduler

PAGES_IN_BATCH = 100  # that start a write before the timer does
DEFAULTS = {
    "USER_AGENT": f"Onefold/{version('onefold')} (Scrapy)",
    "ROBOTSTXT_OBEY": True,
    "DOWNLOAD_DELAY": 0.25,  # at most four requests a second to a site, and fewer when it answers slowly
    "DOWNLOAD_DELAY_JITTER": 0,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 2,
    "CONCURRENT_REQUESTS": 32,
    "CONCURRENT_ITEMS": 1,  # a page has one, and Scrapy starts this many tasks for each response
    "AUTOTHROTTLE_ENABLED": True,
    "DOWNLOAD_TIMEOUT": 60,
    "DOWNLOAD_MAXSIZE": MAX_PAGE_BYTES,
    "HTTPERROR_ALLOW_ALL": True,
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "FEED_EXPORT_ENCODING": "utf-8",
}
# The scheduler does the work of these, and reads their settings. The spider yields no request for the others to see.
_REPLACED = {
    "EXTENSIONS": ["scrapy.extensions.throttle.AutoThrottle"],
    "DOWNLOADER_MIDDLEWARES": [
        "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware",
        "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware",
    ],
    "SPIDER_MIDDLEWARES": [
        "scrapy.spidermiddlewares.depth.DepthMiddleware",
        "scrapy.spidermiddlewares.urllength.UrlLengthMiddleware",
    ],
}


def apply_defaults(settings: BaseSettings) -> None:
    """Under the project's settings and the command line's, but for the two parts that the spider cannot do without."""
    settings.setdict(DEFAULTS, priority="addon")
    settings.setdict({"SCHEDULER": Scheduler, "DOWNLOADER": StoppableDownloader}, priority="spider")
    settings.setdefault_in_component_priority_dict("ADDONS", Addon, 500)
    settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", SendPasswords, PRIORITY)
    if not settings.getbool("REMOTE_CONTROL_ENABLED"):  # Scrapy would load its web server, only to find it turned off
        settings["EXTENSIONS_BASE"].pop("scrapy.extensions.remote_control.RemoteControl", None)
    for name, components in _REPLACED.items():
        settings[name].update(dict.fromkeys(components))
