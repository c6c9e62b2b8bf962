"""What decides a pair alone. The first rule that applies decides; the scorer decides the pairs that are left."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.judge.boilerplate import CROWD, TITLE_IN_TEXT
from onefold.dedup_core.judge.features import Pairs
from onefold.dedup_core.judge.neighbours import DIGEST_STORY
from onefold.dedup_core.judge.overlap import LITTLE, MUCH, NEARLY_ALL, TITLES_ALIKE
from onefold.dedup_core.judge.profile import Genre
from onefold.dedup_core.verdict import Reason

Mask = Any  # an array with a truth value for each pair

_SAME_RELEASE_TEXT = 0.4  # of the shorter: years of editing leave this much; release notes share less
_CONFLICTING_FIGURES = 0.25  # of the aligned figures; fewer are an update, and one alone may be a correction
_FACTUAL = 0.4  # of the swaps; an edited copy has more swaps of ordinary words
_LEAST_SHARED = 0.1  # of the shorter text; the heaviest rewrites that can be told from chance keep this much
_ALL_BUT_A_WORD = 0.97  # of a short report
_OFF_SUBJECT = 0.25  # of the title's words in a text; this few may be in any disclaimer
_LEAST_CONTENT_SHARE = 0.22  # under it the scorer all but never finds a copy, and half of all alignments are saved
_LEAST_CONTENT_SHARE_UNDER_ONE_LINE = 0.15  # a quarter of the aligning of news would go to pairs under it
_PLACEHOLDER = 20  # letters: so short a text, without a title, may be "N/A" or "see our website"
_ONE_SUBJECT = 0.7  # of a text's repeated words: half of it has more, and a digest's longest story has fewer
_SAME_OPENING = 0.4  # of each opening is aligned where a template names another subject in it
_REPEATED = 2  # uses; a word that differs once may be a typo
_QUOTED = 0.3  # of the shared text: more than the quotations that two copies of an article have


class Rule(NamedTuple):
    name: str
    reason: Reason
    sentence: str
    applies: Callable[[Pairs], Mask]
    features: tuple[str, ...] = ()  # those that an explanation gives with the sentence


def _either_is(pairs: Pairs, genre: Genre) -> Mask:
    return (pairs["genre"] == genre.value) | (pairs["genre_of_longer"] == genre.value)


def _either_has(pairs: Pairs, flag: int) -> Mask:
    return pairs["any_flags"] & flag != 0


def _both_have(pairs: Pairs, flag: int) -> Mask:
    return pairs["flags"] & flag != 0


def _one_title(pairs: Pairs) -> Mask:
    return _both_have(pairs, layout.TITLED) & pairs["same_title"]


def _nearly_same(pairs: Pairs) -> Mask:
    return np.minimum(pairs["share"], pairs["share_of_other"]) >= NEARLY_ALL


def _all_but_a_word(pairs: Pairs) -> Mask:
    return np.minimum(pairs["aligned"], pairs["aligned_of_longer"]) >= _ALL_BUT_A_WORD


def _other_script(pairs: Pairs) -> Mask:
    editions = layout.SIMPLIFIED | layout.TRADITIONAL | layout.REGIONAL
    return (pairs["any_flags"] & editions == editions) & ((pairs["sites"] < 0) | pairs["other_language"])


def _identical(pairs: Pairs) -> Mask:
    says_something = pairs["letters"] > np.where(pairs["same_row"] | (pairs["title"] != 0), 0, _PLACEHOLDER)
    return pairs["same_text"] & pairs["same_title"] & says_something & ~_either_has(pairs, layout.NO_TEXT)


def _other_release(pairs: Pairs) -> Mask:
    titles_differ = (pairs["title_share"] >= 0) & (pairs["title_share"] < TITLES_ALIKE)
    return pairs["other_release"] & (pairs["share"] >= np.where(titles_differ, NEARLY_ALL, _SAME_RELEASE_TEXT))


def _listing(pairs: Pairs) -> Mask:
    one_listing = _both_have(pairs, layout.LISTING) & pairs["same_title"] & _nearly_same(pairs)
    return _either_has(pairs, layout.LISTING) & ~one_listing


def _thread(pairs: Pairs) -> Mask:
    return _either_has(pairs, layout.THREAD) & ~_both_have(pairs, layout.THREAD) & ~pairs["same_text"]


def _other_title(pairs: Pairs) -> Mask:
    """A wholly new title over a text that no third page has is left to the scorer: it may be a retitled story."""
    retitled = (pairs["title_share"] < TITLES_ALIKE) & _nearly_same(pairs) & (pairs["lookalikes"] <= 1)
    return pairs["other_title_on_site"] & ~retitled


def _boilerplate(pairs: Pairs) -> Mask:
    faded = (pairs["content_share"] < _LEAST_CONTENT_SHARE) & (pairs["content"] < NEARLY_ALL)
    # Untitled texts may have one first line because it is a letterhead, so that alone does not make up for so little.
    enough = _both_have(pairs, layout.TITLED) | (pairs["content_share"] >= _LEAST_CONTENT_SHARE_UNDER_ONE_LINE)
    return faded & ~(enough & (pairs["title_share"] >= NEARLY_ALL))


def _digest(pairs: Pairs) -> Mask:
    """Without titles, a source looks like a digest of its excerpts. But all of it is on one subject."""
    a_story = (pairs["genre_of_longer"] == Genre.DIGEST.value) & (pairs["length_ratio"] < DIGEST_STORY)
    return a_story & (_both_have(pairs, layout.TITLED) | (pairs["key_words_of_longer"] < _ONE_SUBJECT))


def _reply(pairs: Pairs) -> Mask:
    quoting = (pairs["quoted"] >= _QUOTED) & (pairs["unquoted_aligned"] < NEARLY_ALL)
    # Not all programs mark what a reply quotes, and a reply may add just "+1". Only another archive's copy is spared.
    other_archive = _both_have(pairs, layout.REPLY) & (pairs["sites"] > 0) & _all_but_a_word(pairs)
    return quoting | (_either_has(pairs, layout.REPLY) & ~other_archive)


def _title_variant(pairs: Pairs) -> Mask:
    other_figure = (pairs["title_figures"] == 2) & (pairs["title_overlap"] >= MUCH)
    qualified = (pairs["title_qualifiers"] > 0) & (pairs["title_words_apart"] <= pairs["title_qualifiers"])
    return _both_have(pairs, layout.TITLED) & (other_figure | qualified)


def _separate_subjects(pairs: Pairs) -> Mask:
    titles_differ = _both_have(pairs, layout.TITLED) & (pairs["title_containment"] < TITLES_ALIKE)
    return titles_differ & (pairs["title_in_shared_best"] < _OFF_SUBJECT)


def _only_boilerplate(pairs: Pairs) -> Mask:
    """Exempts a truncated copy, which shares the opening, unless several pages of its own site contain it."""
    off_subject = _one_title(pairs) & (pairs["title_in_text"] < TITLE_IN_TEXT) & (pairs["split"] == 0)
    inside = (pairs["aligned"] >= NEARLY_ALL) & (pairs["aligned_of_longer"] < NEARLY_ALL)
    no_trimmed_copy = (pairs["opening_of_longer"] < LITTLE) | (pairs["lookalikes"] > 1)
    return off_subject & inside & no_trimmed_copy & (pairs["containers"] > 1)


def _siblings(pairs: Pairs) -> Mask:
    """Another site's header or house style can look like this, so it takes more where the sites are known to differ."""
    one_template = (pairs["sites"] <= 0) & (np.minimum(pairs["opening"], pairs["opening_of_longer"]) >= _SAME_OPENING)
    one_sided = (pairs["other_code"] >= _REPEATED) & (pairs["aligned_of_longer"] >= MUCH)
    renamed = pairs["renamings"] >= _REPEATED + (pairs["sites"] == 0)
    named_apart = one_template & ((pairs["other_identifiers"] > 0) | one_sided | renamed)
    return (named_apart | (pairs["other_identifiers"] >= _REPEATED)) & ~_one_title(pairs)


