"""What is measured about a pair of documents, a shorter and a longer one. Lengths are in letters.

`FEATURES` are the scorer's inputs. Those in `MONOTONE` can move the probability in one direction only, which keeps
the model sensible on kinds of text that it was not trained on. `_FACTS` are read by rules alone.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

FOR, AGAINST = 1, -1
UNKNOWN = 0.5  # for a share of nothing, such as the overlap of titles that are missing: neither for nor against


class Feature(NamedTuple):
    name: str
    direction: int  # what a larger value usually speaks for
    neutral: float  # the value that speaks for neither side
    sentence: str  # a format for the value


def _share(name: str, sentence: str) -> Feature:
    return Feature(name, FOR, UNKNOWN, sentence.replace("{}", "{:.0%}"))


def _count(name: str, sentence: str) -> Feature:
    return Feature(name, AGAINST, 0, sentence.replace("{}", "{:,.0f}"))


# From the fingerprints of the shorter document and its neighbours.
_FROM_FINGERPRINTS = (
    _share("cover", "apart from a few words here and there, the longer text has {} of the shorter"),
    _share("share_of_other", "the shorter text has {} of the longer"),
    _share("content_share", "apart from boilerplate, the longer text has {} of the shorter"),
    _share("content", "{} of the shorter text is more than boilerplate"),
    _share("content_of_longer", "{} of the longer text is more than boilerplate"),
    _count("lookalikes", "pages that have most of this text under other titles: {}"),
    Feature("near_neighbours", AGAINST, 1, "other texts in much the same wording, as from a template: {:.0f}"),
    Feature("sites", FOR, 0, "{}"),  # -1 for one site, 0 if unknown, 1 for two sites or two languages of one
    Feature("split", FOR, 0, "the shorter text is one page of a split article with their title"),
    Feature("letters", FOR, 500, "the shorter text has {:,.0f} letters"),
    _share("length_ratio", "the shorter text is {} as long as the longer"),
    # Of the shorter title's runs of letters; -1 if either document has no title.
    Feature("title_share", FOR, UNKNOWN, "{:.0%} of the shorter title stands in the other"),
    # Small trees cannot multiply, and a tenth of a product's name is not a tenth of an article.
    Feature("shared_content_letters", FOR, 100, "they share {:,.0f} letters that are not boilerplate"),
    _share("share_kept", "{} of what they share is more than boilerplate"),
)
# From the alignment of their words.
_FROM_WORDS = (
    _share("aligned", "{} of the shorter text is in the longer, word for word"),
    _share("aligned_of_longer", "{} of the longer text is in the shorter, word for word"),
    _share("opening", "the longer text has {} of the shorter's opening"),
    _share("opening_of_longer", "the shorter text has {} of the longer's opening"),
    _share("vocabulary", "the longer text has {} of the shorter's vocabulary"),
    _share("key_words", "the longer text has {} of the words that the shorter repeats"),
    _share("key_words_of_longer", "the shorter text has {} of the words that the longer repeats"),
    # A rewrite goes on about the same things where its wording departs; a page from one template does not.
    _share("vocabulary_of_rest", "where the shorter text is worded otherwise, the longer has {} of its words"),
    _share("key_words_of_rest", "where the longer text is worded otherwise, the shorter has {} of its key words"),
    _share("figures", "the longer text has {} of the shorter's figures"),
    _count("swapped_figures", "figures that differ between the same words: {}"),
    Feature("swapped_figure_share", AGAINST, 0, "{:.0%} of the figures in their shared wording differ"),
    _count("swapped_names", "names that stand in the place of other names: {}"),
    _count("swapped_title_words", "places where the texts differ in a word in which their titles differ: {}"),
    _count("renamings", "places where one text's subject stands for the other's: {}"),
    _count("other_code", 'one opens with a name like "set_mode"; its uses beyond the other text: {}'),
    Feature("rewordings", FOR, 0, "ordinary words are changed, as by an editor: {:.1f} in 1,000 letters"),
    # The share of the text that one word is, if any word is changed or put in, and the rest of both texts agrees.
    Feature("word_weight", AGAINST, 0.005, "a word is changed or put in, in a text short enough for one word to count"),
    Feature("factual_swaps", AGAINST, 0, "about {:.0%} of the changed words are names or figures"),
    _share("title_overlap", "the titles share {} of their words"),
    _share("title_containment", "one title has {} of the other's words"),
    _share("title_found", "one document has {} of the words of the other's title"),
    _share("title_in_shared", "of each text's mentions of its title, {} or more are in the shared part"),
    _share("title_in_shared_best", "of one text's mentions of its title, {} are in the shared part"),
    # A repost keeps its title or gets a new one. Titles that are alike but not equal name a source's variants.
    Feature("title_variation", AGAINST, UNKNOWN, "the titles share {:.0%} of their words but differ, as variants' do"),
    Feature("titled", FOR, 1, "both have a title"),  # if not, first lines are compared in their place
    _count("title_qualifiers", 'words such as "senior" or "upgrade" that only one title has: {}'),
    Feature("unaligned_letters_of_longer", AGAINST, 1, "{:,.0f} letters of the longer text are not in the shorter"),
)
FEATURES = (*_FROM_FINGERPRINTS, *_FROM_WORDS)
NAMES = tuple(feature.name for feature in FEATURES)
GATE_NAMES = NAMES[: len(_FROM_FINGERPRINTS)]  # those that are known before any words are aligned
# The others can cut both ways: like titles and a like opening are a copy's, or those of a template's next page.
_EITHER_WAY = ("title", "opening", "sites", "letters", "shared_content_letters", "length_ratio", "rewordings")
_OF_THE_LONGER = ("share_of_other", "aligned_of_longer", "unaligned_letters_of_longer")
MONOTONE = tuple(name for name in NAMES if not name.startswith(_EITHER_WAY + _OF_THE_LONGER))

_FACTS = [
    ("start", "i8"),  # of the other document's fingerprint
    ("share", "f4"),  # of the document's sketch that the other has
    ("quoted", "f4"),  # of the aligned text that either document marks as a quotation
    ("unquoted_aligned", "f4"),  # of the shorter's own, unquoted text that is aligned with the longer's own
    ("other_identifiers", "f4"),  # each opens with its own identifier, and has it so many times more than the other
    ("title_figures", "f4"),  # titles with a number that the other document lacks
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
    ("same_headline", "?"),  # the titles differ at most in a label or a suffix
    ("same_row", "?"),  # they have a few words, and are equal in everything but their ids
    ("other_answers", "?"),  # they are files whose form fields were filled in differently
    ("other_symbols", "?"),  # they have the same letters and digits, and each has symbols, but not the same
    ("same_page", "?"),
    ("same_stem", "?"),  # their addresses differ at most in a page number
    ("other_release", "?"),
    ("other_language", "?"),  # their addresses are those of one page in two languages
    ("other_title_on_site", "?"),  # they are pages of one site, with titles that differ
    ("part", "?"),  # they are pages of one split article
    ("site_title", "?"),  # the title that they share is on many pages of a site, and says nothing about the text
    ("separate_leads", "?"),  # the two are among many documents that share all but their leads
    ("closer_title", "?"),  # one's site has another page with this text, whose title is closer to the other's
]
PAIR = np.dtype([*((name, "f4") for name in NAMES), *_FACTS], align=True)
# Choose rows with `take` and `put`. Indexing and `np.concatenate` copy field by field, which takes ten times as long.
Pairs = NDArray[Any]


def joined(parts: Iterable[Pairs]) -> Pairs:
    return np.concatenate([part.view(np.uint8) for part in parts]).view(PAIR)


def feature_rows(pairs: Pairs) -> NDArray[np.float32]:
    """A row for each pair, with a column for each of `FEATURES`."""
    return np.ascontiguousarray(pairs).view(np.float32).reshape(len(pairs), PAIR.itemsize // 4)[:, : len(FEATURES)]
