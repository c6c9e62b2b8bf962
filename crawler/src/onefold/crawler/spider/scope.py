"""Decides which links are worth a request."""

import re
from urllib.parse import urlsplit

# Anything else that is not text is told by its Content-Type, before its body comes.
_NOT_TEXT = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|ogg|wav|flac|webm|avi|mov|mkv|pdf|docx?|xlsx?|pptx?"
    r"|epub|zip|t?gz|bz2|xz|7z|rar|tar|iso|dmg|exe|msi|apk|deb|rpm|whl|jar|css|woff2?|ttf)\Z|\A/robots\.txt\Z",
    re.IGNORECASE,
)


def may_be_text(url: str) -> bool:
    return not _NOT_TEXT.search(urlsplit(url).path)
