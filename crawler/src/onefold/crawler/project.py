"""The settings module of scrapy.cfg: in its folder, `scrapy crawl sites -a urls=...` runs the ready spider."""

BOT_NAME = "onefold"
SPIDER_MODULES = ["onefold.crawler.spider.sites"]
LOG_LEVEL = "INFO"
