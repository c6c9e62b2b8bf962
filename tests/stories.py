"""A few copies of a few stories, named by a letter, and short ways to put them into a store and to look at it."""

import pytest

from onefold.dedup_core import Document
from scenes import story

# For logic that lies above the store's protocol. The model's tests take the same paths on every server.
embedded_only = pytest.mark.parametrize("address", ["embedded"], indirect=True)


def copy(name, plot="first", percent=100, **fields):
    """A story's beginning, on a site of its own."""
    title, text = story(plot)
    return Document(name, text[: len(text) * percent // 100], f"https://{name}.example/a", title, **fields)


def ingest(collection, *documents, **options):
    added = collection.add(documents, **options)
    collection.settle()
    return added


def clusters(collection):
    """Each as its members' names in the order of the alphabet, joined."""
    found = {}
    for row in collection.export():
        found.setdefault(row.cluster, []).append(row.id)
    return sorted("".join(sorted(names)) for names in found.values())


def shown(collection):
    return "".join(sorted(row.id for row in collection.export() if row.representative))


def id_of(collection, name):
    collection.settle()
    return collection.find(name).placement.cluster
