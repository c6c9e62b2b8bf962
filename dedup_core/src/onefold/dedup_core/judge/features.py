"""What is measured about a pair of documents, a shorter and a longer one. Lengths are in letters.

`FEATURES` are the scorer's inputs. Each can move the probability in one direction only, which keeps the model
sensible on kinds of text that it was not trained on. `FACTS` are read by rules alone.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

FOR, AGAINST = 1, -1
UNKNOWN = 0.5  # for a share of nothing, such as the overlap of titles that are missing: neither for nor against


class Feature(NamedTuple):
    name: str
    direction: int  # what a larger value speaks for
    sentence: str  # a format for the value


# From the fingerprints of the shorter document and its neighbours.
_FROM_FINGERPRINTS = (
    Feature("cover", FOR, "apart from a few words here and there, the longer text has {:.0%} of the shorter"),
    Feature(
        "content_share", FOR, "with text that unrelated pages have too counting less, {:.0%} of the shorter is shared"
    ),
    Feature("content", FOR, "{:.0%} of the shorter text is its own, and not on unrelated pages too"),
    Feature("content_of_longer", FOR, "{:.0%} of the longer text is its own, and not on unrelated pages too"),
    Feature("lookalikes", AGAINST, "neighbours with most of this text under other titles: {:.0f}"),
    Feature("near_neighbours", AGAINST, "different texts that have much of this one, as a template's pages do: {:.0f}"),
    Feature("sites", FOR, "{}"),  # -1 for one site, 1 for two, 0 if unknown
    Feature("letters", FOR, "the shorter text has {:,.0f} letters"),
    Feature("length_ratio", FOR, "the shorter text is {:.0%} as long as the longer"),
)
# From the alignment of their words.
_FROM_WORDS = (
    Feature("aligned", FOR, "{:.0%} of the shorter text is aligned with the longer"),
    Feature("aligned_of_longer", FOR, "{:.0%} of the longer text is aligned with the shorter"),
    Feature("in_phrases", FOR, "{:.0%} of the shorter text is in shared phrases"),
    Feature("spread", FOR, "{:.0%} of the shorter text's sentences are in the longer, if in other words"),
    Feature("spread_of_longer", FOR, "{:.0%} of the longer text's sentences are in the shorter, if in other words"),
    Feature("opening", FOR, "{:.0%} of the shorter text's opening is aligned"),
    Feature("opening_of_longer", FOR, "{:.0%} of the longer text's opening is aligned"),
    Feature("best_opening", FOR, "of the two openings, the better aligned is {:.0%} aligned"),
    Feature("longest_gap", AGAINST, "the longest passage that only the shorter text has is {:.0%} of it"),
    Feature("vocabulary", FOR, "the longer text has {:.0%} of the shorter's vocabulary"),
    Feature("opening_vocabulary", FOR, "either text has at least {:.0%} of the words of the other's opening"),
    Feature("key_words", FOR, "the longer text has {:.0%} of the words that the shorter repeats"),
    Feature("key_words_of_longer", FOR, "the shorter text has {:.0%} of the words that the longer repeats"),
    Feature("names", FOR, "the longer text has {:.0%} of the shorter's capitalised words"),
    Feature("figures", FOR, "the longer text has {:.0%} of the shorter's figures"),
    Feature("swapped_figures", AGAINST, "figures that differ between the same words: {:.0f}"),
    Feature("swapped_figure_share", AGAINST, "{:.0%} of the aligned figures differ"),
    Feature("swapped_names", AGAINST, "names that stand in the place of other names: {:.0f}"),
    Feature("swapped_key_words", AGAINST, "places where a repeated or title word is swapped for another: {:.0f}"),
    Feature("renamings", AGAINST, "places where one text's subject stands for the other's: {:.0f}"),
    Feature(
        "other_identifiers", AGAINST, "each opens with its own identifier, and has it {:.0f} more times than the other"
    ),
    Feature(
        "other_code", AGAINST, 'one opens with a name like "set_mode", and has it {:.0f} more times than the other'
    ),
    Feature("rewordings", FOR, "ordinary words are swapped in {:.0f} places in 1,000 letters, as an editor does"),
    Feature("factual_swaps", AGAINST, "about {:.0%} of the swapped words are names or figures"),
    Feature("title_overlap", FOR, "the titles share {:.0%} of their words"),
    Feature("title_containment", FOR, "one title has {:.0%} of the other's words"),
    Feature("title_found", FOR, "either document has at least {:.0%} of the words of the other's title"),
    Feature("title_found_best", FOR, "one document has {:.0%} of the words of the other's title"),
    Feature("title_in_shared", FOR, "the shared text has at least {:.0%} of what either text repeats of its title"),
    Feature("title_in_shared_best", FOR, "the shared text has {:.0%} of what one text repeats of its title"),
    Feature("title_figures", AGAINST, "titles with a figure that the other document lacks: {:.0f}"),
    Feature("title_qualifiers", AGAINST, 'words such as "senior" or "upgrade" that only one title has: {:.0f}'),
)
# From the others. Small trees cannot multiply, and a tenth of a product's name is not a tenth of an article.
_DERIVED = (
    Feature("aligned_letters", FOR, "{:,.0f} letters are aligned"),
    Feature("unaligned_letters", AGAINST, "{:,.0f} letters of the shorter text are not in the longer"),
    Feature("unaligned_letters_of_longer", AGAINST, "{:,.0f} letters of the longer text are not in the shorter"),
    Feature("shared_content_letters", FOR, "they share about {:,.0f} letters that unrelated pages lack"),
    Feature("share_kept", FOR, "their overlap is {:.0%} as large when text that unrelated pages have counts less"),
)
FEATURES = (*_FROM_FINGERPRINTS, *_FROM_WORDS, *_DERIVED)
NAMES = tuple(feature.name for feature in FEATURES)

_FACTS = [
    ("start", "i8"),  # of the other document's fingerprint
    ("share", "f4"),  # of the document's sketch that the other has
    ("share_of_other", "f4"),
    ("title_share", "f4"),  # of the shorter title's letter grams that the other title has; -1 if either has none
    ("quoted", "f4"),  # of the aligned text that either document marks as a quotation
    ("unquoted_aligned", "f4"),  # of the shorter's own, unquoted text that is aligned with the longer's own
    ("title_words_apart", "f4"),  # words that only one of the titles has
    ("containers", "f4"),  # different, larger texts under other titles that have nearly all of the document
    ("title_in_text", "f4"),  # percent of the document's title that its text has
    ("title", "u4"),  # the other's
    ("flags", "u2"),  # those of `layout` that both documents have
    ("any_flags", "u2"),  # those that either has
    ("genre", "u1"),
    ("genre_of_longer", "u1"),
    ("close", "?"),  # the two may bear on each other's verdicts
    ("same_text", "?"),
    ("same_title", "?"),  # or neither has one
    ("same_page", "?"),
    ("same_stem", "?"),  # their addresses differ at most in a page number
    ("other_release", "?"),
    ("other_title_on_site", "?"),  # they are pages of one site, with titles that differ
    ("part", "?"),  # they are pages of one split article
    ("split", "?"),  # the document is a page of a split article, with another of its pages among its neighbours
    ("site_title", "?"),  # the title that they share is on many pages of a site, and says nothing about the text
    ("separate_leads", "?"),  # the two are among many documents that share all but their leads
    ("closer_title", "?"),  # one's site has another page with this text, whose title is closer to the other's
]
PAIR = np.dtype([*((name, "f4") for name in NAMES), *_FACTS], align=True)
Pairs = NDArray[Any]


def feature_rows(pairs: Pairs) -> NDArray[np.float32]:
    """A row for each pair, with a column for each of `FEATURES`."""
    return np.ascontiguousarray(pairs).view(np.float32).reshape(len(pairs), PAIR.itemsize // 4)[:, : len(FEATURES)]