def _filled_form(pairs: Pairs) -> Mask:
    crowd = (pairs["sites"] <= 0) & (pairs["near_neighbours"] >= CROWD)
    other_names = (pairs["swapped_names"] > 0) & (pairs["factual_swaps"] >= _FACTUAL) & (crowd | (pairs["sites"] < 0))
    # Without a title, a form may name its subject by a number too. Under a title, that is rather a visitor counter.
    other_number = (pairs["swapped_figures"] > 0) & (pairs["rewordings"] == 0) & ~_either_has(pairs, layout.TITLED)
    return (other_names | (other_number & crowd) | pairs["other_answers"]) & (pairs["aligned"] >= MUCH)


def _correction(pairs: Pairs) -> Mask:
    """Not among many near copies: there the one figure is what tells them apart."""
    one_figure = (pairs["swapped_figures"] == 1) & (pairs["swapped_figure_share"] < _CONFLICTING_FIGURES)
    rest_same = _all_but_a_word(pairs) & pairs["same_title"] & (pairs["swapped_names"] + pairs["rewordings"] == 0)
    return one_figure & rest_same & (pairs["near_neighbours"] < CROWD)


FROM_FINGERPRINTS = (
    Rule(
        "same_page",
        Reason.SAME_PAGE,
        "the addresses differ only in tracking or session parameters, and the title and the text are the same",
        lambda pairs: pairs["same_page"] & pairs["same_title"] & pairs["same_text"],
    ),
    Rule(
        "other_script",
        Reason.OTHER_SUBJECT,
        "one site has them as two of its languages, Simplified and Traditional Chinese",
        _other_script,
    ),
    Rule(
        "other_symbols",
        Reason.OTHER_SUBJECT,
        'the words are the same, but the symbols between them differ, as in "a < b" and "a > b"',
        lambda pairs: pairs["other_symbols"],
    ),
    Rule("identical", Reason.SAME_TEXT, "the title and the text are the same", _identical),
    Rule(
        "other_release",
        Reason.RELEASE,
        f"the addresses differ only in a release, and {_SAME_RELEASE_TEXT:.0%} or more of the shorter text is shared",
        _other_release,
    ),
    Rule(
        "no_text",
        Reason.NO_TEXT,
        "a tiny text, or one text under unrelated titles as on a cookie or login page, says nothing about its page",
        lambda pairs: _either_is(pairs, Genre.NO_TEXT),
    ),
    Rule(
        "listing",
        Reason.LISTING,
        "a listing joins only another listing with its title and nearly all its text",
        _listing,
    ),
    Rule(
        "parts",
        Reason.PART,
        "they have one title, and page numbers or links tie them together",
        lambda pairs: pairs["part"] & ~_either_is(pairs, Genre.DIGEST),
    ),
    Rule(
        "little_shared",
        Reason.UNRELATED,
        f"under {_LEAST_SHARED:.0%} of the shorter text is shared",
        lambda pairs: pairs["share"] < _LEAST_SHARED,
    ),
    Rule(
        "thread",
        Reason.REPLY,
        "a forum's thread or a list's message that quotes a text is a discussion of it",
        _thread,
    ),
    Rule("other_title", Reason.OTHER_SUBJECT, "one site gives them different titles", _other_title),
    Rule(
        "closer_title",
        Reason.OTHER_SUBJECT,
        "the site of one has this text under the other's very title too, as another page",
        lambda pairs: pairs["closer_title"],
    ),
    Rule(
        "boilerplate",
        Reason.BOILERPLATE,
        "they share little, apart from text that unrelated pages have too",
        _boilerplate,
        ("content_share",),
    ),
)
FROM_WORDS = (
    Rule("digest", Reason.DIGEST, "the longer text has several whole stories, on different subjects", _digest),
    Rule(
        "reply",
        Reason.REPLY,
        'what they share is quoted and their own words differ, or a title begins with "Re:"',
        _reply,
    ),
    Rule(
        "site_title",
        Reason.OTHER_SUBJECT,
        "their title is on many pages of a site, so only texts that are all but the same are copies",
        lambda pairs: pairs["site_title"] & ~_all_but_a_word(pairs),
    ),
    Rule(
        "title_variant",
        Reason.OTHER_SUBJECT,
        'the titles are alike but for a number, or a word such as "senior" or "upgrade"',
        _title_variant,
    ),
    Rule(
        "separate_subjects",
        Reason.BOILERPLATE,
        "the shared text mentions neither title, so it is probably boilerplate",
        _separate_subjects,
    ),
    Rule(
        "only_boilerplate",
        Reason.BOILERPLATE,
        "the shorter text says nothing of their title, and is a part of several pages under other titles too",
        _only_boilerplate,
    ),
    Rule(
        "siblings",
        Reason.OTHER_SUBJECT,
        "each opens with a name of its own in the same wording, as the pages on two functions or two models do",
        _siblings,
    ),
    Rule(
        "filled_form",
        Reason.OTHER_SUBJECT,
        "one source has the same wording with other names or entries in it, as when a form is filled in again",
        _filled_form,
        ("swapped_names",),
    ),
    Rule(
        "correction",
        Reason.SHARED_TEXT,
        "under one title, one figure differs and the others agree, as in a correction",
        _correction,
    ),
)
RULES = (*FROM_FINGERPRINTS, *FROM_WORDS)
NO_RULE = len(RULES)


def first_rule(rules: tuple[Rule, ...], pairs: Pairs) -> NDArray[np.intp]:
    """For each pair, the number in RULES of the first of these rules that applies, or NO_RULE."""
    applying = np.array([*(rule.applies(pairs) for rule in rules), np.ones(len(pairs), np.bool_)])
    places = applying.argmax(axis=0)
    return np.where(places < len(rules), RULES.index(rules[0]) + places, NO_RULE)
