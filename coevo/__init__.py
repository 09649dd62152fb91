"""Host-parasite coevolution: Williams (2004) and Sim and Jun (1998), replicated."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from coevo.api.experiments import load_experiment
    from coevo.api.parallel import run_many
    from coevo.api.presentation import figure, table
    from coevo.api.single import descent, front, run, time_shift
    from coevo.errors import InputError
    from coevo.history.file import open_history
    from coevo.history.host import Host
    from coevo.lattice.arena import Arena
    from coevo.regression.estimator import Regressor as Regressor

__version__ = "0.3.0"
__all__ = [
    "Arena",
    "Host",
    "InputError",
    "descent",
    "figure",
    "front",
    "load_experiment",
    "open_history",
    "run",
    "run_many",
    "table",
    "time_shift",
]

# Every file has one writer and appears whole, so HDF5's locks, which fail on NFS, are not needed.
os.environ.setdefault("HDF5_USE_FILE_LOCKING", "FALSE")

_MODULES = {
    "Arena": "lattice.arena",
    "Host": "history.host",
    "InputError": "errors",
    "Regressor": "regression.estimator",  # not in __all__, since scikit-learn is optional
    "descent": "api.single",
    "figure": "api.presentation",
    "front": "api.single",
    "load_experiment": "api.experiments",
    "open_history": "history.file",
    "run": "api.single",
    "run_many": "api.parallel",
    "table": "api.presentation",
    "time_shift": "api.single",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the Snakefile never loads Numba, nor a run xarray."""
    if name not in _MODULES:
        raise AttributeError(f"module 'coevo' has no attribute '{name}'")
    return getattr(import_module(f"coevo.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
