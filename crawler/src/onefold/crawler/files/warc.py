"""The pages in a WARC file."""

import io
from typing import Any

from onefold.crawler.files.pages import HTML_TYPES, page_record
from onefold.crawler.files.source import MAX_RECORD_BYTES, Records
from onefold.dedup_core.errors import InputError


def warc_pages(stream: io.BufferedReader, encoding: str | None) -> Records:
    """The HTML and plain text pages that were fetched with success, and the texts of a WET file."""
    from fastwarc.warc import ArchiveIterator

    unbuffered: Any = stream.raw  # a buffer would lose the sound records that precede damage
    for number, record in enumerate(ArchiveIterator(unbuffered, parse_http=False, stream_detect=False), 1):
        url = (record.headers.get("WARC-Target-URI") or "").strip("<>")  # wget writes the brackets
        size = record.content_length
        if size <= MAX_RECORD_BYTES:
            record.freeze()  # read now, so that a body that cannot be decoded does not stop the archive
        if record.content_length < size or "Content-Length" not in record.headers:
            raise InputError(f"the file ends within record {number}")
        try:
            page = _warc_page(record, url, encoding)
        except (OSError, ValueError) as error:
            page = InputError(f"the response cannot be read: {error}")
        if page:
            yield number, InputError(f"{url}: {page}") if isinstance(page, InputError) else page


def _warc_page(record: Any, url: str, encoding: str | None) -> dict[str, Any] | InputError | None:
    from resiliparse.parse.encoding import map_encoding_to_html5

    headers = record.headers
    is_content = headers.get("WARC-Type") in ("response", "resource", "conversion")
    if not is_content or not url.startswith(("http://", "https://")) or url.endswith("/robots.txt"):
        return None
    if record.is_http:
        record.parse_http(auto_decode="all", quirks_mode=True)
        headers = record.http_headers
        if headers.status_code != 200:
            return None
    kind = (headers.get("Content-Type") or "").partition(";")[0].strip().lower()
    if kind not in (*HTML_TYPES, "text/plain"):
        return None
    declared = map_encoding_to_html5(record.http_charset or "", fallback_utf8=False)
    return page_record(record.reader, kind in HTML_TYPES, encoding or declared, url)
