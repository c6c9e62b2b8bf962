"""The settings of the four patented methods."""

import msgspec


class MethodSettings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The part of `Settings` that the patented methods read."""
