"""Turns a page's HTML into its text, title, date and links to its canonical form and next page."""

import re
from urllib.parse import urljoin, urlsplit

from lxml import etree
from resiliparse.parse.html import ElementNode, HTMLTree
from resiliparse.parse.html.exception import CSSParserException
from w3lib.encoding import html_to_unicode

from onefold.crawler.dates import parse_date
from onefold.crawler.extraction.language import language_of
from onefold.crawler.extraction.lines import unmarked
from onefold.crawler.extraction.main_text import main_text, mark_links
from onefold.crawler.extraction.page import MAX_PAGE_BYTES, Page, check_size
from onefold.crawler.extraction.titles import clean_title
from onefold.dedup_core.errors import InputError

MAX_HTML_SIZE = MAX_PAGE_BYTES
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


def extract(html: str | bytes, url: str = "", *, encoding: str | None = None, content: str = "") -> Page:
    """Bytes are decoded as a browser would; `encoding` is the charset of the HTTP header, if there was one."""
    return Markup(html, url, encoding).page(content)


def read_html(content: bytes, url: str = "", encoding: str | None = None) -> Page:
    return Markup(content, url, encoding).page()


def check_selector(selector: str) -> None:
    """Raises InputError unless it is a CSS selector that `Markup.page` can use."""
    Markup("<p>")._selected(selector)


class Markup:
    """A page parsed once, for its links and then its content."""

    def __init__(self, html: str | bytes, url: str = "", encoding: str | None = None) -> None:
        check_size(html, "HTML")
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
        anchors += self._all("link[rel~=alternate i][hreflang][href]")
        targets = [anchor["href"].partition("#")[0] for anchor in anchors]
        targets += [frame["src"] for frame in self._all("frame[src]")]
        return [url for target in dict.fromkeys(targets) if (url := _resolve(self._base, target))]

    def feeds(self) -> list[str]:
        """The absolute URLs of the RSS and Atom feeds that the page announces."""
        links = self._all("link[rel~=alternate i][href]:is([type*='rss+xml' i], [type*='atom+xml' i])")
        return list(dict.fromkeys(url for link in links if (url := _resolve(self._base, link["href"]))))

    def _selected(self, selector: str) -> list[ElementNode]:
        try:
            return self._all(selector)
        except CSSParserException:
            raise InputError(f"{selector!r} is not a CSS selector: give one such as 'main' or 'div.post'") from None

    def page(self, content: str = "") -> Page:
        """Call this last: it takes the tree apart. Where the CSS selector `content` matches, the text is from there."""
        logos = "a h1, h1:has(a[href='/']), h1:has(a[rel=home])"
        headlines = [_one_line(h1.text) for h1 in self._all("h1") if not h1.matches(logos)]
        title = self._title(headlines)
        canonicals = {_resolve(self._base, link["href"]) for link in self._all("link[rel~=canonical i][href]")} - {""}
        canonical = canonicals.pop() if len(canonicals) == 1 else ""  # tags that disagree say nothing
        published, following = self._published(), self._next()
        declared = "".join(root["lang"] for root in self._all("html[lang]"))
        teasers = self._all(":is(h1, h2, h3):has(> a[href]:not([href*='#']))")
        is_listing = (
            len(teasers) >= 3
            and not (published and self._meta.get("og:type") == "article")
            and (
                not headlines
                or bool(
                    re.search(r"/(?:tags?|categor\w+|author|archives?|page|search)\b|/\d{4}(?:/\d\d)?/?$", self._url)
                )
            )
        )
        if content and (chosen := self._selected(content)) and self._tree.body:
            self._tree.body.replace_children(*chosen)
        text = main_text(self._tree, title)
        if len(headlines) == 1 and headlines[0] not in title and headlines[0] not in text:
            text = f"{headlines[0]}\n{text}".strip()  # some sites give every page one title
        is_draft = title == _one_line(self._tree.title) and title not in headlines
        page_type = "no_text" if not text else "listing" if is_listing else "content"
        language = language_of(text, declared)
        return Page(
            text, title, published, canonical, following, page_type, language, "", "draft" if is_draft else "final"
        )  # type: ignore[arg-type]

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
