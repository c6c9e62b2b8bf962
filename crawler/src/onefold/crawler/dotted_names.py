"""Names such as `content.body` and `links.0.href`, which lead into the objects and lists of a record."""

from collections.abc import Iterator, Mapping
from typing import Any

from onefold.dedup_core.document import loose_name

DEEPEST_NAME = 3  # dots in a name that a message lists


def dotted_names(record: Mapping[str, Any], depth: int = DEEPEST_NAME) -> Iterator[str]:
    for name, value in record.items():
        if isinstance(value, Mapping) and value and depth:
            yield from (f"{name}.{inner}" for inner in dotted_names(value, depth - 1))
        else:
            yield name


def key_named(fields: Mapping[str, Any], name: str) -> str | None:
    return name if name in fields else next((key for key in fields if loose_name(key) == loose_name(name)), None)


def take_path(container: Any, path: str) -> tuple[Any, Any]:
    """The value at the path, and a copy of the container without it. Raises KeyError if the path leads nowhere."""
    step, _, further = path.partition(".")
    if container is None or container == []:
        return None, container
    if isinstance(container, list):
        if not step.isdecimal():  # the field of each item
            values, rests = zip(*(take_path(item, path) for item in container), strict=True)
            return list(values), list(rests)
        if int(step) >= len(container):
            return None, container
        value, rest = take_path(container[int(step)], further) if further else (container[int(step)], None)
        return value, [rest if at == int(step) else item for at, item in enumerate(container)]
    if not isinstance(container, Mapping):
        raise KeyError(path)
    others = dict(container)
    if (key := key_named(others, path)) is not None:
        return others.pop(key), others
    if (key := key_named(others, step)) is None:
        raise KeyError(path)
    value, others[key] = take_path(others[key], further)
    if others[key] == {}:
        del others[key]
    return value, others
