"""CPU seconds for a host within the tolerance on all problems, beside Operon's own search."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
from scipy.stats import chi2

import coevo
from benchmarks.operon_search import Search, Settings
from benchmarks.options import Options, Tables
from benchmarks.timing import spatial_run
from coevo.config.yaml_text import read_yaml
from coevo.domains.trees.problems import Problems, load_problems
from coevo.domains.trees.run import TreeRun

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
        return self.seconds / self.solutions if self.solutions else np.inf

    def __str__(self) -> str:
        """With a 95% interval or bound, as if solutions came at a steady rate (Garwood's)."""
        if not (found := self.solutions):
            return f"over {self.seconds / -np.log(0.05):.3g}"
        low, high = 2 * self.seconds / chi2.ppf([0.975, 0.025], [2 * found + 2, 2 * found])
        return f"{self.each:.3g} ({low:.3g} to {high:.3g})"


class OutOfTime(Exception):
    pass


def planned(name: str) -> tuple[TreeRun, Problems]:
    run = cast(TreeRun, spatial_run("coevolution", 0, CONFIG, problem=name))
    return run, load_problems(run.problem)[0]


def with_coevo(name: str) -> Attempt:
    run, problems = partial(coevo.run, "coevolution", config=CONFIG, problem=name), planned(name)[1]
    run(generations=1)  # imports and compiles

    def attempt(seed: int, limit: float) -> tuple[float, float]:
        def watch(_: object) -> None:
            if time.process_time() - start >= limit:
                raise OutOfTime

        start = time.process_time()
        try:
            history = run(seed, watch=watch)
        except OutOfTime:
            return time.process_time() - start, np.inf
        seconds = time.process_time() - start
        return seconds, problems.errors(coevo.Host.from_history(history)(problems.points.T)).max()

    return attempt


def with_operon(name: str, choice: str, **changes: Any) -> Attempt:
    (run, problems), settings = planned(name), Settings(**DESIGN["grid"][choice], **changes)
    return lambda seed, limit: Search(problems, run.functions, settings).run(seed, TOLERANCE, limit)


def tally(attempt: Attempt, name: str, plan: dict[str, Any]) -> Tally:
    limit, budget = (plan[key].get(name, plan[key]["other"]) for key in ("limit", "budget"))
    spent, errors = 0.0, list[float]()
    while len(errors) < plan["seeds"] and spent < budget:
        seconds, error = attempt(plan["first_seed"] + len(errors), min(limit, budget - spent))
        spent += seconds
        errors.append(error)
    return Tally(spent, errors)


def row(name: str, side: str, label: str, attempt: Attempt, plan: dict[str, Any]) -> dict[str, str]:
    result = tally(attempt, name, plan)
    return {
        "Problem": name,
        "Side": side,
        "Settings": label,
        "Solved": f"{result.solutions} of {len(result.errors)}",
        "CPU s": f"{result.seconds:.1f}",
        "CPU s a solution (95%)": str(result),
    }


def measure(options: Options) -> Tables:
    rows, plan = [], DESIGN["measurement"]
    for name, choice in DESIGN["chosen"].items():
        if "coevo" in options.sides:
            rows.append(row(name, "coevo", "default", with_coevo(name), plan))
        if "Operon" in options.sides:
            rows.append(row(name, "Operon", choice, with_operon(name, choice), plan))
            if longer := DESIGN["longer"].get(name):
                attempt = with_operon(name, choice, **longer["settings"])
                rows.append(
                    row(name, "Operon", f"{choice}, longer", attempt, plan | longer["plan"])
                )
    return {"Time to a solution": rows}
