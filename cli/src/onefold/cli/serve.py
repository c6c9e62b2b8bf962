"""`onefold serve`."""

from typing import Any

import click

from onefold.cli.options import foreign_options, listening_options, port_option, store_option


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

    server.serve(store, **options)
