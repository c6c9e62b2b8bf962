"""A document's place in the result: one line of `dedupe` and of `export`."""

import msgspec


class Clustered(msgspec.Struct, frozen=True, gc=False):
    id: str
    url: str
    title: str
    cluster: str
    representative: bool
