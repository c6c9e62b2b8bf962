"""`onefold explain`."""

import os
from contextlib import ExitStack
from functools import cache
from itertools import islice
from typing import Any

import click
import msgspec

from onefold.cli.options import settings_options, store_option
from onefold.cli.terminal import harmless, harmless_json
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.collection import Collection

_PASSAGES_SHOWN = 10
_PASSAGE_WIDTH = 300


def _only_document(path: str) -> Document:
    from onefold.crawler.files.reading import read_documents

    documents = list(islice(read_documents([path]), 2))
    if len(documents) != 1:
        raise InputError(f"{path} holds {'several documents' if documents else 'no document'}: give a file with one")
    return documents[0]


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@store_option
@settings_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with every shared passage.")
def explain(first: str, second: str, store: str, chosen: dict[str, Any], as_json: bool) -> None:
    """Say whether two documents are copies, and why.

    It shows the evidence and the shared passages. A and B are stored ids, stored URLs, or files. Nothing is fetched.

    \b
    Examples:
      onefold explain https://example.org/story https://example.net/repost
      onefold explain draft.txt page.html
    """
    from onefold.dedup_core.align.passages import shared_passages
    from onefold.dedup_core.clusters.comparison import compare

    files = [name for name in (first, second) if os.path.isfile(name)]  # noqa: PTH113 - Path raises on a URL too long for a file name
    with ExitStack() as stack:
        collection = cache(lambda: stack.enter_context(Collection(store, chosen, create=False)))
        documents = [_only_document(name) if name in files else collection().document(name) for name in (first, second)]
        if files:
            settings = Settings().changed(chosen) if len(files) == 2 else collection().settings
            verdict = compare(documents[0], documents[1], settings)
        else:
            verdict = collection().explain(first, second)
    text = documents[0].text
    passages = [text[found.first_start : found.first_end] for found in shared_passages(text, documents[1].text)]
    if as_json:
        named = {"copy": verdict.copy, "reason": verdict.reason.name.lower(), "why": verdict.why, "passages": passages}
        click.echo(harmless_json(msgspec.to_builtins(verdict) | named))
        return
    click.echo(f"{'Copies' if verdict.copy else 'Not copies'}: {verdict.why}.")
    decided = f"Decided by the rule {verdict.rule}." if verdict.rule else f"Probability: {verdict.probability:.1%}."
    click.echo(decided)
    longest = set(sorted(passages, key=len, reverse=True)[:_PASSAGES_SHOWN])
    shown = [
        f"“{harmless(found[:_PASSAGE_WIDTH])}{'…' * (len(found) > _PASSAGE_WIDTH)}”"
        for found in passages
        if found in longest
    ]
    sections = {
        "For": verdict.evidence_for,
        "Against": verdict.evidence_against,
        "Words that differ (shorter text / longer)": [
            f"“{harmless(one)}” / “{harmless(other)}”" for one, other in verdict.differing_words
        ],
        f"Shared passages ({len(shown)} of {len(passages)})": shown,
    }
    for heading, lines in sections.items():
        if lines:
            click.echo("\n  ".join([f"\n{heading}:", *lines]))
