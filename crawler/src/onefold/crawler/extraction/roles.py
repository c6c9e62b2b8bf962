"""What an element's tag, attributes and names suggest that it is. The model decides what each hint is worth."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from onefold.crawler.extraction.elements import ATTRIBUTE, ATTRIBUTES, SELECTED, TAG, TAGS, Elements
from onefold.crawler.extraction.words import HASH_BITS, Integers, Words, name_hash, words_in
from onefold.dedup_core.jit import lean_kernel

# For each role, the tags that have it, and after "|" the words in a class, id or other name that suggest it.
_HINTS = {
    "link": "|",
    "page_link": "|",  # to a place in the same page
    "code": "code pre listing|",
    "preformatted": "pre listing|",
    "heading": "h1 h2 h3 h4 h5 h6|",
    "h1": "h1|",
    "paragraph": "p|",
    "item": "li|",
    "definitions": "dl|",
    "cell": "td th|",
    "header_cell": "th dt|",
    "figure": "figure|",
    "caption": "figcaption|caption credit",
    "control": "button label legend|btn button",
    "form": "form|",
    "main": "main|",
    "article": "article|",
    "nav": "nav menu|",
    "header": "header|",
    "footer": "footer|contentinfo",
    "aside": "aside|complementary",
    "dialog": "dialog|dialog alertdialog modal popup",
    "hidden": "template|",
    "panel": "details|accordion collapse collapsible tabpanel faq faqs answer question",
    "named_nav": "|nav navbar navigation menu breadcrumb breadcrumbs pagination pager toc navheader navfooter",
    "named_footer": "|footer foot copyright",
    "named_sidebar": "|sidebar sphinxsidebar widget",
    "named_body": "|articlebody body content entry description text",
    "comments": "|comment comments commentlist disqus respond replies",
    "related": "|related recommended recommendations popular trending similar recent latest",
    "promotion": "|share sharing social newsletter subscribe promo ad ads advert advertisement banner cta",
    "consent": "|cookie cookies consent gdpr onetrust",
    "byline": "|author byline meta date time posted published postdate pubdate timestamp dateline",
    "signature": "|signature sig",
    "quote": "|quote quoted quotebox quotecontent blockquote",
    "post": "|post message postbody postcontent",
    "teaser": "|card teaser excerpt tile summary result",
    "dated": "time|date published pubdate postdate timestamp datetime time",
    "selected": "|",
    "summary": "summary|",
    "term": "dt|",
    "marked_code": "code|code highlight",
    "code_lines": "|",  # code that has an element for each line, and no <pre>
    "line": "|line",
    "number": "|num number numbers",
    "line_number": "|gutter lineno linenos linenr linenum linenums linenumber linenumbers ln lnt",
    "decoration": "|tooltiptext ttc",  # what shows only under the pointer; `decorations` finds the others
    "named_span": "|",
    "label": "|",  # an element with a class of its own within a heading, such as a badge
}
ROLE = {name: 1 << bit for bit, name in enumerate(_HINTS)}
_NAMING = np.isin(ATTRIBUTES, ["class", "id", "role", "itemprop", "data-testid"])
_IS_HEADING = np.isin(TAGS, ["h1", "h2", "h3", "h4", "h5", "h6"])
_CODE_LINES = np.array([name_hash(name) for name in ("diff", "line", "patch", "pre")])  # as a whole first class
_ARIA_ROLES = {"main": "main", "navigation": "nav", "banner": "header", "heading": "heading"}


def _tables() -> tuple[Integers, Integers]:
    by_tag, by_word = np.zeros(len(TAGS), np.int64), np.zeros(1 << HASH_BITS, np.int64)
    for role, hints in _HINTS.items():
        tags, words = (part.split() for part in hints.split("|"))
        by_tag[[TAG[tag] for tag in tags]] |= ROLE[role]
        by_word[[name_hash(word) >> (32 - HASH_BITS) for word in words]] |= ROLE[role]
    return by_tag, by_word


_BY_TAG, _BY_WORD = _tables()


def names_of(elements: Elements) -> Words:
    """The words in the elements' names; their spans are the elements."""
    naming = np.flatnonzero(_NAMING[elements.names] & ~_is_subject(elements))
    words = words_in(elements.codes, elements.value_starts[naming], elements.value_ends[naming], names=True)
    return Words(words.hashes, elements.owners[naming][words.spans])


