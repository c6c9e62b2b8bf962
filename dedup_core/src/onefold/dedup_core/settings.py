"""Every choice that shapes fingerprints, verdicts and representatives. A store records them and keeps to them."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, Literal, cast, get_args

import msgspec

from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.judge_version import JUDGE_VERSION
from onefold.dedup_core.learned import Learned
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.urls import prefix_named

Method = Literal["default", "segments", "pat-tree"]
Strictness = Literal["strictest", "strict", "normal", "loose", "loosest"]
METHODS: tuple[Method, ...] = get_args(Method)
STRICTNESSES: tuple[Strictness, ...] = get_args(Strictness)
MOST_DISTINCT = 4  # a fingerprint has a word for each


class Settings(MethodSettings, frozen=True, kw_only=True):
    """It checks its values when it is made. They may be text, as on a command line; lists take commas."""

    method: Method = "default"
    strictness: Strictness = "normal"
    preferred_sites: tuple[str, ...] = ()  # hosts or URL prefixes whose copy represents a cluster, best first
    prefer_by: str = ""  # the field whose smallest value represents a cluster; with "-" before it, the largest
    distinct: tuple[str, ...] = ()  # fields that keep documents apart if both have a value and the values differ
    learned: Learned | None = None  # from a user's answers. A file's name is read at once, as a store outlives the file

    def __post_init__(self) -> None:
        if isinstance(given := cast(object, self.learned), str | PathLike):
            msgspec.structs.force_setattr(self, "learned", Learned.read(given) if given else None)
        super().__post_init__()
        if self.learned and not self.learned.scopes:
            msgspec.structs.force_setattr(self, "learned", None)
        if self.learned:
            self.learned.check()
            if self.method != "default":
                raise SettingError(
                    f"what was learned adjusts the default method, not {self.method!r}: leave one of the two out; "
                    "in a store, run `onefold learn --forget` first"
                )
        sites = tuple(map(prefix_named, self.preferred_sites))
        msgspec.structs.force_setattr(self, "preferred_sites", sites)
        msgspec.structs.force_setattr(self, "distinct", tuple(sorted(set(self.distinct))))
        if len(self.distinct) > MOST_DISTINCT:
            raise SettingError(f"distinct = {self.distinct} names over {MOST_DISTINCT} fields: join some into one")
        if self.prefer_by == "-" or "" in self.distinct:
            raise SettingError("prefer_by and distinct need the names of fields, such as -published or town")

    def changed(self, chosen: "Choices") -> "Settings":
        """These settings with some replaced."""
        chosen = choices(chosen)
        for name in chosen:
            if name not in self.__struct_fields__:
                names = ", ".join(sorted(self.__struct_fields__))
                raise SettingError(f"there is no setting {name!r}; the settings are: {names}")
        return Settings(**msgspec.structs.asdict(self) | dict(chosen))


Choices = Settings | Mapping[str, Any] | None  # whatever takes settings takes all of them, some by name, or none


def choices(given: Choices) -> Mapping[str, Any]:
    """The settings that the caller chose, by name. A `Settings` chooses them all.

    `learned=None` is no choice, or a program with fixed settings would fail once its store has learned something.
    """
    if isinstance(given, MethodSettings):
        return {name: value for name, value in msgspec.structs.asdict(given).items() if value is not None}
    if given is None or isinstance(given, Mapping):
        return given or {}
    raise SettingError(f"{given!r:.80} is not settings: give a Settings, or a mapping from their names to values")


def recorded_settings(record: Mapping[str, Any]) -> Settings:
    """The settings that a store recorded, without what it learned under another version of the judge."""
    outdated = record.get("learned") and record["learned"].get("judge") != JUDGE_VERSION
    return Settings().changed({**record, "learned": None} if outdated else record)


def as_settings(given: Choices) -> Settings:
    return given if isinstance(given, Settings) else Settings().changed(given)
