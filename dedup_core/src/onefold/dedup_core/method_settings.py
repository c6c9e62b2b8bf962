"""The settings of the four patented methods. A length is in folded letters; for runs, a Han character counts three."""

import csv
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from msgspec import Meta
from msgspec.structs import force_setattr

from onefold.dedup_core.errors import SettingError

Count = Annotated[int, Meta(ge=1, le=10**9)]
Amount = Annotated[int, Meta(ge=0, le=10**9)]
Share = Annotated[float, Meta(gt=0, le=1)]
Synonyms = tuple[tuple[str, str], ...]
Target = Literal["front", "middle", "back"]


class MethodSettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The part of `Settings` that the patented methods read."""

    # Segments. Separators are folded, so a mark stands for its full- and half-width forms.
    segment_separators: Annotated[str, Meta(min_length=1)] = ",.;:!?。、،؛؟۔।"
    segment_window: Annotated[int, Meta(ge=1, le=100)] = 5  # the patent's figure for news
    segment_targets: Annotated[tuple[Target, ...], Meta(min_length=1)] = ("middle",)  # the least edited part
    segment_most_windows: Count = 200  # about 2,500 words; a longer text gives only the windows around its targets
    segment_least_letters: Count = 24  # a shorter window is a row of figures or a headline, and proves nothing

    # Sentences
    sentence_least_words: Count = 5  # shorter sentences recur by chance
    sentence_words_taken: Annotated[tuple[Count, ...], Meta(min_length=1)] = (5, 8, 12, 16)  # see `words_taken`
    sentence_modulus: Annotated[int, Meta(ge=2, le=256)] = 251  # the largest prime whose residues fit a byte
    sentence_agreement: Share = 0.85  # of positions equal in similar sentences: all of 5, 7 of 8, 11 of 12, 14 of 16

    # PAT tree
    run_low: Count = 48  # about ten words: shorter runs are the stock phrases of a genre
    run_high: Count = 4000  # longer than the footers and disclaimers that unrelated pages share
    run_measure: Literal["all", "longest"] = "all"  # the longest run alone is defeated by a few edits
    run_ratio: Share = 0.6  # of the shorter text: reports from one template often share half
    run_ratio_longer: Share = 0.15  # of the longer text: a trimmed copy reaches it, one story of a digest does not
    summary_sentences: Amount = 0  # 0 compares whole texts: two copies' summaries can differ
    regional_terms: bool = True
    synonyms: Synonyms = ()  # (term, replacement), by content, as a store outlives the file
    keep_punctuation: bool = False  # reposting sites change it

    # Lengths
    length_filter: Literal["run", "whole", "patent", "off"] = "off"  # each filter misses some edited copies
    length_threshold: Amount = 15  # the patent's H: paragraphs up to this long are noise
    length_tolerance: Amount = 4  # the patent's e, for each paragraph
    length_total_tolerance: Amount = 10**9  # the patent's E, for a match's errors together; this much is no limit
    length_run: Annotated[int, Meta(ge=3, le=1000)] = 5  # paragraphs; fewer match somewhere in any large library
    copied_share: Share = 0.3  # of the shorter of page and work: more than a quotation
    copied_letters: Count = 1500  # or this much, however long both are

    def __post_init__(self) -> None:
        for name, (annotation, default) in _declared(type(self)).items():
            if (value := getattr(self, name)) is not default:
                force_setattr(self, name, _checked(name, value, annotation))
        if self.run_high < self.run_low:
            raise SettingError(f"run_high = {self.run_high} is under run_low = {self.run_low}: raise it")


@cache
def _declared(settings: type[MethodSettings]) -> dict[str, tuple[Any, Any]]:
    return {field.name: (field.type, field.default) for field in msgspec.structs.fields(settings)}


def _checked(name: str, value: Any, annotation: Any) -> Any:
    """The value as its setting's type. It may be given as text, as on a command line; lists take commas."""
    given, bare = value, get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
    if name == "synonyms" and isinstance(value, str | PathLike):
        value = read_synonyms(value)
    elif isinstance(value, str) and get_origin(bare) is tuple:
        value = [part.strip() for part in value.split(",") if part.strip()]
    try:
        return msgspec.convert(value, annotation, strict=False)
    except msgspec.ValidationError as error:
        raise SettingError(f"bad setting {name} = {given!r}: {remedy(error, bare)}") from None


def remedy(error: msgspec.ValidationError, annotation: Any) -> str:
    """What to do about a value that does not fit its annotation."""
    literal = get_args(annotation)[0] if get_origin(annotation) is tuple else annotation
    if get_origin(literal) is Literal:
        return f"choose one of {', '.join(map(repr, get_args(literal)))}"
    return str(error).partition(" - at `$")[0]


def read_synonyms(path: str | PathLike[str]) -> Synonyms:
    """A UTF-8 list of two columns, term and replacement, with a tab, a comma or a semicolon between them."""
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise SettingError(f"synonyms = {str(path)!r} must name a readable UTF-8 file: {error}") from None
    synonyms = []
    rows = csv.reader(text.splitlines(), delimiter=max("\t,;，", key=text.count), skipinitialspace=True)
    for row in rows:
        match [cell.strip() for cell in row if cell.strip()]:
            case [term, replacement]:
                synonyms.append((term, replacement))
            case [_, *_]:
                raise SettingError(f"{path}, line {rows.line_num}: {row} is not two columns, a term and its synonym")
    return tuple(synonyms)
