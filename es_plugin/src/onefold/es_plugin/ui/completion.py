"""A search whose last word may be unfinished, for results that follow the typing."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from onefold.es_plugin.results import Results, Search
from onefold.es_plugin.search.searcher import Searcher

if TYPE_CHECKING:
    from onefold.es_plugin.search.foreign import ForeignSearcher


def search_completed(searcher: "Searcher | ForeignSearcher", search: Search) -> Results:
    """Searches as typed if the best result has the last word, and else for the first suggestion.

    As after a correction of spelling, `corrected` is then the query that was searched.
    """
    results, typed = searcher.search(search), str(search.query)
    if not typed[-1:].strip():
        return results
    lacks_it = not results.hits or any(typed.endswith(word) for word in results.hits[0].missing)
    suggestions = searcher.suggest(typed) if lacks_it or results.corrected else []
    if not suggestions:
        return results
    longer = next((one for one in suggestions if one.casefold().startswith(typed.casefold())), suggestions[0])
    completed = searcher.search(replace(search, query=longer))
    return replace(completed, corrected=longer) if completed.hits else results
