"""Builds a result from the document that it shows."""

from copy import deepcopy

from onefold.dedup_core.document import Document
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.query.analysis import Stream, stream
from onefold.es_plugin.query.indexing import field_text
from onefold.es_plugin.results import Hit
from onefold.es_plugin.search.matcher import Matcher
from onefold.es_plugin.search.sections import TOP, Heading, anchor_of, body_of, section_at
from onefold.es_plugin.search.snippets import marked, snippet

ENOUGH_OF_THE_QUERY = 0.5  # a heading with a smaller share of its words says less than the best passage does


def make_hit(document: Document, title: Stream, matcher: Matcher, heading: Heading) -> Hit:
    """Leaves the fields that describe the cluster for the caller to fill in."""
    matcher = matcher.for_document(document)
    in_title = matcher.matches(title)
    found = matcher.required | {match.clause for match in in_title}
    section = heading.section if heading.share >= ENOUGH_OF_THE_QUERY else None
    text = body_of(document, section) if section and section is not TOP else document.text
    passage = snippet(text, matcher)
    if section and heading.share < 1 and matcher.names - passage.found:
        elsewhere = snippet(document.text, matcher)
        if matcher.names <= elsewhere.found:  # the heading has only a part of the name
            section, text, passage = None, document.text, elsewhere
    section = section or (section_at(document.outline, passage.first_match) if passage.found else TOP)
    in_heading = matcher.matches(stream(section.heading)) if section.heading else []
    found |= passage.found | {match.clause for match in in_heading}
    if text is not document.text and matcher.missing(found):
        found |= snippet(document.text, matcher).found
    if document.extra and len(found) < len(matcher.clauses):
        found |= {match.clause for match in matcher.matches(stream(field_text(document)), 1)}
    return Hit(
        id=document.id,
        url=document.url,
        title=document.title,
        snippet=passage.text,
        cluster="",
        copies=0,
        highlight=passage.html,
        site=site_of(document.url),
        sites=0,
        published=document.published,
        score=0.0,
        title_highlight=marked(document.title, matcher.marks(in_title)),
        missing=matcher.missing(found),
        fields=deepcopy(document.extra) if document.extra else {},  # the document may be cached
        section=section.heading,
        section_highlight=marked(section.heading, matcher.marks(in_heading)),
        anchor=anchor_of(document.outline, section),
    )
