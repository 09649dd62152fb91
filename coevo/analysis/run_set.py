"""The histories of one experiment, read one at a time."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import xarray as xr

from coevo.errors import InputError
from coevo.history.file import opened
from coevo.history.paths import method_and_seed


class RunSet:
    def __init__(self, paths: Iterable[str | Path]) -> None:
        self.paths: dict[str, dict[int, Path]] = {}
        for path in paths:
            method, seed = method_and_seed(path)
            self.paths.setdefault(method, {})[seed] = Path(path)

    def only(self, *methods: str, seed: int | None = None) -> "RunSet":
        chosen = (each for method in methods for each in self.paths[method].items())
        return RunSet(path for number, path in chosen if seed in (None, number))

    def reduce(
        self, reduction: Callable[[xr.Dataset], xr.Dataset], check: bool = False
    ) -> xr.Dataset:
        """Reduce each history, and stack the results by method and seed.

        NaN pads shorter runs, and the methods that have fewer seeds.
        """

        versions: dict[tuple[Path, str], str] = {}

        def reduced(path: Path) -> xr.Dataset:
            with opened(path, check) as history:
                for name, digest in json.loads(history.attrs.get("dependencies", "{}")).items():
                    if versions.setdefault((path.parent, name), digest) != digest:
                        raise InputError(
                            f"{name} changed while the runs in {path.parent} were made, so they "
                            "do not belong in one table. Run the workflow again."
                        )
                return reduction(history).reset_coords(drop=True).load()

        by_method = [
            stack([reduced(path) for path in by_seed.values()], "seed", by_seed)
            for by_seed in self.paths.values()
        ]
        return stack(by_method, "method", self.paths)


def stack(parts: list[xr.Dataset], name: str, labels: Iterable) -> xr.Dataset:
    return joined(parts, name, "override").assign_coords({name: list(labels)})


def joined(parts: list[xr.Dataset], name: str, attributes: Any) -> xr.Dataset:
    """Padded so that a NetCDF file can hold it: text with "", and all else with NaN."""
    kinds = {key: each.dtype.kind for part in parts for key, each in part.variables.items()}
    text = {key: "" for key, kind in kinds.items() if kind in "OU"}
    whole = xr.concat(parts, name, "all", join="outer", fill_value=text, combine_attrs=attributes)
    padded = [key for key, kind in kinds.items() if kind == "b" and whole[key].dtype == object]
    # The encodings of the first file, such as a type of integer, do not fit the whole.
    return whole.assign({key: whole[key].astype(float) for key in padded}).drop_encoding()
