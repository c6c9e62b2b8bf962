"""Text to fingerprints, verdicts and clusters. No Scrapy, no engine, no storage."""
