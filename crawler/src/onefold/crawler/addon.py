"""The one line in a project's settings.py: ADDONS = {"onefold.crawler.Addon": 500}."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scrapy.settings import Settings

PIPELINE_PRIORITY = 900  # late: users' own pipelines clean and drop items first
RESPONSES_PRIORITY = 610  # nearer to the network than Scrapy's redirects, at 600
# An item holds its response until it is stored. Scrapy's 5 MB would stall downloads whenever the store settles.
ACTIVE_RESPONSE_BYTES = 32_000_000


class Addon:
    """Turns the pipeline on. The project's own settings win."""

    def update_settings(self, settings: "Settings") -> None:
        from onefold.crawler.backpressure import Backpressure
        from onefold.crawler.jobs import JobGuard
        from onefold.crawler.pipeline import Pipeline
        from onefold.crawler.responses import Responses

        settings.setdefault_in_component_priority_dict("ITEM_PIPELINES", Pipeline, PIPELINE_PRIORITY)
        settings.setdefault_in_component_priority_dict("SPIDER_MIDDLEWARES", Backpressure, 10)
        settings.setdefault_in_component_priority_dict("DOWNLOADER_MIDDLEWARES", Responses, RESPONSES_PRIORITY)
        settings.setdefault_in_component_priority_dict("EXTENSIONS", JobGuard, 0)
        for name in "RESPONSE_MAX_ACTIVE_SIZE", "SCRAPER_SLOT_MAX_ACTIVE_SIZE":  # its name, and its earlier one
            settings.set(name, ACTIVE_RESPONSE_BYTES, "default")
        # At the first cookie, Scrapy has tldextract download the public suffix list from two outside hosts. With no
        # address for it, tldextract uses the copy that it ships with.
        os.environ.setdefault("TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS", "")
