"""The demo shows what it says that it shows."""

import json
import re
import shlex
import signal
from urllib.parse import urlsplit
from urllib.request import urlopen

from crawls import ONEFOLD, finish, running
from onefold.cli.demo.sites import SEARCHES


def test_the_demo_folds_its_copies_and_serves_them_until_ctrl_c(tmp_path, run):
    with running(tmp_path, [*ONEFOLD, "demo", "--port", "0"]) as process:
        url = next(found[0] for line in process.stderr if (found := re.search(r"http://127\S+/", line)))
        commands = (shlex.split(line)[1:] for line in process.stdout if line.startswith("  onefold search"))
        story, question, section, part, reports, notices, chinese, jobs = (
            run(*next(commands), "--json").rows[0] for _ in SEARCHES
        )
        with urlopen(f"{url}api/search?q=cormorants") as answer, urlopen(json.load(answer)["hits"][0]["url"]) as page:
            html = page.read().decode()
        assert "cormorants" in html and f'<script src="{url}widget.js"' in html
        with urlopen(next(line for line in process.stdout if "`onefold report`" in line).split()[-1]) as page:
            assert b"Who copies whom" in page.read()
        process.send_signal(signal.SIGINT)
        assert finish(process).returncode == 0

    def shown(results):
        return [(urlsplit(hit["url"]).path or hit["id"], hit["copies"]) for hit in results["hits"]]

    assert shown(story) == [("/news/lighthouse", 3), ("/why-we-love-towers", 0), ("/category/coast/", 0)]
    assert shown(question)[0] == ("/news/lighthouse", 3)
    assert [[copies for _, copies in shown(results)] for results in (part, notices, chinese)] == [[3], [0, 0, 0], [1]]
    assert sorted(shown(reports)[:2]) == [("/ferry/tuesday", 0), ("/ferry/wednesday", 0)]
    assert (section["hits"][0]["section"], section["hits"][0]["anchor"]) == (
        "Showers and laundry",
        "showers-and-laundry",
    )
    assert jobs["total"] == 2
    assert not list(tmp_path.iterdir())