def _is_subject(elements: Elements) -> NDArray[np.bool_]:
    """Which attributes are ids made of a section's own words. A manual's "related-objects" is no box of teasers.

    They are those of terms, and those that a link in a heading points to, perhaps with a prefix.
    """
    tags, is_id = elements.tags[elements.owners], elements.names == ATTRIBUTE["id"]
    in_heading = _IS_HEADING[elements.tags[elements.parents[elements.owners]]]
    links = np.flatnonzero((elements.names == ATTRIBUTE["href"]) & in_heading)
    links = links[elements.codes[elements.value_starts[links]] == ord("#")]
    is_subject: NDArray[np.bool_] = is_id & (tags == TAG["dt"])
    if len(links):
        targets = {value[1:] for value in elements.values_at(links)}
        targeted = [one for one, name in elements.ids.items() if name in targets or name.partition("-")[2] in targets]
        is_targeted = np.zeros(len(elements), np.bool_)
        is_targeted[targeted] = True
        is_subject |= is_id & is_targeted[elements.owners]
    return is_subject


def own_roles(elements: Elements, names: Words, first_names: Integers) -> Integers:
    """The roles of each element, as bits. The names of <html> and <body> describe the page, and give none."""
    roles = np.zeros(len(elements), np.int64)
    np.bitwise_or.at(roles, names.spans, _BY_WORD[names.hashes])
    roles[(elements.tags == TAG["html"]) | (elements.tags == TAG["body"])] = 0
    roles |= _BY_TAG[elements.tags]
    roles[_IS_HEADING[elements.tags[elements.parents]] & (first_names != 0)] |= ROLE["label"]
    roles[(elements.tags == TAG["span"]) & (first_names != 0)] |= ROLE["named_span"]
    is_code_lines = (first_names[:, None] == _CODE_LINES).any(1) & (elements.tags != TAG["span"])
    roles[is_code_lines] |= ROLE["code"] | ROLE["code_lines"]

    links = np.flatnonzero((elements.names == ATTRIBUTE["href"]) & (elements.tags[elements.owners] == TAG["a"]))
    starts = elements.value_starts[links]
    within_page = (elements.codes[starts] == ord("#")) & (elements.value_ends[links] > starts + 1)
    roles[elements.owners[links]] |= np.where(within_page, ROLE["link"] | ROLE["page_link"], ROLE["link"])
    for attribute, role in ("hidden", "hidden"), ("aria-modal", "dialog"), (SELECTED, "selected"):
        roles[elements.owners[elements.names == ATTRIBUTE[attribute]]] |= ROLE[role]
    for element, value in elements.values("role").items():
        if value in _ARIA_ROLES:
            roles[element] |= ROLE[_ARIA_ROLES[value]]
    hidden = [
        element for element, style in elements.values("style").items() if "display:none" in style.replace(" ", "")
    ]
    roles[hidden] |= ROLE["hidden"]
    if controlled := set(elements.values("aria-controls").values()):
        roles[[element for element, name in elements.ids.items() if name in controlled]] |= ROLE["panel"]
    return roles


def has_any(roles: Integers, *names: str) -> NDArray[np.bool_]:
    return (roles & _bits(names)).astype(np.bool_)


@cache
def _bits(names: tuple[str, ...]) -> np.int64:
    return np.int64(sum(ROLE[name] for name in names))


def inherited(roles: Integers, parents: Integers) -> Integers:
    """Each element's roles with those of its ancestors."""
    roles = roles.copy()
    _inherit(roles, parents)
    return roles


@lean_kernel
def _inherit(roles: Integers, parents: Integers) -> None:
    for element in range(len(roles)):
        roles[element] |= roles[parents[element]]
