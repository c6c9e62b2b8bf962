"""The thresholds of the default method. Lengths are in letters; a Han character counts three."""

from typing import NamedTuple

from onefold.dedup_core.settings import Strictness


class Thresholds(NamedTuple):
    # The balance of evidence: the weighted share of the shorter text, plus and minus the terms below it.
    needed: float = 0.62
    other_site: float = 0.20  # sites copy one another's stories, and reuse their own templates
    same_title: float = 0.10
    on_topic: float = 0.25  # times how far the share of passages that echo the title is over or under a half
    boilerplate: float = 0.45  # against, times the part of the text that unrelated pages hold too
    figures: float = 0.45  # against, times the part of the figures that differ on both sides
    brevity: float = 36.0  # against, over the length: two briefs share much by chance
    least_share: float = 0.33  # no other evidence makes up for less

    # Evidence that decides alone.
    tiny: int = 40  # less is a heading, not a text
    error_page: int = 240  # less, under one title at several addresses of a site, is an error page
    conflicting_figures: float = 0.25  # of the figures in like places; one alone may be a correction
    titles_agree: float = 0.5  # of the shorter title's grams
    titles_match: float = 0.9  # the same on one site, where "Blue kettle" and "Red kettle" are two pages
    retitled: float = 0.8  # share that a copy with another title needs on the same site
    title_in_text: int = 50  # percent of a title's grams; under it, nothing shows that the text is about the title
    excerpt: float = 0.45  # a text shorter than this part of the other joins it only if the titles agree
    digest_story: float = 0.7  # a text shorter than this part of a digest is one of its stories

    # Witnesses: the neighbours that are no copies, so that what they share is boilerplate.
    stranger: float = 0.55  # neither holds this much of the other
    crowd: int = 3  # this many, each with another title and a lead of its own, show a shared template
    own_lead: int = 120

    # Clusters.
    core_share: float = 0.4  # a copy of a member joins if the core holds this much of it, so chains end
    partial: float = 0.65  # a member shorter than this part of the core does not represent it


_STEPS: dict[Strictness, float] = {"strictest": 0.3, "strict": 0.12, "normal": 0.0, "loose": -0.08, "loosest": -0.16}


def thresholds_for(strictness: Strictness) -> Thresholds:
    return Thresholds(needed=Thresholds().needed + _STEPS[strictness])
