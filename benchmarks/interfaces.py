"""Each feature through each interface that offers it, on a small and a large input."""

import io
import json
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import coevo
from benchmarks.commands import command, cost
from benchmarks.data import friedman, write_csv
from benchmarks.options import Options, Tables
from coevo.config.experiments import conditions
from coevo.config.reading import read_config

OWN_METHOD = "def fitness(arena):\n    return arena.mean_error(arena.parasites[arena.neighbours])\n"
INTERFACES = ("Python", "CLI", "Snakemake")
RUNS = 4

Action = Callable[[], object]
Feature = tuple[str, Mapping[str, Action]]  # its name, and how each interface does it


class Size(NamedTuple):
    lattice_size: int
    generations: int
    rows: int


SIZES = {"small": Size(10, 20, 200), "large": Size(50, 300, 100_000)}


class Study:
    """An experiment of one method, in a folder of its own so that it finds nothing finished."""

    def __init__(
        self, parent: Path, size: Size, seed: int, method: str, problem: str, **config: Any
    ) -> None:
        self.folder, self.method, self.seed = Path(tempfile.mkdtemp(dir=parent)), method, seed
        self.settings: dict[str, Any] = {
            "lattice_size": size.lattice_size,
            "generations": size.generations,
        }
        study = {"methods": [method], "problems": [problem], "first_seed": seed, "seeds": RUNS}
        config["experiments"] = {"study": {**study, "settings": self.settings}}
        self.file = self.folder / "study.yaml"
        self.file.write_text(json.dumps(config))
        self.condition = conditions(read_config(self.file), "study")[0].name
        self.in_python: dict[str, Any] = {"config": self.file, "experiment": "study"}

    def cli(self, *arguments: str) -> Action:
        return partial(command, self.folder, *arguments)

    def snakemake(self, *targets: str) -> Action:
        return self.cli("replicate", "--cores=all", *targets, f"--configfile={self.file}")

    def histories(self, count: int) -> Action:
        folder = f"results/runs/{self.condition}/{self.method}"
        return self.snakemake(*(f"{folder}/{self.seed + i}.nc" for i in range(count)))

    def one_run(self) -> dict[str, Action]:
        run = f"run --method={self.method} --seed={self.seed} --experiment=study --out=run.nc"
        return {
            "Python": partial(coevo.run, self.method, self.seed, **self.in_python),
            "CLI": self.cli(*run.split(), f"--configfile={self.file}"),
            "Snakemake": self.histories(1),
        }


def features(folder: Path, size: Size, seed: int) -> Iterator[Feature]:
    """In order: a later feature uses what an earlier one has made."""
    study = partial(Study, folder, size, seed)
    yield "run", (one := study("coevolution", "pagie")).one_run()
    yield from of_a_history(one, size)
    yield from of_many_runs(study("coevolution", "pagie"))

    X, y = friedman(size.rows)
    data = study("coevolution", "data", problems={"data": write_csv(folder / "data.csv", X, y)})
    in_memory = partial(coevo.run, "coevolution", seed, problem=(X, y), **data.settings)
    in_memory(generations=1)  # many rows need kernels of their own
    yield "run on data in memory", {"Python": in_memory}
    yield "run on a CSV file", data.one_run()

    (folder / "own.py").write_text(OWN_METHOD)
    own = {"host_fitness": f"{folder}/own.py:fitness", "parasite_fitness": "own_host_error"}
    yield "run a user's copy of coevolution", study("own", "pagie", methods={"own": own}).one_run()
    yield "run a user's method: ε-lexicase", study("lexicase_parasites", "pagie").one_run()
    yield "run a user's domain: sorting", study("coevolution", "sorting_tight").one_run()


def of_a_history(study: Study, size: Size) -> Iterator[Feature]:
    path, show = study.folder / "run.nc", partial(study.cli, "show", "run.nc")
    history = coevo.open_history(path)
    host = coevo.Host.from_history(history)
    yield "host(X)", {"Python": partial(host, friedman(size.rows)[0][:, :2])}
    yield "host.formula()", {"Python": lambda: formula(coevo.Host.from_history(history))}
    yield "open or show", {"Python": partial(coevo.open_history, path), "CLI": show()}
    strategies = {"Python": lambda: draw(coevo.descent(history)), "CLI": show("--strategies=a.png")}
    yield "descent, and its figure", strategies
    shift = {"Python": lambda: draw(coevo.time_shift(history)), "CLI": show("--time-shift=b.png")}
    yield "time shift, and its figure", shift
    yield "animate", {"CLI": show("--animate=run.gif")}


def of_many_runs(study: Study) -> Iterator[Feature]:
    seeds, method = range(study.seed, study.seed + RUNS), study.method
    loop = {"Python": lambda: [coevo.run(method, seed, **study.in_python) for seed in seeds]}
    yield f"{RUNS} runs in a loop", loop
    made = []
    many = {"Python": lambda: made.append(coevo.run_many(method, seeds, **study.in_python))}
    yield f"{RUNS} runs at once", {**many, "Snakemake": study.histories(RUNS)}
    yield "a table", {"Python": partial(coevo.table, made[0])}
    yield "a figure", {"Python": partial(draw, made[0])}
    whole = {"Snakemake": study.snakemake("study")}
    yield "an experiment's tables, figures and report", whole
    yield "a call with nothing to do", whole


def formula(host: coevo.Host) -> None:
    with warnings.catch_warnings(action="ignore"):
        try:
            host.formula()
        except coevo.InputError as refusal:
            print(f"The time of host.formula() is that of a refusal: {refusal}")


def draw(result: Any) -> None:
    coevo.figure(result).savefig(io.BytesIO(), format="png")


def first_compiles(folder: Path) -> list[dict[str, str]]:
    engines = {"trees": "problem=pagie", "automata": "problem=density", "bits": "--method=sga"}
    rows = []
    for engine, choice in engines.items():
        cache = str(folder / engine)
        run = partial(command, folder, "run", choice, "generations=1", NUMBA_CACHE_DIR=cache)
        rows.append({"Engine": engine, "First run": str(cost(run)), "Second": str(cost(run))})
    return rows


def measure(options: Options) -> Tables:
    tables: Tables = {}
    with tempfile.TemporaryDirectory() as folder:
        for label, size in SIZES.items():
            rows = tables[f"Seconds (CPU seconds) on a {label} input: {size}"] = []
            for feature, actions in features(Path(folder), size, options.seeds[0]):
                if label == "small" and "Python" in actions:
                    actions["Python"]()  # imports and compiles
                costs = {name: str(cost(action)) for name, action in actions.items()}
                rows.append({"Feature": feature, **dict.fromkeys(INTERFACES, ""), **costs})
        tables["Compiling, in seconds (CPU seconds)"] = first_compiles(Path(folder))
    return tables
