"""When a sitemap's `lastmod` is enough to leave a page unfetched."""

from datetime import UTC, datetime

from onefold.crawler.recrawl.absences import DAY_SECONDS
from onefold.crawler.recrawl.changes import PageState

TRUSTED_SECONDS = 7 * DAY_SECONDS  # some sitemaps never change a date, and some keep pages that are gone
DAY_ENDS_WITHIN = 36 * 3600  # of its start in UTC, in every time zone


def is_fresh(state: PageState, lastmod: str, now: float) -> bool:
    """A listing is always fetched: it gains links without a new `lastmod`, and they lead to the new pages."""
    if not lastmod or lastmod != state.lastmod or state.role == "listing":
        return False
    if not 0 <= now - state.checked <= TRUSTED_SECONDS:  # a check in the future was made under a wrong clock
        return False
    modified = datetime.fromisoformat(lastmod).replace(tzinfo=UTC).timestamp()
    return state.checked >= modified + (0 if "T" in lastmod else DAY_ENDS_WITHIN)  # it may change twice in a day
