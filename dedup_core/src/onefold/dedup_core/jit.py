"""Compiles kernels with numba: once, cached on disk, and free of the interpreter lock."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, EnumMeta
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event, types
from numba.core.caching import CompileResultCacheImpl, FunctionCache, IndexDataCacheFile
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.dispatcher import Dispatcher
from numba.core.registry import CPUDispatcher
from numba.core.runtime.nrt import rtsys
from xxhash import xxh3_64_hexdigest

Function = TypeVar("Function", bound=Callable[..., Any])
signed = cast(Callable[[Any], int], np.int64)  # in a kernel, signed plus unsigned would give a float
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_LEAN_OPTIONS: dict[str, Any] = _OPTIONS | {"_nrt": False}
_INNER_OPTIONS: dict[str, Any] = _LEAN_OPTIONS | {"no_cpython_wrapper": True, "nopython": True}
_PLAIN = int, float, str, bytes, type(None)
_uncached: list[Callable[..., Any]] = []  # the kernels for which no cache folder can be written


def kernel(function: Function) -> Function:
    """A function that numba compiles when it is first called."""
    return _cached(function, _OPTIONS)


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references each time it slices or passes an array."""
    return _cached(function, _LEAN_OPTIONS)


def inner_kernel(function: Function) -> Function:
    """A lean kernel that only kernels may call, cached as a part of them. Calling it from Python crashes."""
    return cast(Function, _InnerKernel(function, targetoptions=_INNER_OPTIONS, pipeline_class=_InnerCompiler))


class _InnerKernel(CPUDispatcher):
    def get_call_template(self, args: Any, kws: Any) -> Any:
        """numba would compile the kernel again for each constant that it is called with."""
        return super().get_call_template(tuple(map(types.unliteral, args)), kws)


class _InnerLibrary(JITCodeLibrary):
    """Code that is only ever linked into its callers, and is optimised and turned into machine code there.

    numba would do both for an inner kernel alone, and again at each level of its callers: half of all compiling.
    """

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        self._set_linkage("linkonce_odr")  # several callers may bring the same function
        self._shared_module = self._final_module.clone()
        self._set_linkage("available_externally")  # LLVM makes no machine code for these

    def _set_linkage(self, linkage: str) -> None:
        for function in self.get_defined_functions():  # type: ignore[no-untyped-call]
            if function.linkage.name != "internal":
                function.linkage = linkage


class _InnerCompiler(Compiler):
    def __init__(self, typing_context: Any, target_context: Any, library: None, *others: Any) -> None:
        inner = _InnerLibrary(target_context.codegen(), "inner")  # type: ignore[no-untyped-call]
        super().__init__(typing_context, target_context, inner, *others)  # type: ignore[no-untyped-call]


def _cached(function: Function, options: dict[str, Any]) -> Function:
    """The cache is in NUMBA_CACHE_DIR, beside the source or in the user's cache folder: the first that is writable."""
    compiled: Any = numba.njit(**options)(function)
    try:
        compiled._cache = _KernelCache(function, options)
    except RuntimeError:  # none of them is
        _uncached.append(function)
    return cast(Function, compiled)


class _Pickler(CompileResultCacheImpl):
    def reduce(self, result: Any) -> Any:
        """Without the Python globals of numba's array functions. No kernel reads them, and they are slow to import."""
        *parts, environments = super().reduce(result)  # type: ignore[no-untyped-call]
        return *parts, tuple(one for one in environments if not one.globals["__name__"].startswith("numba.np."))


