"""Where histories lie in the results folder."""

from pathlib import Path

from coevo.config.experiments import Condition


def history_path(results: str, folder: str, method: str, seed: int | str | None = None) -> str:
    """`folder` is that of an experiment's condition. A bit-string history has every seed."""
    return f"{results}/runs/{folder}/{method}{'' if seed is None else f'/{seed}'}.nc"


def method_and_seed(path: str | Path) -> tuple[str, int]:
    return Path(path).parent.name, int(Path(path).stem)


def condition_histories(
    results: str, condition: Condition, most_seeds: int | None = None
) -> list[str]:
    return [
        history_path(results, condition.folders[method], method, seed)
        for method, seeds in condition.seeds.items()
        for seed in seeds[:most_seeds]
    ]
