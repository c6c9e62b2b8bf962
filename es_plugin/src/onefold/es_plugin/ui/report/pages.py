"""What the report keeps of each document. Texts are too large to keep, and the few that it shows are read again."""

from collections.abc import Callable, Iterable, Sequence

import msgspec
from xxhash import xxh3_64_intdigest

from onefold.dedup_core.clustered import Clustered
from onefold.dedup_core.clusters.reasons import WHY_FIELDS
from onefold.dedup_core.document import Document
from onefold.dedup_core.urls import site_of
from onefold.es_plugin.ui.rendering.display import first_words

_COMPARED = " (compared with "  # in `why`, before the id of a member other than the representative


class Page(msgspec.Struct, kw_only=True, gc=False):
    """A document, and from `cluster` on the fields of its line in `dedupe --why`."""

    number: int  # its place in the input; ids may repeat in files
    id: str
    url: str
    title: str
    heading: str  # what the report calls it: the title, or else its first words
    site: str
    published: str
    canonical: str
    extracted: bool  # whether it was read from HTML, so that no canonical link means that the page has none
    body: int  # a hash of its text without the title; 0 if it has no usable text
    missing: bool = False  # whether its address answered 404 at the last crawl
    cluster: str = ""
    representative: bool = True
    copy_of: str = ""
    share: float | None = None
    probability: float = 1.0
    why: str = ""
    reference: str = ""  # the id of the document of `--against` that it copies

    def place(self, row: Clustered) -> None:
        for name in ("cluster", "representative", *WHY_FIELDS, "reference"):
            if (value := getattr(row, name, None)) is not None:
                setattr(self, name, value)

    @property
    def reason(self) -> str:
        """`why`, without what is particular to this document."""
        return "it copies or contains a reference text" if self.reference else self.why.partition(_COMPARED)[0]

    @property
    def compared_with(self) -> str:
        """The id of the document that `share` and `probability` are about."""
        return self.why.partition(_COMPARED)[2].removesuffix(")") or self.copy_of

    def values(self, columns: Iterable[str]) -> list[object]:
        return [getattr(self, name) for name in columns]


TextOf = Callable[[Page], str]


def page_of(document: Document, number: int) -> Page:
    body = document.text.strip().removeprefix(document.title).strip() if document.page_type != "no_text" else ""
    return Page(
        number=number,
        id=document.id,
        url=document.url,
        title=document.title,
        heading=document.title.strip() or first_words(document.text) or document.url or document.id,
        site=site_of(document.url),
        published=document.published,
        canonical=document.canonical,
        extracted=bool(document.page_type) and not document.media_type,
        body=xxh3_64_intdigest(body.encode()) if body else 0,
    )


def grouped(pages: Iterable[Page], key: Callable[[Page], object]) -> list[Sequence[Page]]:
    """The groups of two or more pages that have one key, the largest first."""
    groups: dict[object, list[Page]] = {}
    for page in pages:
        groups.setdefault(key(page), []).append(page)
    return sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)
