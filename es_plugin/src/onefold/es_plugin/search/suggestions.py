"""What the search box offers as one types: the last word completed, and titles and headings."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from onefold.dedup_core.document import Document
from onefold.dedup_core.text.folding import Kind, fold
from onefold.es_plugin.query.analysis import Term, analyse, is_word, stream, term
from onefold.es_plugin.query.clauses import Query, exact
from onefold.es_plugin.query.headings import plain_heading
from onefold.es_plugin.query.parser import Part, parse
from onefold.es_plugin.results import Search
from onefold.es_plugin.search.matcher import Matcher
from onefold.es_plugin.search.planner import check
from onefold.es_plugin.search.sections import matching_headings, outlines
from onefold.es_plugin.storage.backend import Backend, Plan

SUGGESTIONS = 8
SAMPLED = 12  # documents in which completions are sought
READ_CHARACTERS = 6_000  # of each
SHORTEST_PREFIX = 2  # letters
MOST_WORDS = 12  # a longer query is pasted, not typed
LONGEST_TITLE = 120  # characters
PLACES_READ = 3  # matches in one text without spaces whose continuations are counted
# The fewest and the most characters that are added to it: Han characters say more than letters of Thai or kana.
ADDED_CHARACTERS = {Kind.WIDE: (1, 4), Kind.UNSPACED: (2, 10)}

_LEADING_VOWELS = "เแโใไເແໂໃໄ"  # of Thai and Lao


def suggest(backend: Backend, search: Search | str) -> list[str]:
    """Each suggestion is a query that has results under the search's filters."""
    plan, parsed = check(search, backend.columns)
    typed = plan.search.query
    if not isinstance(typed, str) or not 0 < len(parsed.wanted) <= MOST_WORDS or parsed.unwanted:
        return []
    *before, last = parsed.wanted
    if any(part.alternatives for part in parsed.wanted):
        return []
    is_open = last.start + len(last.typed) == len(typed)
    finished, prefix = _last_word(last) if is_open else (last.typed, "")
    clauses = [exact(part.typed, part.term) for part in before]
    if words := term(finished):
        clauses.append(exact(finished, words))
    if len(prefix) >= SHORTEST_PREFIX:  # a word's first letter says nothing yet
        clauses.append(exact(last.typed[len(finished) :], Term((prefix,), prefix=True)))
    if not clauses:
        return []
    query = Query(tuple(clauses))
    documents = _sample(backend, replace(plan, query=query))
    texts = ["\n".join([one.title, *map(plain_heading, one.outline), one.text[:READ_CHARACTERS]]) for one in documents]
    if len(prefix) >= SHORTEST_PREFIX:
        endings = _completions(" ".join([*(words.tokens if words else ()), prefix]), texts)
    else:
        endings = _continuations(Matcher(Query(query.required[-1:])), texts) if is_open and not prefix else []
    completed = [typed[: last.start] + finished + ending + '"' * last.quoted for ending in endings]
    # A title would replace the query's `site:`.
    titles = [] if parsed.names_sites else _titles(documents, Matcher(query))
    distinct: dict[str, str] = {}
    for suggestion in (*completed[: max(SUGGESTIONS // 2, SUGGESTIONS - len(titles))], *titles):
        distinct.setdefault(suggestion.casefold(), suggestion)
    return list(distinct.values())[:SUGGESTIONS]


def _last_word(part: Part) -> tuple[str, str]:
    """Splits off the unfinished last word, as a token. That is "" unless the script has spaces."""
    _, tokens, offsets = stream(part.typed)
    last = tokens[:-1].rpartition(" ")[2]
    ends_in_it = bool(fold(part.typed).kinds[-1] >= Kind.LETTER)
    if not (ends_in_it and analyse(last).words == [last]) or last.isdigit():
        return part.typed, ""
    return part.typed[: offsets[-len(last)]], last


def _sample(backend: Backend, plan: Plan) -> list[Document]:
    if not plan.is_filtered:
        return backend.sample(plan.query, SAMPLED)
    search = replace(plan.search, sort="relevance", rescore=None, facets=False, facet_fields=())
    ids = [one.id for one in backend.top(replace(plan, search=search, sort_column=None), SAMPLED).candidates]
    documents = backend.documents(ids)
    return [documents[id] for id in ids if id in documents]


def _titles(documents: Sequence[Document], matcher: Matcher) -> list[str]:
    """The titles that have every word, and then such headings, the shortest first."""
    found = [
        (bool(heading.section.level), text)
        for document, outline in zip(documents, outlines(documents), strict=True)
        for heading in matching_headings(document, outline, matcher)
        if heading.share == 1 and len(text := " ".join(heading.text.split())) <= LONGEST_TITLE
    ]
    found.sort(key=lambda one: one[0] * len(one[1]))
    distinct = list(dict.fromkeys(text for _, text in found))[: 2 * SUGGESTIONS]
    return [text for text in distinct if _finds_its_page(text)]


def _finds_its_page(title: str) -> bool:
    """Whether the title is safe as a query: "-O2" would exclude its own page."""
    parsed = parse(title)
    return not (parsed.unwanted or parsed.names_sites)


def _completions(beginning: str, texts: Sequence[str]) -> list[str]:
    """The words, as they are written, that complete the last of these tokens. Those in most texts come first."""
    counts: Counter[str] = Counter()
    for text, tokens, offsets in map(stream, texts):
        words, end = {}, 0
        while (at := tokens.find(f" {beginning}", end)) >= 0:
            end = tokens.find(" ", at + len(beginning))
            start = tokens.rfind(" ", at, end) + 1
            if is_word(tokens[start:end]):
                words[text[offsets[start] : offsets[end - 1] + 1].lower()] = 1
        counts.update(words)
    return [word for word, _ in counts.most_common()]


def _continuations(matcher: Matcher, texts: Sequence[str]) -> list[str]:
    """What follows the matches in a script without spaces.

    A word probably ends where the run does, or where texts that agreed go apart. Other cuts are a last resort.
    """
    counts: Counter[str] = Counter()
    whole = set()
    for text in texts:
        matches = matcher.matches(stream(text), PLACES_READ)
        runs = [_stretches(text[match.end - 1 : match.end + 40]) for match in matches]
        counts.update(dict.fromkeys((one for stretches, _ in runs for one in stretches), 1))
        whole |= {run for _, run in runs}
    longest = [
        one
        for one, count in counts.most_common()
        if not any(more == count and other != one and other.startswith(one) for other, more in counts.items())
    ]
    return [one for one in longest if counts[one] > 1 or one in whole] or longest


def _stretches(text: str) -> tuple[list[str], str]:
    """What follows the first character within its run of one script: its beginnings, and all of it."""
    text += " "
    _, kinds, offsets = (column.tolist() for column in fold(text))
    fewest, most = ADDED_CHARACTERS.get(kinds[0], (1, 0))
    run = len(list(takewhile(kinds[0].__eq__, kinds[1:])))
    ends = offsets[fewest + 1 : min(run, most) + 2]
    # A vowel stays with its consonant, whether it is written after or before it.
    ends = [end for end in ends if unicodedata.category(text[end])[0] != "M" and text[end - 1] not in _LEADING_VOWELS]
    return [text[1:end] for end in ends], text[1 : offsets[min(run + 1, len(offsets) - 1)]]
