"""The report's findings as flat lists, for CSV and JSON."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from onefold.es_plugin.ui.report.pages import Page

if TYPE_CHECKING:
    from onefold.es_plugin.ui.report.audit import Finding
    from onefold.es_plugin.ui.report.findings import Findings

Row = dict[str, Any]

_PAGE = ("id", "url", "title")
_COPY = (*_PAGE, "published", "cluster", "copy_of", "share", "probability", "why")
_GROUPED = ("group", *_PAGE, "canonical", "cluster")
COLUMNS = {
    "copies": _COPY,
    "reasons": ("why", "copies"),
    "fields": ("field", "rows", "value", "id", "other_value", "other_id"),
    "clusters": ("cluster", "size", "sites", *_PAGE),
    "unsure": _COPY,
    "sites": ("site", "pages", "copies"),
    "copying": ("source", "site", "stories", "later", "median_hours_later"),
    "same-body": _GROUPED,
    "no-canonical": (*_PAGE, "problem", "original"),
    "bad-canonical": (*_PAGE, "problem", "canonical"),
    "same-title": _GROUPED,
    "no-title": _PAGE,
}


def rows_of(found: "Findings", name: str) -> list[Row]:
    return [dict(zip(COLUMNS[name], values, strict=True)) for values in _values(found, name)]


def _values(found: "Findings", name: str) -> Iterable[Sequence[object]]:
    match name:
        case "copies":
            return (page.values(_COPY) for page in found.copies)
        case "reasons":
            return found.reasons
        case "fields":
            return ((field, rows, values[0], ids[0], values[1], ids[1]) for field, rows, values, ids in found.fields)
        case "clusters":
            return ((some[0].cluster, len(some), sites, *some[0].values(_PAGE)) for some, sites in found.clusters)
        case "unsure":
            return (page.values(_COPY) for page in found.unsure)
        case "sites":
            return found.sites
        case "copying":
            return found.flows
        case "same-body":
            return _in_groups(found.audit.same_body)
        case "no-canonical":
            return _with_problems(found.audit.no_canonical)
        case "bad-canonical":
            return _with_problems(found.audit.bad_canonical)
        case "same-title":
            return _in_groups(found.audit.same_title)
        case "no-title":
            return (page.values(_PAGE) for page in found.audit.no_title)
    raise KeyError(name)


def _in_groups(groups: Iterable[Sequence[Page]]) -> Iterable[Sequence[object]]:
    return ((number, *page.values(_GROUPED[1:])) for number, group in enumerate(groups, 1) for page in group)


def _with_problems(findings: "Iterable[Finding]") -> Iterable[Sequence[object]]:
    return ((*page.values(_PAGE), problem, target) for page, problem, target in findings)
