"""The item pipeline: makes a document of each item, and passes the item on, with its cluster, once that is on disk."""

import logging
from contextlib import suppress
from typing import Any, Self

from itemadapter import ItemAdapter
from msgspec.structs import replace
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DropItem
from scrapy.http import Response

from onefold.crawler.delivery.html_pages import Html
from onefold.crawler.delivery.outcomes import Outcome
from onefold.crawler.delivery.sender import Sender
from onefold.crawler.delivery.waiting import POLL_SECONDS, sleep
from onefold.crawler.field_values import clean
from onefold.crawler.fields import has_content_field, lifted, match_fields, no_content_field, to_document
from onefold.crawler.files.decimals import Columns
from onefold.crawler.ids import record_id
from onefold.crawler.recrawl.changes import Change, PageState
from onefold.crawler.setting_fields import SettingFields
from onefold.crawler.stats import Stats
from onefold.crawler.web_urls import without_credentials
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import as_settings

logger = logging.getLogger(__name__)


class PageItem(dict[str, Any]):
    """An item of the ready spider, with the state to remember once it is stored."""

    state: PageState


class Pipeline:
    """An item that waits for its batch keeps its response active, so Scrapy slows down when the store is slow."""

    def __init__(self, crawler: Crawler) -> None:
        self.sender = Sender(crawler)
        self.pending = 0  # items not yet passed on
        self._item_sets, self._stats = self.sender.item_sets, Stats(crawler.stats)
        self._idle = False  # whether the spider has run out of work, rather than been stopped
        self._unknown_fields: tuple[str, ...] = ()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        pipeline = cls(crawler)
        crawler.signals.connect(pipeline._spider_idle, signals.spider_idle)
        crawler.signals.connect(pipeline._spider_error, signals.spider_error)
        return pipeline

    async def open_spider(self) -> None:
        await self.sender.open()
        if self.sender.is_open:
            setup = self.sender.setup
            self._options, self._fields = setup.options, setup.fields
            self._setting_fields = SettingFields(as_settings(setup.chosen))
            self._numbers = Columns(None, logger.warning, setup.options.decimal, in_crawl=True)

    async def process_item(self, item: Any) -> Any:
        if not self.sender.is_open:
            raise DropItem("Onefold could not start", log_level="DEBUG")
        adapter = ItemAdapter(item)
        record = lifted({name: _without_credentials(value) for name, value in adapter.items()}, self._fields)
        if not has_content_field(tuple(record), self._fields):
            self._unknown_fields = tuple(record)
            self._stats.add("skipped")
            return item
        self._stats.add("items")
        self.pending, self._idle = self.pending + 1, False
        try:
            await self._store(adapter, record)
        finally:
            self.pending -= 1
        return item

    async def _store(self, adapter: ItemAdapter, record: dict[str, Any]) -> None:
        try:
            document = await self._document(record)
        except InputError as error:
            await self.sender.set_aside(record, str(error))
            return
        if (extra := self._numbers.respelled(document.extra)) is not document.extra:
            document = replace(document, extra=extra)
        self._setting_fields.see(document)
        if isinstance(adapter.item, PageItem):
            change = Change("page", document.url, document, adapter.item.state)
        elif document.id == document.url:
            change = Change("page", document.url, document)
            self._item_sets.arrived(document)
        else:
            change = Change("item", document.url, document)
        declared = set(adapter.field_names())
        hashed = not declared.isdisjoint((self._options.segments_field, self._options.sentences_field))
        outcome = await self.sender.write(change, hashed)
        if outcome is None:
            raise DropItem(f"Onefold could not keep {document.id}", log_level="ERROR")
        if change.event == "page" and not change.state:
            self._item_sets.stored(document.url, outcome.added.id if outcome.added else "", had_set=outcome.had_set)
        self._mark(adapter, declared, document, outcome)

    async def close_spider(self) -> None:
        if not self.sender.is_open:
            return
        while self.pending:  # Scrapy 2.14 closes a spider without waiting for the items that its `start` yielded
            await sleep(POLL_SECONDS)
        for change in self._item_sets.conclusions(finished=self._idle):
            self.sender.report(change)
        await self.sender.close()
        if problem := self._setting_fields.problem():
            logger.warning(f"A setting had no effect: {problem}")
        if count := self._stats["suffixed"]:
            logger.warning(
                f"{count:,} items have the id of another item of this crawl, and are stored with a hash after it. "
                "Give each item an id of its own, or none"
            )
        if self._stats["skipped"] and not self._stats["items"]:
            missing = no_content_field(self._fields, self._unknown_fields)
            self.sender.fail(
                f"nothing was stored: the items have {missing}. Set ONEFOLD_TEXT_FIELD or ONEFOLD_HTML_FIELD"
            )

    async def _document(self, record: dict[str, Any]) -> Document:
        names, page = match_fields(tuple(record), self._fields)[0], None
        text, html, url = (record[names[part]] if part in names else "" for part in ("text", "html", "url"))
        if type(html) in (str, bytes) and type(url) is str and html and not text:
            html = clean(html) if isinstance(html, str) else html
            page = (await self.sender.extraction.extract(Html(html, url.strip()))).page
        document = to_document(record, self._fields, "", self._options.date_order, page=page)
        return document if document.id else replace(document, id=record_id(record, self._fields, document))

    def _mark(self, item: ItemAdapter, declared: set[str], document: Document, outcome: Outcome) -> None:
        options, added = self._options, outcome.added
        for copy in outcome.originals or ():
            logger.warning(f"{document.id} copies the original {copy['work']}: {copy['share']:.0%} of the page")
        if outcome.originals:
            self._stats.add("copies_of_originals")
        if added and added.dropped_for:
            raise DropItem(f"{document.id} repeats {added.dropped_for}", log_level="DEBUG")
        hashes = {options.segments_field: outcome.segments, options.sentences_field: outcome.sentences}
        values: dict[str, Any] = {name: list(value) for name, value in hashes.items() if name in declared}
        # A spooled item gets the fields too, empty: a CSV feed takes its columns from the first item.
        values |= {options.cluster_field: added and added.cluster, options.copy_field: added and added.copy}
        if outcome.originals is not None:
            values[options.originals_field] = outcome.originals
        for name, value in values.items():
            if name and not item.get(name):  # never over the user's own data
                with suppress(KeyError, AttributeError):  # the item has no such field, or is frozen
                    item[name] = value

    def _spider_idle(self) -> None:
        self._idle = True

    def _spider_error(self, response: object) -> None:
        if isinstance(response, Response):
            self._item_sets.failed(without_credentials(response.url))


def _without_credentials(value: Any) -> Any:
    """A spider may yield the URL that it asked for, password and all. Item loaders put every value in a list."""
    if type(value) is list and value and type(value[0]) is str:
        return list(map(_without_credentials, value))
    return without_credentials(value) if type(value) is str else value
