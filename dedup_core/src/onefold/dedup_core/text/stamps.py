"""What a program stamps on a text at each download or repost. It says nothing about the text, so it is not compared."""

import re

# "t.co/k3Jd8QxPa1". The path must look random: "example.org/contact" and "example.org/12345" name pages.
_SHORT_LINK = r"(?:https?://)?\b[a-z0-9.-]{1,40}\.[a-z]{2,10}/(?=\w*[A-Z]\w*?[A-Z0-9]|\w*[a-zA-Z]\d+[a-zA-Z])\w{5,15}\b(?![/.-]\w)"
_RETWEET = r"\A(?:RT @\w+: *)+"
_DAY = r"(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?\.? \w{3,9}\.?,? \d{4}|\w{3,9}\.? \d\d?,? \d{4})(?:T|,? (?:at )?)"
_ZONE = r"(?:[.,]\d+)?(?: ?(?:[ap]m|Z|UTC|GMT|[+-]\d\d:?\d\d)\b)*"
# A day and a time may as well be those of a meeting. They are a stamp if they are exact to the second, or say so.
_STAMPED = (
    r"\b(?:accessed|downloaded|exported|generated|modified|posted|printed|retrieved|saved|updated)(?: on| at)?:? "
)
_TIME_STAMP = rf"(?i:\b{_DAY}\d\d?:\d\d:(?!00)\d\d{_ZONE}|{_STAMPED}(?:{_DAY})?\d\d?:\d\d(?::\d\d)?{_ZONE})"
_STAMP = re.compile(f"{_SHORT_LINK}|{_RETWEET}|{_TIME_STAMP}")
_SIGN_OF_STAMP = re.compile(r"[:/@](?:(?<=\d:)\d\d|(?<=[a-z]/)\w{5}|(?<=RT @))")  # many times as fast to look for
_EDGE = 200  # characters at either end of a text; a stamp further in is a small part of it


def without_stamps(text: str) -> str:
    """The text without the shortened links, the time stamps and the "RT @name:" near its ends."""
    if len(text) <= 2 * _EDGE:
        return _cleared(text)
    if _SIGN_OF_STAMP.search(text, 0, _EDGE) or _SIGN_OF_STAMP.search(text, len(text) - _EDGE):
        return _cleared(text[:_EDGE]) + text[_EDGE:-_EDGE] + _cleared(text[-_EDGE:])
    return text


def _cleared(text: str) -> str:
    return _STAMP.sub("", text) if _SIGN_OF_STAMP.search(text) else text
