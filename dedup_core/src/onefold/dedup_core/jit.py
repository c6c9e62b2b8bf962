"""Compiles kernels with numba: once, cached on disk, and free of the interpreter lock."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])
signed = cast(Callable[[Any], int], np.int64)  # in a kernel, signed plus unsigned would give a float
_OPTIONS: dict[str, Any] = {"cache": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_LEAN_OPTIONS: dict[str, Any] = _OPTIONS | {"_nrt": False}
_INNER_OPTIONS: dict[str, Any] = _LEAN_OPTIONS | {"cache": False, "no_cpython_wrapper": True}


def kernel(function: Function) -> Function:
    """Beside a read-only installation, numba keeps its cache in the user's cache folder."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references each time it slices or passes an array."""
    return cast(Function, numba.njit(**_LEAN_OPTIONS)(function))


def inner_kernel(function: Function) -> Function:
    """A lean kernel that only kernels may call, which compiles sooner. Calling it from Python crashes.

    It is cached as a part of its callers, so after a change to it their files must be saved again too.
    """
    return cast(Function, numba.njit(**_INNER_OPTIONS)(function))


@cache
def _announce() -> None:
    print("onefold: compiling its kernels, once; this takes some seconds", file=sys.stderr)


class _Announcer(event.Listener):
    def on_start(self, event: Any) -> None:
        if event.data["dispatcher"].py_func.__module__.startswith("onefold."):
            _announce()

    def on_end(self, event: Any) -> None:
        """Nothing to say."""


event.register("numba:compile", _Announcer())  # type: ignore[no-untyped-call]
