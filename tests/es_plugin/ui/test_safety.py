"""Hostile text, the security headers, host names and limits."""

import pytest

from onefold.dedup_core.document import Document
from onefold.es_plugin.ui.guards.security import SecurityMiddleware
from texts import prose

MARKUP = """</title></textarea>"'><script>alert(1)</script><img src=x onerror=alert(1)> {{ 7*7 }} &amp; `code`"""
URLS = (
    "javascript:alert(1)//https://a.example/",
    " JaVaScRiPt:alert(1)",
    "data:text/html,<script>alert(1)</script>",
    "//other.example/",
    "file:///etc/passwd",
    'https://a.example/"><script>alert(1)</script>',
    "https://<script>alert(1)<.example/%3Cscript%3E",
)


def test_markup_stays_text_and_only_web_addresses_become_links(new_address, fill, start):
    documents = [Document(MARKUP + url, f"{MARKUP}\n{prose(1)}", url, MARKUP) for url in URLS]
    ui = start(fill(new_address(), [*documents, Document(MARKUP, "", URLS[0], MARKUP)]), edit=True)
    first, second = (document.id for document in documents[:2])
    pages = [
        ui.get("/", q="alert script"),
        ui.get("/", q="alert", collapse="false", against=first),
        ui.get("/", q=MARKUP, site=MARKUP),
        ui.get("/compare", a=first, b=second),
        ui.get("/document", id=first),
        ui.get("/document", id=MARKUP + "unknown"),
        ui.get("/overview"),
        ui.cluster_of(first),
        ui.get(ui.post("split", first).headers["location"]),
    ]
    assert [page.status for page in pages] == [200, 200, 200, 200, 200, 404, 200, 200, 200]
    for page in pages:
        assert all(found.get("src", "").startswith("/static/") for found in page.find("script, img"))
        assert not page.find("[onerror], [style]")
        for link in (found.get("href") for found in page.find("a")):
            assert link in URLS[-2:] or (link.startswith(("/", "#")) and not link.startswith("//"))
    assert pages[0].texts(".hit h2")[0] == pages[3].texts(".text p")[0] == pages[4].texts("h1")[0] == MARKUP
    assert pages[2].find("[type=search]")[0].value == MARKUP


@pytest.mark.parametrize("path", ["/", "/overview", "/api", "/api/search", "/static/base.css", "/nowhere", "/?page=0"])
def test_every_answer_is_confined(ui, path):
    answer = ui.get(path)
    policy = dict(part.split(maxsplit=1) for part in answer.headers["content-security-policy"].split(";"))
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}
    assert answer.headers["x-content-type-options"] == "nosniff"
    assert answer.headers["referrer-policy"] == "same-origin"
    assert "access-control-allow-origin" not in answer.headers


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("localhost:9000", "LOCALHOST", "127.0.0.1", "[::1]:8000")),
        *((host, 400) for host in ("other.example", "localhost.other.example", "127.0.0.1.example", "192.0.2.1", "")),
    ],
)
def test_loopback_answers_only_to_its_own_names(ui, host, status):
    answer = ui.send("GET", "/api/search?q=strike", {"Host": host})
    assert (answer.status, "Harbour" in answer.text) == (status, status == 200)


def test_a_name_can_be_allowed(stories, start):
    ui = start(stories, allowed_hosts=["Search.example"])
    assert ui.send("GET", "/", {"Host": "search.example:443"}).status == 200
    assert "--allow-host" in ui.send("GET", "/", {"Host": "other.example"}).text


def test_off_loopback_any_ip_address_is_known_but_no_strange_name():
    guard = SecurityMiddleware(None, names=["0.0.0.0"], loopback=False)
    assert [guard.knows(host) for host in ("192.0.2.1:80", "localhost", "other.example")] == [True, True, False]


@pytest.mark.parametrize("path", ["/", "/api/search"])
@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"page": 0}, "no page 0"),
        ({"page": -3}, "no page -3"),
        ({"page": 10**30}, "narrow the query"),
        ({"page": "9" * 5000}, "page"),
        ({"page": "two"}, "integer"),
        ({"size": 10**6}, "choose a size"),
        ({"q": "x" * 5001}, "limit of 5,000"),
        ({"q": "图" * 20_000}, "limit of 5,000"),
        ({"since": "yesterday"}, "not a day"),
        ({"since": "2026-03-02", "until": "2026-03-01"}, "exchange them"),
        ({"sort": "size"}, "relevance"),
    ],
)
def test_absurd_requests_get_a_short_clear_refusal(ui, path, parameters, words):
    answer = ui.get(path, **parameters)
    assert answer.status == 400
    assert words in (answer.texts(".blank p")[0] if path == "/" else answer.json["error"])
    assert len(answer.text) < 5000


@pytest.mark.parametrize("query", ["%00", "%ff%fe", "%22", "-", "*", "a+OR+(", "%ED%A0%80", "%5C", "%E2%80%AE"])
def test_any_query_is_answered(ui, query):
    assert ui.get(f"/?q={query}&site={query}").status == 200
    assert ui.get(f"/document?id={query}").status == ui.get(f"/cluster/{query}").status == 404


def test_what_is_not_there_is_404(ui):
    cluster = ui.get("/", q="strike").link("Timeline")
    for path in ("/document?id=late&page=0", "/compare?a=late&b=x", "/static/%2e%2e/app.py"):
        assert ui.get(path).status == 404
    assert ui.get(f"{cluster}?page={10**20}").status == ui.get("/document").status == 400
