"""A page of search results, as text for a terminal."""

import re
from collections.abc import Sequence
from html import unescape

import click

from onefold.cli.terminal import counted, harmless
from onefold.es_plugin.query.fields import leaves, parse_filter
from onefold.es_plugin.results import Hit, Results, Search


def print_results(request: Search, results: Results, filters: Sequence[str]) -> None:
    """`filters` are as they were typed. A hit shows the fields that it was filtered, sorted or counted by."""
    if results.corrected:
        click.echo(f"Showing results for: {harmless(results.corrected)} (--match all searches as typed)\n", err=True)
    if results.suggested:
        click.echo(f"Did you mean: {harmless(results.suggested)}\n", err=True)
    named = [request.sort.removeprefix("-"), *request.facet_fields]
    named += (parse_filter(text).field for text in filters)
    for number, hit in enumerate(results.hits, (request.page - 1) * request.size + 1):
        click.echo(_card(number, hit, named))
    for facet in results.facets:
        click.echo(f"{facet.count:7,}  {harmless(facet.site)}")
    for field, values in results.field_facets.items():
        for value in values:
            click.echo(f"{value.count:7,}  {harmless(field)}={harmless(value.value)}")
    click.echo(_summary(request, results), err=True)


def _card(number: int, hit: Hit, fields: list[str]) -> str:
    """`fields` are those of the document's own that are shown."""
    place = hit.link or hit.id
    copies = counted(hit.copies, "copy", "copies") + (f" on {counted(hit.sites, 'site')}" * bool(hit.sites))
    facts = " · ".join(filter(None, [place if hit.title else "", hit.published[:10], copies if hit.copies else ""]))
    parts = map(unescape, re.split("</?mark>", harmless(hit.highlight)))
    passage = "".join(click.style(part, bold=True) if at % 2 else part for at, part in enumerate(parts))
    shown = set(map(str.casefold, fields))
    own = harmless(" · ".join(f"{name}: {value}" for name, value in leaves(hit.fields) if name.casefold() in shown))
    missing = hit.missing and click.style(f"Missing: {harmless(', '.join(hit.missing))}", dim=True)
    lines = facts and click.style(harmless(facts), fg="green"), passage, own, missing
    body = "".join(f"   {line}\n" for line in lines if line)
    heading = " › ".join(filter(None, [hit.title or place, hit.section]))
    return f"{number}. {click.style(harmless(heading), bold=True)}\n{body}"


def _summary(request: Search, results: Results) -> str:
    if not results.total:
        return "No results."
    summary = "About " * results.estimated + counted(results.total, "result")
    if results.folded:
        summary += f", {counted(results.folded, 'copy', 'copies')} folded"
    if results.partial:
        summary += f"; {results.total - results.partial or 'none'} with every word"
    pages = -(-results.total // request.size)
    return summary + (f"; page {request.page:,} of {pages:,}." if pages > 1 or request.page > 1 else ".")
