"""What the fixtures of each released format hold. Run this to write those of a new format, with a server:

python scripts/search_server.py elasticsearch -- env PYTHONPATH=tests python tests/formats/samples.py

A released format's files are never written again.
"""

import json
import lzma
from pathlib import Path
from tempfile import TemporaryDirectory

from xxhash import xxh3_64_hexdigest

from onefold.dedup_core import Document, Settings
from onefold.es_plugin import Collection
from onefold.es_plugin.originals import Originals
from onefold.es_plugin.query.analysis import index_tokens
from onefold.es_plugin.server.mapping import side_name
from onefold.es_plugin.server.tables import MAPPING
from onefold.es_plugin.storage.entry import Record
from onefold.es_plugin.storage.protocol import FORMAT_VERSION
from onefold.es_plugin.write.records import new_entries
from servers import SERVERS, call, unused_index

FOLDER = Path(__file__).parent
INDEX = "onefold-format"
STORY = (
    "The harbour bridge reopened on Monday, after 11 weeks of repairs to its cables. Engineers said that the work, "
    "which cost 4.2 million, should last for thirty years.\nBuses can use the outer lanes again from next month, and "
    "the café under the southern pier will open at Easter. Cyclists must wait until the new ramp is ready."
)
CHINESE = "港務局今天宣佈，東區碼頭將於下個月開始擴建，屆時貨輪須改停西區，預計工程為期２年，完工後吞吐量將增長一倍。"
SCRIPTS = "สะพานข้ามท่าเรือเปิดใช้อีกครั้งในวันจันทร์ أُعيد فتح جسر الميناء يوم الاثنين. पुल सोमवार को खुला। 橋は月曜日に再開した。"
DOCUMENTS = [
    Document("first", STORY, "https://a.example/bridge?utm_source=x", "Bridge reopens", "2026-03-02", extra={"n": [1]}),
    Document(
        "pinned", f"{STORY} Share this.", "https://b.example/7", "Bridge reopens", canonical="https://a.example/bridge"
    ),
    Document(
        "split", STORY.upper(), "https://c.example/7?page=2", "Bridge reopens - page 2", next="https://c.example/8"
    ),
    Document("chinese", CHINESE, title="碼頭擴建"),
    Document("scripts", SCRIPTS),
    Document("empty", ""),
]
CLUSTERS = [["chinese", "scripts"], ["empty"], ["first", "pinned"], ["split"]]


def unpacked(version, name):
    """A fixture, as a file in the working folder."""
    Path(name).write_bytes(lzma.decompress((FOLDER / str(version) / f"{name}.xz").read_bytes()))
    return Path(name)


def derived():
    """A digest of all that stores derive from each document."""
    entries = new_entries(DOCUMENTS, Settings())
    records = [Record(*pair, Settings()) for pair in zip(entries, DOCUMENTS, strict=True)]
    return {
        record.entry.id: {
            "rank": record.entry.sort_key,
            "cluster": record.entry.placement.cluster,
            "fingerprint": xxh3_64_hexdigest(record.entry.fingerprint),
            "segments": list(record.segments),
            "sentences": list(record.sentences),
            "tokens": index_tokens(record.document.text),
        }
        for record in records
    }


def fill(address):
    with Collection(address, {"preferred_sites": "a.example"}) as collection:
        collection.add(DOCUMENTS)
        collection.merge(["first", "split"])
        collection.split(["split"])
        collection.merge(["chinese", "scripts"])
        collection.pin("pinned")


def dump(index):
    def sources(address):
        call("POST", f"{address}/_refresh")
        return {hit["_id"]: hit["_source"] for hit in call("GET", f"{address}/_search?size=100")["hits"]["hits"]}

    (found,) = call("GET", index).values()
    sides = {kind: sources(side_index(index, kind)) for kind in ("notes", "catalog")}
    (catalog,) = call("GET", side_index(index, "catalog")).values()
    return {"mappings": found["mappings"], "sources": sources(index), "catalog_mappings": catalog["mappings"], **sides}


def load(dumped, index):
    """As a restored snapshot would be, under the name that the index had."""
    parts = [(index, dumped["mappings"], dumped["sources"])]
    for kind, mappings in ("notes", MAPPING), ("catalog", dumped.get("catalog_mappings")):
        parts += [(side_index(index, kind), mappings, dumped[kind])] if kind in dumped else []
    for address, mappings, sources in parts:
        call("PUT", address, {"mappings": mappings})
        call(
            "POST",
            f"{address}/_bulk?refresh",
            [line for id in sources for line in ({"index": {"_id": id}}, sources[id])],
        )


def side_index(index, kind):
    server, _, name = index.rpartition("/")
    return f"{server}/{side_name(name, kind)}"


if __name__ == "__main__":
    folder = FOLDER / str(FORMAT_VERSION)
    folder.mkdir(exist_ok=True)
    (folder / "derived.json").write_text(json.dumps(derived(), ensure_ascii=False, indent=1) + "\n", "utf-8")
    with TemporaryDirectory() as scratch, unused_index(SERVERS[0], INDEX) as index:
        fill(Path(scratch, "store.db"))
        with Originals(Path(scratch, "originals.db"), create=True) as library:
            library.add(DOCUMENTS[:1])
        for name in "store.db", "originals.db":
            (folder / f"{name}.xz").write_bytes(lzma.compress(Path(scratch, name).read_bytes()))
        fill(index)
        (folder / "index.json").write_text(json.dumps(dump(index), ensure_ascii=False) + "\n", "utf-8")
