"""Learns a site's template from what a sample of its pages repeat, and where.

Repeats are counted over texts and not pages, so that the releases or variants of one text count once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from xxhash import xxh3_64_hexdigest

from onefold.crawler.extraction.pieces import (
    CHOSEN,
    DOUBTFUL,
    FIXED,
    LINK,
    MENU,
    RECOVERABLE,
    TAIL,
    TYPED,
    Draft,
    Piece,
    unpack,
)
from onefold.crawler.extraction.template import FRAME_CHARACTERS, TITLE_PLACE, Template, dated_key, key_of
from onefold.crawler.extraction.titles import Title, affixes
from onefold.dedup_core.document import Document

SAMPLE_PAGES = 64  # tell a share of the pages to within about a tenth
LEAST_TITLES, LEAST_TEXTS = 3, 4  # fewer different pages may share a title's end, or a line, by chance
SAME_TEXT = 0.5  # pages that share so much of their likely content are releases or variants of one text
SITE_SHARE = 0.15  # of a site's texts: a template has at least so many, as that of a site's blog or shop may
# Of the texts that have a place, the share that must repeat a wording there. More, if it reads like content.
MOST, NEARLY_ALL, ALL_BUT_A_FEW = 0.55, 0.8, 0.95
NAME_SHARE = 0.6  # of the titles: what fewer share may be a town or a colour, which tells pages apart
SECTION_TITLES, SECTION_NAME_SHARE = 10, 0.9  # pages of one layout may have a name of their own
SENTENCE_CHARACTERS = 40  # a shorter wording may be a value that tells pages apart, such as "In stock"
BAR_LINES = 3  # on a page, of a bar of links; more are a list, which may be content
RECOVERED_CHARACTERS = 100  # that a place has on a page, on average, if it holds content rather than a label
END_PIECES = 80  # at each end of a page; of the pieces between, only links and doubtful ones can be template


@dataclass(slots=True)
class _Tally:
    """What the sample has of a wording, or in a place."""

    texts: set[int] = field(default_factory=set)
    pages: set[int] = field(default_factory=set)
    pieces: list[Piece] = field(default_factory=list)

    def add(self, text: int, page: int, piece: Piece) -> None:
        self.texts.add(text)
        self.pages.add(page)
        self.pieces.append(piece)

    def share(self, traits: int) -> float:
        return sum(piece.traits & traits != 0 for piece in self.pieces) / len(self.pieces)

    def has_headings(self) -> bool:
        return self.pieces[0].level > 0


def learn(documents: Iterable[Document]) -> Template:
    """From the first of one site's pages, which come in a fixed order."""
    drafts = _sample(documents)
    pages = [pieces for draft in drafts if (pieces := _evidence(draft.pieces))]
    texts = _texts(pages)
    places: defaultdict[int, _Tally] = defaultdict(_Tally)
    wordings: defaultdict[int, defaultdict[int, _Tally]] = defaultdict(lambda: defaultdict(_Tally))
    dated: defaultdict[int, _Tally] = defaultdict(_Tally)
    for page, (text, pieces) in enumerate(zip(texts, pages, strict=True)):
        for piece in pieces:
            places[piece.place].add(text, page, piece)
            wordings[piece.place][key_of(piece.place, piece.text)].add(text, page, piece)
            if piece.traits & DOUBTFUL and (key := dated_key(piece)):
                dated[key].add(text, page, piece)
    count = len(set(texts))
    least = max(LEAST_TEXTS, SITE_SHARE * count)
    around = {key for key, line in dated.items() if len(line.texts) >= LEAST_TEXTS}
    everywhere: dict[int, int] = {}  # each wording's place
    content = set()
    for number, place in places.items():
        repeated = {key: one for key, one in wordings[number].items() if _is_repeated(one, count)}
        variants = Counter(texts[page] for page in place.pages) if repeated else Counter()
        repeated = {key: one for key, one in repeated.items() if not _tells_variants_apart(one, variants)}
        if _holds_content(place, wordings[number].values()):
            content.add(number)
        elif len(place.texts) >= least and _is_frame(place, repeated.values(), count):
            around.add(number)
        for key, wording in repeated.items():
            if _goes_everywhere(wording, place, is_frame=number in around):
                everywhere[key] = number
            elif _goes_around(wording, place, count):
                around.add(key)
    return Template(
        frozenset(_names(drafts)),
        frozenset(everywhere),
        frozenset(around.union(everywhere)),
        frozenset(everywhere.values()),
        frozenset(content),
        _shows_build_day(drafts),
    )


