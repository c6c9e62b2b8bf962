"""Decides what becomes of stored pages that a crawl found moved, missing, withdrawn or walled."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from onefold.crawler.identity.versions import is_edited
from onefold.crawler.identity.walls import has_text, looks_like_wall, signature
from onefold.crawler.ids import named_after
from onefold.crawler.options import Options
from onefold.crawler.recrawl.changes import Change, PageState
from onefold.crawler.recrawl.states import Entries, States, entries_by_url
from onefold.dedup_core.document import Document
from onefold.dedup_core.urls import depth_of, site_of, without_tracking
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.storage.entry import Entry

DAY_SECONDS = 86_400
LONGEST_REDIRECT_CHAIN = 20  # as in Scrapy and browsers
SAMPLE_SIZE = 20  # of a site's answers, and of its walls: if so many answers are all one notice, so are the rest

_LOGIN = re.compile(r"\b(?:(?:user)?log[-_]?[io]n|sign[-_]?[io]n|sso|o?auth(?:2|orize)?)(?![\w-])", re.IGNORECASE)


class Absences:
    """Whether an absence counts depends on the rest of the site, so they are gathered, and concluded together.

    A site works if at least one of its stored pages answered as itself. Nothing is removed from a site that does not.
    """

    def __init__(self, collection: Collection, states: States, options: Options, counts: Counter[str]) -> None:
        self.open: dict[str, Change] = {}  # by URL: not concluded yet
        self.walled: dict[str, str] = {}  # URL: why, for the crawl's report
        self.skews: Counter[str] = Counter()  # by site: how many seconds its clock is ahead of the crawl's
        self._collection, self._states, self._options, self._counts = collection, states, options, counts
        self._answered: dict[int, bool] = {}  # by a hash of the URL: whether it shows that its site works
        self._new: set[int] = set()  # of those, the ones that were not stored before
        self._lately: set[int] = set()  # and those since the last conclusion: a spider may poll a page until it goes
        self._deleted: defaultdict[str, set[str]] | None = None  # by site
        self._working: Counter[str] = Counter()  # by site: its stored pages that answered
        self._samples: defaultdict[str, list[str]] = defaultdict(list)  # by site: the first URLs of those

    def answered(self, url: str, *, is_new: bool = False, usable: bool = True) -> None:
        """The page gave its text in this crawl, whatever else was or will be seen at its URL."""
        self.open.pop(url, None)
        self._lately.add(hash(url))
        if hash(url) not in self._answered:
            self._answered[hash(url)] = works = usable and not is_new
            site = site_of(url)
            self._working[site] += works
            if works and len(self._samples[site]) < SAMPLE_SIZE:
                self._samples[site].append(url)
            self._new.update([hash(url)] if is_new else [])

    def retract(self, url: str) -> None:
        """Takes back `answered`, as the page's text has proved to be a wall."""
        self._working[site_of(url)] -= self._answered.pop(hash(url), False)
        self._lately.discard(hash(url))
        if url in (sample := self._samples[site_of(url)]):
            sample.remove(url)

    def add(self, change: Change) -> bool:
        """Returns whether it counts, which it does not if the URL has just given a page too."""
        if counts := hash(change.url) not in self._lately:
            self.open[change.url] = change
        return counts

    def deleted(self, site: str) -> set[str]:
        """The URLs of the site's pages that a person has deleted."""
        if self._deleted is None:  # read once for all the sites of a broad crawl
            self._deleted = defaultdict(set)
            for correction in self._collection.corrections():
                for url in correction.documents if correction.kind == "deleted" else ():
                    self._deleted[site_of(url)].add(url)
        return self._deleted[site]

    def conclude(self) -> None:
        changes = list(self.open.values())
        targets = {change.url: self._final_target(change) for change in changes if change.target}
        entries = entries_by_url(self._collection.store, [*self.open, *targets.values()])
        working = self._working.copy()
        for target in set(targets.values()):  # a login page that all others lead to shows no working site
            working[site_of(target)] -= self._answered.get(hash(target), False)
        for site, absences in _by_site(change for change in changes if entries[change.url]).items():
            if working[site] > 0 and self._shows_only_a_notice(site, absences, working[site]):
                working[site] = 0
        absent = [change for change in changes if change.event != "moved"]
        moved = [change for change in changes if change.event == "moved"]
        absent += self._follow_moves(moved, targets, entries, working)
        self._age([change for change in absent if entries[change.url]], entries, working)
        self._states.flush()
        self.open.clear()
        self._lately.clear()
        self._deleted = None

    def mark_missing(self, entries: Sequence[Entry]) -> None:
        """The next answer must be the whole page, not a 304, since only storing the page makes it not missing."""
        for url, state in self._states.read(list({entry.url for entry in entries})).items():
            self._states.put(url, replace(state, stored=""))
        self._states.flush()
        self._collection.mark_missing([entry.id for entry in entries])

    def _shows_only_a_notice(self, site: str, absences: Sequence[Change], answers: int) -> bool:
        """A notice gets stored where there was no text to protect, and from then on that page answers as itself.

        It is known by being the wall at other pages, or by being the site's only text while most pages are absent.
        """
        store = self._collection.store
        walls = [change.document for change in absences if change.document][:SAMPLE_SIZE]
        sample = entries_by_url(store, self._samples[site]).values()
        documents = store.documents([entry.id for entries in sample for entry in entries[:SAMPLE_SIZE]])
        texts = {
            signature(document)
            for document in documents.values()
            if has_text(document) and not any(is_edited(document, wall) for wall in walls)
        }
        return len(texts) < (2 if len(absences) > answers else 1)

    def _final_target(self, change: Change) -> str:
        for _ in range(LONGEST_REDIRECT_CHAIN):
            if change.target == change.url or not (following := self.open.get(change.target)) or not following.target:
                break
            change = following
        plain = without_tracking(change.target)
        return change.target if hash(change.target) in self._answered else plain

    def _follow_moves(
        self, changes: Sequence[Change], targets: dict[str, str], entries: Entries, working: Counter[str]
    ) -> Iterator[Change]:
        """Moves the pages that have moved, and yields what the other permanent redirects amount to.

        Sites also redirect deleted pages to the front page, and during maintenance all pages to a notice.
        """
        moves, missing = {}, []
        taken = {targets[change.url] for change in changes if entries[change.url]}
        for change in changes:
            url, target = change.url, targets[change.url]
            if url == target:
                continue  # as when a site sets a cookie
            if not entries[url]:
                # The store may know it as deleted or removed. An erased text cannot be compared with the target's, so
                # nothing passes to a front page, nor to the target of a stored page.
                may_inherit = self._is_new(target) or (entries[target] and url in self.deleted(site_of(url)))
                if may_inherit and target not in taken and _is_front_page(target) == _is_front_page(url):
                    moves[url] = target
                continue
            old, new = self._page(url, entries[url]), self._page(target, entries[target])
            if old and new and (is_edited(old, new) or not has_text(old)):
                moves[url] = target
            elif old and new and looks_like_wall(old, new):
                yield replace(change, event="blocked", reason=f"it redirects to a notice at {target}")
            elif len(entries[target]) > 1 or (entries[target] and working[site_of(url)] > 0):
                self._counts["moved"] += 1  # to other texts, which do not take its corrections
                self._collection.remove([entry.id for entry in entries[url]])
                self._states.put(url, None)
            else:
                missing += entries[url]
                yield replace(change, event="missing")
        if missing:
            self.mark_missing(missing)
        moved = self._collection.move(moves) if moves else []
        self._counts["moved"] += len(moved)
        self._counts["new"] -= len({moves[url] for url in moved if self._is_new(moves[url])})
        for url in moved:
            self._states.put(url, None)

    def _is_new(self, url: str) -> bool:
        return hash(url) in self._new

    def _page(self, url: str, entries: Sequence[Entry]) -> Document | None:
        is_page = len(entries) == 1 and named_after(url, entries[0].id)
        return self._collection.store.documents([url]).get(url) if is_page else None

    def _age(self, changes: Sequence[Change], entries: Entries, working: Counter[str]) -> None:
        """Removes the pages whose absence has lasted, and counts this crawl against the others."""
        now, options = int(time.time()), self._options
        states = self._states.read([change.url for change in changes])
        absent = Counter(site_of(change.url) for change in changes)
        expired = []
        for change in changes:
            url, site, missing = change.url, site_of(change.url), change.event == "missing"
            state = replace(states.get(url, PageState()), stored="")
            if working[site] > 0:
                crawls = state.missing_crawls + 1 if missing else 0
                state = replace(state, missing_crawls=crawls)
                if not state.absent_since or self._seconds_absent(state, site, now) < -DAY_SECONDS:
                    state = replace(state, absent_since=now, absent_skew=self.skews[site])
                # Where most pages are absent, a part of the site may be down or the crawler shut out: only time tells.
                is_private = change.event == "refused" or _LOGIN.search(change.target)
                is_sure = working[site] >= absent[site] and (is_private or crawls >= options.gone_after_crawls)
                long = max(self._seconds_absent(state, site, now), 0) >= options.gone_after_days * DAY_SECONDS
                if is_sure or long or change.event == "withdrawn":
                    expired += [entry.id for entry in entries[url]]
                    self._states.put(url, None)
                    continue
            self._states.put(url, state)
            self._counts["missing" if missing else "walled"] += 1
            if not missing:
                self.walled[url] = change.reason
        if expired:
            self._counts["deleted"] += len(self._collection.remove(expired))

    def _seconds_absent(self, state: PageState, site: str, now: int) -> int:
        """By the crawl's clock or by the site's, whichever shows less: either may be wrong, now or then."""
        seconds = now - state.absent_since
        return min(seconds, seconds + self.skews[site] - state.absent_skew)


def _is_front_page(url: str) -> bool:
    return not depth_of(url) and "?" not in url


def _by_site(changes: Iterable[Change]) -> dict[str, list[Change]]:
    grouped = defaultdict(list)
    for change in changes:
        grouped[site_of(change.url)].append(change)
    return grouped
