"""Programs that follow the manual of release 0.1.0 still run. The .txt files are its examples, and never change."""

from pathlib import Path

import msgspec
import pytest

import scenes
from onefold.es_plugin import Collection
from servers import SERVERS, product_of, unused_index

FOLDER = Path(__file__).parent
ON_A_SERVER = FOLDER / "elasticsearch.txt"


@pytest.mark.parametrize("page", sorted(set(FOLDER.glob("*.txt")) - {ON_A_SERVER}), ids=lambda page: page.stem)
def test_the_examples_run_unchanged(page):
    documents = scenes.shuffled(scenes.copies())
    Path("articles.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(documents))
    with Collection() as collection:
        collection.add(documents)
    exec(compile(page.read_text("utf-8"), page.name, "exec"), {})


if ELASTICSEARCH := [server for server in SERVERS if product_of(server) == "elasticsearch"]:

    @pytest.mark.parametrize("server", ELASTICSEARCH)
    def test_so_do_those_that_need_a_server(server):
        with unused_index(server, "news"):
            exec(ON_A_SERVER.read_text("utf-8").replace("http://localhost:9200", server), {})
