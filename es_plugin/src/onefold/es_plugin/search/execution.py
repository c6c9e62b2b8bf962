"""Runs a search on a backend: from the query string to a page of hits."""

from collections.abc import Sequence

from msgspec.structs import replace

from onefold.es_plugin.query.clauses import Clause, Form, Query
from onefold.es_plugin.query.parser import PASTED_WORDS, Part, parse
from onefold.es_plugin.results import Results, Search
from onefold.es_plugin.search.expansion import Expansion, expand
from onefold.es_plugin.search.page import Fold, Found, Page, alone
from onefold.es_plugin.search.planner import check, field_named
from onefold.es_plugin.search.rescore import RESCORED
from onefold.es_plugin.search.spelling import corrected, corrections
from onefold.es_plugin.storage.backend import MAX_DEPTH, WINDOW, Backend, Plan

ENOUGH_RESULTS = 10  # that have every word of a short query: with a page of those, the others are left out


def execute(backend: Backend, search: Search | str, fold: Fold = alone) -> Results:
    """`fold` groups the copies among the top candidates that the store has not joined."""
    plan, parsed = check(search, backend.columns)
    expansion = expand(parsed, plan.search.match, backend)
    typed = plan.search.query
    replacements = corrections(_lacking(backend, expansion), backend) if len(parsed.wanted) <= PASTED_WORDS else {}
    if replacements:
        plan = replace(plan, search=replace(plan.search, query=corrected(str(typed), replacements)))
        parsed = parse(str(plan.search.query))
        expansion = expand(parsed, plan.search.match, backend)
    plan = replace(plan, query=expansion.broad, receipt=expansion.frequencies and expansion.frequencies.receipt)
    if plan.finds_nothing:
        return Results(total=0, hits=())
    page = Page(backend, _find(backend, plan, expansion), fold, counted=expansion.frequencies is not None)
    if plan.search.sort == "relevance" and plan.search.rescore is None and parsed.wanted:
        page.rescore(" ".join(part.typed for part in parsed.wanted), expansion.phrase if expansion.short else None)
    results = with_facets_as_typed(page.results(), search)
    if replacements:
        return replace(results, corrected=corrected(str(typed), page.as_written(replacements)))
    return results


def execute_plan(backend: Backend, plan: Plan, fold: Fold = alone) -> Results:
    """Run a plan as it is, in the backend's order."""
    return Page(backend, _find(backend, plan, Expansion(plan.query)), fold).results()


def with_facets_as_typed(results: Results, search: Search | str) -> Results:
    """A plan spells fields as the store does, but callers look for a facet under the name that they gave."""
    facets, typed = results.field_facets, () if isinstance(search, str) else search.facet_fields
    return replace(results, field_facets={name: facets[field_named(name, facets) or name] for name in typed})


def _lacking(backend: Backend, expansion: Expansion) -> list[Part]:
    """The words that the store has in no form."""

    def is_found(part: Part, forms: Sequence[Form]) -> bool:
        query = Query((Clause(part.typed, tuple(forms)),))
        return bool(forms and backend.top(Plan(Search(query=part.typed, collapse=False), query), 1).total)

    return [part for part, forms in expansion.unknown.items() if not is_found(part, forms)]


def _find(backend: Backend, plan: Plan, expansion: Expansion) -> Found:
    """Needs every word if enough documents have them all; else any word, with those that have all first.

    Without relevance to put weak matches last, one document that has every word is enough.
    """
    search = plan.search
    end = search.page * search.size
    count = max(end, RESCORED)
    if search.collapse:  # folding takes out less than a window of results
        plan = replace(plan, spare=min(end + WINDOW, MAX_DEPTH) - count)
    by_relevance = search.sort == "relevance"
    if expansion.strict is None or (by_relevance and not expansion.short):
        return Found(plan, backend.top(plan, count))
    strict = replace(plan, query=expansion.strict)
    complete = backend.top(strict, count)
    enough = ENOUGH_RESULTS if by_relevance else 1
    # The choice is made without the filters, so that choosing a facet's value gives the count that it showed.
    unfiltered = Plan(Search(query=search.query, collapse=search.collapse), strict.query, receipt=plan.receipt)
    if complete.total >= enough or (plan.is_filtered and backend.top(unfiltered, enough).total >= enough):
        return Found(strict, complete)
    top = backend.top(plan, count)
    first = {candidate.result(search) for candidate in complete.candidates}
    rest = [candidate for candidate in top.candidates if candidate.result(search) not in first]
    return Found(plan, top._replace(candidates=[*complete.candidates, *rest]), complete.candidates)
