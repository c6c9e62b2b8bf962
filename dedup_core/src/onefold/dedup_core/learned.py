"""What was learned from a user's answers, as data: a setting, and a file that carries it elsewhere."""

import os
from os import PathLike
from pathlib import Path
from typing import Literal, Self

import msgspec

from onefold.dedup_core.errors import InputError, SettingError
from onefold.dedup_core.judge_version import JUDGE_VERSION

Weights = tuple[float, ...]  # in log-odds, one for each input
_LARGEST_FILE = 20_000_000  # bytes; a thousand sites take under one million


class Input(msgspec.Struct, frozen=True, array_like=True):
    """One thing about a pair that gets a weight.

    A "feature" is one of the judge's measures. A "rule" is whether the rule of that name decided. A "field" is whether
    the documents differ in the user's field of that name. The "bias" is the same for all pairs.
    """

    kind: Literal["bias", "feature", "rule", "field"]
    name: str = ""


class SiteWeights(msgspec.Struct, frozen=True):
    site: str  # both documents are on it; "" stands for all other pairs
    weights: Weights


def common_site(first: str, second: str) -> str:
    """Whose weights apply to a pair of documents on these two sites, as in `SiteWeights`."""
    return first if first == second else ""


class Scope(msgspec.Struct, frozen=True):
    """A kind of verdict that answers have contradicted. No other verdict is ever overruled."""

    rule: str  # that gives the verdict; "" for the scorer
    copies: bool  # the default verdict
    one_site: bool  # whether both documents are on one site, or both have none
    sites: tuple[str, ...]  # a pair must have a document on each of these; with none, the scope is everywhere
    reach: float  # in log-odds: verdicts further from the cut are surer than any that an answer contradicted


class Learned(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Weights that are added to the default judge's log-odds: the shared ones, and those of the pair's site."""

    judge: int  # the `JUDGE_VERSION` whose verdicts it adjusts
    answers: int  # how many it was fitted to
    scopes: tuple[Scope, ...]
    inputs: tuple[Input, ...]
    shared: Weights
    sites: tuple[SiteWeights, ...] = ()

    def __post_init__(self) -> None:
        if any(len(weights) != len(self.inputs) for weights in (self.shared, *(site.weights for site in self.sites))):
            raise ValueError("it needs one weight for each input")
        if self.scopes and not self.inputs:
            raise ValueError("it has no weights")

    def __repr__(self) -> str:
        return f"<learned from {self.answers:,} answers>"

    def names(self, kind: str) -> list[str]:
        """Those of its inputs of one kind."""
        return [one.name for one in self.inputs if one.kind == kind]

    def parting_fields(self) -> list[str]:
        """The user's fields in which a difference can overrule a merge."""
        return self.names("field") if any(scope.copies for scope in self.scopes) else []

    def check(self) -> None:
        """Weights that adjust one judge's verdicts mean nothing to another."""
        if self.judge != JUDGE_VERSION:
            raise SettingError(
                f"what was learned is for version {self.judge} of the judge, and this Onefold has version "
                f"{JUDGE_VERSION}: write the file again with `onefold learn --output FILE` on the store that it is from"
            )

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Self:
        try:
            with Path(path).open("rb") as file:
                return msgspec.json.decode(file.read(_LARGEST_FILE).decode("utf-8-sig"), type=cls)
        except (OSError, UnicodeError, msgspec.DecodeError) as error:
            raise SettingError(
                f"learned = {str(path)!r} must name a file that `onefold learn --output` wrote: {error}"
            ) from None


def check_replaceable(path: str | PathLike[str]) -> None:
    """A slip of the hand must not put weights in the place of a store, or of any other file."""
    if Path(path).exists() and Path(path).stat().st_size:
        try:
            Learned.read(path)
        except SettingError:
            raise InputError(f"{path} exists, and `onefold learn` did not write it: choose another name") from None


def save(learned: Learned | None, path: str | PathLike[str]) -> None:
    """With None, the file leaves every verdict to the default judge. A reader sees the old file or the new one."""
    check_replaceable(path)
    partial = Path(f"{path}.{os.getpid()}.partial")
    try:
        partial.write_bytes(msgspec.json.encode(learned or Learned(JUDGE_VERSION, 0, (), (), ())) + b"\n")
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise InputError(f"{path} cannot be written: {error.strerror}") from None
