"""Turns a query's parts into clauses: drops stop words, adds each word's forms, and rewards phrases and titles."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.query.analysis import Term, index_tokens, is_word, term
from onefold.es_plugin.query.clauses import Clause, Form, Query, Stem, exact
from onefold.es_plugin.query.indexing import heading_key, title_key
from onefold.es_plugin.query.languages import Languages, languages_for, stop_tokens
from onefold.es_plugin.query.parser import MAX_TERMS, Parsed, Part
from onefold.es_plugin.query.pieces import Piece, pieces_of
from onefold.es_plugin.query.variants import variants
from onefold.es_plugin.search.lexicon import Lexicon, OneLanguage, Vocabulary, look_up

FORM_WEIGHT = 0.8  # another form of a word means nearly the same, but the form that was typed ranks higher
PHRASE_WEIGHT = 1.0  # the whole query in a row counts as one more word, and a rare one
NAME_WEIGHT = 3.0  # replaces PHRASE_WEIGHT for a query without spaces: select_related is not about selecting
EXACT_TITLE_WEIGHT = 50.0  # for each word: enough to put the page of that title first, even if it is demoted
EXACT_HEADING_WEIGHT = 2.0  # for each word, where a section has the query as its name
VARIANT_WEIGHT = 0.4  # of a camelCase name's parts in a row, which a page may use as plain words
SHORT_QUERY_WORDS = 3  # up to this many words name one thing, and more describe it
LONGEST_PHRASE = 32  # tokens; no document has a longer query word for word unless it has all its rare words too
MOST_CLAUSES = 64  # the rarest are kept
MOST_FORMS = 250  # in a query: with a clause for the title and one for the text, under a server's limit of 1,024
FORMS_OF_A_WORD = 12
COMMON_SHARE = 0.4  # a word in more of the documents than this is a stop word, whatever its language
FEW_DOCUMENTS = 2_000  # in a smaller store, a common word may be its very subject, and costs no time

_NO_STORE = OneLanguage()


class Expansion(NamedTuple):
    broad: Query  # any word is enough
    strict: Query | None = None  # every word is needed; None if that is no other query
    short: bool = False
    words: Mapping[Part, Clause] = {}  # the plain words, whose spelling may be wrong
    counted: bool = False  # whether the store has said how many documents have each form


def expand(parsed: Parsed, match: str, vocabulary: Vocabulary = _NO_STORE) -> Expansion:
    def is_exact(part: Part) -> bool:
        return part.quoted or match == "all"

    excluded = _exact(parsed.unwanted)
    single = [part for part in parsed.wanted if not part.alternatives]
    groups = [(part, *part.alternatives) for part in parsed.wanted if part.alternatives]
    required = list(_exact([part for part in single if is_exact(part)]))
    if (count := len(required) + len(excluded) + sum(map(len, groups))) > MAX_TERMS:
        raise InputError(f"the query has {count} words, over the limit of {MAX_TERMS}: cut it, or put it in quotes")
    if not parsed.wanted:
        return Expansion(Query(excluded=excluded))

    loose = [part for part in single if not is_exact(part)]
    alternatives = [Piece(part.typed, part.term) for group in groups for part in group if not is_exact(part)]
    pieces = _with_spaces_left_out([piece for part in loose for piece in pieces_of(part)])
    languages = _languages([*pieces, *alternatives], vocabulary)
    pieces = _without_stop_words(pieces, languages)
    short = _count_words(pieces) + len(required) + len(groups) <= SHORT_QUERY_WORDS
    pieces = _as_whole_words(pieces) if short else pieces
    wanted = {token: Languages() for piece in pieces for token in piece.joined}
    wanted |= {token: languages[token] for piece in (*pieces, *alternatives) if (token := _token(piece))}
    lexicon = look_up(vocabulary, wanted)
    clauses = _clauses(pieces if short else _without_common_words(pieces, lexicon), lexicon)

    needed = [clause for piece, clause in clauses.items() if not piece.overlaps]
    overlapping = [clause for piece, clause in clauses.items() if piece.overlaps]
    for group in groups:  # like a phrase, a choice of phrases is needed
        (required if any(map(is_exact, group)) else needed).append(_either(group, is_exact, lexicon))
    bonus = _bonus(parsed.typed, None if groups else term(parsed.typed), [*required, *needed, *overlapping])
    strict = Query((*required, *needed), (), (*overlapping, *bonus), excluded)
    if match == "every":
        return Expansion(strict, None, short)
    # Beside a phrase in quotes, which is needed, other words only order the results.
    if required:
        broad = Query(tuple(required), (), (*needed, *overlapping, *bonus), excluded)
    else:
        broad = Query((), (*needed, *overlapping), bonus, excluded)
    differs = len(required) + len(needed) + len(overlapping) > 1 and bool(needed)
    by_term = {piece.term: clause for piece, clause in clauses.items() if _token(piece)}
    words = {part: by_term[part.term] for part in loose if part.term in by_term}
    return Expansion(broad, strict if differs else None, short, words, lexicon.frequencies is not None)


def _exact(parts: Sequence[Part]) -> tuple[Clause, ...]:
    return tuple({part.term: exact(part.typed, part.term) for part in parts}.values())


def _token(piece: Piece) -> str:
    """The token of a piece that is exactly one whole token; otherwise ""."""
    return piece.term.tokens[0] if len(piece.term.tokens) == 1 and not piece.term.prefix else ""


def _with_spaces_left_out(pieces: list[Piece]) -> list[Piece]:
    """Two words of a short query may be one in a page: "ferry pass" finds Ferrypass."""
    for at, pair in enumerate(pairwise(pieces.copy()) if len(pieces) <= SHORT_QUERY_WORDS else ()):
        joined = "".join(map(_token, pair))
        if is_word(joined) and all(_token(piece) and not piece.run for piece in pair):
            for place in at, at + 1:
                pieces[place] = pieces[place]._replace(joined=tuple(dict.fromkeys([*pieces[place].joined, joined])))
    return pieces


def _languages(pieces: Sequence[Piece], vocabulary: Vocabulary) -> dict[str, Languages]:
    documents = vocabulary.languages() if pieces else {}
    tokens = [token for piece in pieces if (token := _token(piece))]
    return {token: languages_for(token, documents, tokens) for token in dict.fromkeys(tokens)}


def _without_stop_words(pieces: list[Piece], languages: Mapping[str, Languages]) -> list[Piece]:
    """Keeps them if the query has nothing else, and keeps one in capitals, as in "WHO report" or "vitamin A"."""
    names = any(not piece.typed.isupper() for piece in pieces)

    def is_stop_word(place: int, piece: Piece) -> bool:
        if names and piece.typed.isupper() and piece.typed != "I" and (place or len(piece.typed) > 1):
            return False
        token = _token(piece)
        return piece.filler or any(token in stop_tokens(one) for one in languages.get(token, Languages()).likely)

    return [piece for place, piece in enumerate(pieces) if not is_stop_word(place, piece)] or pieces


def _count_words(pieces: Sequence[Piece]) -> float:
    return sum({one.term: one.words for one in (piece.whole or piece for piece in pieces)}.values())


def _as_whole_words(pieces: Sequence[Piece]) -> list[Piece]:
    """What was typed between spaces is a word. If it may be a compound, its pieces find pages that lack it."""
    words = []
    for whole, group in groupby(pieces, lambda piece: piece.whole):
        parts = list(group)
        if whole:
            is_compound = sum(part.words for part in parts) >= 2 or parts[0].run != whole.typed
            parts = [whole, *(part._replace(overlaps=True, unmarked=True) for part in parts if is_compound)]
        words += parts
    return words


def _without_common_words(pieces: list[Piece], lexicon: Lexicon) -> list[Piece]:
    if not lexicon.frequencies or lexicon.frequencies.documents <= FEW_DOCUMENTS:
        return pieces
    most = COMMON_SHARE * lexicon.frequencies.documents
    rare = [piece for piece in pieces if lexicon.documents(_token(piece)) <= most]
    return rare if len(rare) >= SHORT_QUERY_WORDS else pieces


def _clauses(pieces: Sequence[Piece], lexicon: Lexicon) -> dict[Piece, Clause]:
    """A word that is typed twice counts twice."""
    repeats = Counter(piece.term for piece in pieces)
    by_term = {piece.term: piece for piece in pieces} | {piece.term: piece for piece in pieces if not piece.overlaps}
    distinct = list(by_term.values())
    if len(distinct) > MOST_CLAUSES:
        known = [piece for piece in distinct if not _is_unknown(piece, lexicon)] or distinct
        distinct = sorted(known, key=lambda piece: lexicon.documents(_token(piece)))[:MOST_CLAUSES]
    room = min(FORMS_OF_A_WORD, MOST_FORMS // max(len(distinct), 1))
    return {piece: _clause(piece, lexicon, room)._replace(weight=repeats[piece.term]) for piece in distinct}


def _clause(piece: Piece, lexicon: Lexicon, most_forms: int) -> Clause:
    token = _token(piece)
    others = {joined: () for joined in piece.joined if lexicon.documents(joined) or not lexicon.frequencies}
    listed = others | {form: only for form, only in lexicon.forms.get(token, {}).items() if form not in others}
    forms = [
        Form(piece.term, 1.0, lexicon.documents(token)),
        *(Form(found, VARIANT_WEIGHT) for one in variants(piece.typed)[:1] if token and (found := term(one.text))),
        *(Form(Term((form,)), FORM_WEIGHT, lexicon.documents(form), only) for form, only in listed.items()),
    ]
    stems = tuple(Stem(*pair) for pair in lexicon.stems.get(token, {}).items())
    return Clause(piece.typed, tuple(forms[:most_forms]), word=piece.run, derived=piece.unmarked, stems=stems)


def _either(parts: Sequence[Part], is_exact: Callable[[Part], bool], lexicon: Lexicon) -> Clause:
    """Words and phrases that OR joins are the forms of one clause."""
    each = [
        exact(part.typed, part.term)
        if is_exact(part)
        else _clause(Piece(part.typed, part.term), lexicon, FORMS_OF_A_WORD)
        for part in parts
    ]
    forms = [
        *(one.forms[0]._replace(typed=one.typed) for one in each),
        *(form for one in each for form in one.forms[1:]),
    ]
    stems = tuple(stem for one in each for stem in one.stems)
    return Clause(
        parts[0].typed, tuple(forms[:MOST_FORMS]), word=" OR ".join(part.typed for part in parts), stems=stems
    )


def _bonus(typed: str, phrase: Term | None, scored: Sequence[Clause]) -> tuple[Clause, ...]:
    """Clauses that only add to the score: a title or section name that equals the query, and the query as a phrase."""
    tokens = index_tokens(typed)
    keys = (title_key(tokens), EXACT_TITLE_WEIGHT), (heading_key(tokens), EXACT_HEADING_WEIGHT)
    bonus = [exact("", Term((key,)), weight * len(scored), derived=True) for key, weight in keys]
    if phrase and 1 < len(phrase.tokens) <= LONGEST_PHRASE and all(one.forms[0].term != phrase for one in scored):
        is_name = " " not in typed
        in_a_row = exact(typed, phrase, NAME_WEIGHT if is_name else PHRASE_WEIGHT, derived=True)
        bonus.append(in_a_row._replace(is_name=is_name))
    return tuple(bonus)


def _is_unknown(piece: Piece, lexicon: Lexicon) -> bool:
    token = _token(piece)
    known = any(map(lexicon.documents, (token, *piece.joined))) or () in lexicon.forms.get(token, {}).values()
    return bool(token and lexicon.frequencies and not known)
