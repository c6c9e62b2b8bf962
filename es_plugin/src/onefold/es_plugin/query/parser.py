"""Reads a query string: words, "phrases", site:host, any of them after a minus sign, and OR. It never fails."""

import re
from typing import NamedTuple

from onefold.dedup_core.document import well_formed
from onefold.dedup_core.errors import InputError
from onefold.es_plugin.query.analysis import Term, terms

MAX_QUERY_CHARACTERS = 5_000  # a page: people paste an abstract to find its like
MAX_TERMS = 200  # that must be there or absent: well under a server's limit of 1,024 clauses
PASTED_WORDS = 40  # outside quotes; a query with more is a pasted text, whose quotes and dashes are only punctuation

_QUOTES = '"“”„‟«»‹›「」『』＂〝〞〟″'
_MINUS = "-−–—‐‑‒－﹣"  # what keyboards and word processors make of a hyphen
_PART = re.compile(
    rf"((?<!\S)[{_MINUS}](?![{_MINUS}]))?"
    rf"(?:[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]?|‘([^‘’]*\s[^‘’]*)’(?!\w)|([^\s{_QUOTES}]+))"
)
_AROUND_OR = f"{_QUOTES}‘’ \t\n\u00a0\u3000"
_WORD = re.compile(rf"[^\s{_QUOTES}]+")
_SITE = re.compile(r"site[:：](\S+)", re.IGNORECASE)


class Part(NamedTuple):
    """A word or a phrase."""

    typed: str
    term: Term
    quoted: bool = False
    start: int = 0  # its place in the query string
    alternatives: tuple["Part", ...] = ()  # those that OR joins to it


class Parsed(NamedTuple):
    wanted: tuple[Part, ...] = ()
    unwanted: tuple[Part, ...] = ()
    sites: tuple[str, ...] = ()
    unwanted_sites: tuple[str, ...] = ()

    @property
    def names_sites(self) -> bool:
        return bool(self.sites or self.unwanted_sites)

    @property
    def typed(self) -> str:
        """The wanted words and phrases, without their quotes."""
        return " ".join(" OR ".join(one.typed for one in (part, *part.alternatives)) for part in self.wanted)


def parse(text: str) -> Parsed:
    """A quotation that is never closed runs to the end. Parts with no letter or digit are left out."""
    wanted: list[Part] = []
    unwanted: list[Part] = []
    sites: list[str] = []
    unwanted_sites: list[str] = []
    parts = list(_PART.finditer(text := checked(text)))
    texts = [found[4] or found[2] or found[3] or "" for found in parts]
    for found, typed, term in zip(parts, texts, terms(texts), strict=True):
        minus, word = found[1], found[4]
        if word and (site := _SITE.fullmatch(word)):
            (unwanted_sites if minus else sites).append(site[1])
        elif word == "OR" and sites and text[: found.start()].rstrip().endswith(sites[-1]):
            continue  # several sites are alternatives anyway
        elif term:
            (unwanted if minus else wanted).append(Part(typed, term, not word, found.start(found.lastindex or 0)))
    if sum(not part.quoted for part in wanted) > PASTED_WORDS:
        words = [word for word in _WORD.finditer(text) if not _names_site(word[0])]
        with_terms = zip(words, terms([word[0] for word in words]), strict=True)
        wanted = [Part(word[0], term, False, word.start()) for word, term in with_terms if term]
        return Parsed(tuple(wanted), (), tuple(sites), tuple(unwanted_sites))
    return Parsed(_joined_by_or(wanted, text), tuple(unwanted), tuple(sites), tuple(unwanted_sites))


def _joined_by_or(parts: list[Part], text: str) -> tuple[Part, ...]:
    """OR is an operator only in capitals, and between two wanted words or phrases. Elsewhere it is a word."""
    joined: list[Part] = []
    at = 0
    while at < len(parts):
        if 0 < at < len(parts) - 1 and _is_or(parts[at - 1], parts[at], parts[at + 1], text):
            joined[-1] = joined[-1]._replace(alternatives=(*joined[-1].alternatives, parts[at + 1]))
            at += 2
        else:
            joined.append(parts[at])
            at += 1
    return tuple(joined)


def _is_or(before: Part, part: Part, after: Part, text: str) -> bool:
    return not part.quoted and text[before.start + len(before.typed) : after.start].strip(_AROUND_OR) == "OR"


def _names_site(word: str) -> bool:
    return bool(_SITE.fullmatch(word.lstrip(_MINUS)))


def checked(text: str) -> str:
    if len(text) > MAX_QUERY_CHARACTERS:
        raise InputError(f"the query has {len(text):,} characters, over the limit of {MAX_QUERY_CHARACTERS:,}: cut it")
    return well_formed(text)
