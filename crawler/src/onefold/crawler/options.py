"""Reads and checks a crawl's ONEFOLD_* settings."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_type_hints

import msgspec

from onefold.crawler.dates import DateOrder
from onefold.crawler.fields import Fields
from onefold.crawler.setting_fields import with_document_names
from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.method_settings import remedy
from onefold.dedup_core.settings import Settings
from onefold.es_plugin.addresses import DEFAULT_STORE
from onefold.es_plugin.server.access import OPTIONS as SERVER_OPTIONS

PREFIX = "ONEFOLD_"
Action = Literal["mark", "drop"]
Seconds = Annotated[float, msgspec.Meta(gt=0, le=86_400)]


class Options(msgspec.Struct, frozen=True, kw_only=True):
    """Each is the setting ONEFOLD_<NAME>."""

    store: Annotated[str, msgspec.Meta(min_length=1)] = DEFAULT_STORE
    action: Action = "mark"
    batch_size: Annotated[int, msgspec.Meta(ge=1)] = 500  # items; larger batches are no faster
    flush_seconds: Seconds = 0.2  # the longest wait for a batch to fill; a crawl's last item waits this long
    settle_seconds: Seconds = 3.0  # short rounds keep the store's pauses, and the last one at close, short
    spool: str = ""  # by default beside an embedded store, or in the working folder
    originals: tuple[str, ...] = ()
    revisit: bool = True
    refetch: bool = False
    restart_job: bool = True
    gone_after_crawls: Annotated[int, msgspec.Meta(ge=1)] = 3  # a 404 that a deployment caused is mended sooner
    gone_after_days: Annotated[float, msgspec.Meta(ge=0)] = 14  # longer than a site's keeper is on holiday
    date_order: DateOrder = ""
    decimal: Literal["", "point", "comma"] = ""
    cluster_field: str = "cluster"
    copy_field: str = "is_copy"
    segments_field: str = "segment_hashes"
    sentences_field: str = "sentence_hashes"
    originals_field: str = "copies_of"


class Setup(msgspec.Struct, frozen=True):
    """All that a crawl's settings say to Onefold."""

    options: Options
    fields: Fields
    chosen: dict[str, Any]  # for `dedup_core.settings.Settings`
    server: dict[str, Any]  # credentials and the like

    def __repr__(self) -> str:
        return "Setup(...)"  # it holds secrets


_GROUPS = {
    "options": Options.__struct_fields__,
    "fields": tuple(f"{name}_field" for name in Fields.__struct_fields__),
    "chosen": Settings.__struct_fields__,
    "server": SERVER_OPTIONS,
}
SETTING_NAMES = {PREFIX + name.upper(): group for group, names in _GROUPS.items() for name in names}


def read_setup(settings: Mapping[Any, Any]) -> Setup:
    """A setting of None counts as not given."""
    given: dict[str, dict[str, Any]] = {group: {} for group in _GROUPS}
    for name in settings:
        if not str(name).startswith(PREFIX):
            continue
        if name not in SETTING_NAMES:
            nearest = get_close_matches(name, SETTING_NAMES, n=1, cutoff=0)[0]
            raise SettingError(f"there is no setting {name}; the nearest is {nearest}")
        if (value := settings[name]) is not None:
            given[SETTING_NAMES[name]][name.removeprefix(PREFIX).lower()] = _plain(value)
    for name, value in given["fields"].items():
        if not isinstance(value, str):
            raise SettingError(f"bad setting {PREFIX}{name.upper()} = {value!r}: give the name of an item's field")
    fields = Fields(**{name.removesuffix("_field"): value for name, value in given["fields"].items()})
    chosen = with_document_names(given["chosen"], fields)
    return Setup(_options(given["options"]), fields, chosen, given["server"])


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _options(values: dict[str, Any]) -> Options:
    if isinstance(values.get("originals"), str):
        values["originals"] = list(filter(None, values["originals"].split(",")))
    try:
        return msgspec.convert(values, Options, strict=False)
    except msgspec.ValidationError as error:
        name = str(error).partition(" - at `$.")[2].strip("`").partition("[")[0]
        shown = "..." if name == "store" else repr(values[name])  # an address may hold a password
        raise SettingError(
            f"bad setting {PREFIX}{name.upper()} = {shown}: {remedy(error, get_type_hints(Options)[name])}"
        ) from None
