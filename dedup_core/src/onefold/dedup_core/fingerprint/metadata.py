"""What a document's address, title and links put into its fingerprint."""

import re
import unicodedata

import msgspec

from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.editions import NO_RELEASE, language_of, release_of
from onefold.dedup_core.hashing import hash_of
from onefold.dedup_core.text.folding import chinese_script
from onefold.dedup_core.text.titles import headline_of, title_of
from onefold.dedup_core.urls import is_thread, locate, names_an_item, sites_named_in

_PAGE_TYPES = {"": 0, "content": layout.ITEM, "listing": layout.LISTING, "no_text": layout.NO_TEXT}
_SCRIPTS = {"": 0, "simplified": layout.SIMPLIFIED, "traditional": layout.TRADITIONAL}
_REPLY = re.compile(r"(?:\[[^\]]{1,40}\] ?)?(?:re|aw|sv|antw|odp|回复|答复|回覆) ?[:：]", re.IGNORECASE)
_ANSWER = re.compile("✎ .*")  # as extraction writes what was filled in to a PDF's form
# Comparisons, currencies and emoji; or a digit and an operator. One leading class keeps the search fast.
_SYMBOL = re.compile(r"[<>=≤≥≠$¢-¥₠-⃀☀-➿🌀-🫿0-9](?:(?<![0-9])|(?: ?[+*×÷^] ?| [-/] )(?=[0-9]))")
_SHORT = 400  # characters: in a longer text, other symbols are more likely another site's decoration
_FEW_WORDS = 100  # characters: room for the few letters that need `layout.ROW`, and any punctuation around them
_CREDIT_WITHIN = 200  # characters of a text's start or end


def _link(url: str) -> int:
    return hash_of(locate(url).page) if url else 0


def _site(site: str) -> int:
    return hash_of("//" + site) if site else 0


def _credit(text: str, own_site: str) -> int:
    named = sites_named_in(f"{text[:_CREDIT_WITHIN]}\n{text[-_CREDIT_WITHIN:]}")
    return _site(next((site for site in reversed(named) if site != own_site), ""))


def _row(document: Document) -> int:
    if len(document.text) > _FEW_WORDS:
        return 0
    row = document.text.casefold().split(), document.url, document.published, document.extra
    return hash_of(msgspec.json.encode(row, enc_hook=str, order="deterministic").decode())


def _particulars(document: Document) -> int:
    if document.media_type:
        found = _ANSWER.findall(document.text)
    else:
        found = _SYMBOL.findall(unicodedata.normalize("NFKC", document.text)) if len(document.text) <= _SHORT else []
    return hash_of("\n".join(found).replace(" ", "")) if found else 0


def _headline(title: str, text: str) -> tuple[int, int]:
    headline, suffix = headline_of(title, text)
    return hash_of(headline), hash_of(suffix) if suffix else 0


def describe(document: Document) -> tuple[str, tuple[int, ...]]:
    """The title to compare by, and the header's words from `layout.SITE` to `layout.PARTICULARS`."""
    flags = _PAGE_TYPES[document.page_type] | layout.FILE * bool(document.media_type)
    flags |= layout.DATED * bool(document.published)
    if document.title and _REPLY.match(document.title):
        flags |= layout.REPLY
    links = _link(document.next), _link(document.canonical)
    contents = _row(document), _particulars(document)
    if not document.url:
        title, _, is_stated = title_of(document, page_url=False)
        flags |= layout.TITLED * is_stated
        return title, (0, 0, 0, 0, *links, flags, NO_RELEASE, 0, 0, 0, 0, *contents)
    site, page, stem, url_number, indirect = locate(document.url)
    title, title_number, is_stated = title_of(document, page_url=stem != page)
    flags |= layout.TITLED * is_stated | layout.INDIRECT * indirect | layout.THREAD * is_thread(page)
    if number := url_number or title_number:
        flags |= layout.NUMBERED | layout.LATER_PAGE * (number > 1) | layout.ITEM * names_an_item(stem)
    release = release_of(page)
    language = language_of(release.page)
    if document.language and language.code not in ("", document.language):
        flags |= layout.OTHER_LANGUAGE
    if language.code == "zh":
        flags |= _SCRIPTS[chinese_script(document.text)] | layout.REGIONAL * language.regional
    addresses = _site(site), hash_of(page), hash_of(stem), hash_of(release.page)
    edition = release.newness, hash_of(language.page)
    headline = _headline(title, document.text) if is_stated else (0, 0)
    return title, (*addresses, *links, flags, *edition, *headline, _credit(document.text, site), *contents)
