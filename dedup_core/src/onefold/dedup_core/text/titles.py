"""The title by which a document is compared with others."""

from onefold.dedup_core.document import Document
from onefold.dedup_core.text.page_numbers import split_title

LONGEST_HEADLINE = 300  # a longer first line is a paragraph


def title_of(document: Document, page_url: bool) -> tuple[str, int]:
    """The title, else the text's first line, and the page number that it carried, or 0.

    `page_url` tells that the document's URL ends in a small number, which confirms a bare "(2)" in the title.
    """
    if document.title:
        return split_title(document.title[:LONGEST_HEADLINE], bare=page_url)
    start = document.text[:LONGEST_HEADLINE].lstrip()
    return start[: max(start.find("\n"), 0)], 0


def title_and_body(document: Document) -> tuple[str, str]:
    """The title without a page number, and the text without a first line that repeats a given title."""
    title, _ = title_of(document, page_url=False)
    text = document.text.lstrip()
    return title, text[len(title) :] if document.title and text.startswith(f"{title}\n") else text
