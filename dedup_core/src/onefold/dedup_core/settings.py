"""Every choice that shapes fingerprints, verdicts and representatives. A store records them and keeps to them."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec

from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.method_settings import MethodSettings, read_synonyms
from onefold.dedup_core.urls import site_named

Method = Literal["default", "segments", "pat-tree"]
Strictness = Literal["strictest", "strict", "normal", "loose", "loosest"]
METHODS: tuple[Method, ...] = get_args(Method)
STRICTNESSES: tuple[Strictness, ...] = get_args(Strictness)


class Settings(MethodSettings, frozen=True, kw_only=True):
    """Build one from users' values with `Settings().changed(...)`, which checks them."""

    method: Method = "default"
    strictness: Strictness = "normal"
    preferred_sites: tuple[str, ...] = ()  # hosts whose copy represents a cluster, best first; subdomains count

    def __post_init__(self) -> None:
        super().__post_init__()
        sites = tuple(map(site_named, self.preferred_sites))
        msgspec.structs.force_setattr(self, "preferred_sites", sites)

    def changed(self, chosen: Mapping[str, Any]) -> "Settings":
        """These settings with some replaced. Values may be text, as on a command line; lists take commas."""
        values: dict[str, Any] = msgspec.to_builtins(self)
        for name, value in chosen.items():
            if name not in values:
                raise SettingError(f"there is no setting {name!r}; the settings are: {', '.join(sorted(values))}")
            if name == "synonyms" and isinstance(value, str | PathLike):
                value = read_synonyms(value)
            listed = isinstance(value, str) and isinstance(getattr(self, name), tuple)
            values[name] = [part.strip() for part in value.split(",") if part.strip()] if listed else value
        try:
            return msgspec.convert(values, Settings, strict=False)
        except msgspec.ValidationError as error:
            name, remedy = diagnose(error, Settings)
            given = f"{name} = {chosen[name]!r}" if name in chosen else dict(chosen)
            raise SettingError(f"bad setting {given}: {remedy}") from None


def diagnose(error: msgspec.ValidationError, struct: type) -> tuple[str, str]:
    """The field of `struct` that got a bad value, and the remedy."""
    problem, _, place = str(error).partition(" - at `$.")
    name = place.strip("`").partition("[")[0]
    annotation = get_type_hints(struct).get(name)
    literal = get_args(annotation)[0] if get_origin(annotation) is tuple else annotation
    choices = ", ".join(map(repr, get_args(literal)))
    return name, f"choose one of {choices}" if get_origin(literal) is Literal else problem
