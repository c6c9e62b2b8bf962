"""What a document's address, title and links put into its fingerprint."""

import re

from onefold.dedup_core.document import Document
from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.fingerprint.editions import NO_RELEASE, language_of, release_of
from onefold.dedup_core.hashing import hash_of
from onefold.dedup_core.text.folding import chinese_script
from onefold.dedup_core.text.titles import title_of
from onefold.dedup_core.urls import is_thread, locate, names_an_item

_PAGE_TYPES = {"": 0, "content": layout.ITEM, "listing": layout.LISTING, "no_text": layout.NO_TEXT}
_SCRIPTS = {"": 0, "simplified": layout.SIMPLIFIED, "traditional": layout.TRADITIONAL}
_REPLY = re.compile(r"(?:\[[^\]]{1,40}\] ?)?(?:re|aw|sv|antw|odp|回复|答复|回覆) ?[:：]", re.IGNORECASE)


def _link(url: str) -> int:
    return hash_of(locate(url).page) if url else 0


def describe(document: Document) -> tuple[str, tuple[int, ...]]:
    """The title to compare by, and the header's words from `layout.SITE` to `layout.RELEASE`."""
    flags = _PAGE_TYPES[document.page_type] | layout.FILE * bool(document.media_type)
    if document.title and _REPLY.match(document.title):
        flags |= layout.REPLY
    if not document.url:
        title, _, is_stated = title_of(document, page_url=False)
        flags |= layout.TITLED * is_stated
        return title, (0, 0, 0, 0, _link(document.next), _link(document.canonical), flags, NO_RELEASE)
    site, page, stem, url_number, indirect = locate(document.url)
    title, title_number, is_stated = title_of(document, page_url=stem != page)
    flags |= layout.TITLED * is_stated
    if number := url_number or title_number:
        flags |= layout.NUMBERED | layout.LATER_PAGE * (number > 1) | layout.ITEM * names_an_item(stem)
    language = language_of(page)
    if document.language and language not in ("", document.language):
        flags |= layout.OTHER_LANGUAGE
    if language == "zh":
        flags |= _SCRIPTS[chinese_script(document.text)]
    flags |= layout.THREAD * is_thread(page)
    release = release_of(page)
    addresses = hash_of("//" + site) if site else 0, hash_of(page), hash_of(stem), hash_of(release.page)
    links = _link(document.next), _link(document.canonical)
    return title, (*addresses, *links, flags | layout.INDIRECT * indirect, release.newness)
