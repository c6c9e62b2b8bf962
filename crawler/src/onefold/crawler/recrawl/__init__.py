"""What a crawl knows of earlier crawls, and what it does to the store when a page changes, moves or goes."""
