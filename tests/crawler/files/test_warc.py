import gzip
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from texts import prose

RUSSIAN = "Городской совет сегодня объявил, что новый порт откроется следующей весной."
HTML = {"Content-Type": "text/html"}


def page(text):
    return f"<!doctype html><title>Harbour</title><p>{text}</p>"


def chunked(body):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (body[:50], body[50:], b""))


SITE = {
    "/plain": (200, HTML, page(prose(1, 40)).encode()),
    "/chunked": (200, HTML | {"Transfer-Encoding": "chunked"}, chunked(page(prose(2, 40)).encode())),
    "/both": (
        200,
        HTML | {"Transfer-Encoding": "chunked", "Content-Encoding": "gzip"},
        chunked(gzip.compress(page(prose(3, 40)).encode())),
    ),
    "/koi8": (200, {"Content-Type": "Text/HTML; charset=koi8-r"}, page(RUSSIAN).encode("koi8-r")),
    "/notes.txt": (200, {"Content-Type": "text/plain; charset=unheard-of"}, prose(4, 40).encode()),
    "/robots.txt": (200, {"Content-Type": "text/plain"}, b"User-agent: *"),
    "/gone": (404, HTML, page(prose(5, 40)).encode()),
    "/moved": (301, HTML | {"Location": "/plain"}, b"Moved"),
    "/logo.png": (200, {"Content-Type": "image/png"}, b"\x89PNG"),
}


class Site(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        status, headers, body = SITE[self.path]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        if "Transfer-Encoding" not in headers:
            self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def response(url, body, headers="", kind="response", warc=""):
    block = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n{headers}\r\n".encode() + body
    head = (
        f"WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\n{warc}"
        f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


@pytest.mark.parametrize(("name", "options"), [("site.warc.gz", []), ("site.warc", ["--no-warc-compression"])])
@pytest.mark.wget
def test_what_wget_writes(name, options, read):
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        base = f"http://127.0.0.1:{server.server_port}"
        wget = ["wget", "--no-config", "--no-proxy", "-q", "-O", "bodies", "--warc-file=site", *options]
        subprocess.run([*wget, *(base + path for path in SITE)], timeout=60)
        server.shutdown()
    documents, problems = read(name)
    assert {document.id.removeprefix(base): document.text for document in documents} == {
        "/plain": prose(1, 40),
        "/chunked": prose(2, 40),
        "/both": prose(3, 40),
        "/koi8": RUSSIAN,
        "/notes.txt": prose(4, 40),
    }
    assert (len(documents), documents[0].url, documents[0].title) == (5, f"{base}/plain", "Harbour")
    # Passed over: the 404 and the 301, the picture, and /plain again, to which the 301 led.
    assert [problem.split()[-1] for problem in problems] == ["2", "1", "1"]
    assert read(Path(name).rename("unnamed")) == (documents, [one.replace(name, "unnamed") for one in problems])


def test_a_bad_body_costs_only_its_record(save, read):
    bad = response("http://a.example/bad", b"\x1f\x8b\x08\0" + b"\xff" * 99, "Content-Encoding: gzip\r\n")
    documents, [problem] = read(save("a.warc", bad + response("http://a.example/", page(prose(1, 40)).encode())))
    assert [document.id for document in documents] == ["http://a.example/"]
    assert problem.startswith("a.warc: record 1: http://a.example/bad")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_archive_cut_short_is_reported(pack, save, read):
    records = [pack(response(f"http://a.example/{seed}", page(prose(seed)).encode())) for seed in range(2)]
    documents, problems = read(save("a.warc", b"".join(records)[:-400]))
    assert [document.id for document in documents] == ["http://a.example/0"]
    assert problems and all(problem.startswith("a.warc") for problem in problems)


def test_a_body_that_expands_without_end(save, run_capped):
    bomb = response("http://a.example/", gzip.compress(b" " * 140_000_000, 1), "Content-Encoding: gzip\r\n")
    result = run_capped("index", save("a.warc", bomb), DATA=600_000_000, CPU=20)
    assert result.returncode == 1 and "over the limit" in result.stderr


def test_something_else_under_the_name(save, read):
    documents, [problem] = read(save("a.warc", "just some words\n" * 9))
    assert not documents and problem.startswith("a.warc: ")


@pytest.mark.parametrize("marks", [{"warc": "WARC-Truncated: length\r\n"}, {"headers": "Content-Length: 9000\r\n"}])
def test_a_truncated_record_is_marked_and_never_replaces_the_whole_page(marks, save, read, run):
    body = page(prose(1)).encode()
    whole, cut = response("http://a.example/", body), response("http://a.example/", body[:900], **marks)
    [document], [problem] = read(save("cut.warc", cut))
    assert "truncated" in document.extra and problem.startswith("cut.warc: truncated records")
    for name in ("cut.warc", save("whole.warc", whole), "cut.warc", save("both.warc", cut + whole + cut)):
        assert run("index", name).exit_code == 0
    [row] = run("export", "--full").rows
    assert row["text"].split() == prose(1).split() and "truncated" not in row


def test_a_revisit_has_the_text_of_the_record_that_it_refers_to(save, read):
    digest = "WARC-Payload-Digest: sha1:ABC\r\n"
    refers = f"{digest}WARC-Refers-To-Target-URI: http://a.example/\r\n"
    first = save("1.warc", response("http://a.example/", page(prose(1, 40)).encode(), warc=digest))
    revisits = (response(f"http://{host}.example/", b"", kind="revisit", warc=refers) for host in "ab")
    second = save("2.warc", b"".join(revisits))
    documents, problems = read(first, second)
    assert [(one.id, one.text) for one in documents] == [(f"http://{host}.example/", prose(1, 40)) for host in "ab"]
    assert len(problems) == 1 and "repeat an earlier one" in problems[0]
    documents, [lost, unchanged] = read(second)
    assert not documents and lost.startswith("2.warc: record 2: http://b.example/: it is a revisit")
    assert unchanged.startswith("2.warc: revisits") and unchanged.endswith(": 1")


def test_documents_other_than_html(save, read):
    def sent_as(media_type, path, body):
        record = response(f"http://a.example/{path}", body)
        return record.replace(b"Content-Type: text/html", f"Content-Type: {media_type:9}".encode())

    records = sent_as("", "a.md", f"# Harbour\n\n{prose(1, 40)}".encode()) + sent_as("", "b.pdf", b"%PDF-1.4 cut")
    [document], [problem] = read(save("a.warc", records))
    assert (document.title, document.media_type) == ("Harbour", "text/markdown")
    assert problem.startswith("a.warc: record 2: http://a.example/b.pdf: ")


def test_responses_that_are_passed_over_are_counted_and_storing_nothing_fails(save, run):
    found = response("http://a.example/", b"{}").replace(b"text/html", b"image/png")
    result = run(
        "index", save("a.warc", found * 2 + response("http://a.example/", b"{}").replace(b"200 OK", b"404 No"))
    )
    assert "PDF or Word: 2" in result.stderr and "HTTP status: 1" in result.stderr
    assert result.exit_code == 1 and "no document was found in a.warc" in result.stderr
    assert run("dedupe", "a.warc").exit_code == run("index", save("empty.jsonl", "")).exit_code == 1
    assert run("dedupe", "empty.jsonl").exit_code == 0 and not Path("onefold.db").exists()
