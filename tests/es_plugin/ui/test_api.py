"""The JSON API and its description."""

import json
import re

import pytest
from click.testing import CliRunner

from onefold.cli.main import main


@pytest.mark.parametrize(
    ("parameters", "arguments"),
    [
        ({"q": "strike"}, ["strike"]),
        ({}, []),
        (
            {"q": "harbour", "page": 2, "size": 3, "collapse": "false"},
            ["harbour", "--page=2", "--size=3", "--no-collapse"],
        ),
        ({"site": "wire.example", "sort": "date", "facets": 1}, ["--site=wire.example", "--sort=date", "--facets"]),
    ],
)
def test_search_gives_the_json_of_the_command(ui, stories, parameters, arguments):
    printed = json.loads(CliRunner().invoke(main, ["search", "--store", stories, "--json", *arguments]).stdout)
    assert printed["hits"]
    assert ui.get("/api/search", **parameters).json == printed


def test_cluster(ui):
    name = ui.get("/api/search", q="strike").json["hits"][0]["cluster"]
    cluster = ui.get(f"/api/cluster/{name}", size=2, page=2).json
    assert (cluster["total"], cluster["representative"]["id"]) == (4, "original")
    assert [member["id"] for member in cluster["members"]] == ["late", "undated"]
    missing = ui.get("/api/cluster/none")
    assert (missing.status, "no cluster" in missing.json["error"]) == (404, True)


def test_compare(ui):
    found = ui.get("/api/compare", a="monday", b="https://gazette.example/tue").json
    assert (found["copy"], found["b"]["id"]) == (False, "tuesday")
    assert found["b"]["text"][slice(*found["b"]["figures"][0])] == "230"
    assert found["a"]["text"][slice(*found["a"]["shared"][0])].startswith("Ferry report.")
    assert "`b` is missing" in ui.get("/api/compare", a="monday").json["error"]


def test_document_overview_and_health(ui):
    assert ui.get("/api/document", id="notes/a.txt").json["text"].startswith("A memo")
    assert ui.get("/api/overview").json["cluster_sizes"] == {"1": 19, "4": 1}
    assert ui.get("/health").json == {"status": "ok"}


def test_the_description_is_whole_and_true(ui):
    answer = ui.get("/openapi.json")
    paths, schemas = answer.json["paths"], answer.json["components"]["schemas"]
    assert set(re.findall(r"#/components/schemas/(\w+)", answer.text)) == set(schemas)
    assert ui.get("/api").texts(".endpoint h2 code") == list(paths)
    assert "onefold search --json" in ui.get("/api").texts("p code")
    name = ui.get("/api/search").json["hits"][0]["cluster"]
    for path, methods in paths.items():
        reference = methods["get"]["responses"]["200"]["content"]["application/json"]["schema"]["$ref"]
        named = {} if path in ("/api/search", "/api/suggest") else {"a": "late", "b": "repost", "id": "late"}
        found = ui.get(path.format(cluster=name), **named).json
        assert found.keys() == schemas[reference.rpartition("/")[2]]["properties"].keys()
