"""Decides which links are worth a request, and under which URL."""

import re
from urllib.parse import urlsplit

from onefold.dedup_core.urls import PATH_SESSION, locate

# Anything else that is not text is told by its Content-Type, before its body comes.
_NOT_TEXT = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|ogg|wav|flac|webm|avi|mov|mkv|pdf|docx?|xlsx?|pptx?"
    r"|epub|zip|t?gz|bz2|xz|7z|rar|tar|iso|dmg|exe|msi|apk|deb|rpm|whl|jar|css|woff2?|ttf)\Z|\A/robots\.txt\Z",
    re.IGNORECASE,
)
# These names track visitors on some sites, and on others choose a story or a branch. A random token is a visitor's.
_IN_DOUBT = re.compile(r"(?:ref|sid|session(?:_?id)?)=(?!(?=\d*[a-z])(?=[a-z]*\d)[0-9a-z]{20,32}\Z)", re.IGNORECASE)


def may_be_text(url: str) -> bool:
    return not _NOT_TEXT.search(urlsplit(url).path)


def without_tracking(url: str) -> str:
    """The URL without the parameters that surely name a visitor or a campaign, not a page."""
    path, _, query = url.partition("?")
    kept = [part for part in query.split("&") if part and (locate(f"?{part}").page or _IN_DOUBT.match(part))]
    return PATH_SESSION.sub("", path) + ("?" + "&".join(kept) if kept else "")
