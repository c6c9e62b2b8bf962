"""Reads a response's headers: their text, their times, and what lets a site answer 304 next time."""

from email.utils import parsedate_to_datetime

from scrapy.http import Response

from onefold.crawler.recrawl.changes import PageState


def header(response: Response, name: str) -> str:
    return (response.headers.get(name) or b"").decode(errors="replace").strip()


def http_time(text: str) -> float | None:
    try:
        return parsedate_to_datetime(text).timestamp()
    except (ValueError, OverflowError):
        return None


def validators(response: Response) -> PageState:
    """A Last-Modified of this very second is of no use: the page may change again within the second."""
    last_modified = header(response, "Last-Modified")
    modified, now = http_time(last_modified), http_time(header(response, "Date"))
    is_past = modified is not None and (now is None or modified < now)
    return PageState(etag=header(response, "ETag"), last_modified=last_modified if is_past else "")
