"""A file or an archived response that is one whole page."""

import io
from typing import IO, Any

from msgspec.structs import asdict

from onefold.crawler.extraction.media import TEXT, read_page
from onefold.crawler.files.source import HEAD_BYTES, MAX_RECORD_BYTES, TOO_LARGE, as_text, undecoded
from onefold.dedup_core.errors import InputError

_PIECE_BYTES = 1 << 18


def page_content(stream: IO[bytes]) -> bytes:
    content = io.BytesIO()
    while piece := stream.read(_PIECE_BYTES):  # one large read would reserve its full size for each page
        if content.tell() + len(piece) > MAX_RECORD_BYTES:
            raise InputError(f"the page is {TOO_LARGE}")
        content.write(piece)
    return content.getvalue()


def page_record(content: bytes, media_type: str, encoding: str | None, url: str = "") -> dict[str, Any]:
    """A record with Onefold's own field names. Raises InputError for a page that cannot be read."""
    try:
        if media_type != TEXT:
            return {"url": url} | asdict(read_page(content, media_type, url, encoding))
        text = as_text(io.BytesIO(content), content[:HEAD_BYTES], encoding).read().removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(str(error)) from None
    if fault := undecoded(text):
        raise fault
    return {"url": url, "text": text}
