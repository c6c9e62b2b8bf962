"""Serves the sample sites of `onefold demo`, each on a loopback port of its own."""

import threading
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from typing import Any

from onefold.dedup_core.document import Document

_SAMPLE = tomllib.loads(files("onefold.cli.demo").joinpath("sites.toml").read_text(encoding="utf-8"))
SEARCHES: dict[str, str] = _SAMPLE["searches"]
RECORDS = [Document(**record) for record in _SAMPLE["records"]]

_STYLE = """
:root { color-scheme: light dark; }
body { max-width: 40em; margin: 1em auto 80vh; padding: 0 1em; font: 1.1em/1.5 Georgia, serif; }
nav { display: flex; flex-wrap: wrap; gap: .5em 2em; justify-content: space-between; align-items: center; }
onefold-search { flex: 1 1 12em; }
:target { background: rgb(255 196 0 / .3); }
"""


class SampleWeb:
    """The sites while they are served. `urls` are their front pages, and `pages` each one's HTML by path."""

    def __init__(self, servers: ExitStack) -> None:
        self.pages = [_pages(site, "") for site in _SAMPLE["sites"]]
        self.urls = [_serve(pages, servers) for pages in self.pages]

    def add_widget(self, server: str) -> None:
        """Put the two lines that a site's owner would write on every page."""
        widget = f'<script src="{server}widget.js" defer></script><onefold-search></onefold-search>'
        for pages, site in zip(self.pages, _SAMPLE["sites"], strict=True):
            pages |= _pages(site, widget)


@contextmanager
def sample_sites() -> Iterator[SampleWeb]:
    with ExitStack() as servers:
        yield SampleWeb(servers)


def _serve(pages: dict[str, str], servers: ExitStack) -> str:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if self.path in pages else 404)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(pages.get(self.path, "").encode())

        def log_message(self, *arguments: Any) -> None:
            """The crawl reports what was fetched."""

    server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    servers.callback(server.shutdown)
    return f"http://127.0.0.1:{server.server_port}/"


def _pages(site: dict[str, Any], widget: str) -> dict[str, str]:
    def html(title: str, head: str, body: str) -> str:
        return (
            f'<!doctype html><html lang="{site["language"]}"><title>{escape(title)} | {site["name"]}</title>'
            f'<meta property="og:site_name" content="{site["name"]}">{head}'
            f'<meta name="viewport" content="width=device-width, initial-scale=1"><style>{_STYLE}</style>'
            f'<nav><a href="/">{site["name"]}</a>{widget}</nav><main>{body}</main>'
            "<footer>A sample site of Onefold.</footer>"
        )

    links = "".join(f'<li><a href="{page["path"]}">{escape(page["title"])}</a>' for page in site["pages"])
    pages = {
        "/": html(site["name"], '<meta name="robots" content="noindex">', f"<h1>{site['name']}</h1><ul>{links}</ul>")
    }
    by_path = {page["path"]: page for page in site["pages"]}
    for path, page in by_path.items():
        if "lists" in page:
            head, body = "", "".join(_card(by_path[listed]) for listed in page["lists"])
        else:
            head, body = f'<meta property="article:published_time" content="{page["published"]}">', _text(page)
            head += "".join(f'<link rel="{rel}" href="{page[rel]}">' for rel in ("canonical", "next") if rel in page)
        pages[path] = html(page["title"], head, f"<h1>{escape(page['title'])}</h1>{body}")
    return pages


def _card(page: dict[str, Any]) -> str:
    return f'<article><h2><a href="{page["path"]}">{escape(page["title"])}</a></h2>{_text(page)}</article>'


def _text(page: dict[str, Any]) -> str:
    return "".join(_block(paragraph) for piece in page["text"] for paragraph in _paragraphs(piece))


def _block(paragraph: str) -> str:
    heading = paragraph.removeprefix("## ")
    if heading == paragraph:
        return f"<p>{escape(paragraph)}</p>"
    return f'<h2 id="{heading.lower().replace(" ", "-")}">{escape(heading)}</h2>'


def _paragraphs(piece: str) -> list[str]:
    key, _, part = piece.partition(" ")
    if key not in _SAMPLE["texts"]:
        return [piece]
    paragraphs: list[str] = _SAMPLE["texts"][key].splitlines()
    return paragraphs[slice(*map(int, part.split(":")))] if part else paragraphs
