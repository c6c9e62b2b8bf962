"""The manual's task pages: every command runs as it is printed, and does what the page says."""

import csv
import json
import re
import shlex
from contextlib import ExitStack
from pathlib import Path
from urllib.request import urlopen

import feedparser
import pytest

from crawls import FAST, ONEFOLD, Answer, Site, finish, page, running, story
from servers import SERVERS, call, until, unused_index
from texts import edited, prose

DOCS = Path(__file__).parents[1] / "docs"
STRIKE = f"The harbour strike has ended. {prose('strike')}"
_PORTS = {"serve": "http://127.0.0.1:8000", "proxy": "http://localhost:9201"}


class Reader:
    """Types a page's commands in order. `addresses` maps the page's addresses to those of the test."""

    def __init__(self, name, addresses=()):
        self.page, self.addresses, self.servers = (DOCS / name).read_text("utf-8"), dict(addresses), ExitStack()
        self.lines = "".join(re.findall(r"^```sh\n(.*?)^```", self.page, re.DOTALL | re.MULTILINE)).splitlines()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.servers.close()
        assert failure or not self.lines, "the test leaves out some of the page's commands"

    def run(self, start):
        """Runs the next command, which must begin with `start`, and gives what it printed."""
        line = self.lines.pop(0)
        assert line.removeprefix("onefold ").startswith(start), line
        line = re.sub("|".join(map(re.escape, self.addresses)) or "(?!)", lambda one: self.addresses[one[0]], line)
        program, *arguments = shlex.split(line)
        if program == "curl":
            self.url = arguments[0]
            return self.again()
        if start in _PORTS:
            server = self.servers.enter_context(running(".", [*ONEFOLD, *arguments, "--port", "0"]))
            urls = (found[1] for line in server.stderr if (found := re.search(r" at (http://[\d.:]+)", line)))
            self.addresses[_PORTS[start]] = next(urls)
            return ""
        with running(".", [*ONEFOLD, *arguments, *FAST * (start == "crawl")]) as process:
            done = finish(process)
        assert done.returncode == 0, done.stderr
        self.errors = done.stderr
        return done.stdout

    def again(self):
        """Repeats the last request."""
        with urlopen(self.url) as answer:
            return answer.read().decode()

    def shown_output(self):
        text = re.search(r"^```text\n(.*?)^```", self.page, re.DOTALL | re.MULTILINE)[1]
        return text.replace("https://example.org", self.addresses.get("https://example.org", ""))


def addresses_of(mine, other):
    hosts = {"https://example.org": mine.url, "https://example.com": other.url}
    return hosts | {"example.org": mine.url.removeprefix("http://")}


