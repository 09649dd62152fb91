"""The decorators that compile the engines' kernels, and where compiled code is kept."""

import contextlib
import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import llvmlite.binding as llvm
import numba
from platformdirs import user_cache_path

from coevo.sources import engine_digest

Function = TypeVar("Function", bound=Callable[..., Any])

CPU_FEATURES: str = (
    llvm.get_host_cpu_features().flatten()
    if numba.config.CPU_FEATURES is None
    else numba.config.CPU_FEATURES
)
# Kernels allocate nothing, so Numba's runtime is off: its reference counts would cost two
# atomic operations for every array passed to a helper. Division follows IEEE, not Python.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


@cache
def _cache_folder(engine: str) -> Path | None:
    """A folder for this engine's code on this CPU, or None where nothing can be written.

    Numba alone would serve old code after an edit to a callee in another file.
    """
    cpu = hashlib.sha256(f"{numba.config.CPU_NAME}{CPU_FEATURES}".encode()).hexdigest()[:8]
    base = Path(numba.config.CACHE_DIR or user_cache_path("coevo"))
    folder = base / f"{engine}-{engine_digest(engine)}-{cpu}"
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else None


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result on disk."""
    folder = _cache_folder(function.__module__.split(".")[1])
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return numba.njit(cache=folder is not None, **OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = users_folder


def helper(function: Function) -> Function:
    """Compile a function that only kernels call, into each of its callers."""
    return numba.njit(forceinline=True, no_cpython_wrapper=True, **OPTIONS)(function)
