"""What the search box offers as one types: the last word completed, and titles."""

from collections import Counter

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.analysis import Term, analyse, is_word, stream
from onefold.es_plugin.query.clauses import Query, exact
from onefold.es_plugin.query.parser import Part, parse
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
    if not 0 < len(parsed.wanted) <= MOST_WORDS or parsed.unwanted or parsed.names_sites:
        return []
    *before, last = parsed.wanted
    clauses = [exact(part.typed, part.term) for part in before]
    prefix = _prefix(last) if typed.endswith(last.typed) else ""
    if len(prefix) >= SHORTEST_PREFIX:
        clauses.append(exact(last.typed, Term((prefix,), prefix=True)))
    elif not prefix:  # a word's first letter says nothing yet
        clauses.append(exact(last.typed, last.term))
    if not clauses:
        return []
    query = Query(tuple(clauses))
    documents, matcher = backend.sample(query, SAMPLED), Matcher(query)
    titles = [" ".join(one.title.split()) for one in documents if _is_offered(one.title, matcher)]
    words = _completions(prefix, documents) if len(prefix) >= SHORTEST_PREFIX else []
    completed = [typed[: last.start] + word + '"' * last.quoted for word in words]
    room = max(SUGGESTIONS // 2, SUGGESTIONS - len(set(titles)))
    distinct: dict[str, str] = {}
    for suggestion in (*completed[:room], *titles):
        distinct.setdefault(suggestion.casefold(), suggestion)
    return list(distinct.values())[:SUGGESTIONS]


def _prefix(part: Part) -> str:
    """The token of a plain word of a script with spaces, which may be unfinished."""
    words = analyse(part.typed).words
    return words[0] if len(words) == 1 and part.term == Term((words[0],)) and not words[0].isdigit() else ""


def _is_offered(title: str, matcher: Matcher) -> bool:
    """Whether it has every word, and would find its page: in a query, "-O2" leaves pages out."""
    if not 0 < len(title) <= LONGEST_TITLE:
        return False
    parsed, found = parse(title), {match.clause for match in matcher.matches(title)}
    return not (parsed.unwanted or parsed.names_sites) and not matcher.missing(found)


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
