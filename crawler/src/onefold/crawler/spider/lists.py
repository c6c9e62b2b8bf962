"""Reads lists of pages: sitemaps and their indexes, as XML or text, and RSS, Atom and JSON feeds, compressed or not."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator
from html import escape, unescape
from html.entities import html5
from typing import Any, Literal, NamedTuple

import msgspec
from lxml import etree
from w3lib.encoding import html_to_unicode

from onefold.crawler.dates import parse_date
from onefold.crawler.web_urls import resolve

MAX_LIST_BYTES = 52_428_800  # the sitemap protocol's limit, before compression
_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*)?>)*+(<(?:\w+:)?(\w+))", re.DOTALL)
_URL_LINES = re.compile(r"(?:https?://\S++\s*+)++")
_FEEDS, _SITEMAPS = ("rss", "feed", "RDF"), ("urlset", "sitemapindex")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # which XML forbids
# What may be wrong in XML that was glued together from strings. A CDATA section matches so that it is passed over.
_SUSPECT = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<(?![^\W\d]|[/!?])"
    r"|&(?!amp;|[lg]t;)(?:#[0-9]{1,7};|#x[0-9a-fA-F]{1,6};|\w{1,32};)?",
    re.DOTALL,
)


class Listed(NamedTuple):
    """An entry of a sitemap or a feed."""

    url: str
    modified: str = ""
    published: str = ""
    is_list: bool = False
    fields: dict[str, list[str]] | None = None  # for its page's document: those of "authors" and "categories" it has


class PageList(NamedTuple):
    role: Literal["feed", "sitemap"]
    entries: list[Listed]


def read_list(body: bytes, url: str, content_type: str = "") -> PageList | None:
    """None for what is no such list. Its encoding is found as a browser finds a page's."""
    if body.startswith(b"\x1f\x8b"):
        try:
            body = zlib.decompressobj(wbits=31).decompress(body, MAX_LIST_BYTES)
        except zlib.error:
            return None
    text = html_to_unicode(content_type, body)[1].strip()
    if _URL_LINES.fullmatch(text):
        return PageList("sitemap", _resolved(map(Listed, text.split()), url))
    if text.startswith("{"):
        return _json_feed(text, url)
    if not (root := _ROOT.match(text)) or root[2] not in _FEEDS + _SITEMAPS:
        return None
    # Without its prolog it defines no entities, so none can be made to expand or to fetch a file.
    xml = _CONTROLS.sub("", _SUSPECT.sub(_repaired, text[root.start(1) :])).encode()
    if root[2] in _FEEDS:
        return PageList("feed", _resolved(_feed_entries(xml), url))
    return PageList("sitemap", _resolved(_sitemap_entries(xml), url))


def pack_entries(entries: Iterable[Listed]) -> bytes:
    return zlib.compress(msgspec.json.encode(list(entries)), 1)


def unpack_entries(packed: bytes) -> list[Listed]:
    return msgspec.json.decode(zlib.decompress(packed), type=list[Listed])


def _repaired(found: re.Match[str]) -> str:
    """After one bare & or HTML entity, a lenient parser drops every later &amp;, and so spoils the URLs."""
    if (markup := found[0]).startswith("<!"):
        return markup
    return escape(unescape(markup) if markup.startswith("&#") else html5.get(markup[1:], markup))


def _sitemap_entries(xml: bytes) -> Iterator[Listed]:
    root = etree.fromstring(xml, etree.XMLParser(recover=True, resolve_entities=False))
    if root is None:
        return
    for entry in root.iterfind("{*}url"):
        published = parse_date(entry.findtext("{*}news/{*}publication_date") or "")
        yield Listed(entry.findtext("{*}loc") or "", parse_date(entry.findtext("{*}lastmod") or ""), published)
        yield from (Listed(link.get("href", "")) for link in entry.iterfind("{*}link[@hreflang]"))
    for entry in root.iterfind("{*}sitemap"):
        yield Listed(entry.findtext("{*}loc") or "", is_list=True)


def _feed_entries(xml: bytes) -> Iterator[Listed]:
    import feedparser  # slow to load, and most crawls meet no feed

    # It would take bare bytes for the name of a file. The entries' HTML is not used, so it need not be cleaned.
    feed = feedparser.parse(io.BytesIO(xml), sanitize_html=False, resolve_relative_uris=False)
    language = feed.feed.get("language") or ""
    for entry in map(dict, feed.entries):
        link = entry.get("link") or ""
        if not entry.get("links") and not link.startswith("http"):
            continue  # the library offers the entry's id, which is no address
        modified, published = (parse_date(entry.get(name, ""), language=language) for name in ("updated", "published"))
        if not published and not feed.version.startswith("atom"):
            modified, published = "", modified  # the library takes dc:date for the time of a change
        authors = (author.get("name") or author.get("email") for author in entry.get("authors", ()))
        categories = (tag.get("label") or tag.get("term") for tag in entry.get("tags", ()))
        yield Listed(link, modified, published, fields=_fields(authors, categories))


def _json_feed(text: str, url: str) -> PageList | None:
    try:
        feed = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None
    if "jsonfeed.org/version/" not in str(feed.get("version")):
        return None
    entries = []
    for item in _listed(feed.get("items"), dict):
        link = item.get("url") or resolve("", str(item.get("id")))
        credited = next(filter(None, (one.get(key) for one in (item, feed) for key in ("authors", "author"))), None)
        fields = _fields((author.get("name") for author in _listed(credited, dict)), _listed(item.get("tags"), str))
        modified, published = (parse_date(item.get(name)) for name in ("date_modified", "date_published"))
        entries.append(Listed(str(link), modified, published, fields=fields))
    return PageList("feed", _resolved(entries, url))


def _listed(value: object, kind: type) -> list[Any]:
    """The values of that kind in a JSON array, or the one that stands in its place."""
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, kind)]


def _fields(authors: Iterable[object], categories: Iterable[object]) -> dict[str, list[str]] | None:
    def distinct(values: Iterable[object]) -> list[str]:
        return list(dict.fromkeys(filter(None, (" ".join(one.split()) for one in values if isinstance(one, str)))))

    fields = {"authors": distinct(authors), "categories": distinct(categories)}
    return {name: values for name, values in fields.items() if values} or None


def _resolved(entries: Iterable[Listed], base: str) -> list[Listed]:
    urls = ((entry, resolve(base, entry.url.strip())) for entry in entries if entry.url.strip())
    return [entry._replace(url=url) for entry, url in urls if url]
