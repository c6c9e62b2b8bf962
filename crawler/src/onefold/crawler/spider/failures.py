"""Why a request got no answer, in words for the person who runs the crawl."""

import re

from twisted.python.failure import Failure

# Scrapy passes on Twisted's errors as text, often as a list of their Python representations.
_PLAIN_REASONS = {
    r"wrong version number|record layer failure|packet length too long": "the site has no HTTPS there: try http://",
    r"certificate verify failed": "its certificate is not trusted",
    r"OpenSSL\.SSL\.Error": "no secure connection could be agreed on",
    r"ConnectionLost|ConnectionDone|_DataLoss": "the connection was closed before the answer was complete",
}


def reason_of(failure: Failure) -> str:
    message = (str(failure.value) or type(failure.value).__name__).rstrip(". ")
    return next((reason for pattern, reason in _PLAIN_REASONS.items() if re.search(pattern, message)), message)
