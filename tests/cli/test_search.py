"""`onefold search`."""

import json
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from fielded import with_fields
from onefold.cli.main import main
from onefold.es_plugin.embedded.store import EmbeddedStore
from placed import put, record, sort_key_of

STORY = "The storm shut the harbour. Ferries & tugs wait."


@pytest.fixture(autouse=True)
def filled(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ONEFOLD_STORE", raising=False)
    records = [
        record("a", STORY, title="Port closed", published="2026-03-01T08:00:00Z"),
        record("b", STORY, core="a", site="b.example"),
        record("\x1b[2J", "storm \x1b]0;x\x07 \x9b31m \u202e", title="\x1b[31m\x9b\r\nRed"),
    ]
    records[0] = with_fields(records[0], town="Leeds", price="12.50")
    records[2] = with_fields(records[2], town="York", price="9")
    with closing(EmbeddedStore("onefold.db", create=True)) as store:
        put(store, records, [sort_key_of("b"), sort_key_of("\x1b[2J")])


def search(*arguments, **options):
    return CliRunner().invoke(main, ["search", *arguments], **options)


def found(*arguments):
    return sorted(hit["id"] for hit in json.loads(search("--json", *arguments).stdout)["hits"])


def test_results_go_to_standard_output_and_the_summary_to_standard_error():
    result = search("harbour", "storm", "--match", "all")
    assert result.stdout == f"1. Port closed\n   https://a.example/a · 2026-03-01 · 1 copy on 1 site\n   {STORY}\n\n"
    assert result.stderr == "1 result, 1 copy folded.\n"
    assert search("storm", "--size", "1", "--page", "2").stderr == "2 results, 1 copy folded; page 2 of 2.\n"
    assert search("storm", "--facets").stdout.endswith("      2  a.example\n      1  b.example\n")
    nothing = search("calm")
    assert (nothing.exit_code, nothing.stdout, nothing.stderr) == (0, "", "No results.\n")


def test_json():
    results = json.loads(search("harbour", "--json").stdout)
    assert results["total"] == 1
    expected = {"id": "a", "url": "https://a.example/a", "title": "Port closed", "snippet": STORY, "copies": 1}
    assert results["hits"][0].items() >= (expected | {"cluster": record("a").entry.placement.cluster}).items()


def test_options():
    assert found("harbour", "--no-collapse") == found("--sentence", "The storm shut the harbour.") == ["a", "b"]
    assert found("harbour", "--site", "b.example") == ["b"]
    assert found("--since", "2026-03-01", "--until", "2026-03-01", "--sort", "date") == ["a"]
    assert found("storm", "-harbour") == found("storm -harbour") == ["\x1b[2J"]
    assert "Examples:" in search("-h").stdout


def test_it_says_what_was_corrected_and_what_a_result_lacks():
    result = search("harbuor", "storm")
    assert result.stderr.startswith("Showing results for: harbour storm ")
    assert result.stderr.endswith("2 results, 1 copy folded; 1 with every word.\n")
    assert result.stdout.count("Missing: harbour") == 1


def test_own_fields():
    assert found("--filter", "price>=10") == found("--filter", "town=leeds") == ["a"]
    assert found("--changed-since", "2026-03-02") == []
    assert "town: " in search("--facet", "Town").stdout
    output = search("--sort", "-price", "--facet", "town").stdout
    assert output.index("town: Leeds · price: 12.50") < output.index("town: York · price: 9")
    assert output.endswith("      1  town=Leeds\n      1  town=York\n")


@pytest.mark.parametrize("arguments", [["red"], ["red", "--json"]])
def test_crawled_text_cannot_steer_the_terminal(arguments):
    output = search(*arguments, color=True).stdout
    for own_style in "\x1b[0m", "\x1b[1m", "\x1b[32m":
        output = output.replace(own_style, "")
    assert "Red" in output
    assert not set(output) & set("\x1b\x9b\x07\r")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["x", "--store", "missing.db"], "no store at 'missing.db'"),
        (["x", "--page", "0"], "no page 0"),
        (["x", "--since", "March"], "not a day"),
        (["x", "--text-field", "body"], "is a file"),
        (["x", "--filter", "twon=Leeds"], "did you mean 'town'"),
        (["x", "--jsno"], "--jsno"),
    ],
)
def test_mistakes_are_named(arguments, message):
    result = search(*arguments)
    assert result.exit_code and message in result.stderr


def test_unsettled_hits_that_share_nothing_load_no_heavy_library():
    script = (
        "import sys; from onefold.cli.main import main; main(['search', 'storm'], standalone_mode=False); "
        "print(sorted({'numba', 'scrapy', 'elasticsearch', 'fastapi'} & sys.modules.keys()))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "Port closed" in result.stdout and result.stdout.endswith("[]\n")


def test_a_word_like_an_option_is_searched_only_after_two_dashes():
    refused = search("--harbour")
    assert refused.exit_code == 2 and "put -- before" in refused.stderr
    assert found("--", "--harbour") == ["a"]
