"""Lets a package name its public API without loading it, so that a command pays only for what it uses."""

from collections.abc import Callable
from importlib import import_module


def lazy(package: str, **modules: str) -> Callable[[str], object]:
    """A package's `__getattr__`, given the module that defines each name."""

    def find(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return find
