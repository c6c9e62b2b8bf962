"""Where the ready spider goes, and where it does not."""

import gzip
import itertools
import shutil
import sys
from pathlib import Path

import pytest

from crawls import Answer, Site, crawl, finish, running, sitemap, stored, story
from onefold.dedup_core.urls import without_tracking
from texts import prose


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    """One crawl, with a trap of each kind."""
    folder, visitors = tmp_path_factory.mktemp("crawl"), itertools.count()
    with Site() as site, Site({"/x": story("x")}) as other:
        away = Answer(status=302, headers={"Location": f"{other.url}/x"})
        answers = iter([Answer(status=503), away])
        plain = {"Content-Type": "text/plain"}
        linked = {
            "/private/a": story("private"),
            "/away": away,
            "/away-later": lambda _: next(answers),
            "/moved": Answer(status=301, headers={"Location": "/here?utm_source=old", "Content-Type": "x/y"}),
            "/endless": Answer(itertools.repeat(b"\0" * 65536), headers={"Content-Type": "video/mp4"}),
            "/photo.JPG": "",
            "/notes.txt": Answer(prose("notes"), headers=plain),
            "/noindex": story(1, head='<meta name="robots" content="NOINDEX">', links=["/behind-noindex"]),
            "/nofollow": story(2, head='<meta name="robots" content="max-image-preview:none, nofollow">', links=["/n"]),
            "/header": Answer(story(3), headers={"X-Robots-Tag": "noindex"}),
            "/for-another-robot": Answer(story(4), headers={"X-Robots-Tag": "otherbot: noindex"}),
            "/story?sid=1": story(5),
            "/story?sid=2": story(6),
        }
        site.pages = linked | {
            "/": story(0, links=[*linked, f"{other.url}/x", "/tracked", "/session", "http://[oops", "file:///x"]),
            "/robots.txt": Answer(f"User-agent: *\nDisallow: /private/\nSitemap: {site.url}/maps", headers=plain),
            "/maps": sitemap(f"{site.url}/map.gz", f"{other.url}/map", kind="sitemap"),
            "/map.gz": Answer(
                gzip.compress(sitemap(f"{site.url}/listed", f"{other.url}/x").encode()),
                headers={"Content-Type": "application/gzip"},
            ),
            "/sitemap.xml": sitemap(f"{site.url}/listed-too"),
        }
        site.pages |= {path: story(path) for path in ("/listed", "/listed-too", "/behind-noindex", "/n")}
        site.pages["/here?utm_source=old"] = story("here")

        def otherwise(path):
            visitor = next(visitors)
            if path.startswith("/tracked"):
                return story("tracked", links=[f"/tracked;jsessionid={visitor}?utm_id={visitor}&PHPSESSID={visitor}"])
            return story("session", links=[f"/session?sid={visitor}"])

        site.otherwise = otherwise
        done = crawl(folder, site.url)
    return site, other, {id.removeprefix(site.url): row for id, row in stored(folder).items()}, done.stderr


def test_it_never_leaves_the_start_sites(crawled):
    site, other, _, _ = crawled
    assert site.requests.count("/away-later") == 2 and other.requests == []


def test_it_obeys_robots_txt_and_the_directives_of_pages(crawled):
    site, _, rows, _ = crawled
    assert not {"/private/a", "/n"} & set(site.requests)
    assert {"/behind-noindex", "/nofollow", "/for-another-robot"} <= rows.keys()
    assert not {"/noindex", "/header", "/robots.txt"} & rows.keys()


def test_it_reads_sitemaps_and_follows_redirects(crawled):
    assert {"/listed", "/listed-too", "/here"} <= crawled[2].keys()


def test_it_skips_what_is_not_text_without_waiting_for_its_end(crawled):
    site, _, rows, summary = crawled
    assert "/photo.JPG" not in site.requests and "/endless" not in rows and "/notes.txt" in rows
    assert "1 not text" in summary


def test_tracking_and_session_parameters_end_and_make_one_result(crawled):
    site, _, rows, _ = crawled
    assert [path for path in site.requests if path.startswith("/tracked")] == ["/tracked"]
    sessions = [row.cluster for path, row in rows.items() if path.startswith("/session")]
    assert len(sessions) <= 3 and len(set(sessions)) == 1
    assert rows["/story?sid=1"].cluster != rows["/story?sid=2"].cluster


def test_it_pauses_between_requests_and_longer_if_robots_txt_asks(tmp_path):
    pages = {f"/{n}": story(n) for n in range(2)}
    robots = {"/robots.txt": "User-agent: *\nCrawl-delay: 0.7"}
    shutil.copy(Path(__file__).parents[3] / "crawler" / "scrapy.cfg", tmp_path)
    with Site(pages) as usual, Site(pages | robots) as slow:
        command = ["scrapy", "crawl", "sites", "-a", f"urls={usual.url},{slow.url}"]
        with running(tmp_path, [sys.executable, "-m", *command]) as process:
            done = finish(process)
    assert done.returncode == 0 and "Telnet" not in done.stderr and len(stored(tmp_path)) == 4
    # Lower bounds only, which no slow machine can break. The first request may be late.
    assert usual.times[-1] - usual.times[1] > 0.25 and slow.times[-1] - slow.times[1] > 1.4


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("?utm_source=x&id=3&fbclid=y", "?id=3"),
        ("?sid=0123456789abcdef0123456789abcdef&t=7", "?t=7"),
        ("?sid=4711&ref=main&session=opening-keynote", "?sid=4711&ref=main&session=opening-keynote"),
        ("?", ""),
    ],
)
def test_only_parameters_that_surely_track_are_left_out(query, kept):
    assert without_tracking(f"http://a/b{query}") == f"http://a/b{kept}"
