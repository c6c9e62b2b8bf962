"""Reads a sitemap or an index of sitemaps: XML or plain text, compressed or not."""

import zlib

from lxml import etree

MAX_SITEMAP_BYTES = 52_428_800  # the protocol's limit, before compression


def read_sitemap(body: bytes) -> tuple[list[str], list[str]]:
    """The URLs of pages, and of further sitemaps. What is no sitemap has neither."""
    if body.startswith(b"\x1f\x8b"):
        try:
            body = zlib.decompressobj(wbits=31).decompress(body, MAX_SITEMAP_BYTES)
        except zlib.error:
            return [], []
    body = body.removeprefix(b"\xef\xbb\xbf").strip()
    if not body.startswith(b"<"):
        return [url for url in body.decode(errors="replace").split() if url.startswith(("http://", "https://"))], []
    root = etree.fromstring(body, etree.XMLParser(recover=True, resolve_entities=False))

    def locations(parent: str) -> list[str]:
        found = () if root is None else root.iterfind(f"{{*}}{parent}/{{*}}loc")
        return [location.text.strip() for location in found if location.text]

    return locations("url"), locations("sitemap")
