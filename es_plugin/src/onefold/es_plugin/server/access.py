"""Reads a server store's address and options. No message here repeats them, since any part may be a secret."""

import os
import re
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple
from urllib.parse import parse_qsl, unquote

import msgspec

from onefold.dedup_core.errors import SettingError

_NODE = r"(?:\[[0-9a-f:.]+\]|[\w.-]+)(?::\d{1,5})?"
_ADDRESS = re.compile(
    rf"(?P<scheme>https?)://(?:(?P<user>.*)@)?(?P<nodes>{_NODE}(?:,(?:(?P=scheme)://)?{_NODE})*)"
    r"(?P<prefix>(?:/[^/@?#]+)*)/(?P<index>[^/@?#]+)/?|cloud://(?P<cloud>[^/@?#]+)",
    re.IGNORECASE,
)
_QUERY = re.compile(r"\?(?=\w+=)")


class Options(msgspec.Struct, frozen=True, kw_only=True):
    api_key: str = ""  # as the server gives it in "encoded"
    username: str = ""
    password: str = ""
    ca_file: str = ""
    cloud_id: str = ""
    shards: Annotated[int, msgspec.Meta(ge=1)] | None = None  # of a new index; by default the server chooses
    replicas: Annotated[int, msgspec.Meta(ge=0)] | None = None  # of a new index; by default the server chooses
    retries: Annotated[int, msgspec.Meta(ge=0)] = 6  # about 15 s of pauses: time for a replica to take over
    timeout: Annotated[float, msgspec.Meta(gt=0)] = 90.0  # seconds; a server itself waits 60 for a missing shard

    def __repr__(self) -> str:
        return "Options(...)"


OPTIONS = Options.__struct_fields__


class Access(NamedTuple):
    address: str  # fit to show
    nodes: list[str]  # base URLs; none where a cloud id names the server
    name: str  # of the index
    options: Options


def shown(address: str) -> str:
    """The address without credentials and options."""
    return read_address(address).address


def read_address(address: str, given: Mapping[str, Any] = {}) -> Access:
    """An option comes from `given`, else from the address, else from ONEFOLD_<NAME> in the environment."""
    location, *query = _QUERY.split(address.strip(), maxsplit=1)
    found = _ADDRESS.fullmatch(location)
    if not found:
        raise SettingError(
            "the store's address is not of the form http(s)://[user:password@]host:port[,host:port]/index or "
            "cloud://index: check that it ends with the name of an index"
        )
    username, _, password = (found["user"] or "").partition(":")
    layers = (
        {name: os.environ.get(f"ONEFOLD_{name.upper()}") for name in OPTIONS},
        {"username": unquote(username), "password": unquote(password)},
        dict(parse_qsl("".join(query).replace("+", "%2B"))),  # keys are base64, where + is no space
        given,
    )
    chosen: dict[str, Any] = {}
    for layer in layers:
        values = {name: value for name, value in layer.items() if value not in (None, "")}
        if values.keys() - OPTIONS:
            raise SettingError(f"the store was given an unknown option; the options are: {', '.join(OPTIONS)}")
        if "password" in values:
            chosen.pop("api_key", None)
        chosen |= {name: os.fspath(v) if isinstance(v, os.PathLike) else v for name, v in values.items()}
    try:
        options = msgspec.convert(chosen, Options, strict=False)
    except msgspec.ValidationError as error:
        raise SettingError(f"bad option for the store: {error}") from None
    if found["cloud"]:
        return Access(location, [], unquote(found["cloud"]), options)
    scheme, hosts = found["scheme"].lower(), [node.rpartition("/")[2] for node in found["nodes"].split(",")]
    usual = 443 if scheme == "https" else 80
    ported = [host if re.search(r":\d+$", host) else f"{host}:{usual}" for host in hosts]
    nodes = [f"{scheme}://{host}{found['prefix']}" for host in ported]
    address = f"{scheme}://{','.join(hosts)}{found['prefix']}/{found['index']}"
    return Access(address, nodes, unquote(found["index"]), options)
