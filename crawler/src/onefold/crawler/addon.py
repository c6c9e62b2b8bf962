"""The one line in a project's settings.py: ADDONS = {"onefold.crawler.Addon": 500}."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scrapy.settings import Settings

PIPELINE_PRIORITY = 900  # late: users' own pipelines clean and drop items first
# An item holds its response until it is stored. Scrapy's 5 MB would stall downloads whenever the store settles.
ACTIVE_RESPONSE_BYTES = 32_000_000


class Addon:
    """Turns the pipeline on. The project's own settings win."""

    def update_settings(self, settings: "Settings") -> None:
        from onefold.crawler.backpressure import Backpressure
        from onefold.crawler.pipeline import Pipeline

        settings.setdefault_in_component_priority_dict("ITEM_PIPELINES", Pipeline, PIPELINE_PRIORITY)
        settings.setdefault_in_component_priority_dict("SPIDER_MIDDLEWARES", Backpressure, 10)
        settings.set("RESPONSE_MAX_ACTIVE_SIZE", ACTIVE_RESPONSE_BYTES, "addon")
