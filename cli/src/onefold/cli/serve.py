"""`onefold serve`."""

from typing import Any

import click

from onefold.cli.options import foreign_options, port_option, store_option


@click.command()
@store_option
@port_option
@click.option("--host", default="127.0.0.1", show_default=True, help="Where to listen; in a container, 0.0.0.0.")
@click.option(
    "--allow-host", "allowed_hosts", multiple=True, metavar="NAME", help="A further host name that people reach it by."
)
@click.option(
    "--allow-origin",
    "allowed_origins",
    multiple=True,
    metavar="ORIGIN",
    help="A site whose pages may use the widget and the API, as https://example.org.",
)
@click.option("--public", is_flag=True, help="For the open web: only search, the widget and feeds, with limits.")
@click.option("--edit", is_flag=True, help="Let the pages make corrections. Without it, nothing is written.")
@foreign_options
def serve(store: str, **options: Any) -> None:
    """Serve the search UI at /?q= and its JSON at /api/search?q=.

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
