"""What a URL says about its page: the site, the page without tracking parameters, and the article it is a page of."""

import re
from functools import lru_cache
from typing import NamedTuple

from onefold.dedup_core.text.page_numbers import in_parameter, split_path

_PARTS = re.compile(r"(?:[^:/?#]+:)?(?://(?:[^/?#]*@)?([^/?#]*))?([^?#]*)(?:\?([^#]*))?(.*)", re.DOTALL)
_TRACKING = re.compile(
    r"utm_\w*|(?:fb|g|d|y|ms|tw|tt)clid|[gw]braid|mc_[ce]id|igshid|_ga|_gl|_hs\w+|mkt_tok|spm|ref_src|cmpid|ocid"
    r"|(?:php|j|asp)?sess(?:ion)?_?id\w*|cfid|cftoken",
    re.IGNORECASE,
)
# These names track visitors on some sites, and on others choose a story or a branch. A random token is a visitor's.
_MAYBE_TRACKING = re.compile(r"ref|sid|session(?:_?id)?", re.IGNORECASE)
_RANDOM_TOKEN = re.compile(r"(?=\d*[a-z])(?=[a-z]*\d)[0-9a-z]{20,32}", re.IGNORECASE)
_PATH_SESSION = re.compile(r";\w*sess(?:ion)?id=[^/]*", re.IGNORECASE)
_POST = re.compile(r"(?:post|post_?id|replytocom|comment|comment_?id)=\d+", re.IGNORECASE)  # a place in a thread
_SOME_LATER_PAGE = 2
_ID = re.compile(r"(?:t|p|topic|thread|\w*id)=\d+", re.IGNORECASE)
_NAMES_AN_ITEM = re.compile(r"\d{3}|\w-\w+-\w|-\d")
_LISTING_PATH = re.compile(r"/(?:tags?|categor(?:y|ies)|authors?|archives?|search)(?:/[^/\d][^/]*)?\Z")
_MOBILE_HOST = re.compile(r"(?:\A|(?<=\A\w\w\.))(?:m|mobile|amp)\.(?=[^.]+\.)")  # also "en.m.example.org"
_FORUM_HOSTS = ("forum.", "forums.", "bbs.", "discuss.", "discourse.")
_THREAD = re.compile(
    r"/(?:(?:forums?|threads)/[^/]+[/.]\w|(?:viewtopic|showthread)\b|t/[^/]+/\d"
    r"|(?:piper|hyper)mail/|msg\d+\.html|[^/@]+(?:@|%40)[\w-]+\.[a-z])"  # a mailing list's archive, or a message's id
)
_VIEWS = ("/amp", "/print")
_VIEW_PARAMETER = re.compile(
    r"(?:use)?(?:skin|theme|format)=|(?:amp|print\w*|mobile\w*|output\w*|tmpl)(?:=|\Z)", re.IGNORECASE
)
_NAMED_SITE = re.compile(r"(?:https?://|www\.)([\w.:-]*\w)|\b((?:[a-z0-9-]+\.)+[a-z]{2,})(?![\w@])")
_DOTTED = re.compile(r"\.\w", re.ASCII)
_SIGN_OF_SITE = re.compile(r"\.(?:[a-z]{2}|(?<=www\.)\w)")  # many times as fast to look for
_ESCAPED = [chr(byte) if "!" <= chr(byte) <= "~" else f"%{byte:02X}" for byte in range(256)]  # faster than `quote`
_FRONT_PAGE = re.compile(r"(?:/index\.\w+)?")


class Location(NamedTuple):
    site: str
    page: str  # equal for one page under tracking or session parameters
    stem: str  # the page without its page number
    number: int  # the page number, if the URL says outright that it is one; else 0
    indirect: bool  # it is a view (mobile, print, another skin), or has tracking parameters: there is a plainer address


@lru_cache(maxsize=4096)
def _site(host: str) -> str:
    return _MOBILE_HOST.sub("", host.lower().removeprefix("www.")).removesuffix(":80").removesuffix(":443")


@lru_cache(maxsize=4096)
def _is_mobile(host: str) -> bool:
    return bool(_MOBILE_HOST.search(host.lower()))


def _split(url: str) -> tuple[str, ...]:
    parts = _PARTS.match(url)
    assert parts  # every part of the pattern is optional
    return parts.groups("")


