"""The decorators that compile the engines' kernels, and where compiled code is kept."""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba

from coevo.support.sources import cache_folder, engine_files

CPU_FEATURES: str = numba.config.CPU_FEATURES
if CPU_FEATURES is None:
    CPU_FEATURES = llvm.get_host_cpu_features().flatten() if numba.config.ENABLE_AVX else ""
# The reference counts of Numba's runtime cost two atomic operations for each array in a call.
WITHOUT_RUNTIME: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True}


@cache
def compiled_folder(engine: str) -> Path | None:
    """A folder for this engine's code on this CPU, or None where nothing can be written.

    Numba alone would serve old code after an edit to a callee in another file.
    """
    cpu = hashlib.sha256(f"{numba.config.CPU_NAME}{CPU_FEATURES}".encode()).hexdigest()[:8]
    folder = cache_folder(engine, *engine_files(engine)) / cpu
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


@contextlib.contextmanager
def caching(engine: str) -> Iterator[Path | None]:
    """Functions that are defined meanwhile keep their compiled code in this engine's folder."""
    folder, users_folder = compiled_folder(engine), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder or users_folder)
    try:
        yield folder
    finally:
        numba.config.CACHE_DIR = users_folder


def _cached(decorator: Callable[..., Any], function: Callable[..., Any], **options: Any) -> Any:
    with caching("schema" if function.__module__.startswith("coevo.schema") else "spatial") as at:
        return decorator(cache=at is not None, error_model="numpy", **options)(function)


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls and that allocates nothing, and keep it on disk."""
    return _cached(numba.njit, function, **WITHOUT_RUNTIME)


def allocating_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A kernel that may create arrays and take a random generator."""
    return _cached(numba.njit, function)


def callback(signature: Any, function: Callable[..., Any]) -> Any:
    """Compile a function that a kernel takes as an argument, without being compiled again."""
    return _cached(partial(numba.cfunc, signature), function)


def subroutine[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only kernels call, once: it is too long to copy into each."""
    return numba.njit(error_model="numpy", no_cpython_wrapper=True, **WITHOUT_RUNTIME)(function)


def helper[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only kernels call, into each of its callers."""
    options = {"forceinline": True, "no_cpython_wrapper": True, **WITHOUT_RUNTIME}
    return numba.njit(error_model="numpy", **options)(function)
