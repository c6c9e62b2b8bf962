"""How large one search may be on a public server. `allowance` limits how many a client may make."""

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.results import Search

MAX_QUERY_CHARACTERS = 300
MAX_SIZE = 50
MAX_DEPTH = 1_000
MAX_FACET_SIZE = 200
MAX_FACET_FIELDS = 5
MAX_FILTERS = 30  # sites and fields together


def check_public(search: Search) -> None:
    for what, count, most in (
        ("characters in a query", len(search.query), MAX_QUERY_CHARACTERS),
        ("results on a page", search.size, MAX_SIZE),
        ("results for one search", search.page * search.size, MAX_DEPTH),
        ("values in a facet", search.facet_size, MAX_FACET_SIZE),
        ("counted fields", len(search.facet_fields), MAX_FACET_FIELDS),
        ("filters", len(search.filters) + len(search.sites), MAX_FILTERS),
    ):
        if count > most:
            raise InputError(f"this server allows at most {most:,} {what}: ask for fewer")
