"""The histories of one experiment, read one at a time."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from coevo.config.experiments import Point
from coevo.history.file import opened

if TYPE_CHECKING:
    import xarray as xr


class RunSet(NamedTuple):
    folder: str
    methods: list[str]
    first_seed: int
    seeds: int
    elsewhere: dict[str, str] | None = None  # by method, the point whose folder has its runs

    @classmethod
    def of(cls, results: str, point: Point) -> "RunSet":
        folder = f"{results}/runs/{point.name}"
        return cls(folder, list(point.runs), point.seeds.start, len(point.seeds), point.folders)

    @property
    def seed_range(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)

    def path(self, method: str, seed: int) -> Path:
        folder = Path(self.folder)
        return (
            folder.with_name((self.elsewhere or {}).get(method, folder.name))
            / method
            / f"{seed}.nc"
        )

    def files(self) -> list[str]:
        return [self.path(m, seed).as_posix() for m in self.methods for seed in self.seed_range]

    def reduce(
        self, reduction: Callable[["xr.Dataset"], "xr.Dataset"], check: bool = False
    ) -> "xr.Dataset":
        """Reduce each history, and stack the results by method and seed. NaN pads shorter runs."""
        import xarray as xr

        def reduced(method: str, seed: int) -> xr.Dataset:
            with opened(self.path(method, seed), check) as history:
                return reduction(history).reset_coords(drop=True).load()

        seeds = list(self.seed_range)
        by_method = [
            stack([reduced(m, seed) for seed in seeds], "seed", seeds) for m in self.methods
        ]
        return stack(by_method, "method", self.methods)


def stack(parts: list["xr.Dataset"], name: str, labels: Iterable) -> "xr.Dataset":
    import xarray as xr

    whole = xr.concat(parts, name, data_vars="all", join="outer", combine_attrs="override")
    return whole.assign_coords({name: list(labels)})
