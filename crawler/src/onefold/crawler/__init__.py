"""The Scrapy add-on, page extraction, the ready spider, and readers for files."""
