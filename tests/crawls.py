"""Sites on loopback, and real crawls of them in processes of their own."""

import json
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import scrapy

from onefold.dedup_core.errors import StoreError
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.search.searcher import Searcher
from texts import headline, prose

ONEFOLD = [sys.executable, "-m", "onefold.cli"]
FAST = ["-sDOWNLOAD_DELAY=0", "-sAUTOTHROTTLE_ENABLED=0", "-sRETRY_TIMES=1"]


class Answer(NamedTuple):
    body: str | bytes = ""
    status: int = 200
    headers: dict | None = None


def page(title, text="", head="", links=()):
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
    menu = "".join(f'<a href="{escape(link)}">more</a> ' for link in links)
    return f"<!doctype html><title>{escape(title)}</title>{head}<nav>{menu}</nav><article>{paragraphs}</article>"


def story(seed, **more):
    return page(headline(seed), prose(seed), **more)


def redirect(location, status=301):
    return Answer(status=status, headers={"Location": location})


def sitemap(*entries, kind="url"):
    """An entry is a URL, or a URL and its lastmod."""
    pairs = (entry if isinstance(entry, tuple) else (entry, "") for entry in entries)
    body = "".join(f"<{kind}><loc> {url} </loc><lastmod>{lastmod}</lastmod></{kind}>" for url, lastmod in pairs)
    root = "urlset" if kind == "url" else "sitemapindex"
    return f'<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{body}</{root}>'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append(self.path)
        site.times.append(time.monotonic())
        site.headers[self.path] = self.headers
        front = page("Front page", head='<meta name="robots" content="noindex">', links=site.pages)
        answer = site.pages.get(self.path, front if self.path == "/" else site.otherwise)
        answer = answer(self.path) if callable(answer) else answer
        body, status, headers = answer if isinstance(answer, Answer) else Answer(answer)
        headers = {"Content-Type": "text/html"} | (headers or {})
        if site.etags and status == 200:
            headers["ETag"] = f'"{hash((body, *headers.items())):x}"'
            if self.headers["If-None-Match"] == headers["ETag"]:
                body, status = "", 304
        site.sent += [self.path] * (status == 200)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.writelines([body.encode()] if isinstance(body, str) else [body] if type(body) is bytes else body)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """`pages` maps paths to HTML, answers, or functions of the path. Unless it has "/", that links to them all.

    `requests` has the paths that were asked for, `sent` those that were answered 200, and `headers` each one's latest.
    """

    request_queue_size = 64

    def __init__(self, pages=(), etags=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages, self.otherwise, self.requests, self.times = dict(pages), Answer(status=404), [], []
        self.etags, self.sent, self.headers = etags, [], {}
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        super().__exit__(*exception)


@contextmanager
def running(folder, argv, **options):
    with subprocess.Popen(
        argv, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    ) as run:
        try:
            yield run
        finally:
            run.kill()


def finish(process):
    output, errors = process.communicate(timeout=300)
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def crawl(folder, *arguments, status=0):
    with running(folder, [*ONEFOLD, "crawl", *FAST, *arguments]) as process:
        done = finish(process)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done


_SPIDER = """
import asyncio, dataclasses, json, pathlib, attrs, scrapy
from texts import prose

async def gate(name):
    while not pathlib.Path(name).exists():
        await asyncio.sleep(0.02)

class Base(scrapy.Spider):
    @classmethod
    def from_crawler(cls, crawler):
        spider = super().from_crawler(crawler)
        crawler.signals.connect(spider.write_stats, scrapy.signals.engine_stopped)
        return spider

    def write_stats(self):
        pathlib.Path("stats.json").write_text(json.dumps(self.crawler.stats.get_stats(), default=str))
"""


def spider(folder, code, **settings):
    """The command that runs a user's spider, a subclass of Base, with the add-on. It writes items.jsonl and log."""
    (folder / "spider.py").write_text(f"import sys; sys.path += {sys.path!r}{_SPIDER}\n{code}", encoding="utf-8")
    settings = {"ADDONS": '{"onefold.crawler.Addon": 500}', "LOG_FILE": "log", "LOG_LEVEL": "INFO"} | settings
    settings |= {"TELNETCONSOLE_ENABLED": 0, "REMOTE_CONTROL_ENABLED": 0}
    flags = [f"-s{name}={value}" for name, value in settings.items()]
    return [sys.executable, "-m", "scrapy", "runspider", "spider.py", "-O", "items.jsonl", *flags]


class Ran(NamedTuple):
    items: list
    stats: dict  # without "onefold/"
    log: str


def outcome(folder, process, status=0):
    done, log = finish(process), (folder / "log").read_text()
    assert done.returncode == (status if scrapy.version_info >= (2, 20) else 0), done.stderr + log
    stats = json.loads((folder / "stats.json").read_text())
    assert bool(stats.get("finish_reason_error")) == bool(status), log
    return Ran(lines(folder / "items.jsonl"), {name.removeprefix("onefold/"): n for name, n in stats.items()}, log)


def run_spider(folder, code, status=0, **settings):
    with running(folder, spider(folder, code, **settings)) as process:
        return outcome(folder, process, status)


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def stored(folder):
    with Collection(folder / "onefold.db", create=False) as collection:
        return {row.id: row for row in collection.export()}


def groups(rows, ids):
    """The clusters of these documents, as sets of ids."""
    return {frozenset(id for id in rows if rows[id].cluster == rows[one].cluster) for one in ids}


def found(folder, query):
    with Searcher(folder / "onefold.db") as searcher:
        return searcher.search(query)


def until(condition):
    deadline = time.monotonic() + 180
    while time.monotonic() < deadline:
        with suppress(StoreError):
            if condition():
                return
        time.sleep(0.05)
    raise AssertionError("it never happened")
