"""Every choice that shapes fingerprints, verdicts and representatives. A store records them and keeps to them."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

import msgspec

from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.method_settings import MethodSettings
from onefold.dedup_core.urls import site_named

Method = Literal["default", "segments", "pat-tree"]
Strictness = Literal["strictest", "strict", "normal", "loose", "loosest"]
METHODS: tuple[Method, ...] = get_args(Method)
STRICTNESSES: tuple[Strictness, ...] = get_args(Strictness)


class Settings(MethodSettings, frozen=True, kw_only=True):
    """It checks its values when it is made. They may be text, as on a command line; lists take commas."""

    method: Method = "default"
    strictness: Strictness = "normal"
    preferred_sites: tuple[str, ...] = ()  # hosts whose copy represents a cluster, best first; subdomains count

    def __post_init__(self) -> None:
        super().__post_init__()
        sites = tuple(map(site_named, self.preferred_sites))
        msgspec.structs.force_setattr(self, "preferred_sites", sites)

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
    """The settings that the caller chose, by name. A `Settings` chooses them all."""
    if isinstance(given, MethodSettings):
        return msgspec.structs.asdict(given)
    if given is None or isinstance(given, Mapping):
        return given or {}
    raise SettingError(f"{given!r:.80} is not settings: give a Settings, or a mapping from their names to values")


def as_settings(given: Choices) -> Settings:
    return given if isinstance(given, Settings) else Settings().changed(given)
