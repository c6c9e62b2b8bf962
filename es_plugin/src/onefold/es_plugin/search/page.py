"""Turns a backend's top candidates into a page: folds and rescores them, and chooses the member that each shows."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import Stream, Term, index_tokens, stream, streams
from onefold.es_plugin.query.clauses import Query, exact
from onefold.es_plugin.query.fields import field_values, split_key
from onefold.es_plugin.query.parser import Part
from onefold.es_plugin.results import Facet, FieldFacet, Hit, Results
from onefold.es_plugin.search.hits import make_hit
from onefold.es_plugin.search.matcher import Matcher
from onefold.es_plugin.search.rescore import RESCORED, rescore
from onefold.es_plugin.search.sections import Heading, best_heading, outlines
from onefold.es_plugin.storage.backend import WINDOW, Backend, Candidate, Plan, Shown, Top

CLEARLY_MORE = 1.5  # a member with over this many times the representative's query words is shown instead
MOST_OF_A_TITLE = 0.5  # a member is shown if the query is this much of its title, and not in the representative's
SPELLING_CHARACTERS = 10_000  # of each result, searched for how a corrected word is written

Fold = Callable[[Sequence[Candidate]], list[list[Candidate]]]


class Found(NamedTuple):
    plan: Plan
    top: Top
    complete: Sequence[Candidate] | None = None  # those that have every word, if they were put before the others


def alone(candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    return [[candidate] for candidate in candidates]


class Page:
    """The results in groups of copies, and the documents that have been read for them."""

    def __init__(self, backend: Backend, found: Found, fold: Fold, typed: str = "") -> None:
        """`typed` is the query's wanted words."""
        self._backend, self._plan, self._top, self._complete = backend, *found
        self._groups = (fold if self._plan.search.collapse and not self._top.settled else alone)(self._top.candidates)
        self._documents: dict[str, Document] = {}
        self._scores: dict[str, float] = {}
        self._typed, self._matcher = index_tokens(typed).split(), Matcher(self._plan.query)
        self._is_one_word = " " not in typed
        self._titles: dict[str, Stream] = {}
        self._headings: dict[str, Heading] = {}

    def rescore(self) -> None:
        search, window = self._plan.search, self._groups[:RESCORED]
        if len(window) < 2 or (search.page - 1) * search.size >= RESCORED:
            return
        best = [group[0] for group in window]
        self._read([one.id for one in best])
        documents = [self._documents.get(one.id) or Document(one.id, "") for one in best]
        if not self._is_one_word:  # for which the store's score covers headings already
            self._choose_headings([one.id for one in best])
        headings = [self._headings.get(one.id, Heading()) for one in best]
        fits = [self._title_fit(one.id) for one in best]
        scores = rescore(best, documents, fits, headings, self._typed)
        complete, lift = {one.id for one in self._complete or ()}, max(scores)
        for candidate, fit, score in zip(best, fits, scores, strict=True):
            first = candidate.id in complete or (fit == 1 and bool(complete))
            self._scores[candidate.id] = score + lift * first
        self._groups[:RESCORED] = sorted(window, key=lambda group: -self._scores[group[0].id])

    def results(self) -> Results:
        search, top = self._plan.search, self._top
        page = self._groups[(search.page - 1) * search.size : search.page * search.size]
        shown = self._backend.show(self._plan, top, [one for group in page for one in group]) if page else {}
        page = [present for group in page if (present := [one for one in group if one.id in shown])]
        self._read(ids := [id for group in page for one in group for id in (one.id, shown[one.id].id)])
        self._choose_headings(ids)
        absorbed = len(top.candidates) - len(self._groups)
        total = top.total - absorbed
        return Results(
            total=total,
            hits=tuple(filter(None, (self._hit(group, shown) for group in page))),
            folded=max(top.documents - total, 0),
            # With copies unsettled inside the window, there may be more beyond it.
            estimated=top.estimated or (absorbed > 0 and top.total > WINDOW),
            facets=_site_facets(top.facets, self._groups),
            field_facets={field: _field_facet(top.field_facets.get(field, {})) for field in search.facet_fields},
            partial=0 if self._complete is None else max(total - len(self._complete), 0),
        )

    def as_written(self, replacements: Mapping[Part, str]) -> dict[Part, str]:
        """Corrections are folded words; the results' texts have them with their accents."""
        written = dict(replacements)
        for part, word in replacements.items():
            matcher = Matcher(Query((exact(word, Term(tuple(word.split()))),)))
            texts = (f"{one.title}\n{one.text[:SPELLING_CHARACTERS]}" for one in self._documents.values())
            found = (text[at:to].lower() for text in texts for at, to, _ in matcher.matches(stream(text), 1))
            written[part] = " ".join(next(found, word).split())
        return written

    def _read(self, ids: Sequence[str]) -> None:
        if unread := [id for id in dict.fromkeys(ids) if id not in self._documents]:
            self._documents |= (read := self._backend.documents(unread))
            self._titles.update(zip(read, streams([one.title for one in read.values()]), strict=True))

    def _choose_headings(self, ids: Sequence[str]) -> None:
        wanted = (self._documents.keys() & ids) - self._headings.keys()
        if documents := [self._documents[id] for id in wanted if self._documents[id].outline]:
            for one, outline in zip(documents, outlines(documents), strict=True):
                self._headings[one.id] = best_heading(one, outline, self._matcher.for_document(one), self._typed)

    def _title_fit(self, id: str) -> float:
        """1 for the very title that was typed; else how much of the title the query is, if it is a stretch of it."""
        title = self._titles[id].tokens if id in self._titles and self._typed else ""
        return len(self._typed) / len(title.split()) if f" {' '.join(self._typed)} " in title else 0.0

    def _hit(self, group: Sequence[Candidate], shown: Mapping[str, Shown]) -> Hit | None:
        """Shows the representative, unless the match that gave the cluster its place is clearly better.

        A pinned one is always shown.
        """
        placed = group[0]
        first = min(group, key=lambda one: (shown[one.id].order, shown[one.id].id))
        sites: Counter[str] = Counter()
        for one in group:
            sites.update(shown[one.id].sites)

        def hit(document: Document) -> Hit:
            copies = sum(shown[one.id].size for one in group) - 1
            score = self._scores.get(placed.id, placed.score)
            heading = self._headings.get(document.id, Heading())
            made = make_hit(document, self._titles[document.id], self._matcher, heading)
            other_sites = sum(count > (site == made.site) for site, count in sites.items() if site)
            return replace(
                made, cluster=first.cluster, copies=copies, sites=other_sites, score=score, added=placed.added
            )

        ids = dict.fromkeys([shown[first.id].id, placed.id])
        documents = [self._documents[id] for id in ids if id in self._documents]
        if not documents:
            return None
        if shown[first.id].pinned:
            return hit(documents[0])
        if self._stands_apart(documents[-1], documents[0]):
            return hit(documents[-1])
        usual = hit(documents[0])
        if len(documents) > 1 and usual.missing:
            other, words = hit(documents[1]), len(self._matcher.missing(set()))
            if words - len(other.missing) > CLEARLY_MORE * (words - len(usual.missing)):
                return other
        return usual

    def _stands_apart(self, member: Document, representative: Document) -> bool:
        """Whether only the member has the value by which the cluster was sorted, or the title that was typed."""
        if member is representative:
            return False
        if column := self._plan.sort_column:
            ours, theirs = (
                {one.key for one in field_values(d) if one.column == column} for d in (member, representative)
            )
            return ours != theirs
        if self._plan.search.sort == "date":
            return member.published != representative.published
        ours_fit, their_fit = self._title_fit(member.id), self._title_fit(representative.id)
        return ours_fit > their_fit and (ours_fit == 1 or (ours_fit >= MOST_OF_A_TITLE and not their_fit))


def _site_facets(facets: Sequence[Facet], groups: Sequence[Sequence[Candidate]]) -> tuple[Facet, ...]:
    """A site counts a folded group once."""
    counts = {facet.site: facet.count for facet in facets}
    for group in groups if counts else ():
        for site, members in Counter(candidate.site for candidate in group).items() if len(group) > 1 else ():
            if site in counts:
                counts[site] -= members - 1
    return tuple(Facet(*pair) for pair in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))


def _field_facet(counts: Mapping[str, int]) -> tuple[FieldFacet, ...]:
    """Values that a filter takes as equal, as "Leeds" and "LEEDS", are one."""
    labels: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for key, count in sorted(counts.items(), key=lambda pair: -pair[1]):
        compared, label = split_key(key)
        if label:
            labels.setdefault(compared, label)
            totals[compared] += count
    return tuple(FieldFacet(labels[one], totals[one]) for one in sorted(totals, key=lambda one: (-totals[one], one)))
