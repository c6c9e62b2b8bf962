"""Turns a query's parts into clauses: drops stop words, adds each word's forms, and rewards phrases and titles."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.query.analysis import Term, index_tokens, term
from onefold.es_plugin.query.clauses import Clause, Form, Query, exact
from onefold.es_plugin.query.indexing import title_key
from onefold.es_plugin.query.languages import Languages, languages_for, stop_tokens
from onefold.es_plugin.query.parser import MAX_TERMS, Parsed, Part
from onefold.es_plugin.query.pieces import Piece, pieces_of
from onefold.es_plugin.search.lexicon import Lexicon, TextVocabulary, Vocabulary, look_up
from onefold.es_plugin.storage.backend import Frequencies

FORM_WEIGHT = 0.8  # another form of a word means nearly the same, but the form that was typed ranks higher
PHRASE_WEIGHT = 1.0  # the whole query in a row counts as one more word, and a rare one
EXACT_TITLE_WEIGHT = 50.0  # for each word: enough to put the page of that title first, even if it is demoted
SHORT_QUERY_WORDS = 3  # up to this many words name one thing, and more describe it
LONGEST_PHRASE = 32  # tokens; no document has a longer query word for word unless it has all its rare words too
MOST_CLAUSES = 64  # the rarest are kept
MOST_FORMS = 250  # in a query: with a clause for the title and one for the text, under a server's limit of 1,024
FORMS_OF_A_WORD = 12
COMMON_SHARE = 0.4  # a word in more of the documents than this is a stop word, whatever its language
FEW_DOCUMENTS = 2_000  # in a smaller store, a common word may be its very subject, and costs no time


class Expansion(NamedTuple):
    broad: Query  # any word is enough
    strict: Query | None = None  # every word is needed; None if that is no other query
    short: bool = False
    phrase: Term | None = None  # all of the query's words in a row
    unknown: Mapping[Part, Sequence[Form]] = {}  # the plain words that the store lacks, unless it has these forms
    frequencies: Frequencies | None = None


def expand(parsed: Parsed, match: str, vocabulary: Vocabulary | None = None) -> Expansion:
    excluded = _exact(parsed.unwanted)
    required = _exact([part for part in parsed.wanted if part.quoted or match == "all"])
    if (count := len(required) + len(excluded)) > MAX_TERMS:
        raise InputError(f"the query has {count} words, over the limit of {MAX_TERMS}: cut it, or put it in quotes")
    if not parsed.wanted:
        return Expansion(Query(excluded=excluded))
    whole = " ".join(part.typed for part in parsed.wanted)
    phrase = term(whole)
    loose = [part for part in parsed.wanted if not part.quoted and match == "best"]
    title = Term((title_key(index_tokens(whole)),))
    rewarded = phrase if phrase and 1 < len(phrase.tokens) <= LONGEST_PHRASE else None
    terms = [title, rewarded, *(clause.forms[0].term for clause in required + excluded)]
    also = [token for one in terms if one for token in one.tokens]
    pieces, lexicon = _content([(part, piece) for part in loose for piece in pieces_of(part)], also, vocabulary)
    clauses = _clauses(pieces, lexicon)
    scored = [*required, *clauses.values()]
    bonus = [exact("", title, EXACT_TITLE_WEIGHT * len(scored), derived=True)]
    if rewarded and all(one.forms[0].term != rewarded for one in scored):
        bonus.append(exact(whole, rewarded, PHRASE_WEIGHT, derived=True))
    words = sum(piece.words for piece in clauses) + len(required)
    needed = tuple(clause for piece, clause in clauses.items() if not piece.overlaps)
    overlapping = tuple(clause for piece, clause in clauses.items() if piece.overlaps)
    strict = Query(required + needed, (), (*overlapping, *bonus), excluded)
    # Beside a phrase in quotes, which is needed, other words only order the results.
    if required:
        broad = Query(required, (), (*clauses.values(), *bonus), excluded)
    else:
        broad = Query((), tuple(clauses.values()), tuple(bonus), excluded)
    differs = len(scored) > 1 and bool(needed)
    unknown = _unknown(pieces, clauses, lexicon)
    short = words <= SHORT_QUERY_WORDS
    return Expansion(broad, strict if differs else None, short, phrase, unknown, lexicon.frequencies)


def _exact(parts: Sequence[Part]) -> tuple[Clause, ...]:
    return tuple({part.term: exact(part.typed, part.term) for part in parts}.values())


def _token(piece: Piece) -> str:
    """Its one whole token, if that is all that it is."""
    return piece.term.tokens[0] if len(piece.term.tokens) == 1 and not piece.term.prefix else ""


def _content(
    pieces: list[tuple[Part, Piece]], also: Sequence[str], vocabulary: Vocabulary | None
) -> tuple[list[tuple[Part, Piece]], Lexicon]:
    """The pieces without the stop words, unless all are such, and what the store knows of them."""
    vocabulary = vocabulary or TextVocabulary()
    documents = vocabulary.languages() if pieces else {}
    tokens = [token for _, piece in pieces if (token := _token(piece))]
    languages = {token: languages_for(token, documents, tokens) for token in dict.fromkeys(tokens)}
    # Among words in small letters, capitals make a name of a stop word: "WHO report", "vitamin A".
    names = any(not piece.typed.isupper() for _, piece in pieces)

    def is_stop_word(place: int, piece: Piece) -> bool:
        if names and piece.typed.isupper() and piece.typed != "I" and (place or len(piece.typed) > 1):
            return False
        token = _token(piece)
        return piece.filler or any(token in stop_tokens(one) for one in languages.get(token, Languages()).likely)

    pieces = [pair for place, pair in enumerate(pieces) if not is_stop_word(place, pair[1])] or pieces
    wanted = {piece.joined: Languages() for _, piece in pieces if piece.joined}
    wanted |= {token: languages[token] for _, piece in pieces if (token := _token(piece))}
    lexicon = look_up(vocabulary, wanted, [*also, *(token for _, piece in pieces for token in piece.term.tokens)])
    if lexicon.frequencies and lexicon.frequencies.documents > FEW_DOCUMENTS and len(pieces) > SHORT_QUERY_WORDS:
        most = COMMON_SHARE * lexicon.frequencies.documents
        rare = [(part, piece) for part, piece in pieces if lexicon.documents(_token(piece)) <= most]
        pieces = rare if len(rare) >= SHORT_QUERY_WORDS else pieces
    return pieces, lexicon


def _clauses(pieces: Sequence[tuple[Part, Piece]], lexicon: Lexicon) -> dict[Piece, Clause]:
    """A word that is typed twice counts twice."""
    repeats = Counter(piece.term for _, piece in pieces)
    distinct = list({piece.term: piece for _, piece in pieces}.values())
    if len(distinct) > MOST_CLAUSES:
        known = [piece for piece in distinct if not _is_unknown(piece, lexicon)] or distinct
        distinct = sorted(known, key=lambda piece: lexicon.documents(_token(piece)))[:MOST_CLAUSES]
    room = min(FORMS_OF_A_WORD, MOST_FORMS // max(len(distinct), 1)) - 1
    clauses = {}
    for piece in distinct:
        others = dict(lexicon.forms.get(_token(piece), {}))
        if piece.joined and (lexicon.documents(piece.joined) or not lexicon.frequencies):
            others = {piece.joined: (), **{form: only for form, only in others.items() if form != piece.joined}}
        forms = [Form(Term((form,)), FORM_WEIGHT, lexicon.documents(form), only) for form, only in others.items()]
        typed = Form(piece.term, 1.0, lexicon.documents(_token(piece)))
        clauses[piece] = Clause(piece.typed, (typed, *forms[:room]), repeats[piece.term], piece.run)
    return clauses


def _is_unknown(piece: Piece, lexicon: Lexicon) -> bool:
    token = _token(piece)
    known = lexicon.documents(token) or () in lexicon.forms.get(token, {}).values() or lexicon.documents(piece.joined)
    return bool(token and lexicon.frequencies and not known)


def _unknown(
    pieces: Sequence[tuple[Part, Piece]], clauses: Mapping[Piece, Clause], lexicon: Lexicon
) -> dict[Part, Sequence[Form]]:
    """The counts do not say whether a form in a rare language is in any document of that language."""
    whole = [(part, piece) for part, piece in pieces if part.term == piece.term]
    if lexicon.frequencies:
        forms = {piece.term: clause.forms[1:] for piece, clause in clauses.items()}
        return {part: forms.get(piece.term, ()) for part, piece in whole if _is_unknown(piece, lexicon)}
    # An index with its own analysis gives no counts, but its `similar` leaves out the words that it has. It may not
    # fold as we do, so only words that folding leaves alone are offered to it.
    plain = [(part, _token(piece)) for part, piece in whole if part.typed.lower() == _token(piece)]
    return {part: () for part, token in plain if not lexicon.forms.get(token)}
