"""What `Collection.learn` returns."""

import msgspec

from onefold.dedup_core.learned import Learned


class ChangedPair(msgspec.Struct, frozen=True):
    """Two documents, by their ids, that come into one cluster or leave one. `b` joins, or had joined, `a`."""

    a: str
    b: str


class Lesson(msgspec.Struct, frozen=True, kw_only=True):
    """What a store's answers teach, and what that changes. An answer is a pair that a merge or a split decided."""

    learned: Learned | None = None  # None unless it beats the default judge on answers that it was not fitted to
    answers: int = 0
    unusable: int = 0  # further answers, on pairs that share next to no text or that are copies by definition
    default_wrong: int = 0  # of `answers`
    held_out_wrong: int = 0  # of `answers`, each judged by what the others teach
    findings: tuple[str, ...] = ()  # what was learned, in plain words
    joined: tuple[ChangedPair, ...] = ()
    parted: tuple[ChangedPair, ...] = ()

    @property
    def summary(self) -> str:
        """Whether the answers teach something, and how that is known."""
        answers = f"{self.answers:,} answer{'s' * (self.answers != 1)}"
        if self.learned:
            text = (
                f"The default judge gets {self.default_wrong:,} of {answers} wrong. "
                f"What they teach gets {self.held_out_wrong:,} wrong, when each is left out of the learning."
            )
        elif not self.answers:
            text = "There are no answers to learn from: answer the review queue of `onefold serve --edit`."
        elif not self.default_wrong:
            text = (
                f"The default judge agrees with {'all ' * (self.answers > 1)}{answers}, so there is nothing to learn."
            )
        else:
            text = (
                f"The default judge gets {self.default_wrong:,} of {answers} wrong, but nothing does better on answers "
                "that it was not fitted to. Each answer holds for its own pair; more of the same kind may teach."
            )
        if self.unusable:
            text += f" Left out: {self.unusable:,} on pairs that share next to no text, or differ in nothing."
        return text
