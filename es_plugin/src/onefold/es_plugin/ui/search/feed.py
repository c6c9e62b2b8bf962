"""Any search as an Atom feed, in which a story is news once: when its first page is stored."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from onefold.es_plugin.results import Hit, Search
from onefold.es_plugin.storage.protocol import Store
from onefold.es_plugin.storage.settings import is_settled
from onefold.es_plugin.ui.rendering.display import address
from onefold.es_plugin.ui.rendering.headings import headed
from onefold.es_plugin.ui.rendering.templating import templates
from onefold.es_plugin.ui.search.parameters import SEARCH_PARAMETERS, SearchParameters, parameters, refuse_unknown
from onefold.es_plugin.ui.source import Served

ENTRIES = 50  # unless the address gives a size
SPARE = 50  # further results that are read, since some of the newest are only later copies of old stories

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_EPOCH = "1970-01-01T00:00:00Z"

router = APIRouter(include_in_schema=False)


class Story(NamedTuple):
    added: str  # when its first page was stored
    hit: Hit


def feed_address(search: Search) -> str:
    """Without the parameters that only arrange a page of results."""
    kept = ("q", "match", "site", "since", "until", "filter", "collapse")
    return address("/feed", {name: value for name, value in parameters(search).items() if name in kept})


@router.api_route("/feed", methods=["GET", "HEAD"])
def feed(request: Request, source: Served, search: SearchParameters) -> Response:
    refuse_unknown(request, SEARCH_PARAMETERS)
    size = search.size if "size" in request.query_params else ENTRIES
    # Require every word, with no spelling correction: someone who watches a name wants only that name.
    match = "all" if search.match == "all" else "every"
    results = source.own_searcher().search(replace(search, match=match, sort="added", page=1, size=size + SPARE))
    hits = headed(source.store(), results.hits)
    stories = _stories(source.store(), hits) if search.collapse else [Story(_instant(hit.added), hit) for hit in hits]
    if results.total > len(hits):  # drop old stories that are among the hits only because of a recent copy
        stories = [story for story in stories if story.added >= _instant(hits[-1].added)]
    stories = sorted(stories, key=lambda story: story.added, reverse=True)[:size]
    xml = templates.get_template("feed.xml").render(
        search=search,
        stories=stories,
        updated=stories[0].added if stories else _EPOCH,
        base=str(request.base_url).rstrip("/"),
        own=feed_address(search),
        page=address("/", parameters(replace(search, page=1))),
        public=source.public,
    )
    body = _NOT_XML.sub(" ", xml).encode()
    tag = f'"{xxh3_64_hexdigest(body)}"'
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers={"ETag": tag})
    return Response(body, headers={"ETag": tag}, media_type="application/atom+xml; charset=utf-8")


def _stories(store: Store, hits: Sequence[Hit]) -> list[Story]:
    if not is_settled(store):  # a page that is still to be judged may prove a copy
        sort_keys = {entry.id: entry.sort_key for entry in store.entries("id", [hit.id for hit in hits])}
        queued = store.queued_among(list(sort_keys.values()))
        hits = [hit for hit in hits if sort_keys.get(hit.id) not in queued]
    clusters = sorted({hit.cluster for hit in hits if hit.copies})
    members = store.backend().members(clusters, "added", 0, 1) if clusters else {}
    firsts = {cluster: first.crawled for cluster, (_, entries) in members.items() for first in entries}
    return [Story(_instant(firsts.get(hit.cluster, hit.added)), hit) for hit in hits]


def _instant(added: str) -> str:
    """Pad a bare day to midnight: stores from earlier releases recorded no time."""
    return added + _EPOCH[len(added) :]