def site_of(url: str) -> str:
    """The host in lower case without "www." or "m.", with its port if that is unusual; "" for a URL that has none."""
    return _site(_split(url)[0])


def site_named(name: str) -> str:
    """The site that a user means by a host or a URL."""
    return site_of(name if "//" in name else f"//{name}")


def sites_named_in(text: str) -> list[str]:
    """The sites of the URLs and the host names in a text, in order."""
    may_name = "//" in text or _SIGN_OF_SITE.search(text)
    words = [word for word in text.split() if "." in word and _DOTTED.search(word)] if may_name else ()
    return [_site(found[1] or found[2]) for word in words if "@" not in word and (found := _NAMED_SITE.search(word))]


def prefix_named(name: str) -> str:
    """The site, or the start of a site's URLs, that a user means: without the scheme and "www."."""
    host, path, query, _ = _split(name if "//" in name else f"//{name}")
    return _site(host) + (f"{path}?{query}" if query else path if path != "/" else "")


def is_under(url: str, prefix: str) -> bool:
    """Whether the URL begins with a result of `prefix_named`. A bare site takes in its subdomains and all its ports."""
    if "/" in prefix:
        return f"{prefix_named(url)}/".startswith(prefix)
    site = site_of(url)
    return any(f".{name}".endswith(f".{prefix}") for name in (site, site.partition(":")[0]))


def _tracks(parameter: str, *, surely: bool) -> bool:
    name, _, value = parameter.partition("=")
    if _MAYBE_TRACKING.fullmatch(name):
        return not surely or bool(_RANDOM_TOKEN.fullmatch(value))
    return bool(_TRACKING.fullmatch(name))


def without_tracking(url: str) -> str:
    """The URL without the parameters that surely name a visitor or a campaign, not a page."""
    path, _, query = url.partition("?")
    kept = [part for part in query.split("&") if part and not _tracks(part, surely=True)]
    return _PATH_SESSION.sub("", path) + ("?" + "&".join(kept) if kept else "")


def locate(url: str) -> Location:
    host, path, query, fragment = _split(url)
    site = _site(host)
    path = (_PATH_SESSION.sub("", path) if ";" in path else path).rstrip("/")
    stem, number = split_path(path)
    given = [part for part in query.split("&") if part] if query else []
    parameters = sorted(part for part in given if not _tracks(part, surely=False)) if given else []
    others, in_query = [], 0
    for parameter in parameters:
        if (found := in_parameter(parameter)) is not None:
            in_query = found or in_query
        elif _POST.fullmatch(parameter) and _NAMES_AN_ITEM.search(path):
            in_query = in_query or _SOME_LATER_PAGE
        else:
            others.append(parameter)
    if in_query:  # then a number at the end of the path is an id
        stem, number = path, in_query
    if number and (_LISTING_PATH.search(stem) or _FRONT_PAGE.fullmatch(stem)) and not any(map(_ID.fullmatch, others)):
        number = 0  # "/index.php?page=7" and "/tag/tides/page/2" are pages of a site, not of an article
    indirect = len(parameters) < len(given) or _is_mobile(host) or path.endswith(_VIEWS)
    indirect |= any(map(_VIEW_PARAMETER.match, parameters))
    page = "&".join([site + path, *parameters]) + fragment
    if not page.isascii():  # a file may have "/é", where a link to it is resolved to "/%C3%A9"
        page = page.encode(errors="replace").decode("latin-1").translate(_ESCAPED)
    return Location(site, page, "&".join([site + stem, *others]), number, indirect)


def depth_of(url: str) -> tuple[int, int]:
    """The numbers of the query's parameters and of the path's segments. A page has fewer than its views and forms."""
    _, path, query, _ = _split(url)
    return query.count("&") + bool(query), path.rstrip("/").count("/")


def is_thread(page: str) -> bool:
    """Whether a `Location`'s page has the address that forum programs give to discussions."""
    return page.startswith(_FORUM_HOSTS) or bool(_THREAD.search(page))


def names_an_item(stem: str) -> bool:
    """Whether a `Location`'s stem has an id or a slug, as an article's or a thread's has and a section's has not."""
    return bool(_NAMES_AN_ITEM.search(stem, max(stem.find("/"), 0)) or any(map(_ID.fullmatch, stem.split("&")[1:])))