def _shows_build_day(drafts: Sequence[Draft]) -> bool:
    """Whether nearly every page shares its day of change with several others. Each release may have a build."""
    days = Counter(draft.footnote_date[:10] for draft in drafts if draft.footnote_date)
    return sum(pages for pages in days.values() if pages >= LEAST_TEXTS) > NEARLY_ALL * days.total()


def _sample(documents: Iterable[Document]) -> list[Draft]:
    """A listing's draft has only a title, so listings do not count towards the sample's size, up to a point."""
    drafts, texts = [], 0
    for document in documents:
        if draft := unpack(document.draft, document.text):
            drafts.append(draft)
            texts += bool(draft.pieces)
            if texts == SAMPLE_PAGES or len(drafts) == 4 * SAMPLE_PAGES:
                break
    return drafts


def _evidence(pieces: list[Piece]) -> list[Piece]:
    inner = [one for one in pieces[END_PIECES:-END_PIECES] if one.traits & (LINK | DOUBTFUL | TAIL)]
    return [*pieces[:END_PIECES], *inner[: 4 * END_PIECES], *pieces[END_PIECES:][-END_PIECES:]]


def _texts(pages: Sequence[list[Piece]]) -> list[int]:
    """For each page, the number of its text. Releases, variants and print versions have one text, and count once."""
    firsts: list[tuple[set[str], int]] = []
    numbers = []
    for pieces in pages:
        chosen = [piece for piece in pieces if piece.traits & CHOSEN]
        lines = {piece.text for piece in chosen if not piece.traits & DOUBTFUL} or {piece.text for piece in chosen}
        size = sum(map(len, lines))
        for number, (theirs, their_size) in enumerate(firsts):
            if sum(map(len, lines & theirs)) >= SAME_TEXT * max(size, their_size):
                numbers.append(number)
                break
        else:
            numbers.append(len(firsts))
            firsts.append((lines, size))
    return numbers


def _size(tallies: Iterable[_Tally]) -> int:
    return sum(len(piece.text) for tally in tallies for piece in tally.pieces)


def _is_repeated(wording: _Tally, texts: int) -> bool:
    traits, share = wording.pieces[0].traits, SITE_SHARE
    if traits & TAIL:  # few pages may have a link to their source; but in <pre>, a link may be a name in code
        share = MOST if traits & LINK else 0
    elif traits & TYPED and traits & LINK:  # each list of an archive has a heading of its own
        share = 0
    return len(wording.texts) >= max(LEAST_TEXTS, share * texts)


def _tells_variants_apart(wording: _Tally, variants: Counter[int]) -> bool:
    """Every shirt of a shop may have "Size: S" on one of its pages. `variants` counts each text's pages."""
    is_on_some = len(wording.pages) < NEARLY_ALL * sum(variants[text] for text in wording.texts)
    return is_on_some and not wording.share(TYPED | MENU | TAIL) and not wording.pieces[0].text.endswith(":")


def _holds_content(place: _Tally, wordings: Iterable[_Tally]) -> bool:
    """Whether pages have much text of their own here, and some of it was not chosen."""
    if len(place.texts) < LEAST_TEXTS or not place.share(RECOVERABLE) or place.share(RECOVERABLE | CHOSEN) < NEARLY_ALL:
        return False
    own = [wording for wording in wordings if len(wording.texts) == 1]
    once = sum(len(wording.pieces[0].text) for wording in own)
    is_chosen_elsewhere = place.share(CHOSEN) * len(place.pieces) >= LEAST_TEXTS
    least = SENTENCE_CHARACTERS if is_chosen_elsewhere else RECOVERED_CHARACTERS
    return _size(own) >= NEARLY_ALL * _size([place]) and once >= least * len(place.texts)


