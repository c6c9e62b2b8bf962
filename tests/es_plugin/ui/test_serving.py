"""The command, and stores that are missing, empty, replaced, unreachable or another tool's."""

import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import pytest
from click.testing import CliRunner

from onefold.cli.main import main
from onefold.dedup_core.document import Document
from servers import SERVERS, call, unused_index
from texts import prose


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_prints_its_address_and_stops_cleanly(tmp_path, fill, stop):
    command = [sys.executable, "-m", "onefold.cli", "serve", "--store", fill(tmp_path / "store.db"), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stderr.readline())[0]
            with urlopen(f"{url}?q=strike") as answer:
                assert b"3 copies on 2 sites" in answer.read()
        finally:
            process.send_signal(stop)
        assert process.communicate() == ("", "")
    assert process.returncode == 0


def test_what_can_never_work_is_refused_at_the_start(tmp_path):
    (tmp_path / "notes.txt").write_text("This is no store. " * 20)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        for arguments, words in (
            (["--store", str(tmp_path / "notes.txt")], "not an Onefold store"),
            (["--store", str(tmp_path / "new.db"), "--port", port], "choose another --port"),
            (["--store", str(tmp_path / "new.db"), "--text-field", "body"], "is a file"),
            (["--store", f"http://127.0.0.1:{port}/news", "--text-field", "body", "--edit"], "read-only"),
        ):
            result = CliRunner().invoke(main, ["serve", "--port", "0", *arguments])
            assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
            assert words in result.stderr


def test_a_store_may_be_made_and_filled_later(new_address, fill, start):
    address = new_address()
    ui = start(address, edit=True)
    assert ui.get("/health").json == {"status": "waiting"}
    assert "onefold crawl" in ui.get("/api/search").json["error"]
    assert ui.post("pin", "late").status == 503
    for status in (503, 200):
        for page in (ui.get("/", q="strike"), ui.get("/overview")):
            assert (page.status, page.texts("h1")) == (status, ["Nothing to search yet"])
            assert "onefold crawl" in page.texts("pre")[0]
        fill(address, [])
    fill(address)
    assert ui.get("/", q="strike").find(".hit")
    assert ui.get("/health").json == {"status": "ok"}


def test_a_file_that_is_deleted_and_made_again_is_followed(tmp_path, fill, start):
    ui = start(fill(tmp_path / "store.db"))
    assert ui.get("/").find(".stacked")
    for file in tmp_path.iterdir():
        file.unlink()
    fill(tmp_path / "store.db", [Document("new", "Fresh text.")])
    assert ui.get("/").texts(".hit h2") == ["Fresh text."]


def test_an_unreachable_server_says_what_to_do_and_keeps_the_password(start, capsys):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ui = start(f"http://user:hunter2@127.0.0.1:{deaf.getsockname()[1]}/news?retries=0")
        answers = [ui.get(path) for path in ("/?q=strike", "/overview", "/api/search", "/health")]
    for answer in answers:
        assert (answer.status, "check that the server runs" in answer.text) == (503, True)
    assert answers[0].texts(".blank a") == ["Try again"]
    assert "hunter2" not in capsys.readouterr().err + "".join(answer.text for answer in answers)


def test_many_readers_at_once(ui):
    paths = ["/?q=harbour", "/overview", "/compare?a=late&b=repost", ui.get("/").link("Timeline")]

    def read(path):
        return re.sub("Counted on .* UTC", "", ui.get(path).text)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read, paths * 6)) == list(map(read, paths)) * 6


if SERVERS:

    @pytest.mark.parametrize("server", SERVERS)
    @pytest.mark.parametrize("fields", [{}, {"text_field": "body", "published_field": "day"}])
    def test_another_tools_index_is_folded_and_left_alone(start, server, fields):
        with unused_index(server) as index:
            for number, seed in enumerate("aab"):
                text = {fields.get("text_field", "text"): f"Harbour news. {prose(seed)}"}
                source = text | {"title": seed, "url": f"https://{number}.example/", "day": f"2026-03-0{number + 1}"}
                call("PUT", f"{index}/_doc/{number}?refresh=true", source)
            before = call("GET", f"{index}/_mapping")
            ui = start(index, **fields)
            page = ui.get("/", q="harbour")
            assert page.texts("#count") == ["2 results, 1 copy folded"]
            assert len(ui.get(page.link("1 copy on 1 site")).find(".hit")) == 3
            assert bool(page.find("[type=date]")) == bool(fields)
            assert {ui.get(link.get("href")).status for link in page.find("a[href^='/']")} == {200}
            assert "onefold backfill" in ui.get("/overview").text
            assert ui.get("/health").json == {"status": "ok"}
            assert call("GET", f"{index}/_mapping") == before
