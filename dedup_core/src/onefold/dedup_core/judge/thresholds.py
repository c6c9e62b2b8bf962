"""The thresholds of the default method. Lengths are in letters; a Han character counts three."""

from typing import NamedTuple

from onefold.dedup_core.settings import Strictness


class Thresholds(NamedTuple):
    # The balance of evidence: the weighted share of the shorter text, plus and minus the terms below it.
    needed: float = 0.7
    other_site: float = 0.2  # sites copy one another's stories, and reuse their own templates
    edits: float = 0.8  # between sites, this much of the short gaps that edited words leave counts as shared
    edits_otherwise: float = 0.3  # a template that is filled in again leaves such gaps too
    titles: float = 0.14  # times the part of the shorter title that is shared
    boilerplate: float = 0.38  # against, times the part of either text that witnesses hold
    figures: float = 0.5  # against, times the part of the figures that changed
    brevity: float = 40.0  # against, over the longer's length: two briefs share much by chance
    slip: int = 26  # but not if they differ by less than this, as two mistyped characters do
    least_cover: float = 0.55  # the share with those gaps closed: no other evidence makes up for less
    witness: float = 0.78  # a neighbour with a lower balance, before weighing, is no sure copy

    # Words for shares of a text.
    little: float = 0.15
    much: float = 0.55
    most: float = 0.8
    nearly_all: float = 0.93

    # Titles and figures.
    titles_agree: float = 0.5  # of the shorter title's grams
    titles_match: float = 0.9  # of the shorter title, for pages of one article
    title_in_text: int = 50  # percent of a title's grams; under it, nothing shows that the text is about the title
    title_not_in_text: int = 30  # and under this, the text is about something else
    retitled_topic: float = 0.7  # of the passages that echo its title, shared by a retitled copy on the same site
    conflicting_figures: float = 0.25  # this part of the figures changed; one alone may be a correction

    # Texts of unlike length.
    excerpt: float = 0.4  # a text shorter than this part of the other needs its title, or to be its opening
    opening: float = 0.15  # of the longer text's first lines, which a site's header and a new lead take from
    digest_story: float = 0.6  # a text shorter than this part of a digest is one of its stories

    # Templates, walls and error pages.
    tiny: int = 40  # less is a heading, not a text
    crowd: int = 3  # this many pages alike are no accident
    wall_titles: int = 5  # this many on one text, which speaks of none, are not reposts' new headlines
    error_page: int = 180  # less, at a crowd of a site's addresses, is an error page
    lead: int = 200  # a notice's crowd lacks most of this much at its start
    off_topic: float = 0.3  # and the rest echoes the title less than this much as often as that lead does
    longest_chain: int = 12  # more unnumbered pages under one title are a site's pages, not an article's

    # Clusters.
    core_share: float = 0.7  # a copy of a member joins if the core covers this much of it, so chains end
    partial: float = 0.65  # a member shorter than this part of the core does not represent it


_STEPS: dict[Strictness, float] = {"strictest": 0.3, "strict": 0.12, "normal": 0.0, "loose": -0.08, "loosest": -0.16}


def thresholds_for(strictness: Strictness) -> Thresholds:
    return Thresholds(needed=Thresholds().needed + _STEPS[strictness])
