"""What decides a pair alone. The first rule that applies decides; the scorer decides the pairs that are left."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.judge.boilerplate import CROWD
from onefold.dedup_core.judge.features import Pairs
from onefold.dedup_core.judge.neighbours import DIGEST_STORY
from onefold.dedup_core.judge.overlap import MUCH, NEARLY_ALL, TITLES_ALIKE
from onefold.dedup_core.judge.profile import Nature
from onefold.dedup_core.verdict import Reason

Mask = NDArray[np.bool_]

_SAME_RELEASE_TEXT = 0.4  # of the shorter: years of editing leave this much; release notes share less
_CONFLICTING_FIGURES = 0.25  # of the aligned figures; fewer are an update, and one alone may be a correction
_FACTUAL = 0.4  # of the swaps; an edited copy has more swaps of ordinary words
_LEAST_SHARED = 0.06  # of the shorter text; the heaviest rewrites that can be told from chance keep this much
_ALL_BUT_A_WORD = 0.97  # of a short report
_OFF_SUBJECT = 0.25  # of the title's words in a text; this few may be in any disclaimer
_QUOTED = 0.3  # of the shared text: more than the quotations that two copies of an article have


class Rule(NamedTuple):
    name: str
    reason: Reason
    sentence: str
    applies: Callable[[Pairs], Mask]
    features: tuple[str, ...] = ()  # those that an explanation gives with the sentence


def _either(pairs: Pairs, nature: Nature) -> Mask:
    return np.logical_or(pairs["nature"] == nature.value, pairs["nature_of_longer"] == nature.value)


def _both_share(pairs: Pairs, share: float) -> Mask:
    return np.greater_equal(np.minimum(pairs["share"], pairs["share_of_other"]), share)


def _identical(pairs: Pairs) -> Mask:
    usable = (pairs["letters"] > 0) & (pairs["any_flags"] & layout.NO_TEXT == 0)
    return np.logical_and(pairs["same_text"] & pairs["same_title"], usable)


def _other_release(pairs: Pairs) -> Mask:
    titles_differ = (pairs["title_share"] >= 0) & (pairs["title_share"] < TITLES_ALIKE)
    enough = pairs["share"] >= np.where(titles_differ, NEARLY_ALL, _SAME_RELEASE_TEXT)
    return np.logical_and(pairs["other_release"], enough)


def _other_title(pairs: Pairs) -> Mask:
    """A wholly new title over nearly the same text, which speaks of it, is left to the scorer: a retitled story."""
    retitled = (pairs["title_share"] < TITLES_ALIKE) & _both_share(pairs, NEARLY_ALL) & (pairs["lookalikes"] <= 1)
    return np.logical_and(pairs["other_title_on_site"], ~retitled)


def _other_figures(pairs: Pairs) -> Mask:
    conflicting = (pairs["swapped_figures"] > 1) & (pairs["swapped_figure_share"] >= _CONFLICTING_FIGURES)
    return np.logical_and(conflicting, pairs["aligned"] >= MUCH)


def _qualified_title(pairs: Pairs) -> Mask:
    qualified = (pairs["title_qualifiers"] > 0) & (pairs["title_words_apart"] <= pairs["title_qualifiers"])
    return np.logical_and(qualified, pairs["flags"] & layout.TITLED)


def _own_subjects(pairs: Pairs) -> Mask:
    titles_differ = (pairs["flags"] & layout.TITLED != 0) & (pairs["title_containment"] < TITLES_ALIKE)
    return np.logical_and(titles_differ, pairs["title_in_shared_best"] < _OFF_SUBJECT)


def _filled_form(pairs: Pairs) -> Mask:
    one_source = (pairs["sites"] < 0) | ((pairs["sites"] == 0) & (pairs["near_neighbours"] >= CROWD))
    return np.logical_and(
        (pairs["swapped_names"] > 0) & (pairs["factual_swaps"] >= _FACTUAL) & (pairs["aligned"] >= MUCH), one_source
    )


def _correction(pairs: Pairs) -> Mask:
    """Not among many near copies: there the one figure is what tells them apart."""
    one_figure = (pairs["swapped_figures"] == 1) & (pairs["swapped_figure_share"] < _CONFLICTING_FIGURES)
    rest_same = (np.minimum(pairs["aligned"], pairs["aligned_of_longer"]) >= _ALL_BUT_A_WORD) & pairs["same_title"]
    return np.logical_and(one_figure & rest_same, (pairs["swapped_names"] == 0) & (pairs["near_neighbours"] < CROWD))


FROM_FINGERPRINTS = (
    Rule(
        "same_page",
        Reason.SAME_PAGE,
        "the addresses differ only in tracking or session parameters, and the title and the text are the same",
        lambda pairs: pairs["same_page"] & pairs["same_title"] & pairs["same_text"],
    ),
    Rule("identical", Reason.SAME_TEXT, "the title and the text are the same", _identical),
    Rule(
        "other_release",
        Reason.RELEASE,
        "the addresses differ only in a release, and much of the text is the same",
        _other_release,
    ),
    Rule(
        "no_text",
        Reason.NO_TEXT,
        "a tiny text, or one text under unrelated titles as on a cookie or login page, says nothing about its page",
        lambda pairs: _either(pairs, Nature.NO_TEXT),
    ),
    Rule(
        "listing",
        Reason.LISTING,
        "a listing joins only another listing with its title and nearly all its text",
        lambda pairs: (
            (pairs["any_flags"] & layout.LISTING != 0)
            & ~((pairs["flags"] & layout.LISTING != 0) & pairs["same_title"] & _both_share(pairs, NEARLY_ALL))
        ),
    ),
    Rule(
        "parts",
        Reason.PART,
        "they have one title, and page numbers or links tie them together",
        lambda pairs: pairs["part"] & ~_either(pairs, Nature.DIGEST),
    ),
    Rule(
        "little_shared",
        Reason.UNRELATED,
        f"under {_LEAST_SHARED:.0%} of the shorter text is shared",
        lambda pairs: pairs["share"] < _LEAST_SHARED,
    ),
    Rule(
        "digest",
        Reason.DIGEST,
        "the longer text has several whole stories with titles of their own",
        lambda pairs: (pairs["nature_of_longer"] == Nature.DIGEST.value) & (pairs["length_ratio"] < DIGEST_STORY),
    ),
    Rule(
        "thread",
        Reason.REPLY,
        "a forum's thread that quotes a text is a discussion of it",
        lambda pairs: (pairs["any_flags"] & ~pairs["flags"] & layout.THREAD != 0) & ~pairs["same_text"],
    ),
    Rule("other_title", Reason.OTHER_SUBJECT, "one site gives them different titles", _other_title),
    Rule(
        "closer_title",
        Reason.OTHER_SUBJECT,
        "the site of one has this text under the other's very title too, as another page",
        lambda pairs: pairs["closer_title"],
    ),
    Rule(
        "own_lead",
        Reason.BOILERPLATE,
        "several documents share all but their leads, as notices over one disclaimer do",
        lambda pairs: pairs["own_lead"],
    ),
)
FROM_WORDS = (
    Rule(
        "reply",
        Reason.REPLY,
        "what they share is quoted, and they say different things themselves",
        lambda pairs: (
            ((pairs["quoted"] >= _QUOTED) & (pairs["unquoted_aligned"] < NEARLY_ALL))
            | ((pairs["any_flags"] & layout.REPLY != 0) & ~_both_share(pairs, NEARLY_ALL) & (pairs["sites"] <= 0))
        ),
    ),
    Rule(
        "other_figures",
        Reason.OTHER_FIGURES,
        "two or more figures differ between the same words, and they are at least a quarter of the figures",
        _other_figures,
        ("swapped_figures", "swapped_figure_share"),
    ),
    Rule(
        "title_figures",
        Reason.OTHER_FIGURES,
        "the titles are alike, but each has a figure that the other document lacks",
        lambda pairs: (
            (pairs["title_figures"] == 2) & (pairs["flags"] & layout.TITLED != 0) & (pairs["title_overlap"] >= MUCH)
        ),
    ),
    Rule(
        "qualified_title",
        Reason.OTHER_SUBJECT,
        'one title is the other with a word such as "senior" or "upgrade"',
        _qualified_title,
    ),
    Rule(
        "own_subjects",
        Reason.BOILERPLATE,
        "each text speaks of its own title only in the part that the other lacks",
        _own_subjects,
    ),
    Rule(
        "filled_form",
        Reason.OTHER_SUBJECT,
        "one source has the same wording with other names in it, as when a form is filled in again",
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
    return np.array([*map(RULES.index, rules), NO_RULE])[applying.argmax(axis=0)]
