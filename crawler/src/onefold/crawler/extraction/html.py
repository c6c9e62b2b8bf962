"""Turns a page's HTML into its text, title, date, type and links."""

import re
from html import unescape

import numpy as np
from w3lib.encoding import html_to_unicode

from onefold.crawler.extraction import links
from onefold.crawler.extraction.blocks import Blocks
from onefold.crawler.extraction.elements import SELECTED, Elements
from onefold.crawler.extraction.fragments import read_fragment
from onefold.crawler.extraction.headlines import title_of
from onefold.crawler.extraction.language import language_of
from onefold.crawler.extraction.layout import Layout
from onefold.crawler.extraction.lines import pieces_of
from onefold.crawler.extraction.main_text import choose, traits_of, trimmed
from onefold.crawler.extraction.metadata import Metadata
from onefold.crawler.extraction.model import Model, shipped_model
from onefold.crawler.extraction.page import Page, check_size
from onefold.crawler.extraction.pieces import CHOSEN, Draft, Piece, joined, pack
from onefold.crawler.extraction.published import Dated, published, stated_date
from onefold.crawler.extraction.words import Mask
from onefold.dedup_core.document import PageType

MAX_RATED_BLOCKS = 100_000  # a page with more is nearly all content, and rating it would take a gigabyte
USABLE_CHANCE = 0.12  # a page whose best block is less likely to be content has only menus and notices
STATED_BODY_RATIO = 3  # a body in JSON-LD so many times as long as the text is what a script would show
DEMAND_CHARACTERS = 300  # a longer text says more than that JavaScript or cookies are needed
MANY_LINKS, LINKS_SHARE = 10, 0.8  # a text with so many links, which make up so much of it, is a listing

_NEEDED = re.compile(r"javascript|cookie", re.IGNORECASE)
_DEMAND = re.compile(r"\b(?:enable|requires|disabled|accept|consent|aktivier|activ[ea])|启用|有効|включ", re.IGNORECASE)
_REPLY = re.compile(r"(?:\[[^]]*\] *)?(?:re|aw|sv|回复|答复) *[:：]", re.IGNORECASE)


def extract(html: str | bytes, url: str = "", *, encoding: str | None = None, content: str = "") -> Page:
    """Bytes are decoded as a browser would; `encoding` is the charset of the HTTP header, if there was one.

    Where the CSS selector `content` matches, the text is all the text of what it matches.
    """
    return Markup(html, url, encoding, content).page()


def read_html(content: bytes, url: str = "", encoding: str | None = None) -> Page:
    return Markup(content, url, encoding).page()


def check_selector(selector: str) -> None:
    """Raises InputError unless it is a CSS selector that `Markup` can use."""
    Elements("", selector)


class Markup:
    """A page parsed once, for its links and its content. The arguments are those of `extract`."""

    def __init__(self, html: str | bytes, url: str = "", encoding: str | None = None, content: str = "") -> None:
        check_size(html, "HTML")
        if isinstance(html, bytes):
            encoding, html = html_to_unicode(encoding and f"text/html; charset={encoding}", html)
        self._encoding = encoding or "utf-8"
        self._elements = Elements(html, content)
        self._metadata = Metadata(self._elements, url)

    @property
    def robots(self) -> str:
        """The directives of the robots meta tags."""
        return ",".join(self._metadata.tags.get("robots", ()))

    @property
    def has_selection(self) -> bool:
        """Whether the selector `content` matches anything."""
        return bool(self._elements.values(SELECTED))

    def links(self) -> list[str]:
        """The absolute http(s) URLs that a crawler may follow, each once. Other languages' pages are among them."""
        return links.links_to_follow(self._elements, self._metadata.base, self._encoding)

    def page(self, model: Model | None = None) -> Page:
        metadata, blocks = self._metadata, Blocks(self._elements)
        layout = Layout(blocks, metadata) if 0 < len(blocks) <= MAX_RATED_BLOCKS else None
        title = title_of(metadata, layout)
        if layout:
            pieces, page_type, date = _read(layout, title.text, model or shipped_model())
        else:
            pieces, date = pieces_of(blocks, np.full(len(blocks), CHOSEN)), Dated(stated_date(metadata))
            page_type = "content" if pieces else "no_text"
        text, outline = joined([piece for piece in pieces if piece.traits & CHOSEN])
        is_selected = blocks.have("selected").any()
        if not is_selected and _is_demand(text, title.text):
            page_type, date = "no_text", Dated(stated_date(metadata))
        if is_selected or not layout or page_type != "content":
            pieces = []  # its site's template does not bear on its text
        if not is_selected and (body := _stated_body(metadata, text, page_type)):
            text, outline, pieces, page_type = body, (), [], "content"
            date = date if date.value else Dated(stated_date(metadata))
        draft = Draft(pieces, title, date.value if date.is_footnote else "")
        return Page(
            text,
            title.text,
            date.value,
            metadata.canonical,
            links.next_page(blocks, metadata.base, metadata.url),
            page_type,
            language_of(text or title.text, metadata.language),
            outline=outline,
            draft=pack(draft, [bool(piece.traits & CHOSEN) for piece in pieces], text),
        )


def _read(layout: Layout, title: str, model: Model) -> tuple[list[Piece], PageType, Dated]:
    """The pieces of the page's text, and its type and date."""
    blocks, rating = layout.blocks, model.rate(layout)
    chosen = kept = blocks.have("selected")
    traits = kept * CHOSEN
    if not (is_selected := chosen.any()):
        chosen = choose(layout, rating.chances, rating.is_thread)
        kept = trimmed(layout, chosen, title)
        traits = traits_of(layout, rating.chances, chosen, kept)
    if not kept.any():
        return [], "no_text", Dated(stated_date(layout.metadata))
    pieces = pieces_of(blocks, traits, is_reply=rating.is_thread or bool(_REPLY.match(title)))
    if rating.is_listing or (not is_selected and _is_links(blocks, kept)):
        return pieces, "listing", Dated()
    is_usable = is_selected or rating.chances[chosen].max() >= USABLE_CHANCE
    return pieces, "content" if is_usable else "no_text", published(layout, chosen, rating.is_thread)


def _is_links(blocks: Blocks, kept: Mask) -> bool:
    """Whether the text is many links and little else, as a table of contents is."""
    return bool(
        blocks.links[kept].sum() >= MANY_LINKS and blocks.linked[kept].sum() >= LINKS_SHARE * blocks.sizes[kept].sum()
    )


def _is_demand(text: str, title: str) -> bool:
    """Whether the text only asks for JavaScript or cookies, and the page is not about them."""
    needed = len(text) <= DEMAND_CHARACTERS and _NEEDED.search(text)
    return bool(needed and needed[0].lower() not in title.lower() and _DEMAND.search(text))


def _stated_body(metadata: Metadata, text: str, page_type: PageType) -> str:
    """The content in JSON-LD, where the HTML is a shell that a script would fill with it."""
    bodies = {*metadata.stated("articleBody"), *metadata.stated("description", "jobposting")}
    if page_type == "no_text":
        bodies, text = bodies or set(metadata.stated("description", "product")), ""
    elif page_type == "listing" and not metadata.types & {"itemlist", "collectionpage", "blog"}:
        text = ""  # the shell has only menus
    if len(bodies) != 1 or len(body := bodies.pop()) <= STATED_BODY_RATIO * len(text):
        return ""
    lines, _ = read_fragment(unescape(body).replace("\n", "<br>"))
    return lines if len(lines) > STATED_BODY_RATIO * len(text) else ""
