"""The commands of the patented methods: `sentences`, `match` and `calibrate`."""

from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice
from typing import TYPE_CHECKING, Any

import click
import msgspec

from onefold.cli.inputs import Inputs, file_options
from onefold.cli.options import set_option
from onefold.cli.output import check_different, open_output, open_rows, output_option, write_lines
from onefold.cli.progress import progress
from onefold.crawler.files.listing import Listing
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Settings

if TYPE_CHECKING:
    from onefold.dedup_core.methods.lengths.copies import Copy
    from onefold.dedup_core.methods.repeats import Place


@click.command()
@click.option("--similar", is_flag=True, help="Also list sentences that begin in nearly the same words.")
@click.option("--cleaned", metavar="FILE", help="Write the documents here, without the repeats.")
@output_option
@set_option
@file_options
def sentences(inputs: Inputs, similar: bool, cleaned: str | None, output: str | None, chosen: dict[str, str]) -> None:
    """List repeated sentences and where they appear.

    \b
    Example:
      onefold sentences articles.jsonl --cleaned without-repeats.jsonl
    """
    from onefold.dedup_core.methods.repeats import find_repeats, without_repeats

    settings = Settings().changed(chosen)
    check_different(cleaned, output or "-")
    with open_output(output, inputs.files) as listing:
        # The cleaned file is finished first, as a reader such as `head` may cut the listing short.
        with open_rows(cleaned, inputs.files) if cleaned else nullcontext() as write_cleaned:
            reader = inputs.documents()
            documents = reader.in_order(list(reader))
            texts = [document.text for document in documents]
            with progress("Fingerprinting", len(texts)) as advance:
                repeats = find_repeats(texts, settings, similar=similar, progress=advance)
            if write_cleaned:
                write_cleaned(map(_with_text, documents, without_repeats(texts, repeats)))
        write_lines(listing, (_repeat_line(documents, places) for places in repeats))
    removable = sum(place.repeat for places in repeats for place in places)
    click.echo(f"{len(texts):,} documents: {len(repeats):,} sentences listed, {removable:,} exact repeats", err=True)


def _with_text(document: Document, text: str) -> dict[str, Any]:
    known = {name: value for name, value in msgspec.structs.asdict(document).items() if value and name != "extra"}
    return document.extra | known | {"text": text}


def _repeat_line(documents: list[Document], places: "tuple[Place, ...]") -> dict[str, Any]:
    wordings = [" ".join(documents[place.text].text[place.start : place.end].split()) for place in places]
    where = [
        {"id": documents[place.text].id, "start": place.start, "end": place.end}
        | ({"sentence": wording} if wording != wordings[0] else {})
        for place, wording in zip(places, wordings, strict=True)
    ]
    return {"sentence": wordings[0], "count": len(places), "places": where}


@click.command()
@click.option(
    "--originals", multiple=True, required=True, metavar="PATH", help="Your works: a file, a folder, or a library."
)
@click.option("--add", is_flag=True, help="Instead of matching, add FILE... to the library, or create it.")
@output_option
@set_option
@file_options
def match(inputs: Inputs, originals: tuple[str, ...], add: bool, output: str | None, chosen: dict[str, str]) -> None:
    """Find the pages that copy all or part of your works.

    Writes a line of JSON for each page and the work that it copies, with the shared passages.

    \b
    Examples:
      onefold match --originals my-articles/ pages.jsonl
      onefold match --originals works.db --add novels/
      onefold match --originals works.db crawl.warc.gz
    """
    from onefold.crawler.files.originals import open_originals
    from onefold.es_plugin.originals import Originals

    settings = Settings().changed(chosen)
    if add:
        if len(originals) > 1 or output:
            raise click.UsageError("--add takes one --originals, the library's file, and no --output")
        works = inputs.documents()
        with Originals(originals[0], create=True) as library:
            click.echo(f"{library.add(works):,} works added; {originals[0]} holds {len(library):,}", err=True)
        return

    works_listed = Listing(originals)
    pages = passed = copying = 0
    with (
        open_output(output, [*inputs.files, *works_listed.files]) as file,
        open_originals(works_listed, settings, inputs.documents) as library,
    ):
        for page in inputs.documents():
            matched = library.match(page)
            write_lines(file, _copy_lines(page, matched.copies))
            pages, passed, copying = pages + 1, passed + matched.passed, copying + bool(matched.copies)
    ruled_out = "" if settings.length_filter == "off" else f"{pages - passed:,} ruled out by their lengths, "
    click.echo(f"{pages:,} pages: {ruled_out}{copying:,} copy a work", err=True)


def _copy_lines(page: Document, copies: "tuple[Copy, ...]") -> Iterator[dict[str, Any]]:
    for copy in copies:
        passages = [
            {"start": start, "end": end, "work_start": work_start, "work_end": work_end, "text": page.text[start:end]}
            for start, end, work_start, work_end in map(msgspec.structs.astuple, copy.passages)
        ]
        work = {"work": copy.work, "work_url": copy.url, "work_title": copy.title}
        shares = {"share": copy.share, "work_share": copy.work_share}
        yield {"id": page.id, "url": page.url, "title": page.title, **work, **shares, "passages": passages}


@click.command()
@click.option("--sample", type=click.IntRange(2), default=10_000, show_default=True, help="Read this many documents.")
@output_option
@set_option
@file_options
def calibrate(inputs: Inputs, sample: int, output: str | None, chosen: dict[str, str]) -> None:
    """Choose the window of the segments method from a sample.

    Each window's errors are counted against the default method's clusters.

    \b
    Example:
      onefold calibrate articles.jsonl --set segment_targets=front,middle,back
    """
    from onefold.dedup_core.clusters.batch import cluster
    from onefold.dedup_core.methods.calibration import WINDOWS, best_window, try_windows

    settings = Settings().changed(chosen | {"method": "default"})
    with open_output(output, inputs.files) as file:
        documents = list(islice(inputs.documents(), sample))
        if len(documents) < 2:
            raise InputError(f"a sample needs several documents, and this has {len(documents)}: give more files")
        texts, clusters = [one.text for one in documents], [one.cluster for one in cluster(documents, settings)]
        trials = []
        with progress("Trying", len(WINDOWS), " windows") as advance:
            for trial in try_windows(texts, clusters, settings):
                trials.append(trial)
                advance(1)
        best = best_window(trials)
        write_lines(file, (msgspec.structs.asdict(trial) | {"best": trial.window == best} for trial in trials))
    copies = len(texts) - len(set(clusters))
    click.echo(f"{len(texts):,} documents, {copies:,} of them copies: use --set segment_window={best}", err=True)
