"""Held-out error on real data: `coevo.Regressor`, Operon in the same time, and a line."""

import time
from typing import Any

import numpy as np
import pandas as pd
from pyoperon.sklearn import SymbolicRegressor
from sklearn.compose import TransformedTargetRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import coevo
from benchmarks.options import Options, Tables
from coevo.config.reading import read_config
from coevo.support.locations import find_file

SECONDS, FOLDS = 2, 5  # Operon takes whole seconds
TUNED_ON = ("diabetes", "grunfeld", "wine")
SYMBOLS = "add,sub,mul,div,sin,cos,exp,logabs,sqrtabs,square,constant,variable"


def operon(X: np.ndarray, y: np.ndarray, seed: int) -> tuple[Any, int]:
    """On standardised data. It chooses from its front by description length, given the noise."""
    noise = np.sqrt(1 - LinearRegression().fit(X, y).score(X, y))
    search = SymbolicRegressor(
        allowed_symbols=SYMBOLS,
        objectives=["r2", "length"],
        population_size=500,
        optimizer_iterations=3,
        max_evaluations=10**10,
        generations=10**6,
        max_time=SECONDS,
        uncertainty=[noise],
        n_threads=1,
        random_state=seed,
    )
    scaled = TransformedTargetRegressor(search, transformer=StandardScaler())
    model = make_pipeline(StandardScaler(), scaled).fit(X, y)
    return model, model[-1].regressor_.stats_["model_complexity"]


def ours(X: np.ndarray, y: np.ndarray, seed: int) -> tuple[Any, int]:
    model = coevo.Regressor(max_evaluations=None, max_time=0.9 * SECONDS, random_state=seed).fit(
        X, y
    )
    return model, len(model.host_)


def line(X: np.ndarray, y: np.ndarray, _: int) -> tuple[Any, int]:
    return LinearRegression().fit(X, y), 4 * X.shape[1] + 1


SIDES = {"Line": line, "coevo": ours, "Operon": operon}


def row(name: str, X: np.ndarray, y: np.ndarray, sides: tuple[str, ...]) -> dict[str, str]:
    """Errors are over the line's, with the standard error of their difference row by row."""
    cells, misses = {"Data": name + " (tuned on)" * (name in TUNED_ON)}, {}
    for side in ("Line", *sides):
        misses[side], sizes, start = np.empty(len(y)), [], time.process_time()
        for seed, (seen, unseen) in enumerate(KFold(FOLDS, shuffle=True, random_state=0).split(X)):
            model, size = SIDES[side](X[seen], y[seen], seed)
            misses[side][unseen] = abs(model.predict(X[unseen]) - y[unseen])
            sizes.append(size)
        own, of_line = misses[side], misses["Line"]
        if side != "Line":
            noise = (own - of_line).std() / np.sqrt(len(y)) / of_line.mean()
            cells[side] = f"{own.mean() / of_line.mean():.2f} ± {noise:.2f}"
            cells[f"{side}, RMS"] = f"{np.sqrt((own**2).mean() / (of_line**2).mean()):.2f}"
            cells[f"{side}, CPU s"] = f"{(time.process_time() - start) / FOLDS:.1f}"
        cells[f"{side}, nodes"] = f"{np.median(sizes):.0f}"
    return cells


def data_sets() -> dict[str, tuple[np.ndarray, np.ndarray]]:
    config, found = read_config(), {}
    for name in config.experiments["regression"].problems:
        if path := config.problems[name].get("csv"):
            frame = pd.read_csv(find_file(path)).astype(float)
            y = frame.pop(config.problems[name]["target"]).to_numpy()
            found[name] = frame.to_numpy(), y
    return found


def simple_fits() -> list[dict[str, str]]:
    rows, rng = [], np.random.default_rng(0)
    for count in (200, 200, 1_000_000):  # the first compiles
        X, seconds = rng.uniform(1, 5, (count, 3)), []
        for seed in range(5):
            start = time.process_time()
            coevo.Regressor(random_state=seed).fit(
                X, 3.7 * X[:, 0] * X[:, 1] - 12.4 * X[:, 2] + 150
            )
            seconds.append(time.process_time() - start)
        rows.append({"Rows": f"{count:,}", "Median CPU s": f"{np.median(seconds):.2f}"})
    return rows[1:]


def measure(options: Options) -> Tables:
    return {
        "Fitting 3.7ab − 12.4c + 150": simple_fits(),
        "Held-out error over a line's": [
            row(name, *data, options.sides) for name, data in data_sets().items()
        ],
    }
