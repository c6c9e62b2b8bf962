"""The store's words, for word forms, spelling and suggestions.

The word index has them too, but listing them there reads all their postings. So a second, small index only grows: a
word is added when a writer first meets it, and again each time that it has become `COUNT_STEP` times as common. A
batch adds few words, and the number of times that a word was added says roughly how common it is.
"""

from bisect import bisect
from collections.abc import Mapping, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from onefold.es_plugin.embedded.connection import Connection
from onefold.es_plugin.query.analysis import is_word

REMEMBERED_WORDS = 400_000  # about 40 MB; a writer that has forgotten a word only adds it once more
COUNT_STEP = 3
EDITS = 2
NEAREST = 40  # similar words that are offered for one
LAST_CHARACTER = "\U0010ffff"

_STEPS = [COUNT_STEP**power for power in range(40)]


class VocabularyWriter:
    def __init__(self) -> None:
        self._counts: dict[str, int] = {}
        self._inode = 0  # of the file that has these words; another may take the store's name

    def add(self, db: Connection, documents_by_word: Mapping[str, int]) -> None:
        """If the transaction then fails, call `forget`."""
        if len(self._counts) > REMEMBERED_WORDS or db.inode != self._inode:
            self.forget()
            self._inode = db.inode
        counts, added = self._counts, []
        for word, count in documents_by_word.items():
            before = counts.get(word, 0)
            if before or is_word(word):
                counts[word] = after = before + count
                if steps := bisect(_STEPS, after) - bisect(_STEPS, before):
                    added += [word] * steps
        if added:
            db.insert("INSERT INTO vocabulary (words) VALUES {}", [[" ".join(added)]])

    def forget(self) -> None:
        self._counts.clear()


def words_with_prefix(db: Connection, prefix: str, ending: int, limit: int) -> list[str]:
    """The commonest that have at most `ending` letters after it."""
    statement = """
        SELECT group_concat(term, ' ') FROM (
            SELECT term FROM vocabulary_counts WHERE term >= ? AND term < ? AND length(term) <= ?
            ORDER BY cnt DESC LIMIT ?
        )
    """
    return str(db.row(statement, [prefix, prefix + LAST_CHARACTER, len(prefix) + ending, limit])[0] or "").split()


def similar_words(db: Connection, word: str, alike: Sequence[str]) -> list[str]:
    """Those within two edits among `alike`, which begin with its two letters, and those with one edit in these."""
    nearest = process.extract(word, alike, scorer=OSA.distance, score_cutoff=EDITS, limit=NEAREST)
    letters = {*word, *"".join(alike)} | set("abcdefghijklmnopqrstuvwxyz" * word.isascii())
    edits = {word[1:], word[0] + word[2:], word[1] + word[0] + word[2:], word[0] + word[2:0:-1] + word[3:]}
    edits |= {word[:at] + letter + word[at + replaced :] for letter in letters for at in (0, 1) for replaced in (0, 1)}
    known = db.among("SELECT term FROM vocabulary_counts WHERE term IN ({})", sorted(edits))
    return [other for other, *_ in (*nearest, *known)]
