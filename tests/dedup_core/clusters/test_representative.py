import pytest

from articles import LIBRARY, at, lines
from onefold.dedup_core import cluster
from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.clusters.representative import order_of, why_first
from onefold.dedup_core.fingerprint.batch import fingerprint
from onefold.dedup_core.judge.profile import Extent
from onefold.dedup_core.settings import Settings

TITLE = "Library reading room to close for new roof"
EARLY = {"published": "2026-01-01"}


def copy(address, text=LIBRARY, **fields):
    return at(address, text, TITLE, **fields)


def priced(*prices):
    return [
        copy(f"shop{n}.example/a", extra={} if price is None else {"price": price}) for n, price in enumerate(prices)
    ]


CASES = {
    "newest release": (
        [copy(f"d.example/docs/{n}/roof", **({} if n == "3.10" else EARLY)) for n in ("3.10", "3.9", "dev")],
        {},
    ),
    "newest, though shorter": ([copy("d.example/v2/roof", lines(LIBRARY, 0, 3)), copy("d.example/v1/roof")], {}),
    "present revision": ([copy("w.example/roof"), copy("w.example/roof?version=1", **EARLY)], {}),
    "stable release": ([copy(f"d.example/en/{name}/roof") for name in ("stable", "latest", "4.2")], {}),
    "language": ([copy(f"d.example/{code}/roof", language="en") for code in ("en", "de", "pt-br", "ja")], {}),
    "page before file": (
        [copy("a.example/roof"), copy("a.example/roof.pdf", media_type="application/pdf", **EARLY)],
        {},
    ),
    "page before its source": ([copy("a.example/roof.html"), at("a.example/roof.txt", f"{LIBRARY} End.")], {}),
    "plain address": ([copy(url) for url in ("a.example/x/y", "m.a.example/x", "a.example/x?utm_source=feed")], {}),
    "plain address, not a skin": ([copy("a.example/w/x/y"), copy("a.example/x?useskin=old", f"{LIBRARY} Skin")], {}),
    "fewer parameters": ([copy("a.example/w?id=x"), copy("a.example/w?id=x&do=show", f"{LIBRARY} Back")], {}),
    "credited": ([copy("a.example/x/y"), copy("b.example/1", f"{LIBRARY}\nFrom https://a.example/x/y", **EARLY)], {}),
    "credited by host": ([copy("a.example/x/y"), copy("b.example/1", f"Via a.example:\n{LIBRARY}", **EARLY)], {}),
    "undated, but not cut short": ([copy("a.example/x/y"), copy("b.example/1", lines(LIBRARY, 0, 5), **EARLY)], {}),
    "first, though shorter": (
        [copy("a.example/x/y", lines(LIBRARY, 0, 5), **EARLY), copy("b.example/1", published="2026-02-01")],
        {},
    ),
    "parent address": ([copy("a.example/roof"), copy("a.example/roof/reviews/add", f"{LIBRARY} Your review")], {}),
    "prefix": (
        [copy("a.example/docs/1.0/roof"), copy("a.example/docs/2.0/roof")],
        {"preferred_sites": "https://www.a.example/docs/1.0/"},
    ),
    "lowest number": (priced(9.5, "10", "on request", None, 100), {"prefer_by": "price"}),
    "lowest amount": (priced("$999.00", "1.299,00 €", "USD 1,050"), {"prefer_by": "price"}),
    "highest": (priced(-1, -20, "on request", None), {"prefer_by": "-price"}),
    "latest": (
        [copy("a.example/1", published="2026-03-01"), copy("b.example/1", **EARLY), copy("c.example/1")],
        {"prefer_by": "-published"},
    ),
}


@pytest.mark.parametrize(("documents", "settings"), CASES.values(), ids=CASES)
def test_the_first_of_these_represents_the_others(documents, settings):
    assert [row.representative for row in cluster(documents, settings)] == [True] + [False] * (len(documents) - 1)


def test_the_reason_names_each_criterion_that_ruled_a_member_out():
    members = [("2026-02-01", Extent.WHOLE), ("2026-03-01", Extent.WHOLE), ("2026-01-01", Extent.PARTIAL)]
    stored = fingerprint([copy("a.example/1")]).one(0)
    orders = [
        order_of(stored, Placement("c", 0, extent=extent), Settings(), url="", published=day) for day, extent in members
    ]
    assert why_first(orders[:2]) == "It was published first."
    assert why_first(orders).startswith("It is complete")
    assert why_first(orders).endswith("Of the members left, it was published first.")
    assert why_first(orders[:1] * 2) == "It has the smallest id."
    undated = order_of(stored, Placement("c", 0), Settings(), url="", published="")
    assert why_first([orders[0], undated]) == "It has a date of publication."
