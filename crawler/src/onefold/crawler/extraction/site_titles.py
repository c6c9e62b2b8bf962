"""Takes a site's name out of titles where only the site's other pages show what it is."""

import re
from collections import Counter, OrderedDict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import astuple, replace

from onefold.crawler.extraction.titles import SEPARATOR
from onefold.dedup_core.document import Document
from onefold.dedup_core.urls import site_of

SAMPLE_TITLES = 24  # a site's name is decided from so many different titles
LEAST_TITLES = 3  # two titles may end alike by chance
NAME_SHARE = 0.6  # of the sample: what fewer titles share may be a town or a colour, which tells pages apart
LONGER_NAME_SHARE = 0.9  # of the titles with the name: a further part that these share is its tagline
MAX_NAME_PARTS = 4  # a section, the name and its tagline
MAX_NAMES = 8  # of one site, whose blog, shop and manual may each have their own
MAX_SITES = 10_000  # the least recently seen is forgotten
MAX_WAITING = 2000  # documents that `finish_all` holds back, and their characters
MAX_WAITING_CHARACTERS = 16_000_000

_RELEASE = re.compile(r"\d+(?:\.\w+)*")
_BRACKETED_END = re.compile(r" \((?:[^()]|\([^()]*\))*\)\Z")
_REST = "…"  # stands for the rest of the title in a name: "… - The Valley Post", "The Valley Post: …"


class Draft(Document, frozen=True, gc=False):
    """A document whose title came from its HTML, and may have the site's name in it still, or be nothing else."""

    headline: str = ""  # what names the page in that last case


class _Site:
    def __init__(self, names: Sequence[str] = ()) -> None:
        self.sampled = bool(names)
        self._names = list(names)
        self._sample: set[tuple[str, str]] = set()  # titles that have none of the names, with their headlines

    def learn(self, title: str, headline: str) -> None:
        if len(self._names) < MAX_NAMES and _affixes(title, headline).keys().isdisjoint(self._names):
            self._sample.add((title, headline))
        if len(self._sample) >= SAMPLE_TITLES:
            self._names, self._sample, self.sampled = self._names + self._shown_by_sample(), set(), True

    def known_names(self) -> list[str]:
        """The names decided on. Until the first sample is full, those that it shows so far."""
        return self._names if self.sampled else self._shown_by_sample()

    def _shown_by_sample(self) -> list[str]:
        pairs = {pair for title, headline in self._sample for pair in _affixes(title, headline).items()}
        counts = Counter(affix for affix, _ in pairs)  # of different rests: "Minutes - May 1" and "- May 2" count once
        least = max(LEAST_TITLES, NAME_SHARE * len(self._sample))
        names = []
        for at_end in False, True:
            shared = {affix: n for affix, n in counts.items() if n >= least and affix.startswith(_REST) == at_end}
            names += sorted(affix for affix, n in shared.items() if n >= LONGER_NAME_SHARE * max(shared.values()))
        return names


class SiteTitles:
    """Learns from drafts what each site's titles begin or end with, and cuts it off. Other documents pass unchanged.

    `names` is what `names()` gave in an earlier run. With it, a run that meets only a few pages of a site gives them
    the titles that they had.
    """

    def __init__(self, names: Mapping[str, Sequence[str]] | None = None) -> None:
        self._sites = OrderedDict((site, _Site(known)) for site, known in (names or {}).items())

    def names(self) -> dict[str, list[str]]:
        """What has been learned, as JSON values."""
        return {name: found for name, site in self._sites.items() if (found := site.known_names())}

    def learn(self, document: Document) -> None:
        if isinstance(document, Draft):
            self._site(document).learn(document.title, document.headline)

    def is_ready(self, document: Document) -> bool:
        """False while more of the site's pages could change the title that `finish` gives."""
        if not isinstance(document, Draft) or not _affixes(document.title, document.headline):
            return True
        return self._site(document).sampled

    def finish(self, document: Document) -> Document:
        """The document without the site's name, by what has been learned so far."""
        if not isinstance(document, Draft):
            return document
        title, names = document.title, self._site(document).known_names()
        if document.headline and title in names:
            title = document.headline
        for _ in "start", "end":
            title = min((rest for affix, rest in _affixes(title).items() if affix in names), key=len, default=title)
        return replace(Document(*astuple(document)[:-1]), title=title)

    def finish_all(self, documents: Iterable[Document]) -> Iterator[Document]:
        """The documents in their order, each held back until its title is ready or too many wait."""
        waiting: deque[Document] = deque()
        characters = 0
        for document in documents:
            if not waiting and not isinstance(document, Draft):
                yield document
                continue
            self.learn(document)
            waiting.append(document)
            characters += len(document.text)
            while waiting and (
                len(waiting) > MAX_WAITING or characters > MAX_WAITING_CHARACTERS or self.is_ready(waiting[0])
            ):
                characters -= len(waiting[0].text)
                yield self.finish(waiting.popleft())
        yield from map(self.finish, waiting)

    def _site(self, document: Document) -> _Site:
        """Pages without a URL count as one site."""
        name = site_of(document.url)
        site = self._sites.setdefault(name, _Site())
        self._sites.move_to_end(name)
        if len(self._sites) > MAX_SITES:
            self._sites.popitem(last=False)
        return site


@lru_cache(maxsize=MAX_WAITING)
def _affixes(title: str, headline: str = "") -> Mapping[str, str]:
    """Each start and end that could be a site's name, with its release blanked, and the title that it would leave.

    The whole title could be the name too, if that leaves a headline.
    """
    cuts = [found.span() for found in SEPARATOR.finditer(title) if found.start() > 0 and found.end() < len(title)]
    affixes = {title[:end] + _REST: title[end:] for _, end in cuts[:MAX_NAME_PARTS]}
    affixes |= {_REST + title[start:]: title[:start] for start, _ in cuts[-MAX_NAME_PARTS:]}
    if bracketed := _BRACKETED_END.search(title):
        affixes[_REST + bracketed[0]] = title[: bracketed.start()]
    # A part without a word is a date or a number, and two pages may differ in nothing else.
    found = {_RELEASE.sub("0", affix): rest for affix, rest in affixes.items() if rest and any(map(str.isalpha, affix))}
    return found | {title: headline} if headline else found
