"""Writes the report's page."""

from base64 import b64encode
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from markupsafe import Markup

from onefold.es_plugin.ui.clusters.marking import Marks, marks
from onefold.es_plugin.ui.rendering.templating import templates
from onefold.es_plugin.ui.report.copying import busiest
from onefold.es_plugin.ui.report.downloads import RowWriter, downloads
from onefold.es_plugin.ui.report.findings import Findings
from onefold.es_plugin.ui.report.lists import LISTS
from onefold.es_plugin.ui.report.pages import Page

LISTED = 20  # clusters, sites, groups or pages of one list; its downloads have the rest
MEMBERS_LISTED = 8  # of one cluster or group
PAIRS_SHOWN = 10
SITES_IN_PICTURE = 12
SHOWN_CHARACTERS = 6_000  # of each text of a pair
COMPARED_CHARACTERS = 50_000  # more than is shown, since a shown passage may come later in the other text

_STYLES = ("base.css", "pages.css", "report.css")


class Side(NamedTuple):
    page: Page
    text: str
    characters: int  # of the whole text
    marks: Marks


def report_html(findings: Findings, source: str, write_rows: RowWriter) -> str:
    """`source` names the files or the store."""
    static = files("onefold.es_plugin.ui") / "static"
    return templates.get_template("report.html").render(
        found=findings,
        source=source,
        made=datetime.now(UTC).isoformat(),
        pairs=list(islice(_pairs(findings), PAIRS_SHOWN)),
        pictured=busiest(findings.flows, SITES_IN_PICTURE),
        stories={(flow.source, flow.site): flow.stories for flow in findings.flows},
        downloads=downloads({name: table.rows(findings) for name, table in LISTS.items()}, write_rows),
        styles=Markup("".join((static / name).read_text("utf-8") for name in _STYLES)),
        icon=f"data:image/svg+xml;base64,{b64encode((static / 'icon.svg').read_bytes()).decode()}",
        LISTED=LISTED,
        MEMBERS_LISTED=MEMBERS_LISTED,
    )


def _pairs(findings: Findings) -> Iterator[list[Side]]:
    """The least sure merges: the page that was joined, and its copy."""
    members = {(page.cluster, page.id): page for cluster in findings.clusters for page in cluster.members[::-1]}
    for copy in findings.unsure:
        if not copy.reference and (joined := members.get((copy.cluster, copy.compared_with))):
            first, second = texts = findings.text_of(joined), findings.text_of(copy)
            marked = marks(first[:COMPARED_CHARACTERS], second[:COMPARED_CHARACTERS], copy.share or 0)
            sides = zip((joined, copy), texts, marked, strict=True)
            yield [Side(page, text[:SHOWN_CHARACTERS], len(text), spans) for page, text, spans in sides]
