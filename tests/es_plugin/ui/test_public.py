"""Serving other sites' pages, and the open web."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from onefold.cli.main import main
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import SettingError
from onefold.es_plugin.search.searcher import Searcher
from onefold.es_plugin.ui.guards import allowance
from onefold.es_plugin.ui.guards.origins import origin_named
from texts import prose

SITE = "https://example.org"


def allowed(answer):
    return answer.headers.get("access-control-allow-origin")


def test_only_a_named_origin_may_read_and_only_the_api(stories, start):
    ui = start(stories, allowed_origins=[f"{SITE}/docs/"], edit=True)
    for path in "/api/search?q=strike", "/api/search?page=0", "/api/document?id=late", "/health":
        answer = ui.send("GET", path, {"Origin": SITE})
        assert (allowed(answer), "Origin" in answer.headers["vary"]) == (SITE, True)
        assert not any(allowed(ui.send("GET", path, {"Origin": other})) for other in (f"{SITE}.test", "null"))
    assert not allowed(ui.send("GET", "/overview", {"Origin": SITE}))
    assert ui.post("split", "late", headers={"Origin": SITE}).status == 403
    asking = {"Origin": SITE, "Access-Control-Request-Method": "GET", "Access-Control-Request-Headers": "x-trace"}
    assert [ui.send("OPTIONS", path, asking).status for path in ("/api/search", "/edit/split")] == [200, 403]


def test_an_origin_is_written_as_browsers_write_it():
    for typed, origin in (
        ("HTTPS://Example.org:443/a?b", SITE),
        ("http://localhost:1313/", "http://localhost:1313"),
        ("http://[::1]:80", "http://[::1]"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ):
        assert origin_named(typed, public=False) == origin
    for typed in "example.org", "null", "file:///site", "https://*.example.org", "https://example.org:x", "*":
        with pytest.raises(SettingError):
            origin_named(typed, public=False)
    assert origin_named("*", public=True) == "*"


def test_a_public_server_takes_no_corrections(tmp_path):
    result = CliRunner().invoke(main, ["serve", "--store", str(tmp_path / "new.db"), "--public", "--edit"])
    assert (result.exit_code, "takes no corrections" in result.stderr) == (1, True)


def test_the_widget_is_small_and_any_page_may_load_it(ui):
    script = ui.get("/widget.js")
    assert len(script.text.encode()) < 15_000
    assert (allowed(script), script.headers["cross-origin-resource-policy"]) == ("*", "cross-origin")


def test_an_unfinished_word_is_completed_and_a_whole_one_is_not(ui):
    for typed, searched in ("harbour stri", "harbour strike"), ("harb", "harbour"), ("ferry", ""), ("harb ", ""):
        assert ui.get("/api/search", q=typed, complete="true").json["corrected"].lower() == searched


def test_a_scrap_that_one_page_has_is_completed_too(new_address, fill, start):
    pages = [Document(str(number), f"Choose a selector. {prose(number)}", title="Selector") for number in range(14)]
    ui = start(fill(new_address(), [*pages, Document("scrap", f"Let sel be the answer. {prose('scrap')}")]))
    assert [ui.get("/api/search", q=typed, complete="true").json["total"] for typed in ("sel", "sel ")] == [14, 1]


def test_a_compound_is_completed_though_its_parts_are_common(new_address, fill, start):
    texts = ["Call select_related here."] * 2 + ["Select the link, and set its rel."] * 4
    ui = start(fill(new_address(), [Document(str(n), f"{text} {prose(n)}") for n, text in enumerate(texts)]))
    assert ui.get("/api/search", q="select_rel", complete="true").json["corrected"] == "select_related"


def test_a_public_server_has_only_search(stories, start, ui):
    public = start(stories, public=True)
    cluster = public.get("/api/search", q="strike").json["hits"][0]["cluster"]
    copies = public.get(f"/api/copies/{cluster}").json
    assert (copies["total"], copies["pages"][0]["id"]) == (4, "original")
    pages = ["/overview", "/review", "/corrections", "/document?id=late", "/compare?a=late&b=repost"]
    for path in (prefix + page for page in (*pages, f"/cluster/{cluster}") for prefix in ("", "/api")):
        assert (ui.get(path).status, public.get(path).status) == (200, 404)
    assert public.post("split", "late").status == 404
    assert set(public.get("/openapi.json").json["paths"]) == {
        "/api/search", "/api/suggest", "/api/copies/{cluster}", "/health"
    }  # fmt: skip


def test_public_results_lead_to_no_page_that_is_not_there(stories, start):
    public = start(stories, public=True)
    page = public.get("/", q="strike memo", against="monday")
    assert "A memo that has no address." in page.texts(".hit h2")
    assert (len(page.find(".copies li")), page.find(".notice")) == (3, [])
    assert {public.get(link.get("href")).status for link in page.find("a[href^='/']")} == {200}


def test_public_errors_do_not_name_the_store(tmp_path, stories, start):
    waiting, public = start(tmp_path / "secret.db", public=True), start(stories, public=True)
    for answer in waiting.get("/"), waiting.get("/api/search"), public.get("/api/copies/none"):
        assert answer.status in (404, 503)
        assert not any(words in answer.text for words in ("secret", stories, "onefold crawl"))


def test_a_public_search_is_small(stories, start, ui):
    public = start(stories, public=True)
    sites = [f"{number}.example" for number in range(31)]
    for parameters in {"q": "fish " * 61}, {"size": 51}, {"page": 101}, {"facet_size": 201}, {"site": sites}:
        assert ui.get("/api/search", **parameters).status == 200
        for path in "/", "/api/search", "/api/suggest":
            answer = public.get(path, **parameters)
            assert (answer.status, "allows at most" in answer.text) == (400, True)


def test_a_client_pays_for_its_time_and_others_do_not(stories, start, monkeypatch):
    clock, search = SimpleNamespace(now=0.0), Searcher.search

    def slow(searcher, asked):
        clock.now += 4
        return search(searcher, asked)

    monkeypatch.setattr(allowance, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(Searcher, "search", slow)
    public = start(stories, public=True, allowed_origins=["*"])

    def ask(client, path="/api/search"):
        return public.send("GET", path, {"X-Forwarded-For": client, "Origin": SITE})

    answers = [ask(f"2001:db8::{number}") for number in range(5)]
    assert [answer.status for answer in answers] == [200, 200, 200, 429, 429]
    assert (allowed(answers[-1]), "too many" in answers[-1].json["error"]) == ("*", True)
    assert [ask("2001:db8::1", path).status for path in ("/", "/widget.js")] == [429, 200]
    clock.now += int(answers[-1].headers["retry-after"])
    assert [ask(client).status for client in ("2001:db8::1", "2001:db8:1::1", "192.0.2.1")] == [200, 200, 200]


def test_one_client_cannot_take_every_thread(stories, start, monkeypatch):
    released, search = threading.Event(), Searcher.search

    def held(searcher, asked):
        assert asked.query != "held" or released.wait(60)
        return search(searcher, asked)

    monkeypatch.setattr(Searcher, "search", held)
    monkeypatch.setattr(allowance, "BURST_SECONDS", 1000)
    public, count = start(stories, public=True), allowance.MOST_WAITING + 1
    with ThreadPoolExecutor(count) as pool:
        asked = [pool.submit(public.get, "/api/search?q=held") for _ in range(count)]
        assert next(as_completed(asked)).result().status == 429
        assert public.send("GET", "/api/search?q=strike", {"X-Forwarded-For": "192.0.2.1"}).status == 200
        released.set()
    assert sorted(one.result().status for one in asked) == [200] * (count - 1) + [429]
