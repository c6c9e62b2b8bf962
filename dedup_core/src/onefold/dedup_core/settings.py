"""Every choice that shapes fingerprints, verdicts and representatives. A store records them and keeps to them."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

import msgspec

from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.method_settings import MethodSettings

Method = Literal["default", "segments", "pat-tree"]
Strictness = Literal["strictest", "strict", "normal", "loose", "loosest"]
METHODS: tuple[Method, ...] = get_args(Method)
STRICTNESSES: tuple[Strictness, ...] = get_args(Strictness)


class Settings(MethodSettings, frozen=True, kw_only=True):
    """Build one from users' values with `Settings().changed(...)`, which checks them."""

    method: Method = "default"
    strictness: Strictness = "normal"
    preferred_sites: tuple[str, ...] = ()  # hosts whose copy represents a cluster, best first; subdomains count

    def changed(self, chosen: Mapping[str, Any]) -> "Settings":
        """These settings with some replaced. Values may be text, as on a command line; lists take commas."""
        values: dict[str, Any] = msgspec.to_builtins(self)
        for name, value in chosen.items():
            if name not in values:
                raise SettingError(f"there is no setting {name!r}; the settings are: {', '.join(sorted(values))}")
            listed = isinstance(value, str) and isinstance(getattr(self, name), tuple)
            values[name] = [part.strip() for part in value.split(",") if part.strip()] if listed else value
        try:
            return msgspec.convert(values, Settings, strict=False)
        except msgspec.ValidationError as error:
            name = str(error).rpartition("$.")[2].strip("`")
            choices = {"method": METHODS, "strictness": STRICTNESSES}.get(name)
            remedy = f"choose one of {', '.join(choices)}" if choices else error
            given = f"{name} = {values[name]!r}" if name in values else dict(chosen)
            raise SettingError(f"bad setting {given}: {remedy}") from None
