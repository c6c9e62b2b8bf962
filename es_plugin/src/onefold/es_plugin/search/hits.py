"""Builds a result from the document that it shows."""

from copy import deepcopy

from onefold.dedup_core.document import Document
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.query.indexing import field_text
from onefold.es_plugin.results import Hit
from onefold.es_plugin.search.matcher import Matcher
from onefold.es_plugin.search.snippets import marked, snippet


def make_hit(document: Document, matcher: Matcher, *, cluster: str, copies: int, sites: int, score: float) -> Hit:
    passage, in_title = snippet(document.text, matcher), matcher.matches(document.title)
    found = passage.found | {match.clause for match in in_title}
    if document.extra and len(found) < len(matcher.clauses):
        found |= {match.clause for match in matcher.matches(field_text(document), 1)}
    return Hit(
        id=document.id,
        url=document.url,
        title=document.title,
        snippet=passage.text,
        cluster=cluster,
        copies=copies,
        highlight=passage.html,
        site=site_of(document.url),
        sites=sites,
        published=document.published,
        score=score,
        title_highlight=marked(document.title, in_title),
        missing=matcher.missing(found),
        fields=deepcopy(document.extra),  # the document may be cached
    )
