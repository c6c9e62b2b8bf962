import random

import numpy as np
import pytest

from onefold.dedup_core.methods.lengths.filter import LengthFilter, paragraph_rows, patent_match, self_similarity
from onefold.dedup_core.settings import Settings

WORK = [40, 90, 30, 150, 60, 200, 110, 70]


def text_of(lengths, letter="X"):
    return "\n".join(letter * length for length in lengths)


def length_filter(*works, **chosen):
    return LengthFilter(
        np.concatenate([paragraph_rows(text_of(work, "W")) for work in works]), Settings().changed(chosen)
    )


def stands_in(library, run, tolerance, total):
    places = range(len(library) - len(run) + 1)
    errors = ([abs(length - library[start + at]) for at, length in enumerate(run)] for start in places)
    return any(max(found) <= tolerance and sum(found) <= total for found in errors)


@pytest.mark.parametrize("mode", ["run", "whole", "patent"])
def test_the_patents_figures_ignore_short_noise_and_allow_four_letters(mode):
    lengths = length_filter(WORK, length_filter=mode)
    assert lengths.passes(text_of([94, 15, 26, 150, 3, 60, 200]))
    assert not lengths.passes(text_of([95, 30, 150, 60, 200]))
    assert not lengths.passes(text_of([90, 30, 16, 150, 60, 200]))
    assert not length_filter(WORK, length_filter=mode, length_total_tolerance=7).passes(text_of([94, 26, 150, 60, 200]))
    assert lengths.passes(text_of([500, 500, 500, 500])), "too few paragraphs to judge"


def test_an_inserted_paragraph_defeats_only_the_whole_sequence():
    page = text_of([*WORK[:6], 500, *WORK[6:]])
    assert length_filter(WORK).passes(page)
    assert not length_filter(WORK, length_filter="whole").passes(page)


def test_the_patents_skip_passes_over_a_copy_that_the_other_rules_keep():
    work, page = [52, 52, 52, 80, 120, 160], text_of([50, 54, 80, 120, 160])
    assert not length_filter(work, length_filter="patent").passes(page)
    assert length_filter(work, length_filter="whole").passes(page)
    assert length_filter(work).passes(page)


@pytest.mark.parametrize("taken", [[33, 44], [150]])
def test_a_page_passes_without_a_run_if_it_holds_a_short_work_or_a_long_paragraph(taken):
    lengths, page = length_filter(WORK, [33, 44]), [20, 25, *taken, 30, 25]
    assert lengths.passes(text_of(page, "W"))
    assert not lengths.passes(text_of(page))
    assert not lengths.passes(text_of([20, 25, 40, 30, 25], "W"))


@pytest.mark.parametrize("seed", range(10))
def test_the_self_similarity_table_agrees_with_listing_prefixes_and_suffixes(seed):
    lengths = random.Random(seed).choices([20, 30], k=30)
    expected = [max(n for n in range(end) if lengths[:n] == lengths[end - n : end]) for end in range(1, 31)]
    assert self_similarity(np.array(lengths)).tolist() == expected


@pytest.mark.parametrize("seed", range(30))
def test_the_filter_agrees_with_trying_every_place(seed):
    chance = random.Random(seed)
    tolerance, total, size = chance.choice([0, 1, 4]), chance.choice([2, 6, 10**9]), chance.randint(3, 5)
    values = range(16, 18 + 5 * tolerance)
    library = chance.choices(values, k=chance.randrange(5, 60))
    chosen = {"length_tolerance": tolerance, "length_total_tolerance": total, "length_run": size}
    by_run, whole = (length_filter(library, length_filter=mode, **chosen) for mode in ("run", "whole"))
    for _ in range(50):
        page = chance.choices(values, k=chance.randint(size, 8))
        runs = (page[at : at + size] for at in range(len(page) - size + 1))
        assert by_run.passes(text_of(page)) == any(stands_in(library, run, tolerance, total) for run in runs)
        assert whole.passes(text_of(page)) == stands_in(library, page, tolerance, total)
        assert patent_match(np.array(library), np.array(page), 0, total) == stands_in(library, page, 0, total)
