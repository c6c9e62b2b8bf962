"""Turns a page into its text, title, date and links."""

from onefold.crawler.extraction.html import Page, extract

__all__ = ["Page", "extract"]
