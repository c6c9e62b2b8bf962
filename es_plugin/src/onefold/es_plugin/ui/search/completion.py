"""A search whose last word may be unfinished, for results that follow the typing."""

import re
from typing import TYPE_CHECKING

from msgspec.structs import replace

from onefold.es_plugin.results import Results, Search
from onefold.es_plugin.search.searcher import Searcher

if TYPE_CHECKING:
    from onefold.es_plugin.search.foreign import ForeignSearcher

ENOUGH_RESULTS = 3  # with fewer, the typed word is probably unfinished and matches only by accident

_COMPOUND = re.compile(r"\A\w+[-._]\w|\A[a-z]+[A-Z]")


def search_completed(searcher: "Searcher | ForeignSearcher", search: Search) -> Results:
    """Searches as typed, or for the first suggestion if that finds more where the typed words find little.

    As after a correction of spelling, `corrected` is then the query that was searched.
    """
    results, typed = searcher.search(search), str(search.query)
    if not typed[-1:].strip():
        return results
    found = 0 if results.corrected else _with_last_word(results, typed)
    if found and _COMPOUND.search(last := typed.split()[-1]):  # "select_rel" also matches its two parts far apart
        found = min(found, searcher.search(replace(search, query=last, match="all", page=1, size=1)).total)
    if found >= ENOUGH_RESULTS:
        return results
    suggestions = searcher.suggest(search)
    if not suggestions or (found and typed.casefold() in map(str.casefold, suggestions)):
        return results
    longer = next((one for one in suggestions if one.casefold().startswith(typed.casefold())), "")
    if found and not longer:
        return results
    completed = searcher.search(replace(search, query=longer or suggestions[0]))
    better = completed.total - completed.partial > found
    return replace(completed, corrected=longer or suggestions[0]) if better else results


def _with_last_word(results: Results, typed: str) -> int:
    """How many results have every word; 0 if even the best hit lacks the last one."""
    if any(typed.endswith(word) for hit in results.hits[:1] for word in hit.missing):
        return 0
    return results.total - results.partial
