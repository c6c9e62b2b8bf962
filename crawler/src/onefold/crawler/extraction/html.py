"""Turns a page's HTML into its text, title, date and links to its canonical form and next page."""

import re
from urllib.parse import urljoin, urlsplit

import msgspec
from lxml import etree
from resiliparse.parse.html import ElementNode, HTMLTree
from w3lib.encoding import html_to_unicode

from onefold.crawler.dates import parse_date
from onefold.crawler.extraction.lines import unmarked
from onefold.crawler.extraction.main_text import main_text, mark_links
from onefold.crawler.extraction.titles import clean_title
from onefold.dedup_core.errors import InputError

MAX_HTML_SIZE = 32_000_000  # bytes, or characters of decoded HTML
MAX_NESTING = 1000  # twice what browsers show; extraction takes time in proportion to depth
MAX_TITLE_CHARACTERS = 1000  # an unclosed <title> swallows the whole page
MANY_TAGS = 20_000  # with more, deep nesting could stall the HTML5 parser itself

_TOO_DEEP = ">".join("*" * (MAX_NESTING + 1))
_DATE_NAMES = (
    "article:published_time", "datepublished", "og:published_time", "pubdate", "publishdate", "publish_date",
    "publish-date", "parsely-pub-date", "citation_publication_date", "dcterms.issued", "dc.date.issued", "dc.date",
    "date",
)  # fmt: skip
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_NEXT_PAGE = re.compile(r"\W*(?:next page|下一?[页頁]|次のページ|nächste seite|page suivante)\W*", re.I)


class Page(msgspec.Struct, frozen=True):
    """What a page says. An unknown field is an empty string."""

    text: str
    title: str = ""
    published: str = ""
    canonical: str = ""
    next: str = ""


def extract(html: str | bytes, url: str = "", *, encoding: str | None = None) -> Page:
    """Bytes are decoded as a browser would; `encoding` is the charset of the HTTP header, if there was one."""
    return Markup(html, url, encoding).page()


class Markup:
    """A page parsed once, for its links and then its content."""

    def __init__(self, html: str | bytes, url: str = "", encoding: str | None = None) -> None:
        if len(html) > MAX_HTML_SIZE:
            raise InputError(
                f"the HTML has {len(html):,} bytes, over the limit of {MAX_HTML_SIZE:,}: cut it into parts"
            )
        if isinstance(html, bytes):
            html = html_to_unicode(encoding and f"text/html; charset={encoding}", html)[1]
        self._tree = _parse(html.encode(errors="replace"))
        self._url = url
        self._base = next((_resolve(url, base["href"]) for base in self._all("base[href]")), "") or url
        self._meta: dict[str, str] = {}
        for meta in self._all("meta[content]"):
            name = meta.getattr("property") or meta.getattr("name") or meta.getattr("itemprop") or ""
            self._meta.setdefault(name.lower(), meta["content"])

    @property
    def robots(self) -> str:
        """The directives of the robots meta tags."""
        return ",".join(meta["content"] for meta in self._all("meta[name=robots i][content]"))

    def links(self) -> list[str]:
        """The absolute http(s) URLs that a crawler may follow, each once."""
        anchors = self._all(":is(a, area, link[rel~=next i])[href]:not([rel~=nofollow i], [href^='#'])")
        targets = [anchor["href"].partition("#")[0] for anchor in anchors]
        targets += [frame["src"] for frame in self._all("frame[src]")]
        return [url for target in dict.fromkeys(targets) if (url := _resolve(self._base, target))]

    def page(self) -> Page:
        """Call this last: it takes the tree apart."""
        logos = "a h1, h1:has(a[href='/']), h1:has(a[rel=home])"
        headlines = [_one_line(h1.text) for h1 in self._all("h1") if not h1.matches(logos)]
        title = self._title(headlines)
        canonicals = {_resolve(self._base, link["href"]) for link in self._all("link[rel~=canonical i][href]")} - {""}
        canonical = canonicals.pop() if len(canonicals) == 1 else ""  # tags that disagree say nothing
        published, following = self._published(), self._next()
        text = main_text(self._tree, title)
        if len(headlines) == 1 and headlines[0] not in title and headlines[0] not in text:
            text = f"{headlines[0]}\n{text}".strip()  # some sites give every page one title
        return Page(text, title, published, canonical, following)

    def _all(self, selector: str) -> list[ElementNode]:
        assert self._tree.document is not None
        return self._tree.document.query_selector_all(selector).values()

    def _title(self, headlines: list[str]) -> str:
        titles = [_one_line(self._tree.title), _one_line(self._meta.get("og:title")), *headlines]
        host = urlsplit(_resolve(self._url, "/")).hostname or ""
        return clean_title(next(filter(None, titles), ""), titles[1:], self._meta.get("og:site_name", ""), host)

    def _published(self) -> str:
        linked_data = "".join(script.text or "" for script in self._all("script[type='application/ld+json']"))
        stated = [self._meta[name] for name in _DATE_NAMES if name in self._meta]
        stated += _LINKED_DATA_DATE.findall(linked_data)[:1]
        if date := next(filter(None, map(parse_date, stated)), ""):
            return date
        times = self._all("[datetime]:is([itemprop=datePublished], [pubdate])") or self._all("article time[datetime]")
        return parse_date(times[0]["datetime"]) if times else ""

    def _next(self) -> str:
        links = self._all(":is(link, a)[rel~=next i][href]") or [
            anchor for anchor in self._all("a[href]:not([href^='#'])") if _NEXT_PAGE.fullmatch(anchor.text or "")
        ]
        return next((url for link in links if (url := _resolve(self._base, link["href"])) not in ("", self._url)), "")


def _one_line(title: str | None) -> str:
    return unmarked((title or "")[:MAX_TITLE_CHARACTERS].replace("¶", ""))


def _parse(html: bytes) -> HTMLTree:
    too_deep = InputError(f"the HTML nests elements more than {MAX_NESTING:,} deep: close its tags, or give its text")
    tags = html.count(b"<")
    if tags > MANY_TAGS:
        parser = etree.HTMLParser(huge_tree=True, encoding="utf-8")  # gives up at twice our limit, in linear time
        etree.fromstring(html, parser)
        if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
            raise too_deep
    tree = HTMLTree.parse_from_bytes(mark_links(html))
    if tags >= MAX_NESTING and tree.document and tree.document.query_selector(_TOO_DEEP):
        del tree  # only its own thread may free it, and the traceback may pass to another
        raise too_deep
    return tree


def _resolve(base: str, target: str) -> str:
    """The absolute URL without its fragment, or "" unless that is a well-formed http(s) URL."""
    try:
        url = urljoin(base, target.strip()).partition("#")[0]
    except ValueError:
        return ""
    return url if url.startswith(("http://", "https://")) else ""
