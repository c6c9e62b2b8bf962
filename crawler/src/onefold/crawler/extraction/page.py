"""What extraction gives for a page, whatever its media type."""

import msgspec

from onefold.dedup_core.document import PageType, Section
from onefold.dedup_core.errors import InputError

MAX_PAGE_BYTES = 32_000_000  # of a page as it was sent; for HTML that is already decoded, characters
MAX_UNPACKED_BYTES = 128_000_000  # of the compressed parts of a PDF or Word file that hold its text


class Page(msgspec.Struct, frozen=True):
    """What a page says. An unknown field is an empty string. The fields are described in `Document`."""

    text: str
    title: str = ""
    published: str = ""
    canonical: str = ""
    next: str = ""
    page_type: PageType = ""
    language: str = ""
    media_type: str = ""
    outline: tuple[Section, ...] = ()
    draft: str = ""


def check_size(content: str | bytes, kind: str) -> None:
    if len(content) > MAX_PAGE_BYTES:
        raise InputError(
            f"the {kind} has {len(content):,} bytes, over the limit of {MAX_PAGE_BYTES:,}: cut it into parts"
        )


def too_large_unpacked(kind: str) -> InputError:
    return InputError(f"the {kind} unpacks to over {MAX_UNPACKED_BYTES:,} bytes, which is the limit: cut it into parts")
