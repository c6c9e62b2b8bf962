"""The pages in a WARC file."""

import io
import sqlite3
from collections import Counter
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

import msgspec

from onefold.crawler.extraction.media import media_type_of
from onefold.crawler.files.pages import page_content, page_record
from onefold.crawler.files.source import MAX_RECORD_BYTES, Notice, Records
from onefold.crawler.identity.versions import TRUNCATED
from onefold.dedup_core.errors import InputError

_REFERENCES = ("WARC-Payload-Digest", "WARC-Refers-To")
_NOTICES = {
    "truncated": f"truncated records, kept as far as they go and marked by the field {TRUNCATED!r}",
    "failed": "responses passed over for their HTTP status",
    "other": "responses passed over as they are not HTML, text, Markdown, PDF or Word",
    "revisits": "revisits of pages that are unchanged since an archive which was not read before this one",
}


class Archives:
    """Reads the WARC files of one run. A revisit record stands for a page in an earlier record, of any of them."""

    def __init__(self) -> None:
        self._noticed: Counter[str] = Counter()

    def pages(self, stream: io.BufferedReader, encoding: str | None) -> Records:
        """The pages and documents that were fetched with success, and the texts of a WET file."""
        from fastwarc.warc import ArchiveIterator

        self._noticed.clear()
        unbuffered: Any = stream.raw  # a buffer would lose the sound records that precede damage
        for number, record in enumerate(ArchiveIterator(unbuffered, parse_http=False, stream_detect=False), 1):
            url = _uri(record, "WARC-Target-URI")
            size = record.content_length
            if size <= MAX_RECORD_BYTES:
                record.freeze()  # read now, so that a body that cannot be decoded does not stop the archive
            if record.content_length < size or "Content-Length" not in record.headers:
                raise InputError(f"the file ends within record {number}")
            if not url.startswith(("http://", "https://")) or url.endswith("/robots.txt"):
                continue
            try:
                kind = record.headers.get("WARC-Type")
                if kind == "revisit":
                    page = self._revisit(record, url)
                else:
                    page = self._page(record, url, encoding) if kind in ("response", "resource", "conversion") else None
            except InputError as error:
                yield number, InputError(f"{url}: {error}")
            except (OSError, ValueError) as error:
                yield number, InputError(f"{url}: the response cannot be read: {error}")
            else:
                if page:
                    yield number, page
        for kind, count in self._noticed.items():
            yield 0, Notice(f"{_NOTICES[kind]}: {count:,}")

    def _page(self, record: Any, url: str, encoding: str | None) -> dict[str, Any] | None:
        from resiliparse.parse.encoding import map_encoding_to_html5

        if not (media_type := _media_type(record, url)):
            self._pass_over(record)
            return None
        declared = map_encoding_to_html5(record.http_charset or "", fallback_utf8=False)
        content = page_content(record.reader)
        truncated = _why_truncated(record, content)
        try:
            page = page_record(content, media_type, encoding or declared, url)
        except InputError as error:
            raise InputError(f"the record is truncated ({truncated}): {error}") if truncated else error from None
        if truncated:
            page[TRUNCATED] = truncated
            self._noticed["truncated"] += 1
        names = (record.headers.get("WARC-Payload-Digest"), record.headers.get("WARC-Record-ID"), url)
        number = self._earlier.execute("INSERT INTO pages VALUES (?)", [msgspec.msgpack.encode(page)]).lastrowid
        self._earlier.executemany("REPLACE INTO names VALUES (?, ?)", [(name, number) for name in names if name])
        return page

    def _revisit(self, record: Any, url: str) -> dict[str, Any] | None:
        first_url = _uri(record, "WARC-Refers-To-Target-URI") or url
        not_modified = "server-not-modified" in (record.headers.get("WARC-Profile") or "")
        has_headers = record.content_length > 0
        names = [name for name in map(record.headers.get, _REFERENCES) if name]
        for name in [*names, first_url] if not_modified or not names else names:
            query = "SELECT page FROM names JOIN pages ON pages.rowid = number WHERE name = ?"
            if found := self._earlier.execute(query, [name]).fetchone():
                is_success = not_modified or not has_headers or _is_success(record)
                if is_success:
                    return msgspec.msgpack.decode(found[0], type=dict[str, Any]) | {"url": url}
                self._pass_over(record)
                return None
        if has_headers and not not_modified and not _media_type(record, url):
            self._pass_over(record)  # such as an image
            return None
        if first_url != url and has_headers:
            raise InputError(f"it is a revisit, with the content of {first_url}: name the archive with that page first")
        self._noticed["revisits"] += 1
        return None

    def _pass_over(self, record: Any) -> None:
        self._noticed["other" if _is_success(record) else "failed"] += 1

    @cached_property
    def _earlier(self) -> sqlite3.Connection:
        """A temporary file, which SQLite removes. A page is named by its digest, its record's id and its URL."""
        pages = sqlite3.connect("", check_same_thread=False)
        pages.execute("CREATE TABLE pages (page BLOB)")
        pages.execute("CREATE TABLE names (name TEXT PRIMARY KEY, number INTEGER) WITHOUT ROWID")
        return pages


def _uri(record: Any, header: str) -> str:
    return str(record.headers.get(header) or "").strip("<>")  # wget writes the brackets


def _is_success(record: Any) -> bool:
    if record.is_http:
        record.parse_http(auto_decode="all", quirks_mode=True)
    return not record.is_http or record.http_headers.status_code == 200


def _media_type(record: Any, url: str) -> str:
    """Empty for what is not a page, or was not fetched with success."""
    if not _is_success(record):
        return ""
    headers = record.http_headers if record.is_http else record.headers
    return media_type_of(headers.get("Content-Type") or "", urlsplit(url).path)


def _why_truncated(record: Any, content: bytes) -> str:
    """Empty for a whole page. Not every crawler marks a download that broke off, but its length shows that."""
    if reason := record.headers.get("WARC-Truncated"):
        return str(reason)
    if "WARC-Segment-Number" in record.headers:
        return "segmented"
    headers = record.http_headers if record.is_http else {}
    promised = headers.get("Content-Length") or ""
    as_sent = not headers.get("Content-Encoding") and not headers.get("Transfer-Encoding")
    return "disconnect" if as_sent and promised.isdigit() and len(content) < int(promised) else ""
