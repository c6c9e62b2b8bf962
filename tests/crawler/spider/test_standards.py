"""Robots.txt, Retry-After, cookies and alternates."""

import os
import subprocess
import sys
import time
from email.utils import formatdate

import pytest
from scrapy.http import Response

from crawls import Answer, Site, redirect, story
from onefold.crawler.spider import robots
from onefold.crawler.spider.pace import Limits, Pace, retry_after
from quick_crawls import crawl, documents

STORE = "onefold.db"
RULES = "User-agent: *\nDisallow: /b"


def test_a_failing_robots_txt_forbids_and_a_missing_one_allows():
    def site_with(answer):
        return Site({"/robots.txt": answer, "/": story(0, links=["/b"]), "/b": story(1)})

    with (
        Site({"/1": redirect("/2"), "/2": RULES}) as rules,
        site_with(Answer(RULES, 500)) as failing,
        site_with(Answer(RULES, 403)) as missing,
        site_with(redirect(f"{rules.url}/1")) as moved,
        site_with(redirect("/robots.txt")) as endless,
    ):
        crawl(STORE, failing.url, missing.url, moved.url, endless.url)
        assert "robots.txt could not be fetched" in crawl(STORE, failing.url).failure
    assert set(failing.requests) == {"/robots.txt"} and rules.requests == ["/1", "/2"]
    assert ["/b" in site.sent for site in (missing, moved, endless)] == [True, False, True] and "/" in moved.sent


def test_robots_txt_is_read_again_when_it_is_old(monkeypatch):
    monkeypatch.setattr(robots, "KEEP_SECONDS", 0.5)

    def slow(_):
        site.pages["/robots.txt"] = RULES
        time.sleep(0.6)
        return story(0, links=["/a", "/b"])

    with Site({"/": slow, "/a": story(1), "/b": story(2)}) as site:
        crawl(STORE, site.url)
    assert documents(STORE, site).keys() == {"/", "/a"}


def test_rules_outlast_a_failure_to_read_them_again():
    rules = robots.Robots("Onefold/1 (Scrapy)")
    rules.answered(200, b"\xef\xbb\xbfUser-agent: onefold\nDisallow: /b\n\nUser-agent: *\nDisallow: /", 0)
    assert rules.expires == 86_400
    rules.answered(503, b"", 86_400)
    assert [bool(rules.refusal(f"http://a/{path}")) for path in "ab"] == [False, True]


def test_it_waits_for_retry_after_and_follows_a_cookie_and_alternates():
    def front(path):
        if site.headers[path]["Cookie"] != "seen=1":
            return Answer(status=302, headers={"Location": "/", "Set-Cookie": "seen=1"})
        return story(0, head='<link rel="alternate" hreflang="de" href="/de">', links=["/busy", "/loop"])

    answers = iter([Answer(status=429, headers={"Retry-After": "1"}), story(2)])
    with Site({"/": front, "/de": story(1), "/busy": lambda _: next(answers), "/loop": redirect("/loop")}) as site:
        crawl(STORE, site.url, CONCURRENT_REQUESTS_PER_DOMAIN=1)
    refused = site.requests.index("/busy")
    assert site.times[refused + 1] - site.times[refused] >= 1
    assert documents(STORE, site).keys() == {"/", "/de", "/busy"} and site.requests.count("/loop") == 3


def test_a_cookie_makes_no_download_of_the_public_suffix_list():
    code = (
        "import scrapy.settings, onefold.crawler.spider.sites, onefold.crawler as crawler;"
        "crawler.Addon().update_settings(scrapy.settings.Settings());"
        "from scrapy.downloadermiddlewares import cookies; assert not cookies._split_domain.suffix_list_urls"
    )
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TLDEXTRACT")}
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)


def test_a_site_that_asks_for_hours_is_left_for_the_next_crawl():
    with Site({"/": story(0, links=["/a", "/b"])}) as site:
        site.otherwise = Answer(status=503, headers={"Retry-After": "7200"})
        crawled = crawl(STORE, site.url)
    assert "asks to wait 120 minutes" in crawled.log and "/a" not in site.requests


@pytest.mark.parametrize(("value", "seconds"), [("5", 5), (formatdate(1030), 30), ("soon", 0), ("-1", 0), ("²", 0)])
def test_retry_after_is_seconds_or_a_date(value, seconds):
    assert retry_after(Response("http://a/", headers={"Retry-After": value, "Date": formatdate(1000)})) == seconds


def test_refusals_slow_a_site_down_until_it_is_probed_and_given_up():
    pace, pauses, probes = Pace(Limits(2, 0.25, 1, 60)), [], []
    pace.answered(0.1, "http://a/good")
    while not pace.given_up:
        pace.sent(now := max(pace.next_turn, 0))
        for _ in range(2):  # two requests that were on their way together count once
            pace.failed("it answered 503", now, now + 0.01)
        pauses.append(pace.next_turn - now)
        probes += [pace.probe] * bool(pace.probe)
        pace.probe = ""
    assert pauses == [0.5, 1, 2, 4, 8, 16, 32, 60, 60, 60] and probes == ["http://a/good"] * 2
    for _ in range(10):
        pace.answered(0.1)
    assert pace.next_turn == now + 0.25