def _is_frame(place: _Tally, repeated: Iterable[_Tally], texts: int) -> bool:
    """Whether all that stands here is template, though some of it varies, as the title in a link to the next page."""
    if place.share(FIXED) or place.has_headings() or len(place.texts) < MOST * texts:
        return False
    sentences = _size(one for one in repeated if SENTENCE_CHARACTERS <= len(one.pieces[0].text) <= FRAME_CHARACTERS)
    is_doubtful, size = place.share(DOUBTFUL) >= NEARLY_ALL, _size([place])
    is_bar = place.share(MENU | LINK * is_doubtful) >= NEARLY_ALL and len(place.pieces) <= BAR_LINES * len(place.pages)
    is_dateline = place.share(CHOSEN) < MOST and all(map(dated_key, place.pieces))
    is_signature = sentences >= ALL_BUT_A_FEW * size and (is_doubtful or len(place.pieces) > len(place.pages))
    return is_bar or is_dateline or is_signature


def _goes_everywhere(wording: _Tally, place: _Tally, is_frame: bool) -> bool:
    """Within the content, a link or a tail must be nearly all that its place ever has: "[edit]" is, "String" is not."""
    if place.has_headings():
        return False
    is_alone = len(wording.pieces) >= NEARLY_ALL * len(place.pieces)
    return is_alone if wording.share(TAIL) else is_frame or (is_alone and wording.share(LINK) >= MOST)


def _goes_around(wording: _Tally, place: _Tally, texts: int) -> bool:
    if wording.share(TYPED) or (wording.share(MENU) and not place.has_headings()):
        return True  # each list of an archive has a footer of its own, and each part of a manual its line of links
    if wording.share(DOUBTFUL | LINK) >= MOST:
        return len(wording.texts) >= MOST * len(place.texts)
    if place.has_headings() and len(wording.pieces) < MOST * len(place.pieces):
        return False  # one of the content's many headings
    return len(wording.texts) >= max(NEARLY_ALL * len(place.texts), MOST * texts)


def _names(drafts: Sequence[Draft]) -> Iterator[int]:
    """What most of the site's titles are, begin or end with; or nearly all of those of the pages with one layout."""
    layouts: defaultdict[int, set[Title]] = defaultdict(set)
    for pieces, title, _ in drafts:
        if title.text:
            main = max((one for one in pieces if one.traits & CHOSEN), key=lambda one: len(one.text), default=None)
            layouts[main.place if main else 0].add(title)
    yield from _shared_names(set().union(*layouts.values()), LEAST_TITLES, NAME_SHARE)
    for titles in layouts.values():
        yield from _shared_names(titles, SECTION_TITLES, SECTION_NAME_SHARE)


def _shared_names(titles: set[Title], least: int, share: float) -> Iterator[int]:
    """Counts the different rests that each leaves, so that "Minutes - May 1" and "Minutes - May 2" count once."""
    wholes = Counter(title.text for title in titles if title.second)
    needed = min(max(least, share * len(titles)), max(SECTION_TITLES, SITE_SHARE * len(titles)))
    yield from (key_of(TITLE_PLACE, text) for text, count in wholes.items() if count >= needed)
    open_titles = {title.text for title in titles if title.is_open}
    counts = Counter(affix for affix, _ in {pair for title in open_titles for pair in affixes(title).items()})
    for at_end in False, True:
        shared = {
            affix: count
            for affix, count in counts.items()
            if count >= max(least, share * len(open_titles)) and affix.startswith("…") == at_end
        }
        # A further part that nearly all the titles with the name have is its tagline.
        yield from (
            key_of(TITLE_PLACE, one) for one in shared if shared[one] >= SECTION_NAME_SHARE * max(shared.values())
        )


def sample_order(url: str, id: str = "") -> str:
    """A template is learned from the pages that come first in this order, whenever they arrived.

    It goes by the path alone, or a file's name, so that a site has the same sample on any host and in any folder.
    """
    name = url.partition("//")[2].partition("/")[2] if url else id.replace("\\", "/").rpartition("/")[2]
    return f"{xxh3_64_hexdigest(name.encode())} {url} {id}"
