"""Reads a response as a page: its text, its links, and what it asks of robots."""

import re
import zlib
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlsplit

from scrapy.http import Headers, HtmlResponse, Response, TextResponse
from w3lib.encoding import http_content_type_encoding
from xxhash import xxh3_64

from onefold.crawler.delivery.html_pages import Html
from onefold.crawler.delivery.shared_extraction import SharedExtraction
from onefold.crawler.delivery.waiting import in_thread
from onefold.crawler.extraction.media import HTML, media_type_of, read_page
from onefold.crawler.extraction.page import Page
from onefold.crawler.http_headers import header

HEAD_BYTES = 4096  # of a body, for telling its type
_FOR_ONE_ROBOT = re.compile(r"\s*(?!onefold|max-|unavailable_after)[\w-]+\s*:", re.IGNORECASE)
_UNTYPED = re.compile(r"\Z|\w+/octet-stream|application/(?:force-)?download", re.IGNORECASE)


class Read(NamedTuple):
    page: Page
    links: list[str]  # none if the page asks that they are not followed
    noindex: bool
    unselected: bool  # whether it is HTML in which the selector for the content matches nothing


def may_be_page(headers: Headers, url: str) -> bool:
    """By the headers alone. A download without a type or a suffix is known only by its first bytes."""
    sent, path = (headers.get("Content-Type") or b"").decode("latin-1").strip(), urlsplit(url).path
    unnamed = "." not in path.rpartition("/")[2] or b"filename" in (headers.get("Content-Disposition") or b"")
    return not sent or bool(media_type_of(sent, path) or (unnamed and _UNTYPED.match(sent)))


def body_hash(response: Response) -> str:
    """Of all that `read` depends on."""
    digest = xxh3_64(response.body)
    digest.update(b"".join(response.headers.getlist("X-Robots-Tag") + response.headers.getlist("Content-Type")))
    return digest.hexdigest()


async def read(response: Response, extraction: SharedExtraction, content: str) -> Read | None:
    """None if it is no page. Raises InputError for one that is encrypted, scanned, broken or too large."""
    if "download_stopped" in response.flags:
        return None
    content_type = header(response, "Content-Type")
    media_type = media_type_of(content_type, urlsplit(response.url).path, response.body[:HEAD_BYTES])
    media_type = media_type or HTML * isinstance(response, HtmlResponse)
    sent = (value.decode("latin-1") for value in response.headers.getlist("X-Robots-Tag"))
    directives = [value for value in sent if not _FOR_ONE_ROBOT.match(value)]
    encoding = http_content_type_encoding(content_type)
    if media_type == HTML:
        encoding = response.encoding if isinstance(response, TextResponse) else encoding
        page, links, in_page, unselected = await extraction.extract(
            Html(response.body, response.url, encoding, content)
        )
        directives.append(in_page)
    elif media_type:  # a PDF can take a second
        page = await in_thread(read_page, response.body, media_type, response.url, encoding)
        links, unselected = [], False
    else:
        return None
    robots = set(re.findall(r"[\w-]+(?::\s*none)?", ",".join(directives).lower()))
    follow, index = robots.isdisjoint(("nofollow", "none")), robots.isdisjoint(("noindex", "none"))
    return Read(page, links if follow else [], not index, unselected)


def pack_links(links: Iterable[str]) -> bytes:
    return zlib.compress("\n".join(links).encode(errors="replace"), 1)


def unpack_links(packed: bytes) -> list[str]:
    return text.split("\n") if (text := zlib.decompress(packed).decode()) else []
