"""Histories: what a run observed, in memory and as a NetCDF file."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import netCDF4
import numpy as np

from coevo.errors import InputError
from coevo.lattice.variables import FROM_MONITOR, VARIABLES, Variable
from coevo.support.writing import replacing

if TYPE_CHECKING:
    import xarray as xr

FORMAT_VERSION = 1
DAMAGE = (OSError, RuntimeError, KeyError, AttributeError, UnicodeError)


@dataclass(frozen=True)
class History:
    """A finished run. It writes itself without xarray, whose import takes longer than many runs."""

    values: dict[str, Any]
    attributes: dict[str, Any]

    def _described(self) -> Iterator[tuple[str, Variable, np.ndarray]]:
        known = dict(VARIABLES[self.attributes["engine"]])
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


def data_digest(engine: str, values: Mapping[Any, Any]) -> str:
    """A digest of the observations alone: not of attributes, storage types or file bytes."""
    digest = hashlib.sha256()
    for name, variable in VARIABLES[engine].items():
        if variable.in_digest and name in values:
            array = np.asarray(values[name])
            digest.update(f"{name}{array.shape}".encode())
            is_text = array.dtype.kind in "UOT"
            digest.update(str(array.item()).encode() if is_text else array.astype("<f8", "C").data)
    return digest.hexdigest()[:16]


def read_attributes(path: Path) -> dict[str, Any]:
    with _reading(path), netCDF4.Dataset(path) as file:
        return _of_known_format(path, vars(file))


@contextmanager
def opened(path: Path, check: bool = False) -> Iterator["xr.Dataset"]:
    """A history whose variables are read as they are used, or all at once to `check` them."""
    import xarray as xr

    with _reading(path):
        history = xr.open_dataset(path, engine="netcdf4")
    with history:
        attributes = _of_known_format(path, history.attrs)
        if check:
            with _reading(path):
                if data_digest(attributes["engine"], history.load()) != attributes["data_digest"]:
                    raise OSError("its data does not match its digest")
        with _reading(path, (OSError, RuntimeError)):
            yield history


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
    except (FileNotFoundError, PermissionError) as error:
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
