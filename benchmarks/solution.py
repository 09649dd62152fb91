"""CPU seconds for a host within the tolerance on all problems, beside Operon's own search."""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
from scipy.stats import chi2, gmean

import coevo
from benchmarks.operon_search import Search, Settings
from benchmarks.options import Options, Tables
from benchmarks.timing import spatial_run
from coevo.config.yaml_text import read_yaml
from coevo.domains.trees.problems import Problems, load_problems
from coevo.domains.trees.run import TreeRun
from coevo.regression.search import METHOD, SETTINGS

DESIGN = read_yaml(Path(__file__).with_suffix(".yaml"))
CONFIG = DESIGN["config"]
TOLERANCE = CONFIG["tolerance"]

# From a seed and a limit to the CPU seconds taken and the largest error of the best host.
Attempt = Callable[[int, float], tuple[float, float]]


class Tally(NamedTuple):
    seconds: float
    errors: list[float]  # one a run

    @property
    def solutions(self) -> int:
        return sum(error <= TOLERANCE for error in self.errors)

    @property
    def each(self) -> float:
        """A side that finds none is credited with one, which favours it."""
        return self.seconds / max(self.solutions, 1)

    def __str__(self) -> str:
        """With a 95% interval or bound, as if solutions came at a steady rate (Garwood's)."""
        if not (found := self.solutions):
            return f"over {self.seconds / -np.log(0.05):.3g}"
        low, high = 2 * self.seconds / chi2.ppf([0.975, 0.025], [2 * found + 2, 2 * found])
        return f"{self.each:.3g} ({low:.3g} to {high:.3g})"


def planned(name: str) -> tuple[TreeRun, Problems]:
    run = cast(TreeRun, spatial_run("coevolution", 0, CONFIG, problem=name))
    return run, load_problems(run.problem)[0]


def with_coevo(name: str, method: str = METHOD, settings: dict[str, Any] = SETTINGS) -> Attempt:
    """By default the regressor's search, with the problem's own functions."""
    problems = planned(name)[1]
    run = partial(coevo.run, method, config=CONFIG, problem=name, **settings)
    run(generations=1)  # imports and compiles

    def attempt(seed: int, limit: float) -> tuple[float, float]:
        start = time.process_time()
        history = run(seed, watch=lambda world: time.process_time() - start < limit or world.stop())
        seconds = time.process_time() - start
        return seconds, problems.errors(coevo.Host.from_history(history)(problems.points.T)).max()

    return attempt


def with_operon(name: str, choice: str) -> Attempt:
    run, problems = planned(name)
    settings = Settings(**DESIGN["grid"][choice], **DESIGN["longer"].get(name, {}))
    return lambda seed, limit: Search(problems, run.functions, settings).run(seed, TOLERANCE, limit)


def tally(attempt: Attempt, name: str, plan: dict[str, Any]) -> Tally:
    limit, budget = (plan[key].get(name, plan[key]["other"]) for key in ("limit", "budget"))
    spent, errors = 0.0, list[float]()
    while len(errors) < plan["seeds"] and spent < budget:
        seconds, error = attempt(plan["first_seed"] + len(errors), min(limit, budget - spent))
        spent += seconds
        errors.append(error)
    return Tally(spent, errors)


def measure(options: Options) -> Tables:
    rows, ratios = [], defaultdict[str, list[float]](list)
    for name, choice in DESIGN["chosen"].items():
        half = "Tuned on" if name in DESIGN["tuned_on"] else "Held out"
        row, results = {"Half": half, "Problem": name}, {}
        for side in options.sides:
            attempt = with_coevo(name) if side == "coevo" else with_operon(name, choice)
            results[side] = result = tally(attempt, name, DESIGN["measurement"])
            row |= {
                side: str(result),
                f"{side} solved": f"{result.solutions} of {len(result.errors)}",
            }
        if len(results) == 2:
            ratios[half].append(results["Operon"].each / results["coevo"].each)
            row["Ratio"] = f"{ratios[half][-1]:.1f}"
        rows.append(row)
    means = [{"Half": half, "Geometric mean": f"{gmean(own):.1f}"} for half, own in ratios.items()]
    unfitted = tally(with_coevo("pagie", "coevolution", {}), "pagie", DESIGN["measurement"])
    return {
        "CPU seconds a solution (95%)": rows,
        "Operon's time over coevo's": means,
        "The thesis's own coevolution": [{"Problem": "pagie", "CPU seconds": str(unfitted)}],
    }
