"""Opens the protected works that a user names: a library of originals, or ordinary files and folders."""

from collections.abc import Callable, Iterable

from onefold.crawler.files.listing import Listing
from onefold.crawler.files.reading import read_documents
from onefold.dedup_core.document import Document
from onefold.dedup_core.errors import InputError
from onefold.dedup_core.settings import Choices
from onefold.es_plugin.originals import Originals, is_library


def open_originals(
    listing: Listing, settings: Choices = None, read: Callable[[Listing], Iterable[Document]] = read_documents
) -> Originals:
    """No works at all is refused, as every page would then seem innocent."""
    paths = listing.named
    if libraries := [path for path in paths if is_library(path)]:
        if len(paths) > 1:
            raise InputError(f"the library {libraries[0]} must be named alone: `onefold match --add` adds works to it")
        originals = Originals(libraries[0], settings)
    else:
        originals = Originals.temporary(read(listing), settings)
    if not len(originals):
        originals.close()
        raise InputError(f"there are no originals in {', '.join(map(str, paths))}: name files that hold the works")
    return originals
