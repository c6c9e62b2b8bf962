"""The report's findings as flat lists, for CSV and JSON."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from onefold.es_plugin.ui.report.pages import Page

if TYPE_CHECKING:
    from onefold.es_plugin.ui.report.audit import Finding
    from onefold.es_plugin.ui.report.findings import Findings

Row = dict[str, Any]
Values = Iterable[Sequence[object]]

_PAGE = ("id", "url", "title")
_COPY = (*_PAGE, "published", "cluster", "copy_of", "share", "probability", "why")
_GROUPED = ("group", *_PAGE, "canonical", "cluster")


class Table(NamedTuple):
    columns: tuple[str, ...]
    values: Callable[["Findings"], Values]

    def rows(self, found: "Findings") -> list[Row]:
        return [dict(zip(self.columns, values, strict=True)) for values in self.values(found)]


def _fields(found: "Findings") -> Values:
    return ((field, rows, values[0], ids[0], values[1], ids[1]) for field, rows, values, ids in found.fields)


def _clusters(found: "Findings") -> Values:
    return ((members[0].cluster, len(members), sites, *members[0].values(_PAGE)) for members, sites in found.clusters)


def _in_groups(groups: Iterable[Sequence[Page]]) -> Values:
    return ((number, *page.values(_GROUPED[1:])) for number, group in enumerate(groups, 1) for page in group)


def _with_problems(findings: "Iterable[Finding]") -> Values:
    return ((*page.values(_PAGE), problem, target) for page, problem, target in findings)


LISTS = {
    "copies": Table(_COPY, lambda found: (page.values(_COPY) for page in found.copies)),
    "reasons": Table(("why", "copies"), lambda found: found.reasons),
    "fields": Table(("field", "rows", "value", "id", "other_value", "other_id"), _fields),
    "clusters": Table(("cluster", "size", "sites", *_PAGE), _clusters),
    "unsure": Table(_COPY, lambda found: (page.values(_COPY) for page in found.unsure)),
    "sites": Table(("site", "pages", "copies"), lambda found: found.sites),
    "copying": Table(("source", "site", "stories", "later", "median_hours_later"), lambda found: found.flows),
    "same-body": Table(_GROUPED, lambda found: _in_groups(found.audit.same_body)),
    "no-canonical": Table((*_PAGE, "problem", "original"), lambda found: _with_problems(found.audit.no_canonical)),
    "bad-canonical": Table((*_PAGE, "problem", "canonical"), lambda found: _with_problems(found.audit.bad_canonical)),
    "same-title": Table(_GROUPED, lambda found: _in_groups(found.audit.same_title)),
    "no-title": Table(_PAGE, lambda found: (page.values(_PAGE) for page in found.audit.no_title)),
}
