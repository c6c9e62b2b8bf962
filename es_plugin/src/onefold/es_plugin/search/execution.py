"""Runs a search on a backend: from the query string to a page of hits."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import Term, index_tokens
from onefold.es_plugin.query.clauses import Query, exact
from onefold.es_plugin.query.fields import field_values, split_key
from onefold.es_plugin.query.parser import PASTED_WORDS, Part, parse
from onefold.es_plugin.results import Facet, FieldFacet, Hit, Results, Search
from onefold.es_plugin.search.expansion import Expansion, expand
from onefold.es_plugin.search.hits import make_hit
from onefold.es_plugin.search.matcher import Matcher
from onefold.es_plugin.search.planner import check
from onefold.es_plugin.search.rescore import RESCORED, Reading, rescore, title_fit
from onefold.es_plugin.search.spelling import corrected, corrections
from onefold.es_plugin.storage.backend import MAX_DEPTH, WINDOW, Backend, Candidate, Plan, Shown, Top

ENOUGH_RESULTS = 10  # that have every word of a short query: with a page of those, the others are left out
SPELLING_CHARACTERS = 10_000  # of each result, searched for how a corrected word is written

Fold = Callable[[Sequence[Candidate]], list[list[Candidate]]]


class _Found(NamedTuple):
    plan: Plan
    top: Top
    complete: Sequence[Candidate] | None = None  # those that have every word, if they were put before the others


def _alone(candidates: Sequence[Candidate]) -> list[list[Candidate]]:
    return [[candidate] for candidate in candidates]


def execute(backend: Backend, search: Search | str, fold: Fold = _alone) -> Results:
    """`fold` groups the copies among the top candidates that the store has not joined."""
    plan, parsed = check(search, backend.columns)
    expansion = expand(parsed, plan.search.match, backend)
    typed = plan.search.query
    replacements = corrections(expansion.unknown, backend) if len(parsed.wanted) <= PASTED_WORDS else {}
    if replacements:
        plan = replace(plan, search=replace(plan.search, query=corrected(str(typed), replacements)))
        parsed = parse(str(plan.search.query))
        expansion = expand(parsed, plan.search.match, backend)
    plan = replace(plan, query=expansion.broad, receipt=expansion.frequencies and expansion.frequencies.receipt)
    if plan.finds_nothing:
        return Results(total=0, hits=())
    page = _Page(backend, _find(backend, plan, expansion), fold, counted=expansion.frequencies is not None)
    if plan.search.sort == "relevance" and plan.search.rescore is None and parsed.wanted:
        page.rescore(" ".join(part.typed for part in parsed.wanted), expansion.phrase if expansion.short else None)
    results = page.results()
    if replacements:
        return replace(results, corrected=corrected(str(typed), page.as_written(replacements)))
    return results


def execute_plan(backend: Backend, plan: Plan, fold: Fold = _alone) -> Results:
    """Run a plan as it is, in the backend's order."""
    return _Page(backend, _Found(plan, backend.top(plan, _depth(plan.search))), fold).results()


def _depth(search: Search) -> int:
    end = search.page * search.size
    # Folding takes out less than a window of results.
    return min(end + WINDOW, MAX_DEPTH) if search.collapse else max(end, RESCORED)


def _find(backend: Backend, plan: Plan, expansion: Expansion) -> _Found:
    """Needs every word if enough documents have them all; else any word, with those that have all first.

    Without relevance to put weak matches last, one document that has every word is enough.
    """
    search, count = plan.search, _depth(plan.search)
    by_relevance = search.sort == "relevance"
    if expansion.strict is None or (by_relevance and not expansion.short):
        return _Found(plan, backend.top(plan, count))
    strict = replace(plan, query=expansion.strict)
    complete = backend.top(strict, count)
    enough = ENOUGH_RESULTS if by_relevance else 1
    # The choice is made without the filters, so that choosing a facet's value gives the count that it showed.
    unfiltered = Plan(Search(query=search.query, collapse=search.collapse), strict.query, receipt=plan.receipt)
    filtered = plan.filters or search.sites or search.since or search.until or search.changed_since or search.filters
    if complete.total >= enough or (filtered and backend.top(unfiltered, enough).total >= enough):
        return _Found(strict, complete)
    top = backend.top(plan, count)
    first = {_result_of(candidate, search) for candidate in complete.candidates}
    rest = [candidate for candidate in top.candidates if _result_of(candidate, search) not in first]
    return _Found(plan, top._replace(candidates=[*complete.candidates, *rest][:count]), complete.candidates)


