"""A real server on a free port, over the embedded store and over each server in ONEFOLD_TEST_SERVERS."""

import json
import shutil
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, HTTPMessage
from itertools import count
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

import lxml.html
import pytest

from onefold.dedup_core.document import Document
from onefold.dedup_core.judge.scorer import needed_score
from onefold.dedup_core.trees import Trees
from onefold.es_plugin.collection import Collection
from onefold.es_plugin.ui.server import serving
from scenes import story
from servers import SERVERS, unused_index
from texts import edited, prose

STORY = f"The harbour strike has ended. {prose('strike')}"
BULLETIN = "Ferry report. " + " ".join(f"{prose(number, 12)} Route carried {{}} people." for number in range(12))
LIBRARY = "舊車站裡的圖書館整夜不關門，讀者可以在候車室裡讀書。館長說，開館第一週就有三千人辦理借書證，遠遠超過預期。"
DOCUMENTS = [
    Document("original", STORY, "https://gazette.example/strike", "Harbour strike ends", "2026-03-01T08:00:00Z"),
    Document("repost", edited(STORY, 0.03), "https://wire.example/1", "Harbour strike ends", "2026-03-01T11:00:00Z"),
    Document("late", STORY[:1500], "https://scoop.example/2", "Harbour strike ends", "2026-03-04"),
    Document("undated", STORY, "https://wire.example/print/1", "Harbour strike ends"),
    Document("monday", BULLETIN.format(*range(110, 122)), "https://gazette.example/mon", "Ferries", "2026-02-02"),
    Document("tuesday", BULLETIN.format(*range(230, 242)), "https://gazette.example/tue", "Ferries", "2026-02-03"),
    Document("library", LIBRARY, "https://digest.example/library", "舊車站裡的圖書館"),
    Document("thai", "นายกรัฐมนตรีเปิดห้องสมุดแห่งใหม่ที่สถานีรถไฟเก่า", "https://thai.example/1", "เปิดห้องสมุดใหม่"),
    Document("arabic", "افتتحت المَكتبة الجديدة في محطة القطار القديمة (2026).", "https://arabic.example/1", "المكتبة"),
    Document("notes/a.txt", f"A memo that has no address.\n{prose('memo')}"),
    Document("blank", "", "https://scoop.example/wall", "Please accept cookies"),
    *(
        Document(f"market {day}", f"Harbour market. {prose(f'market {day}')}", f"https://market.example/{day}", "Fish")
        for day in range(12)
    ),
]


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    def find(self, selector):
        return lxml.html.fromstring(self.text).cssselect(selector)

    def texts(self, selector):
        return [" ".join(found.text_content().split()) for found in self.find(selector)]

    def form(self, act, within="main"):
        return self.find(f"{within} form[action='/edit/{act}']")[0]

    def link(self, words):
        """Where the first link that begins with these words leads."""
        return next(link.get("href") for link in self.find("a") if link.text_content().strip().startswith(words))


class Client(NamedTuple):
    url: str

    def send(self, method, target, headers=(), body=None):
        with closing(HTTPConnection(urlsplit(self.url).netloc)) as connection:
            connection.request(method, target, body, dict(headers))
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())

    def get(self, path, **parameters):
        """Follows a redirect."""
        answer = self.send("GET", f"{path}?{urlencode(parameters, doseq=True)}" if parameters else path)
        return self.get(answer.headers["location"]) if answer.status == 303 else answer

    def post(self, act, *ids, headers=None):
        """As a page's form does, unless `headers` say otherwise."""
        headers = {"Origin": self.url.rstrip("/")} if headers is None else headers
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", f"/edit/{act}", headers | form, urlencode([("id", quote(id)) for id in ids]))

    def submit(self, form, ticked=()):
        """Send a form of a page as a browser does, and follow where it leads."""
        headers = {"Origin": self.url.rstrip("/"), "Content-Type": "application/x-www-form-urlencoded"}
        answer = self.send("POST", form.action, headers, urlencode([*form.form_values(), *ticked]))
        return self.get(answer.headers["location"]) if answer.status == 303 else answer

    def cluster_of(self, id):
        return self.get(self.get("/document", id=id).link("Its cluster"))


def _fill(address, documents=DOCUMENTS):
    with Collection(address) as collection:
        collection.add(documents, judge=False)
        collection.settle()
    return address


@pytest.fixture(scope="session")
def fill():
    """Puts documents, by default those above, into the store at an address."""
    return _fill


# What the others test is the same on every store.
ALSO_ON_SERVERS = {
    "test_api",
    "test_browser",
    "test_corrections",
    "test_feed",
    "test_pages",
    "test_results",
    "test_review",
}


def pytest_generate_tests(metafunc):
    if "new_address" in metafunc.fixturenames:
        servers = SERVERS if metafunc.definition.path.stem in ALSO_ON_SERVERS else []
        metafunc.parametrize("new_address", ["embedded", *servers], indirect=True, scope="module")


@pytest.fixture(scope="module")
def new_address(request, tmp_path_factory):
    """Gives addresses where no store is yet."""
    folder, numbers = tmp_path_factory.mktemp("stores"), count()
    with ExitStack() as indexes:
        if request.param == "embedded":
            yield lambda: str(folder / f"{next(numbers)}.db")
        else:
            yield lambda: indexes.enter_context(unused_index(request.param))


@pytest.fixture
def unsure(monkeypatch):
    """Documents with an unsure merge and a near miss: the scorer's verdicts are kept close to its cut."""
    scores, cut = Trees.scores, needed_score("normal")
    monkeypatch.setattr(Trees, "scores", lambda model, rows: scores(model, rows).clip(cut - 1.5, cut + 0.3))
    title, text = story("unsure")
    other_title, other = story("missed")
    return [
        Document("source", text, "https://gazette.example/1", title),
        Document("rewrite", edited(text, 0.1)[:-200], "https://wire.example/1", title),
        Document("report", other, "https://gazette.example/2", other_title),
        Document("comment", f"{prose('own', 170)} {other[500:1100]}", "https://wire.example/2", "A comment"),
    ]


@contextmanager
def _starter():
    with ExitStack() as running:
        yield lambda address, **options: Client(running.enter_context(serving(address, port=0, **options)))


@pytest.fixture
def start():
    """Serves a store until the test ends."""
    with _starter() as starter:
        yield starter


@pytest.fixture(scope="module")
def stories(new_address):
    return _fill(new_address())


@pytest.fixture(scope="module")
def ui(stories):
    with _starter() as starter:
        yield starter(stories)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "install Chromium, or leave these tests out with -m 'not browser'"
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=program)) as opened:
        yield opened


@pytest.fixture
def visit(browser):
    """Opens a page, and fails the test if a script breaks or the security policy has to block anything."""
    faults = []

    def opened(url, **options):
        page = browser.new_page(**{"viewport": {"width": 1280, "height": 900}} | options)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
        page.goto(url)
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert not faults
