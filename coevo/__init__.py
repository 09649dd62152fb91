"""Host-parasite coevolution: Williams (2004) and Sim and Jun (1998), replicated."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from coevo.api import load_experiment, run
    from coevo.errors import InputError
    from coevo.history import open_history
    from coevo.spatial.arena import Arena
    from coevo.spatial.host import Host

__version__ = "0.1.0"
__all__ = ["Arena", "Host", "InputError", "load_experiment", "open_history", "run"]

# Every file has one writer and appears whole, so HDF5's locks, which fail on NFS, are not needed.
os.environ.setdefault("HDF5_USE_FILE_LOCKING", "FALSE")

_MODULES = {
    "Arena": "spatial.arena",
    "Host": "spatial.host",
    "InputError": "errors",
    "load_experiment": "api",
    "open_history": "history",
    "run": "api",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the Snakefile never loads Numba, nor a run xarray."""
    if name not in _MODULES:
        raise AttributeError(f"module 'coevo' has no attribute '{name}'")
    return getattr(import_module(f"coevo.{_MODULES[name]}"), name)
