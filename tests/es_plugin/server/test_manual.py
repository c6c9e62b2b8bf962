"""The examples of docs/elasticsearch.md."""

import json
import re
from pathlib import Path

from onefold.es_plugin.collection import Collection
from onefold.es_plugin.server.access import OPTIONS
from placed import put, record
from servers import call, unused_index

PAGE = (Path(__file__).parents[3] / "docs/elasticsearch.md").read_text()


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_every_option_is_described():
    assert [name for name in OPTIONS if f"`{name}`" not in PAGE] == []


def test_the_python_examples_run(elasticsearch):
    with unused_index(elasticsearch) as address:
        code = "".join(blocks("python")).replace("http://localhost:9200", elasticsearch)
        names = {}
        exec(code.replace('"news"', repr(address.rpartition("/")[2])), names)
        assert names["results"].folded == 1


def test_the_plain_request_gives_each_clusters_representative(address):
    with Collection(address) as collection:
        repost = record("repost", "harbour strike", core="first", order="b")
        others = record("first", "the harbour strike began", order="a"), record("other", "a strike at a distant mine")
        put(collection.store, [repost, *others])
    call("PUT", f"{address}/_doc/new?refresh=true", {"text": "a strike that is not clustered yet"})
    call("PUT", f"{address}/_doc/newer?refresh=true", {"text": "one more strike"})
    (request,) = blocks("json")
    answer = call("POST", f"{address}/_search", json.loads(request))
    groups = [hit["inner_hits"]["shown"]["hits"] for hit in answer["hits"]["hits"]]
    assert [(group["hits"][0]["_id"], group["total"]["value"]) for group in groups] == [("first", 2), ("other", 1)]
    assert answer["aggregations"]["clusters"]["value"] == 2
    assert {hit["_id"] for hit in answer["aggregations"]["unlabelled"]["best"]["hits"]["hits"]} == {"new", "newer"}