def rows(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_search_a_site():
    server = (
        f"<!doctype html><title>Running the server</title><main><h1>Running the server</h1><p>{prose('server')}</p>"
        '<h2 id="port">Choosing a port</h2>'
        "<p>The server listens on port 5000. To change the port, set PORT before you start it.</p></main>"
    )
    pages = {"/docs/server": server, "/docs/server?print=1": server, "/docs/other": story(1), "/blog": story(2)}
    pages["/docs/"] = page("Manual", head='<meta name="robots" content="noindex">', links=pages)
    with Site(pages, etags=True) as site, Reader("site-search.md", addresses_of(site, site)) as reader:
        reader.run("crawl")
        assert "/blog" not in site.requests
        assert reader.run("search").startswith(reader.shown_output())
        reader.run("serve")
        assert [hit["anchor"] for hit in json.loads(reader.run("curl"))["hits"]] == ["port"]
        site.pages["/docs/other"] = page("Ports", f"Each port has a number. {prose('ports')}")
        site.sent.clear()
        reader.run("crawl")
        assert site.sent == ["/docs/other"]
        assert json.loads(reader.again())["total"] == 2


def with_feed(site, pages):
    site.pages |= pages
    links = (f"<item><link>{site.url}{path}</link><category>Transport</category></item>" for path in pages)
    feed = f'<rss version="2.0"><channel><title>News</title>{"".join(links)}</channel></rss>'
    site.pages["/feed.xml"] = Answer(feed, headers={"Content-Type": "application/rss+xml"})


def test_watch_feeds():
    with Site() as one, Site() as other, Reader("feeds.md", addresses_of(one, other)) as reader:
        with_feed(one, {"/strike": page("Strike ends", STRIKE), "/rain": story(1)})
        with_feed(
            other, {"/1": page("Strike ends", edited(STRIKE, 0.02)), "/2": page("Ferry", f"A new ferry. {prose(2)}")}
        )
        reader.run("crawl")
        reader.run("serve")
        assert sorted(entry.title for entry in feedparser.parse(reader.run("curl")).entries) == ["Ferry", "Strike ends"]
        (hit,) = json.loads(reader.run("search"))["hits"]
        assert (hit["copies"], hit["fields"]["categories"]) == (1, ["Transport"])
        assert reader.run("search").startswith("1. Strike ends")


def test_clean_a_data_set(save):
    advert = f"A route planner is wanted. {prose('advert', 120)}"
    jobs = [(advert, "Ayr", "2026-03-01"), (advert, "Ayr", "2026-03-08"), (advert, "Oban", "2026-03-01")]
    with Path("jobs.csv").open("w", newline="") as file:
        table = [(f"job-{n}", *job, 32_000) for n, job in enumerate([*jobs, (prose("cook"), "Ayr", "2026-03-02")], 1)]
        csv.writer(file).writerows([("id", "description", "town", "published", "salary"), *table])
    question = prose("question", 40)
    save("train.jsonl", [{"text": text} for text in (prose(1), prose(1), f"{prose(2)} {question}", prose(3))])
    save("test.jsonl", [{"text": question}])
    with Reader("data-sets.md") as reader:
        reader.run("dedupe")
        assert reader.errors.endswith(reader.shown_output())
        assert sum(bool(row["why"]) for row in rows("clusters.csv")) == 2
        reader.run("dedupe")
        assert [row["id"] for row in rows("unique.csv")] == ["job-2", "job-3", "job-4"]
        reader.run("dedupe")
        assert [json.loads(line)["text"] for line in Path("clean.jsonl").read_text().splitlines()] == [
            prose(1),
            prose(3),
        ]
        reader.run("index")
        assert "1  town=Oban" in reader.run("search")
        reader.run("export")
        reader.run("serve")


def test_find_who_copies_you(save):
    essay = prose("essay", 400)
    save("my-articles/essay.txt", essay)
    digest = page("Weekly digest", f"{prose('own', 900)}\n{essay[: len(essay) // 2]}\n{prose('more', 300)}")
    mine = {"/strike": page("Strike ends", STRIKE), "/essay": page("An essay", essay)}
    theirs = {"/4711": page("Strike ends", f"{STRIKE} Share this story."), "/digest": digest}
    with Site(mine) as one, Site(theirs) as other, Reader("copies.md", addresses_of(one, other)) as reader:
        reader.run("crawl")
        reader.run("report")
        assert "Who copies whom" in Path("report.html").read_text("utf-8")
        reader.run("report")
        assert [(row["url"], row["copy_of"]) for row in rows("copies.csv")] == [
            (f"{other.url}/4711", f"{one.url}/strike")
        ]
        assert reader.run("explain").startswith("Copies")
        reader.run("crawl")
        reader.run("export")
        assert json.loads(reader.run("match"))["url"] == f"{other.url}/digest"
        reader.run("serve")
        assert [entry.link for entry in feedparser.parse(reader.run("curl")).entries] == [f"{other.url}/4711"]


@pytest.mark.parametrize("server", SERVERS)
def test_add_folding_to_a_search_application(server):
    with unused_index(server) as address:
        index = address.rpartition("/")[2]
        for id, text in enumerate([STRIKE, edited(STRIKE, 0.02), f"A strike at the mine. {prose('mine')}"]):
            call("PUT", f"{address}/_doc/{id}?refresh=true", {"headline": "Strike", "body": text})
        addresses = {"http://localhost:9200/articles": address, "/articles/": f"/{index}/"}
        with Reader("search-application.md", addresses) as reader:
            assert sorted(json.loads(line)["id"] for line in reader.run("backfill").splitlines()) == ["0", "1"]
            reader.run("proxy")
            assert len(json.loads(reader.run("curl"))["hits"]["hits"]) == 2
            until(
                lambda: (
                    len((answer := json.loads(reader.again()))["hits"]["hits"]) == 2
                    and answer["onefold"]["by"] == "catalog"
                )
            )
            reader.run("report")
            reader.run("serve")
            reader.servers.close()
            reader.run("backfill")
        assert call("GET", f"{address}/_count")["count"] == 3
