"""A query as stores run it: weighted clauses of tokens."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # analysis loads numpy, which `--help` must not wait for
    from onefold.es_plugin.query.analysis import Term


class Form(NamedTuple):
    """One way in which a clause may be written."""

    term: "Term"
    weight: float = 1.0  # what one occurrence counts for
    documents: int = 0  # that have it, if it is one token and they were counted
    languages: tuple[str, ...] = ()  # if there are any, it counts only in the documents of these
    typed: str = ""  # for an index that analyses text in its own way, if the tokens would not do


class Stem(NamedTuple):
    """Stands for every word that has this stem in its document's language."""

    token: str
    languages: tuple[str, ...] = ()  # as for a form


class Clause(NamedTuple):
    """A word or a phrase. A document has it if any of its forms or stems is in the title, the text or the keywords.

    It scores `weight` times BM25, with its forms taken as one word: a rare form of a common word is not a rare word.
    """

    typed: str  # for an index that analyses text in its own way; empty if such an index cannot have it
    forms: tuple[Form, ...]  # as typed, and then the others, best first
    weight: float = 1.0
    word: str = ""  # what a hit that lacks it is said to lack, if that is not `typed`
    derived: bool = False  # whether it repeats other clauses, as the whole query in a row does: it is never marked
    stems: tuple[Stem, ...] = ()  # none where the store has listed the word's forms
    is_name: bool = False  # whether it is the whole of a query that has several tokens and no space: select_related


def exact(typed: str, term: "Term", weight: float = 1.0, *, derived: bool = False) -> Clause:
    return Clause(typed, (Form(term),), weight, derived=derived)


class Query(NamedTuple):
    """A document matches if it has all of `required`, one of `optional` if there are any, and none of `excluded`.

    Its score is the sum over `required`, `optional` and `bonus`.
    """

    required: tuple[Clause, ...] = ()
    optional: tuple[Clause, ...] = ()
    bonus: tuple[Clause, ...] = ()
    excluded: tuple[Clause, ...] = ()
