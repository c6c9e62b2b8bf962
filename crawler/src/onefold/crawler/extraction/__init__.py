"""Turns a page into its text, title, date, type and links."""

from typing import TYPE_CHECKING

from onefold.crawler.extraction.media import media_type_of, read_page
from onefold.crawler.extraction.page import Page
from onefold.dedup_core.exports import lazy

__all__ = ["Page", "extract", "media_type_of", "read_page"]

if TYPE_CHECKING:
    from onefold.crawler.extraction.html import extract
else:
    __getattr__ = lazy(__name__, extract="html")
