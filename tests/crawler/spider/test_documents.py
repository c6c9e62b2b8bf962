"""How a crawl reads HTML, PDF, Word and Markdown."""

import io
import zipfile

from crawls import Answer, Site, story
from onefold.crawler.delivery import shared_extraction
from quick_crawls import crawl, documents

STORE = "onefold.db"
SENTENCE = "The harbour is shut until the storm has passed."
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LOCKED = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"


def pdf(text="", trailer=""):
    drawn = f"BT /F 12 Tf 72 720 Td ({text}) Tj ET" if text else "0 0 99 99 re f"
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R{font}>>",
        f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def docx(text):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        body = f'<w:document xmlns:w="{WORD}"><w:body><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:body></w:document>'
        archive.writestr("word/document.xml", body)
        archive.writestr("_rels/.rels", "<Relationships/>")
    return file.getvalue()


def sent_as(media_type, body):
    return Answer(body, headers={"Content-Type": media_type})


def test_documents_are_stored_and_those_that_cannot_be_read_are_counted_and_named():
    readable = {
        "/a.pdf": sent_as("application/pdf", pdf(SENTENCE)),
        "/download?id=1": sent_as("application/octet-stream", pdf(SENTENCE)),
        "/a.docx": sent_as("application/octet-stream", docx(SENTENCE)),
        "/a.md": sent_as("text/plain", f"# Port\n\n{SENTENCE.replace('shut', '*shut*')}"),
    }
    unreadable = {"/encrypted.pdf": pdf(SENTENCE, LOCKED), "/scanned.pdf": pdf(), "/broken.pdf": pdf(SENTENCE)[:60]}
    with Site(readable | {path: sent_as("application/pdf", body) for path, body in unreadable.items()}) as site:
        site.pages["/"] = story(0, links=site.pages)
        crawled = crawl(STORE, site.url)
        site.pages["/a.pdf"] = site.pages["/broken.pdf"]
        assert crawl(STORE, site.url).changes() == {"unchanged": 4, "walled": 1}
    stored = documents(STORE, site)
    assert stored.keys() == {"/", *readable} and all(SENTENCE in stored[path].text for path in readable)
    assert stored["/a.pdf"].media_type == "application/pdf" and crawled.counts["unreadable"] == 3
    reasons = dict(line.partition(site.url)[2].split(": ", 1) for line in crawled.log.splitlines())
    assert [path[1:5] in reasons[path] for path in unreadable] == [True] * 3, reasons


def test_both_processes_read_html_alike(monkeypatch):
    monkeypatch.setattr(shared_extraction, "SMALL_CRAWL_PAGES", 0)
    with Site({f"/{n}x": story(n) for n in range(20)} | {"/deep": "<div>" * 2000}) as site:
        for store, at_worker in ("worker.db", 100), ("crawl.db", 0):
            monkeypatch.setattr(shared_extraction, "PAGES_AT_WORKER", at_worker)
            assert "/deep: the HTML nests" in crawl(store, site.url).log
    assert documents("worker.db", site) == documents("crawl.db", site) and len(documents("crawl.db", site)) == 20
