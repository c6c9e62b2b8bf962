"""`onefold proxy`."""

import sys
from typing import Any

import click

from onefold.cli.backfill import keep_up, require_server, say
from onefold.cli.options import foreign_options, listening_options, settings_options, store_option

SWITCH_SECONDS = 0.0005  # how long --follow may hold the interpreter while a search waits for it


@click.command()
@store_option
@click.option("--port", type=click.IntRange(0, 65535), default=9201, show_default=True, help="0 picks a free one.")
@listening_options
@click.option(
    "--count", type=click.IntRange(0, 10_000), default=0, metavar="N",
    help="Without labels, count up to N results for each search, as track_total_hits does. That takes longer.",
)  # fmt: skip
@click.option("--follow", is_flag=True, help="Also backfill the index, and keep up with its changes.")
@foreign_options
@settings_options
def proxy(
    store: str, port: int, host: str, allowed_hosts: tuple[str, ...], allowed_origins: tuple[str, ...], follow: bool,
    count: int, chosen: dict[str, Any], **fields: Any,
) -> None:  # fmt: skip
    """Give an application's own searches one hit for each cluster.

    Point its Elasticsearch or OpenSearch client at this port. Searches on the index are folded, and every other
    request passes through to the server, with the client's own credentials.

    \b
    Examples:
      onefold proxy --store http://localhost:9200/articles --text-field body --follow
      onefold proxy --store http://localhost:9200/news --port 9201
    """
    require_server(store)
    from onefold.es_plugin.proxy.server import proxying
    from onefold.es_plugin.server.access import shown
    from onefold.es_plugin.ui.listening import until_interrupted, wait_for_interrupt

    with proxying(
        store, host=host, port=port, allowed_hosts=allowed_hosts, allowed_origins=allowed_origins,
        count=count, text_field=fields["text_field"], settings=chosen,
    ) as url:  # fmt: skip
        say(f"Searches on {shown(store)} are folded at {url} (Ctrl-C stops)")
        if not follow:
            wait_for_interrupt()
            return
        sys.setswitchinterval(SWITCH_SECONDS)
        with until_interrupted():
            keep_up(store, chosen, fields)
