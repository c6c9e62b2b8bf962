"""The duplicate-content audit: what a site's owner would mend, whether or not Onefold folds the pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from onefold.dedup_core.urls import locate, site_of
from onefold.dedup_core.verdict import Reason
from onefold.es_plugin.ui.rendering.display import is_web_url
from onefold.es_plugin.ui.report.pages import Page, TextOf, grouped

RELATED_SHARE = 0.3  # of the shorter text: a page that shares less with its canonical is not a version of it
COMPARED_CHARACTERS = 5_000  # of each text; a whole site may name its front page as canonical


class Finding(NamedTuple):
    page: Page
    problem: str
    target: str  # the URL that the page should name as canonical, or that it does name


class Audit(NamedTuple):
    pages: int  # that have a web address
    same_body: list[Sequence[Page]]
    no_canonical: list[Finding]
    bad_canonical: list[Finding]
    unchecked: int  # canonical links to sites of which no page is known
    same_title: list[Sequence[Page]]
    no_title: list[Page]


def audit(everything: Sequence[Page], text_of: TextOf) -> Audit:
    pages = [page for page in everything if is_web_url(page.url)]
    live = [page for page in pages if not page.missing]
    targets, sites = _Targets(pages), {page.site for page in pages}
    linking = [page for page in live if page.canonical and targets.of(page) is not page]
    checked = [page for page in linking if site_of(page.canonical) in sites]
    bodies = grouped((page for page in live if page.body), lambda page: page.body)
    titles = grouped((page for page in live if page.title.strip()), lambda page: (page.site, page.title.casefold()))
    titled = any(page.title for page in live if not page.extracted)  # if not, the files have no such field
    return Audit(
        pages=len(pages),
        same_body=[group for group in bodies if len({(page.url, page.title) for page in group}) > 1],
        no_canonical=list(_without_canonical(live, targets)),
        bad_canonical=[
            Finding(page, problem, page.canonical) for page in checked if (problem := _fault(page, targets, text_of))
        ],
        unchecked=len(linking) - len(checked),
        # Copies share a title as a matter of course, and are in the lists above.
        same_title=[group for group in titles if len({page.cluster for page in group}) > 1],
        no_title=[page for page in live if not page.title.strip() and (page.extracted or titled)],
    )


class _Targets:
    """Finds the page that a canonical link names: by its very URL, or else by another spelling of it."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self._by_url = {page.url: page for page in pages}
        self._by_spelling = {self._spelling(page.url): page for page in pages}

    def of(self, page: Page) -> Page | None:
        if page.canonical in ("", page.url):
            return page
        return self._by_url.get(page.canonical) or self._by_spelling.get(self._spelling(page.canonical))

    @staticmethod
    def _spelling(url: str) -> str:
        """Servers answer a folder's address with its index page, and a crawl may have met only one of the two."""
        return unquote(locate(url.partition("#")[0]).page).removesuffix("/index.html")


def _without_canonical(pages: Sequence[Page], targets: _Targets) -> Iterator[Finding]:
    """Copies that claim to be originals. The original is the page that others name, or else the representative."""
    # A file whose rows have no such field says nothing of their pages' links.
    known = any(page.canonical for page in pages if not page.extracted)
    for members in grouped(pages, lambda page: page.cluster):
        named = [one for page in members if (one := targets.of(page)) and one is not page]
        original = next((one for one in named if one.cluster == members[0].cluster), None)
        original = original or max(members, key=lambda page: page.representative)
        for page in members:
            is_copy = page.url != original.url and page.reason != Reason.PART.description  # a later page is no copy
            if is_copy and (page.extracted or known) and targets.of(page) is page:
                yield Finding(page, "it names itself" if page.canonical else "it has no canonical link", original.url)


def _fault(page: Page, targets: _Targets, text_of: TextOf) -> str:
    target = targets.of(page)
    if target is None:
        return "no such page was found"
    if target.missing:
        return "that page answers 404"
    if not _related(page, target, text_of):
        return "that page has another text"
    return "" if targets.of(target) is target else "that page names yet another"


def _related(page: Page, target: Page, text_of: TextOf) -> bool:
    from onefold.dedup_core.align.passages import shared_passages

    if page.cluster == target.cluster or page.body == target.body:
        return True
    shorter, longer = sorted((text_of(one)[:COMPARED_CHARACTERS] for one in (page, target)), key=len)
    shared = sum(one.first_end - one.first_start for one in shared_passages(shorter, longer))
    return shared > RELATED_SHARE * len(shorter)