def _result_of(candidate: Candidate, search: Search) -> str:
    return candidate.cluster if search.collapse else candidate.id


class _Page:
    """The results in groups of copies, and the documents that have been read for them."""

    def __init__(self, backend: Backend, found: _Found, fold: Fold, *, counted: bool = True) -> None:
        """Unless the store `counted` the query's words, it may have matched forms that the plan does not list."""
        self._counted = counted
        self._backend, self._plan, self._top, self._complete = backend, *found
        self._groups = (fold if self._plan.search.collapse else _alone)(found.top.candidates)
        self._documents: dict[str, Document] = {}
        self._scores: dict[str, float] = {}
        self._typed: list[str] = []

    def rescore(self, typed: str, phrase: Term | None) -> None:
        self._typed = index_tokens(typed).split()
        search, window = self._plan.search, self._groups[:RESCORED]
        if len(window) < 2 or (search.page - 1) * search.size >= RESCORED:
            return
        best = [group[0] for group in window]
        self._read([candidate.id for candidate in best])
        readings = [Reading(self._documents.get(one.id) or Document(one.id, "")) for one in best]
        scores = rescore(best, readings, self._typed, phrase)
        complete, lift = {one.id for one in self._complete or ()}, max(scores)
        for candidate, reading, score in zip(best, readings, scores, strict=True):
            first = bool(complete) and (candidate.id in complete or title_fit(reading, self._typed) == 1)
            self._scores[candidate.id] = score + lift * first
        self._groups[:RESCORED] = sorted(window, key=lambda group: -self._scores[group[0].id])

    def results(self) -> Results:
        search, top = self._plan.search, self._top
        page = self._groups[(search.page - 1) * search.size : search.page * search.size]
        shown = self._backend.show(self._plan, top, [one for group in page for one in group]) if page else {}
        page = [present for group in page if (present := [one for one in group if one.id in shown])]
        self._read([id for group in page for one in group for id in (one.id, shown[one.id].id)])
        matcher = Matcher(self._plan.query) if self._counted else Matcher.of(self._plan, self._documents.values())
        absorbed = len(top.candidates) - len(self._groups)
        total = top.total - absorbed
        return Results(
            total=total,
            hits=tuple(filter(None, (self._hit(group, shown, matcher) for group in page))),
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
            found = (text[match.start : match.end].lower() for text in texts for match in matcher.matches(text, 1))
            written[part] = " ".join(next(found, word).split())
        return written

    def _read(self, ids: Sequence[str]) -> None:
        if unread := [id for id in dict.fromkeys(ids) if id not in self._documents]:
            self._documents |= self._backend.documents(unread)

    def _hit(self, group: Sequence[Candidate], shown: Mapping[str, Shown], matcher: Matcher) -> Hit | None:
        """Shows the representative, unless the match that gave the cluster its place is clearly better."""
        placed = group[0]
        first = min(group, key=lambda one: (shown[one.id].order, shown[one.id].id))
        sites = sum((Counter(shown[one.id].sites) for one in group), Counter[str]())

        def hit(document: Document) -> Hit:
            copies = sum(shown[one.id].size for one in group) - 1
            score = self._scores.get(placed.id, placed.score)
            made = make_hit(document, matcher, cluster=first.cluster, copies=copies, sites=0, score=score)
            return replace(made, sites=len((sites - Counter([made.site])).keys() - {""}))

        ids = dict.fromkeys([shown[first.id].id, placed.id])
        documents = [self._documents[id] for id in ids if id in self._documents]
        if not documents:
            return None
        if self._stands_apart(documents[-1], documents[0]):
            return hit(documents[-1])
        usual = hit(documents[0])
        if len(documents) > 1 and usual.missing:
            other = hit(documents[1])
            if 2 * (len(usual.missing) - len(other.missing)) > len(matcher.missing(set())) - len(usual.missing):
                return other
        return usual

    def _stands_apart(self, member: Document, representative: Document) -> bool:
        """Whether the member has the value by which the cluster was sorted, or the title that was typed, alone."""
        if member is representative:
            return False
        if column := self._plan.sort_column:
            ours, theirs = (
                {one.key for one in field_values(d) if one.column == column} for d in (member, representative)
            )
            return ours != theirs
        if self._plan.search.sort == "date":
            return member.published != representative.published
        ours_fit, their_fit = (title_fit(Reading(one), self._typed) for one in (member, representative))
        return ours_fit > their_fit and (ours_fit == 1 or (ours_fit >= 1 / 2 and not their_fit))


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