class _KernelCache(FunctionCache):
    """Names each file by a hash of everything that the kernel is compiled from.

    numba's own cache looks only at the kernel's file. But machine code also holds the kernels that it calls and the
    constants that it reads, wherever those are defined, and would go stale when an upgrade changes one of them.
    """

    _impl_class = _Pickler

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._options = options

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """numba's own would first import all that it needs for compiling, which takes longer than importing numba."""
        self._choose_file(sig)
        if self._options.get("_nrt", True):  # it allocates
            rtsys.initialize(target_context)
        with suppress(OSError):  # such as another user's file: the kernel is compiled instead
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]

    def save_overload(self, sig: Any, data: Any) -> None:
        self._choose_file(sig)
        with suppress(OSError):  # such as a full disk: the next run compiles again
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]

    def _choose_file(self, signature: Any) -> None:
        sources = "\n".join(
            _description((sys.implementation.cache_tag, str(self._options), signature, self._py_func), set())
        )
        name = f"{self._py_func.__name__}-{xxh3_64_hexdigest(sources.encode())}"
        self._cache_file = IndexDataCacheFile(self.cache_path, name, source_stamp=None)  # type: ignore[no-untyped-call]


def _description(value: Any, seen: set[FunctionType]) -> Iterator[str]:
    """All of a value that bears on machine code, in words that are the same in every process."""
    parts: Any = ()
    if isinstance(value, _PLAIN):
        yield repr(value)
    elif isinstance(value, Dispatcher):
        yield repr(value.targetoptions)
        parts = [value.py_func]
    elif isinstance(value, FunctionType):
        yield f"{value.__module__}.{value.__qualname__}"
        if value not in seen:
            seen.add(value)
            closure = [cell.cell_contents for cell in value.__closure__ or ()]
            parts = value.__code__, value.__defaults__, *closure, *_globals_read(value)
    elif isinstance(value, CodeType):
        yield f"{value.co_code.hex()} {value.co_names} {value.co_argcount}"
        parts = value.co_consts
    elif isinstance(value, tuple | list | frozenset):
        yield f"{len(value)} {getattr(value, '_fields', '')}"
        parts = sorted(value, key=repr) if isinstance(value, frozenset) else value
    elif isinstance(value, types.BaseTuple):
        parts = getattr(value, "fields", ()), value.types  # type: ignore[attr-defined]
    elif isinstance(value, EnumMeta):
        parts = list(value)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {xxh3_64_hexdigest(value.tobytes())}"
    elif isinstance(value, Enum | np.generic | np.dtype | types.Type):
        yield repr(value)
    else:  # a class, a module or a library's function
        yield f"{getattr(value, '__name__', type(value).__name__)} {getattr(value, '_fields', '')}"
    for part in parts:
        yield from _description(part, seen)


def _globals_read(function: FunctionType) -> list[Any]:
    """The globals that the function names, and the attributes that it names of those which are modules."""
    names = list(_names(function.__code__))
    found = [function.__globals__[name] for name in names if name in function.__globals__]
    package = function.__module__.partition(".")[0]
    modules = [vars(value) for value in found if isinstance(value, ModuleType) and value.__name__.startswith(package)]
    return found + [module[name] for module in modules for name in names if name in module]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


@cache
def _announce() -> None:
    how_often = "on every run, until NUMBA_CACHE_DIR names a folder that it may write to" if _uncached else "once"
    print(f"onefold: compiling its kernels, {how_often}; this takes some seconds", file=sys.stderr)


class _Progress(event.Listener):
    """On a terminal, a bar for each kernel that is compiled, which counts the kernels that it calls."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._outermost: Any = None

    def on_start(self, event: Any) -> None:
        from tqdm import tqdm

        function = event.data["dispatcher"].py_func
        if self._outermost is None and function.__module__.startswith("onefold."):
            _announce()
            called: set[FunctionType] = set()
            list(_description(function, called))
            self._outermost = event.data
            self._bar = tqdm(desc="Compiling", total=len(called), unit=" kernels", delay=0.5, leave=False, disable=None)

    def on_end(self, event: Any) -> None:
        if event.data is self._outermost:
            self._outermost = None
            self._bar.close()
        elif self._outermost and event.data["dispatcher"].py_func.__module__.startswith("onefold."):
            self._bar.update()


event.register("numba:compile", _Progress())  # type: ignore[no-untyped-call]
