"""Makes labelled pairs out of real texts, for kinds of difference that the natural pairs have too few of."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from string import ascii_letters, digits

from benchmarks.scoring import Pair

from onefold.dedup_core import Document

Edit = Callable[[list[str], random.Random], list[str]]  # of a text's words
Versions = list[tuple[str, str]]  # two titles with their texts
Variation = Callable[[str, list[str], random.Random], Versions]  # of a title and a text's words

SHORT = range(60, 250)  # characters: a sentence or two, in which every word counts
NEGATED = range(60, 700)  # a paragraph, which a "not" turns round
LONG = range(450, 1300)  # a paragraph or more, in which one changed word is an editor's
FORM = range(150, 1200)  # an invoice, a notice or an entry in a catalogue
SMALL_WORDS = ["only", "partly", "hardly", "almost", "at times", "the former"]
TWO_SITES, ONE_SITE, NO_SITES = ("a", "b"), ("a", "a"), ("", "")
MONTHS = ["January", "March", "April", "June", "August", "October", "December"]


def _place(words: list[str], draw: random.Random) -> int:
    """Of a plain word, if there is one."""
    return draw.choice([at for at, word in enumerate(words) if word.isalpha() and len(word) > 4] or [0])


def _replaced(words: list[str], at: int, *others: str) -> list[str]:
    return [*words[:at], *others, *words[at + 1 :]]


def _unlike(word: str) -> str:
    """A word in the same script that is no typo of this one."""
    return word[::-1].lower() + word[1:3]


def other_word(words: list[str], draw: random.Random) -> list[str]:
    at = _place(words, draw)
    return _replaced(words, at, _unlike(words[at]))


def inserted_word(words: list[str], draw: random.Random) -> list[str]:
    at = _place(words, draw)
    return _replaced(words, at, draw.choice(SMALL_WORDS), words[at])


def negated(words: list[str], draw: random.Random) -> list[str]:
    at = _place(words, draw)
    return _replaced(words, at, "not", words[at])


def typo(words: list[str], draw: random.Random) -> list[str]:
    at = _place(words, draw)
    letter = draw.randrange(len(words[at]))
    return _replaced(words, at, words[at][:letter] + draw.choice(["", words[at][0]]) + words[at][letter + 1 :])


def labelled(words: list[str], draw: random.Random) -> list[str]:
    return [draw.choice(["RT @desk_7:", "Breaking:", "[Notice]", "Fwd:", "Worth reading -"]), *words]


def credited(words: list[str], draw: random.Random) -> list[str]:
    return [*words, draw.choice(["#news #today", "(via the Post)", "- Staff", "\nRead more", "| Town Crier"])]


def linked(words: list[str], draw: random.Random) -> list[str]:
    return [*words, "https://t.example/" + "".join(draw.choices(ascii_letters + digits, k=10))]


def trimmed(words: list[str], draw: random.Random) -> list[str]:
    return [*words[: min(round(len(words) * draw.uniform(0.7, 0.95)), len(words) - 2)], "..."]


def _passages(texts: Sequence[Document], lengths: range, draw: random.Random) -> Iterator[tuple[str, list[str]]]:
    """The headline of each text that has spaces, and its first sentences that make about one of these lengths."""
    for document in texts:
        headline, _, body = document.text.partition("\n")
        words, length = [], draw.choice(lengths)
        for sentence in re.split(r"(?<=[.!?۔؟])\s", body):
            if len(" ".join(words + sentence.split())) > length:
                break
            words += sentence.split()
        if len(" ".join(words)) in lengths and len(" ".join(words)) < 10 * len(words):
            yield headline.strip(), words


def _pair(name: str, versions: Versions, hosts: tuple[str, str]) -> list[Document]:
    return [
        Document(f"{name}/{side}", text, host and f"https://{host}.example/{name}/{side}x", title)
        for side, ((title, text), host) in enumerate(zip(versions, hosts, strict=True))
    ]


def _edited(edit: Edit) -> Variation:
    @wraps(edit)
    def vary(title: str, words: list[str], draw: random.Random) -> Versions:
        title = draw.choice(["", title])
        return [(title, " ".join(words)), (title, " ".join(edit(words, draw)))]

    return vary


def form(title: str, words: list[str], draw: random.Random) -> Versions:
    """The text as a form that is filled in twice, with another number and month."""
    start, end = " ".join(words[: len(words) // 4]), " ".join(words[len(words) // 4 :])
    entries = (f"Number {draw.randrange(10_000, 99_999)}\nDate: 1 {month} 2026" for month in draw.sample(MONTHS, 2))
    title = draw.choice(["", title])
    return [(title, f"{start}\n{entry}\n{end}") for entry in entries]


def other_subject(title: str, words: list[str], draw: random.Random) -> Versions:
    """Two entries whose titles and texts differ in one word, as "Gate opens slowly" and "Gate closes slowly" do."""
    at, title_words = _place(words[:20], draw), title.split()[: draw.randrange(2, 6)]
    versions = words, _replaced(words, at, _unlike(words[at]))
    return [(" ".join([*title_words, version[at]]), " ".join(version)) for version in versions]


def reworded_title(title: str, words: list[str], draw: random.Random) -> Versions:
    """On another site, the same text under a title with one other word is a repost."""
    start = title.split()[: draw.randrange(1, 5)]
    return [(" ".join([*start, word]), " ".join(words)) for word in draw.sample(SMALL_WORDS[:4], 2)]


def edited_texts(texts: Sequence[Document], count: int) -> tuple[list[Document], list[Pair]]:
    """Pairs that differ in one small edit. `texts` must have no copies among them; each makes one pair at most."""
    draw, documents, pairs, left = random.Random(1), [], [], iter(texts)
    kinds = [
        *((SHORT, "different", _edited(edit)) for edit in (other_word, other_word, inserted_word)),
        *((SHORT, "same", _edited(edit)) for edit in (typo, labelled, credited, linked, trimmed)),
        *((LONG, "same", _edited(edit)) for edit in (other_word, inserted_word)),
        (NEGATED, "different", _edited(negated)),
        (FORM, "different", form),
        (FORM, "different", other_subject),
        (FORM, "same", reworded_title),
    ]
    for number in range(count):
        lengths, label, vary = kinds[number % len(kinds)]
        hosts = TWO_SITES if vary is reworded_title else draw.choice([NO_SITES, NO_SITES, TWO_SITES, ONE_SITE])
        documents += _pair(f"edited{number}", vary(*next(_passages(left, lengths, draw)), draw), hosts)
        pairs.append(Pair(documents[-2].id, documents[-1].id, label, f"{vary.__name__}_{lengths.start}"))
    return documents, pairs


def reused_sources(texts: Sequence[Document], count: int) -> tuple[list[Document], list[Pair]]:
    """Sources that many others quote in part, each with plain copies. `texts` must have no copies among them."""
    draw, documents, pairs = random.Random(2), [], []
    stories = (lines for one in texts if len(lines := re.split(r"(?<=[.!?]) ", " ".join(one.text.split()))) >= 12)
    for number in range(count):
        source, name = next(stories)[:30], f"source{number}"
        documents.append(Document(name, " ".join(source)))
        cuts = [draw.randrange(len(source) // 2, len(source)) for _ in range(2)]
        versions = [
            ("same", "edited_copy", other_word(typo(" ".join(source).split(), draw), draw)),
            *(("same", "trimmed_copy", source[:cut]) for cut in cuts),
        ]
        for _ in range(draw.randrange(4, 12)):
            own, start = next(stories), draw.randrange(len(source) * 3 // 4)
            passage = source[start : start + draw.randrange(2, len(source) // 2)]
            versions.append(("different", "reuse", [*own[:4], *passage, *own[4 : 4 + 2 * len(passage)]]))
        for start in draw.sample(range(1, len(source) - 3), draw.randrange(4)):  # neither copies nor other texts
            versions.append(("", "excerpt", source[start : start + len(source) // 4]))
        versions.append(("different", "quotation", source[len(source) // 2 :][: len(source) // 8]))
        for at, (label, kind, parts) in enumerate(versions):
            documents.append(Document(f"{name}/{at}", " ".join(parts)))
            if label:
                pairs.append(Pair(name, documents[-1].id, label, kind))
    return documents, pairs
