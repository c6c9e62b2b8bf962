"""`onefold serve`."""

import sys
from typing import Any

import click

from onefold.cli.options import foreign_options, listening_options, port_option, store_option

_M_ARENA_MAX = -8  # from glibc's malloc.h


@click.command()
@store_option
@port_option
@listening_options
@click.option("--public", is_flag=True, help="Serve only search, the widget and feeds, with rate limits.")
@click.option("--edit", is_flag=True, help="Allow corrections in the browser. Otherwise the UI is read-only.")
@foreign_options
def serve(store: str, **options: Any) -> None:
    """Serve the search UI, its JSON API, the widget and feeds.

    It may start before the store exists, and follows a crawl that is running.

    \b
    Examples:
      onefold serve
      onefold serve --public --allow-origin https://example.org
      onefold serve --store https://localhost:9200/news --port 8080 --edit
      onefold serve --store https://localhost:9200/articles --text-field body
    """
    from onefold.es_plugin.ui import server

    _share_one_heap()
    server.serve(store, **options)


def _share_one_heap() -> None:
    """glibc gives each thread a heap, which keeps the memory of its largest search: 30 MB for 600,000 documents."""
    import ctypes

    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), "mallopt"):
        library.mallopt(_M_ARENA_MAX, 1)
