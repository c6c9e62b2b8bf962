"""Whole pages: the responses in a WARC file, and .html and .txt files."""

import io
from itertools import islice
from typing import IO, Any

from onefold.crawler.fields import page_parts
from onefold.crawler.files.source import HEAD_BYTES, MAX_RECORD_BYTES, TOO_LARGE, Records, as_text, undecoded
from onefold.dedup_core.errors import InputError

HTML_TYPES = ("text/html", "application/xhtml+xml")
_PIECE_BYTES = 1 << 18


def page_record(stream: IO[bytes], is_html: bool, encoding: str | None, url: str = "") -> dict[str, Any] | InputError:
    """A record with Onefold's own field names, or what is wrong with the page."""
    pieces = iter(lambda: stream.read(_PIECE_BYTES), b"")  # one large read would reserve its full size for each page
    content = b"".join(islice(pieces, MAX_RECORD_BYTES // _PIECE_BYTES + 1))
    if len(content) > MAX_RECORD_BYTES:
        return InputError(f"the page is {TOO_LARGE}")
    try:
        if is_html:
            return {"url": url, **page_parts(content, url, encoding)}
        text = as_text(io.BytesIO(content), content[:HEAD_BYTES], encoding).read().removeprefix("\ufeff")
    except (InputError, LookupError, UnicodeError) as error:
        return InputError(str(error))
    return undecoded(text) or {"url": url, "text": text}


def warc_pages(stream: IO[bytes], encoding: str | None) -> Records:
    """The HTML and plain text pages that were fetched with success, and the texts of a WET file."""
    from fastwarc.warc import ArchiveIterator

    for number, record in enumerate(ArchiveIterator(stream, parse_http=False, stream_detect=False), 1):
        url = (record.headers.get("WARC-Target-URI") or "").strip("<>")  # wget writes the brackets
        is_content = record.headers.get("WARC-Type") in ("response", "resource", "conversion")
        if not is_content or not url.startswith(("http://", "https://")) or url.endswith("/robots.txt"):
            continue
        try:
            headers = record.headers
            if record.is_http:
                record.parse_http(auto_decode="all", quirks_mode=True)
                headers = record.http_headers
                if headers.status_code != 200:
                    continue
            kind = (headers.get("Content-Type") or "").partition(";")[0].strip().lower()
            if kind not in (*HTML_TYPES, "text/plain"):
                continue
            body: Any = record.reader
            page = page_record(body, kind in HTML_TYPES, encoding or record.http_charset, url)
        except (OSError, ValueError) as error:
            page = InputError(f"the response cannot be read: {error}")
        yield number, InputError(f"{url}: {page}") if isinstance(page, InputError) else page
