"""The finer ranking of the top results, from their texts. It is the same whichever engine found them."""

from collections.abc import Sequence

import numpy as np

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import spaced_tokens
from onefold.es_plugin.query.languages import language_of
from onefold.es_plugin.search.feedback import adjacency, similarity_to_best, stems_in
from onefold.es_plugin.search.sections import Heading
from onefold.es_plugin.storage.backend import Candidate

RESCORED = 25  # results: fixed, so that every page sees one order
READ_CHARACTERS = 1_500  # of each text: its beginning says what it is about
PAIRED_TOKENS = 300  # of the query, whose pairs are sought in the texts
# What each signal adds to a score, of which the best is 1. The first two were chosen on Cranfield, CISI and NFCorpus.
FEEDBACK_WEIGHT = 3.0
ADJACENCY_WEIGHT = 0.1
TITLE_SHARE_WEIGHT = 0.3
HEADING_WEIGHT = 0.5  # chosen on the manuals of Django, PostgreSQL and Octave


def rescore(
    candidates: Sequence[Candidate],
    documents: Sequence[Document],
    title_fits: Sequence[float],
    headings: Sequence[Heading],
    typed: Sequence[str],
) -> list[float]:
    """New scores, on the scale of the old ones and no lower. `typed` is the query's tokens.

    Whatever the scores, an exact title comes first. Listings gain nothing.
    """
    scores = np.array([candidate.score for candidate in candidates])
    fits = np.array(title_fits)
    texts = spaced_tokens([f"{one.title[:READ_CHARACTERS]}\n{one.text[:READ_CHARACTERS]}" for one in documents])
    stems = stems_in(texts)
    demoted = np.array([candidate.demoted for candidate in candidates])
    exact = fits == 1
    # An exact title's score is far above the rest, and says nothing of the scale.
    unit = scores[~exact].max(initial=0) or scores.max() or 1.0
    shares = scores / np.where(exact, scores.max() or 1.0, unit)
    gains = ADJACENCY_WEIGHT * adjacency(stems, typed[:PAIRED_TOKENS]) + TITLE_SHARE_WEIGHT * fits
    gains += [HEADING_WEIGHT * heading.share**2 * (1 + heading.purity) for heading in headings]
    gains += FEEDBACK_WEIGHT * similarity_to_best(stems, (shares + gains) * ~demoted, language_of(documents[0]))
    shares += gains * ~demoted
    # A page's reviews and forms often repeat its title, at addresses beneath its own.
    urls = [document.url for document in documents]
    folders = tuple(url.rstrip("/") + "/" for url, titled in zip(urls, exact & ~demoted, strict=True) if titled and url)
    beneath = np.array([url.rstrip("/").startswith(folders) for url in urls])
    tiers = exact * (1 + (~demoted & ~beneath))
    steps = np.bincount(tiers).nonzero()[0].searchsorted(tiers)
    return list((unit * (shares + steps * shares.max())).tolist())
