"""The histories of one experiment, read one at a time."""

from collections.abc import Callable, Iterable
from pathlib import Path

import xarray as xr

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

        def reduced(path: Path) -> xr.Dataset:
            with opened(path, check) as history:
                return reduction(history).reset_coords(drop=True).load()

        by_method = [
            stack([reduced(path) for path in by_seed.values()], "seed", by_seed)
            for by_seed in self.paths.values()
        ]
        return stack(by_method, "method", self.paths)


def stack(parts: list[xr.Dataset], name: str, labels: Iterable) -> xr.Dataset:
    whole = xr.concat(parts, name, data_vars="all", join="outer", combine_attrs="override")
    return whole.assign_coords({name: list(labels)})
