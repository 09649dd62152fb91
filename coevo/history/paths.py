"""Where histories lie in the results folder."""

from pathlib import Path

from coevo.config.experiments import Point


def history_path(results: str, folder: str, method: str, seed: int | str | None = None) -> str:
    """`folder` names an experiment or one of its points. A bit-string history has every seed."""
    return f"{results}/runs/{folder}/{method}{'' if seed is None else f'/{seed}'}.nc"


def method_and_seed(path: str | Path) -> tuple[str, int]:
    return Path(path).parent.name, int(Path(path).stem)


def point_histories(results: str, point: Point, most_seeds: int | None = None) -> list[str]:
    return [
        history_path(results, point.folders[method], method, seed)
        for method, seeds in point.seeds.items()
        for seed in seeds[:most_seeds]
    ]
