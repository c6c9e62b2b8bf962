"""Nothing is lost: crawls that are killed, interrupted, starved of disk, or share their store."""

import os
import random
import resource
import signal
import sys
import threading
import time
from pathlib import Path

import pytest

from crawls import (
    FAST,
    ONEFOLD,
    Site,
    crawl,
    finish,
    found,
    groups,
    outcome,
    page,
    run_spider,
    running,
    spider,
    stored,
    until,
)
from texts import headline, prose

linux = pytest.mark.skipif(sys.platform != "linux", reason="finds the worker in /proc, and sets its limits")


def pairs(count):
    """Stories that each have one copy."""
    return {f"/{n}x": page(headline(n // 2), prose(n // 2)) for n in range(count)}


def assert_paired(folder, ids):
    rows = stored(folder)
    assert groups(rows, rows) == set(map(frozenset, zip(ids[::2], ids[1::2], strict=True)))


def worker_of(process):
    (worker,) = (
        pid for path in Path(f"/proc/{process.pid}/task").glob("*/children") for pid in path.read_text().split()
    )
    return int(worker)


def limit_files(process, size):
    """A file that cannot grow fails as on a full disk."""
    resource.prlimit(worker_of(process), resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


# Yields twenty items, ten pairs, at each gate; prints the id of each that the pipeline has passed on.
GATED = """
class Mine(Base):
    name = "mine"
    def passed(self, item):
        with open("passed", "a") as passed:
            print(item["id"], file=passed)
    async def start(self):
        self.crawler.signals.connect(self.passed, scrapy.signals.item_scraped)
        for step in range(%d):
            await gate(f"gate{step}")
            for n in range(20 * step, 20 * step + 20):
                yield {"id": n, "text": prose(n // 2, 100)}
                await asyncio.sleep(0.001)
"""


def passed(folder):
    return (folder / "passed").read_text().split() if (folder / "passed").exists() else []


def step(folder, number):
    (folder / f"gate{number}").touch()
    until(lambda: len(passed(folder)) == 20 * (number + 1))


@linux
def test_what_was_passed_on_survives_sigkill_and_a_rerun_completes_the_work(tmp_path):
    chance, code = random.Random(8), GATED % 30
    for number in range(30):
        (tmp_path / f"gate{number}").touch()
    for _ in range(3):
        goal = len(passed(tmp_path)) + chance.randrange(1, 300)
        command = spider(
            tmp_path, code + "        await gate('never')", ONEFOLD_BATCH_SIZE=20, ONEFOLD_SETTLE_SECONDS=0.05
        )
        with running(tmp_path, command) as process:
            until(lambda goal=goal: len(passed(tmp_path)) >= goal)
            time.sleep(chance.uniform(0, 0.05))
            os.kill(worker_of(process), signal.SIGKILL)
        assert set(passed(tmp_path)) <= stored(tmp_path).keys()
    run_spider(tmp_path, code)
    assert_paired(tmp_path, [str(n) for n in range(600)])


@linux
def test_a_dead_worker_is_replaced_and_a_store_that_fails_for_a_while_catches_up(tmp_path):
    with running(tmp_path, spider(tmp_path, GATED % 4)) as process:
        step(tmp_path, 0)
        os.kill(worker_of(process), signal.SIGKILL)
        step(tmp_path, 1)
        limit_files(process, 30_000)
        step(tmp_path, 2)
        assert list(tmp_path.glob("onefold.db.spool/*.batch"))
        limit_files(process, resource.RLIM_INFINITY)
        until(lambda: len(stored(tmp_path)) == 60)
        step(tmp_path, 3)
        ran = outcome(tmp_path, process)
    assert ran.stats["spooled"] == ran.stats["drained"] >= 20
    assert_paired(tmp_path, [str(n) for n in range(80)])


@linux
def test_a_store_that_fails_at_close_fails_the_crawl_and_the_next_run_drains_the_spool(tmp_path):
    with running(tmp_path, spider(tmp_path, GATED % 2)) as process:
        step(tmp_path, 0)
        limit_files(process, 30_000)
        step(tmp_path, 1)
        assert "20 items wait in" in outcome(tmp_path, process, status=1).log
    assert run_spider(tmp_path, GATED % 0).stats["drained"] == 20
    assert_paired(tmp_path, [str(n) for n in range(40)])
    assert not list(tmp_path.glob("onefold.db.spool/*"))


@linux
def test_a_disk_too_full_for_the_spool_stops_the_crawl_and_passes_nothing_on(tmp_path):
    with running(tmp_path, spider(tmp_path, GATED % 3)) as process:
        step(tmp_path, 0)
        limit_files(process, 0)
        (tmp_path / "gate1").touch()
        ran = outcome(tmp_path, process, status=1)
    assert "the crawl was stopped" in ran.log and ran.stats["lost"] > 0
    assert set(passed(tmp_path)) == stored(tmp_path).keys() and len(ran.items) == 20


def test_ctrl_c_waits_neither_for_a_crawl_delay_nor_for_a_slow_site_and_jobdir_resumes(tmp_path):
    resumed = threading.Event()

    def hanging(_):
        resumed.wait(120)
        return page("Slow", prose("slow"))

    with (
        Site(pairs(20) | {"/robots.txt": "User-agent: *\nCrawl-delay: 60"}) as polite,
        Site(pairs(20) | {"/slow": hanging}) as slow,
    ):
        arguments = polite.url, slow.url, "-sJOBDIR=job"
        with running(tmp_path, [*ONEFOLD, "crawl", *arguments, *FAST], start_new_session=True) as process:
            until(lambda: "/slow" in slow.requests and len(stored(tmp_path)) == 20)
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does
            process.wait(40)  # either site would take a minute
            done = finish(process)
        assert done.returncode == 1 and "20 new" in done.stderr and "shutting down" in done.stderr
        assert "Traceback" not in done.stderr and "ERROR" not in done.stderr
        resumed.set()
        del polite.pages["/robots.txt"]
        crawl(tmp_path, *arguments)
    assert len(stored(tmp_path)) == 41
    assert all(site.requests.count(path) == 1 for site in (polite, slow) for path in pairs(20))


def test_a_job_that_was_killed_skips_no_page_when_it_runs_again(tmp_path):
    with Site(pairs(200)) as site:
        flags = ["-sJOBDIR=job", "-sDOWNLOAD_DELAY=0.02"]
        with running(tmp_path, [*ONEFOLD, "crawl", site.url, *FAST, *flags]):
            until(lambda: len(site.requests) > 30)
        crawl(tmp_path, site.url, "-sJOBDIR=job")
    assert_paired(tmp_path, [site.url + path for path in site.pages])


def test_two_crawls_and_a_reader_share_one_file(tmp_path):
    pages = {f"/{n}x": page(headline(n), prose(n)) for n in range(150)}
    with (
        Site(pages) as one,
        Site(pages) as two,
        running(tmp_path, [*ONEFOLD, "crawl", one.url, *FAST, "-sONEFOLD_BATCH_SIZE=10"]) as first,
        running(tmp_path, [*ONEFOLD, "crawl", two.url, *FAST, "-sONEFOLD_BATCH_SIZE=10"]) as second,
    ):
        until(lambda: stored(tmp_path))
        while first.poll() is None or second.poll() is None:
            assert found(tmp_path, "").total > 0
            time.sleep(0.05)
        assert (first.returncode, second.returncode) == (0, 0)
    assert_paired(tmp_path, [site.url + path for path in pages for site in (one, two)])
