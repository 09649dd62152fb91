"""Histories: what a run observed, in memory and as a NetCDF file."""

import hashlib
import json
import mmap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import netCDF4
import numpy as np

from coevo.errors import InputError
from coevo.lattice.variables import FROM_MONITOR
from coevo.support.variable import Variable
from coevo.support.writing import replacing

if TYPE_CHECKING:
    import xarray as xr

FORMAT_VERSION = 1
DAMAGE = (OSError, RuntimeError, KeyError, AttributeError, ValueError)
# Format 1 fixes the variables of `data_digest`, and their order. They are the observations that
# every machine and version must agree on.
OBSERVATIONS = {
    "spatial": """best_true_fitness best_size mean_size solved_by phenotype_counts parasites
        solved_local solved_any_parasite success final_true_fitness final_size final_host
        first_correct_generation evaluations oversize_offspring monitored_problems""",
    "schema": """mean_fitness best_fitness evaluations instances best_ever_fitness best_ever
        evaluations_to_optimum optimum""",
}


@dataclass(frozen=True)
class History:
    """A finished run. It writes itself without xarray, whose import takes longer than many runs."""

    values: dict[str, Any]
    attributes: dict[str, Any]
    variables: Mapping[str, Variable]

    def _described(self) -> Iterator[tuple[str, Variable, np.ndarray]]:
        known = dict(self.variables)
        for name in FROM_MONITOR if "monitored_problems" in self.values else ():
            known[name] = known[name]._replace(long_name=f"{known[name].long_name}, on a sample")
        for name, value in self.values.items():
            array = np.asarray(value)
            if name in ("method", "seed"):
                yield name, Variable(("seed",) * array.ndim, name), array
            elif name in self.attributes.get("measurements", "").split():
                yield name, Variable(("generation",), f"measurement {name}"), array
            else:
                yield name, known.get(name, Variable(("problem",), f"input {name}")), array

    def _coordinates(self) -> list[str]:
        names = ["method", "seed", "target", *self.attributes.get("variables", "").split()]
        return [name for name in names if name in self.values]

    def to_dataset(self) -> "xr.Dataset":
        import xarray as xr

        variables = {
            name: (variable.dimensions, array, {"long_name": variable.long_name})
            for name, variable, array in self._described()
        }
        return xr.Dataset(variables, attrs=self.attributes).set_coords(self._coordinates())

    def write(self, path: Path) -> None:
        with replacing(path) as partial, netCDF4.Dataset(partial, "w") as file:
            file.setncatts({**self.attributes, "coordinates": " ".join(self._coordinates())})
            for name, variable, array in self._described():
                for dimension, length in zip(variable.dimensions, array.shape, strict=True):
                    if dimension not in file.dimensions:
                        file.createDimension(dimension, length)
                kind = {"U": str, "b": np.int8}.get(array.dtype.kind, array.dtype)
                compression = "zlib" if array.size > 100 and kind is not str else None
                stored = file.createVariable(
                    name, kind, variable.dimensions, compression, complevel=1, fill_value=False
                )
                stored.long_name = variable.long_name
                if array.dtype == bool:
                    stored.setncattr("dtype", "bool")  # how xarray marks them
                stored[...] = array.astype(object if kind is str else kind)


def digests(engine: str, values: Mapping[Any, Any], others: Iterable[str]) -> dict[str, str]:
    """Of the observations, and of the `others`: not of attributes, storage types or file bytes."""
    observed = [name for name in OBSERVATIONS[engine].split() if name in values]
    others = [name for name in others if name not in observed]
    return {
        "data_digest": _digest(values, observed),
        "other_variables": " ".join(others),
        "other_digest": _digest(values, others),
    }


def _digest(values: Mapping[Any, Any], names: list[str]) -> str:
    digest = hashlib.sha256()
    for name in names:
        array = np.asarray(values[name])
        digest.update(f"{name}{array.shape}".encode())
        if array.dtype.kind in "UOT":
            digest.update("\0".join(map(str, array.flat)).encode())
        else:
            plain = np.where(np.isnan(array), np.nan, array) if array.dtype.kind == "f" else array
            digest.update(plain.astype("<f8", "C").data)
    return digest.hexdigest()[:16]


def read_attributes(path: Path) -> dict[str, Any]:
    with _dataset(path) as file, _reading(path):
        attributes = vars(file)
    return _of_known_format(path, attributes)


@contextmanager
def opened(path: Path, check: bool = False) -> Iterator["xr.Dataset"]:
    """A history whose variables are read as they are used, or all at once to `check` them."""
    import xarray as xr

    with _dataset(path) as file:
        with _reading(path):
            history = xr.open_dataset(xr.backends.NetCDF4DataStore(file))
        history.set_close(None)
        stored = _of_known_format(path, history.attrs)
        if check:
            with _reading(path):
                others = stored.get("other_variables", "").split()  # none before coevo 0.3
                found = digests(stored["engine"], history.load(), others)
                if any(stored.get(key, digest) != digest for key, digest in found.items()):
                    raise OSError("its data does not match its digest")
        with _reading(path, (OSError, RuntimeError)):
            yield history


@contextmanager
def _dataset(path: Path) -> Iterator[netCDF4.Dataset]:
    """Read through a memory map, for which HDF5 takes no lock, whoever has the file open."""
    with _reading(path), path.open("rb") as file:
        memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        dataset = netCDF4.Dataset("history", memory=memory)
    with dataset:
        yield dataset


def open_history(path: str | Path) -> "xr.Dataset":
    """Read a whole history, check it, and close its file."""
    with opened(Path(path), check=True) as history:
        return history


def stored_settings(history: "xr.Dataset") -> dict[str, Any]:
    return json.loads(history.attrs["settings"])


@contextmanager
def _reading(path: Path, faults: tuple[type[Exception], ...] = DAMAGE) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except faults as error:
        cause = getattr(error, "strerror", None) or error
        advice = ". Delete it and run again: only that run is repeated." * _is_the_workflows(path)
        raise InputError(f"{path} is damaged or is not a history ({cause}){advice}") from None


def _is_the_workflows(path: Path) -> bool:
    return path.suffix == ".nc" and "runs" in path.parts[-4:-2]


def _of_known_format(path: Path, attributes: dict[str, Any]) -> dict[str, Any]:
    if "format_version" not in attributes:
        raise InputError(f"{path} is not a history")
    if (version := attributes["format_version"]) != FORMAT_VERSION:
        raise InputError(
            f"{path} has history format {version}, and this coevo reads format {FORMAT_VERSION}. "
            "Upgrade coevo."
        )
    return attributes


def result_of(history: Mapping[Any, Any]) -> Literal["final", "best"]:
    """A success stands for its stable correct host, and any other run for the best that it kept."""
    has_best = "best_found_host" in history or "best_host" in history
    return "best" if has_best and not history["success"] else "final"
