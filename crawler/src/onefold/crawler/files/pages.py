"""A file or an archived response that is one whole page."""

import io
from itertools import islice
from typing import IO, Any

from onefold.crawler.fields import page_parts
from onefold.crawler.files.source import HEAD_BYTES, MAX_RECORD_BYTES, TOO_LARGE, as_text, undecoded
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
    except (InputError, UnicodeError) as error:
        return InputError(str(error))
    return undecoded(text) or {"url": url, "text": text}
