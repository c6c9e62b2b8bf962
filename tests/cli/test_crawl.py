import json
import re
import signal
import socket
from urllib.parse import quote
from urllib.request import urlopen

import pytest

from crawls import FAST, ONEFOLD, Answer, Site, crawl, finish, page, running


def read_until(stream, pattern):
    return next(match for line in stream if (match := re.search(pattern, line)))


def search(url, query):
    with urlopen(f"{url}api/search?q={quote(query)}") as response:
        return json.load(response)


def test_crawl_goes_on_serving(tmp_path):
    with (
        Site({"/a": page("Port closed", "The harbour is shut.")}) as site,
        running(tmp_path, [*ONEFOLD, "crawl", site.url, *FAST, "--serve", "--port", "0"]) as process,
    ):
        url = read_until(process.stderr, r"Still serving (\S+);")[1]
        assert search(url, "harbour")["total"] == 1
        process.send_signal(signal.SIGINT)
        assert finish(process).returncode == 0


def test_when_nothing_can_be_fetched_one_line_says_why_for_each_site(tmp_path):
    with (
        socket.socket() as closed,
        Site({"/": Answer(status=403)}) as refusing,
        Site({"/robots.txt": "User-agent: *\nDisallow: /"}) as forbidding,
        Site() as elsewhere,
        Site() as plain,
        Site({"/": Answer(status=301, headers={"Location": elsewhere.url})}) as moved,
    ):
        closed.bind(("127.0.0.1", 0))
        urls = [f"http://127.0.0.1:{closed.getsockname()[1]}", refusing.url, forbidding.url, moved.url]
        urls.append(plain.url.removeprefix("http://"))  # a bare host means https
        (line,) = crawl(tmp_path, *urls, status=1).stderr.splitlines()
    assert all(reason in line for reason in ("refused", "answered 403", "robots.txt", f"leads to {elsewhere.url}"))
    assert "twisted" not in line


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ftp://127.0.0.1/"], "not a URL to crawl"),
        (["-sDOWNLOAD_DELAY=soon"], "DOWNLOAD_DELAY = 'soon': give a number"),
        (["--store", "no/such/folder.db"], "no/such"),
    ],
)
def test_bad_arguments_get_one_line_and_no_request(tmp_path, arguments, message):
    with Site() as site:
        (line,) = crawl(tmp_path, site.url, *arguments, status=1).stderr.splitlines()
    assert message in line and not site.requests


def test_the_summary_counts_one_page_in_the_singular(tmp_path):
    with Site({"/": page("Port closed", "The harbour is shut.")}) as site:
        assert "Crawled 1 page in" in crawl(tmp_path, site.url).stderr


def test_a_feed_without_entries_is_no_failure(tmp_path):
    with Site({"/feed": '<rss version="2.0"><channel><title>Quiet</title></channel></rss>'}) as site:
        assert "Crawled 0 pages" in crawl(tmp_path, f"{site.url}/feed").stderr
