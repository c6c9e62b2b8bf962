"""Reads lists of pages: sitemaps and their indexes, as XML or text, and RSS and Atom feeds, compressed or not."""

import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple
from urllib.parse import urldefrag, urljoin

import msgspec
from lxml import etree

from onefold.crawler.dates import parse_date

MAX_LIST_BYTES = 52_428_800  # the sitemap protocol's limit, before compression
_ROOT = re.compile(rb"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<(?:\w+:)?(\w+)", re.DOTALL)
_URL_LINES = re.compile(rb"(?:https?://\S+\s*)++")
_FEEDS, _SITEMAPS = (b"rss", b"feed", b"RDF"), (b"urlset", b"sitemapindex")
_ATOM_LINK = etree.XPath("string(*[local-name()='link'][not(@rel) or @rel='alternate']/@href)")
_RSS_LINK = etree.XPath("string(*[local-name()='link'][normalize-space()])")  # an empty atom:link may come first
_PERMALINK = etree.XPath("string(guid[not(@isPermaLink='false')][starts-with(normalize-space(), 'http')])")


class Listed(NamedTuple):
    """An entry of a sitemap or a feed."""

    url: str
    modified: str = ""
    published: str = ""
    is_list: bool = False


class PageList(NamedTuple):
    role: Literal["feed", "sitemap"]
    entries: list[Listed]


def read_list(body: bytes, url: str) -> PageList | None:
    """None for what is no such list."""
    if body.startswith(b"\x1f\x8b"):
        try:
            body = zlib.decompressobj(wbits=31).decompress(body, MAX_LIST_BYTES)
        except zlib.error:
            return None
    if body.startswith((b"\xff\xfe", b"\xfe\xff")):
        body = re.sub(rb"\A<\?xml.*?\?>", b"", body.decode("utf-16", errors="replace").encode())
    body = body.removeprefix(b"\xef\xbb\xbf").strip()
    if _URL_LINES.fullmatch(body):
        return PageList("sitemap", _resolved(map(Listed, body.decode(errors="replace").split()), url))
    name = found[1] if (found := _ROOT.match(body)) else b""
    if name not in _FEEDS + _SITEMAPS:
        return None
    root = etree.fromstring(body, etree.XMLParser(recover=True, resolve_entities=False), base_url=url)
    if root is None:
        return None
    if name in _FEEDS:
        return PageList("feed", _resolved(_feed_entries(root), url))
    return PageList("sitemap", _resolved(_sitemap_entries(root), url))


def pack_entries(entries: Iterable[Listed]) -> bytes:
    return zlib.compress(msgspec.json.encode(list(entries)), 1)


def unpack_entries(packed: bytes) -> list[Listed]:
    return msgspec.json.decode(zlib.decompress(packed), type=list[Listed])


def _sitemap_entries(root: etree._Element) -> Iterator[Listed]:
    for entry in root.iterfind("{*}url"):
        published = _date(entry, "{*}news/{*}publication_date")
        yield Listed(entry.findtext("{*}loc") or "", _date(entry, "{*}lastmod"), published)
        yield from (Listed(link.get("href", "")) for link in entry.iterfind("{*}link[@hreflang]"))
    for entry in root.iterfind("{*}sitemap"):
        yield Listed(entry.findtext("{*}loc") or "", is_list=True)


def _feed_entries(root: etree._Element) -> Iterator[Listed]:
    for entry in root.iter("{*}item", "{*}entry"):
        if link := str(_ATOM_LINK(entry) or _RSS_LINK(entry) or _PERMALINK(entry)).strip():
            published = _date(entry, "{*}pubDate") or _date(entry, "{*}published") or _date(entry, "{*}date")
            with suppress(ValueError):
                yield Listed(urljoin(entry.base or "", link), _date(entry, "{*}updated"), published)


def _date(entry: etree._Element, path: str) -> str:
    return parse_date(text.strip()) if (text := entry.findtext(path)) else ""


def _resolved(entries: Iterator[Listed], base: str) -> list[Listed]:
    resolved = []
    for entry in entries:
        with suppress(ValueError):  # a malformed URL
            if link := entry.url.strip():
                resolved.append(entry._replace(url=urldefrag(urljoin(base, link)).url))
    return resolved
