"""What a comparison of two documents found, and why."""

from enum import IntEnum

import msgspec

_AS_DECIDED = -1.0


class Reason(IntEnum):
    """The evidence that decided. From SAME_TEXT on, the documents belong together. Stores keep these numbers."""

    UNRELATED = 0
    NO_TEXT = 1
    BOILERPLATE = 2
    OTHER_FIGURES = 3
    OTHER_SUBJECT = 4
    EXCERPT = 5
    DIGEST = 6
    SPLIT = 7
    DISTINCT = 8
    LISTING = 9
    REPLY = 10
    LEARNED_APART = 19
    SAME_TEXT = 20
    SHARED_TEXT = 21
    SAME_TITLE = 22
    SAME_PAGE = 23
    PART = 24
    SEGMENTS = 25
    LONG_RUN = 26
    MERGED = 27
    RELEASE = 28
    LEARNED_COPY = 29
    REWRITTEN = 30

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    Reason.UNRELATED: "too little text is shared",
    Reason.NO_TEXT: "there is no usable text: the page is empty, tiny, a wall or an error page",
    Reason.BOILERPLATE: "the shared text also stands on unrelated pages",
    Reason.OTHER_FIGURES: "the wording is shared, but the figures conflict",
    Reason.OTHER_SUBJECT: "the wording is shared, but they are about different subjects",
    Reason.EXCERPT: "one text is only a small part of the other",
    Reason.DIGEST: "the longer text is a digest of several stories",
    Reason.SPLIT: "a person split them",
    Reason.DISTINCT: "they differ in a field that keeps documents apart",
    Reason.LISTING: "one is a listing of other pages",
    Reason.REPLY: "one is a reply to a text, or a discussion of it",
    Reason.SAME_TEXT: "the texts are the same",
    Reason.SHARED_TEXT: "most of the shorter text stands in the longer",
    Reason.REWRITTEN: "the shorter text tells the same story, partly in the same words",
    Reason.SAME_TITLE: "the titles are alike, and most of the shorter text is a part of the longer",
    Reason.SAME_PAGE: "it is one page under two addresses",
    Reason.PART: "they are pages of one split article",
    Reason.SEGMENTS: "one text holds a target window of the other's segments",
    Reason.LONG_RUN: "they share runs of characters over the thresholds",
    Reason.RELEASE: "it is one page in two releases",
    Reason.MERGED: "a person merged them",
    Reason.LEARNED_APART: "what was learned from people's answers keeps such pairs apart",
    Reason.LEARNED_COPY: "what was learned from people's answers counts such pairs as copies",
}


class Verdict(msgspec.Struct, frozen=True):
    """Whether two documents are copies. `share` is the part of the shorter text that the other has, 0 to 1."""

    reason: Reason
    share: float
    evidence_for: tuple[str, ...] = ()
    evidence_against: tuple[str, ...] = ()
    probability: float = _AS_DECIDED  # that they are copies; 0 or 1 where a rule, a patented method or a person decided
    rule: str = ""  # the name of the rule that decided, if one did
    differing_words: tuple[tuple[str, str], ...] = ()  # what the shorter and the longer say in the same place

    def __post_init__(self) -> None:
        if self.probability == _AS_DECIDED:
            msgspec.structs.force_setattr(self, "probability", float(self.copy))

    @property
    def copy(self) -> bool:
        return self.reason >= Reason.SAME_TEXT

    @property
    def why(self) -> str:
        return self.reason.description
