"""An index as another tool fills it, and plain requests such as that tool sends."""

from click.testing import CliRunner

from onefold.cli.main import main
from onefold.es_plugin.backfill.job import Backfill
from onefold.es_plugin.collection import Collection
from servers import call
from texts import edited, headline, prose

FIELDS = {"text_field": "page.body", "title_field": "headline", "url_field": "link", "published_field": "day"}
LABELS = FIELDS | {"labels": True}
FLAGS = [part for name, field in FIELDS.items() for part in (f"--{name.replace('_', '-')}", field)]
DAY = {"day": {"type": "date", "format": "dd/MM/yyyy"}}


def article(story, copy=0):
    return {
        "headline": headline(story),
        "page": {"body": f"Storm. {edited(prose(story), 0.01, copy)}".split("\n"), "words": 300},
        "link": f"https://site{copy}.example/{story}",
        "day": f"{20 - copy}/03/2026",
        "town": ["Leeds", "Örebro", "York"][story % 3],
        "price": 10 * story + copy + 0.1,
        "tags": [],
        "editor": None,
    }


ARTICLES = {f"{story}-{copy}": article(story, copy) for story in range(6) for copy in range(story % 3 + 1)}
COPIES = [["1-0", "1-1"], ["2-0", "2-1", "2-2"], ["4-0", "4-1"], ["5-0", "5-1", "5-2"]]


def fill(address, documents=ARTICLES, properties=(), settings=(), **mappings):
    mappings = {"_meta": {"owner": "them"}, "properties": DAY | dict(properties)} | mappings
    call("PUT", address, {"settings": dict(settings), "mappings": mappings})
    send(address, documents)


def send(address, documents, **options):
    lines = [line for id, source in documents.items() for line in ({"index": {"_id": id, **options}}, source)]
    answer = call("POST", f"{address}/_bulk?refresh=true", lines)
    assert not answer["errors"], answer


def hits(address, **body):
    return {hit["_id"]: hit for hit in call("POST", f"{address}/_search", {"size": 50} | body)["hits"]["hits"]}


def sources(address):
    return {id: hit["_source"] for id, hit in hits(address).items()}


def unlabelled(address):
    return {id: {name: source[name] for name in source.keys() - {"onefold"}} for id, source in sources(address).items()}


def backfill(address, **choices):
    with Backfill(address, **choices) as job:
        return job.run()


def onefold(*arguments, exit_code=0):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def _groups(keys):
    groups = ([id for id in sorted(keys) if keys[id] == key] for key in set(keys.values()))
    return sorted(group for group in groups if len(group) > 1)


def cluster_ids(address):
    with Collection(address, create=False) as collection:
        return {row.id: row.cluster for row in collection.export()}


def copies(address):
    """The ids in each cluster that has several."""
    return _groups(cluster_ids(address))


def labelled_copies(address):
    """The same, by the labels in the owner's documents."""
    return _groups({id: source["onefold"]["cluster"] for id, source in sources(address).items()})
