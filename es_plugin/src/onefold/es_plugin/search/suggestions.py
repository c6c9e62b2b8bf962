"""What the search box offers as one types: the last word completed, and titles."""

from collections import Counter

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import Term, is_word, stream
from onefold.es_plugin.query.clauses import Query, exact
from onefold.es_plugin.query.parser import parse
from onefold.es_plugin.search.matcher import Matcher
from onefold.es_plugin.storage.backend import Backend

SUGGESTIONS = 8
SAMPLED = 12  # documents in which completions are sought
READ_CHARACTERS = 6_000  # of each
SHORTEST_PREFIX = 2  # letters
MOST_WORDS = 12  # a longer query is pasted, not typed
LONGEST_TITLE = 120  # characters


def suggest(backend: Backend, typed: str) -> list[str]:
    """Each suggestion is a query that has results."""
    parsed = parse(typed)
    if not 0 < len(parsed.wanted) <= MOST_WORDS or parsed.unwanted or parsed.sites:
        return []
    *before, last = parsed.wanted
    clauses = [exact(part.typed, part.term) for part in before]
    token = last.term.tokens[0]
    # A pair of unspaced characters is whole as it is, and one such character is a prefix already.
    open_ended = typed.endswith(last.typed) and last.term == Term((token,)) and is_word(token + token[-1:])
    if open_ended and len(token) >= SHORTEST_PREFIX and len(stream(last.typed).tokens.split()) == 1:
        clauses.append(exact(last.typed, Term((token,), prefix=True)))
    elif len(token) >= SHORTEST_PREFIX or last.term.prefix or not before:
        open_ended = False
        clauses.append(exact(last.typed, last.term))
    query = Query(tuple(clauses))
    documents, matcher = backend.sample(query, SAMPLED), Matcher(query)
    titles = [
        " ".join(one.title.split())
        for one in documents
        if len(one.title) <= LONGEST_TITLE and len({m.clause for m in matcher.matches(one.title)}) == len(clauses)
    ]
    words = _completions(token, documents) if open_ended and len(token) >= SHORTEST_PREFIX else []
    completed = [typed[: last.start] + word + '"' * last.quoted for word in words]
    room = max(SUGGESTIONS // 2, SUGGESTIONS - len(set(titles)))
    distinct: dict[str, str] = {}
    for suggestion in (*completed[:room], *titles):
        distinct.setdefault(suggestion.casefold(), suggestion)
    return list(distinct.values())[:SUGGESTIONS]


def _completions(prefix: str, documents: list[Document]) -> list[str]:
    """The words that begin so, as they are written, those in the most documents first."""
    counts: Counter[str] = Counter()
    for document in documents:
        text = f"{document.title}\n{document.text[:READ_CHARACTERS]}"
        tokens, offsets, _ = stream(text)
        tokens += " "
        words, end = {}, 0
        while (at := tokens.find(f" {prefix}", end)) >= 0:
            end = tokens.find(" ", at + 1)
            if is_word(tokens[at + 1 : end]):
                words[text[offsets[at + 1] : offsets[end - 1] + 1].lower()] = 1
        counts.update(words)
    return [word for word, _ in counts.most_common()]
