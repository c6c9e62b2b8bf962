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


@contextmanager
def sample_sites() -> Iterator[list[str]]:
    """Yields the URLs of the front pages."""
    with ExitStack() as servers:
        yield [_serve(_pages(site), servers) for site in _SAMPLE["sites"]]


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


def _pages(site: dict[str, Any]) -> dict[str, str]:
    def html(title: str, head: str, body: str) -> str:
        return (
            f'<!doctype html><html lang="{site["language"]}"><title>{escape(title)} | {site["name"]}</title>'
            f'<meta property="og:site_name" content="{site["name"]}">{head}'
            '<body style="max-width: 40em; margin: 2em auto; font: 1.1em/1.5 serif">'
            f'<nav><a href="/">{site["name"]}</a></nav><main>{body}</main><footer>A sample site of Onefold.</footer>'
        )

    links = "".join(f'<li><a href="{page["path"]}">{escape(page["title"])}</a>' for page in site["pages"])
    pages = {"/": html(site["name"], '<meta name="robots" content="noindex">', f"<ul>{links}</ul>")}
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
    return "".join(f"<p>{escape(paragraph)}</p>" for piece in page["text"] for paragraph in _paragraphs(piece))


def _paragraphs(piece: str) -> list[str]:
    key, _, part = piece.partition(" ")
    if key not in _SAMPLE["texts"]:
        return [piece]
    paragraphs: list[str] = _SAMPLE["texts"][key].splitlines()
    return paragraphs[slice(*map(int, part.split(":")))] if part else paragraphs
