"""Runs a search on a backend: from the query string to a page of hits."""

from msgspec.structs import replace

from onefold.es_plugin.query.parser import PASTED_WORDS, parse
from onefold.es_plugin.results import Results, Search
from onefold.es_plugin.search.expansion import Expansion, expand
from onefold.es_plugin.search.page import Fold, Found, Page, alone
from onefold.es_plugin.search.planner import check, field_named
from onefold.es_plugin.search.rescore import RESCORED
from onefold.es_plugin.search.spelling import Spelling, check_spelling, respelled
from onefold.es_plugin.storage.backend import MAX_DEPTH, WINDOW, Backend, Plan

ENOUGH_RESULTS = 10  # if this many have every word of a short query, partial matches are left out


def execute(backend: Backend, search: Search | str, fold: Fold = alone) -> Results:
    """`fold` groups the copies among the top candidates that the store has not joined."""
    plan, parsed = check(search, backend.columns)
    expansion = expand(parsed, plan.search.match, backend)
    typed = plan.search.query
    spelling = check_spelling(expansion, backend) if len(parsed.wanted) <= PASTED_WORDS else Spelling()
    if spelling.corrected:
        plan = replace(plan, search=replace(plan.search, query=respelled(str(typed), spelling.corrected)))
        parsed = parse(str(plan.search.query))
        expansion = expand(parsed, plan.search.match, backend)
    plan = replace(plan, query=expansion.broad)
    if plan.finds_nothing:
        return Results(total=0, hits=())
    page = Page(backend, _find(backend, plan, expansion), fold, parsed.typed)
    if plan.search.sort == "relevance" and plan.search.rescore is None and parsed.wanted:
        page.rescore()
    results = with_facets_as_typed(page.results(), search)
    corrected = page.as_written(spelling.corrected)
    return replace(
        results,
        corrected=respelled(str(typed), corrected) if corrected else "",
        suggested=respelled(str(typed), {**corrected, **spelling.offered}) if spelling.offered else "",
    )


def execute_plan(backend: Backend, plan: Plan, fold: Fold = alone) -> Results:
    """Run a plan as it is, in the backend's order."""
    return Page(backend, _find(backend, plan, Expansion(plan.query)), fold).results()


def with_facets_as_typed(results: Results, search: Search | str) -> Results:
    """A plan spells fields as the store does, but callers look for a facet under the name that they gave."""
    facets, typed = results.field_facets, () if isinstance(search, str) else search.facet_fields
    return replace(results, field_facets={name: facets[field_named(name, facets) or name] for name in typed})


def _find(backend: Backend, plan: Plan, expansion: Expansion) -> Found:
    """A short query needs every word if enough documents have them all. Otherwise any word will do.

    The order that is asked for has no bearing on this, so it never changes which results there are.
    """
    search = plan.search
    end = search.page * search.size
    count = max(end, RESCORED)
    if search.collapse:  # folding takes out less than a window of results
        plan = replace(plan, spare=min(end + WINDOW, MAX_DEPTH) - count)
    if expansion.strict is None or not expansion.short:
        return Found(plan, backend.top(plan, count))
    strict = replace(plan, query=expansion.strict)
    complete = backend.top(strict, count)
    # The choice is made without the filters, so that choosing a facet's value gives the count that it showed.
    unfiltered = Plan(Search(query=search.query, collapse=search.collapse), strict.query)
    if complete.total >= ENOUGH_RESULTS or (
        plan.is_filtered and backend.top(unfiltered, ENOUGH_RESULTS).total >= ENOUGH_RESULTS
    ):
        return Found(strict, complete)
    top = backend.top(plan, count)
    if search.sort == "relevance":
        first = {candidate.result(search) for candidate in complete.candidates}
        rest = [candidate for candidate in top.candidates if candidate.result(search) not in first]
        top = top._replace(candidates=[*complete.candidates, *rest])
    return Found(plan, top, complete.candidates)
