"""Compiles kernels with numba: once, cached on disk, and free of the interpreter lock."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Beside a read-only installation, numba keeps its cache in the user's cache folder."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references each time it slices or passes an array."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False)(function))


@cache
def _announce() -> None:
    print("onefold: compiling its kernels, once; this takes some seconds", file=sys.stderr)


class _Announcer(event.Listener):
    def on_start(self, event: Any) -> None:
        if event.data["dispatcher"].py_func.__module__.startswith("onefold."):
            _announce()

    def on_end(self, event: Any) -> None:
        """Nothing to say."""


event.register("numba:compile", _Announcer())
