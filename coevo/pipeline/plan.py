"""Everything that the workflow can make under one config."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from coevo.analysis.run_set import RunSet
from coevo.config.experiments import Point, all_points, schema_run
from coevo.config.lattice import SpatialRun
from coevo.config.reading import Config
from coevo.config.validation import unknown
from coevo.errors import InputError
from coevo.history import preflight
from coevo.history.identity import Run, identity, is_current
from coevo.pipeline import experiment_steps, reference_steps, sim_jun_steps, williams_steps
from coevo.pipeline.step import SUFFIXES, Step
from coevo.support.sources import module_digest

RULE_NAMES = {
    "all",
    "verify",
    "reference",
    "generalisation",
    "spatial_run",
    "schema_run",
    *SUFFIXES,
}


class Plan:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.results = config.results
        if taken := (RULE_NAMES | set(config.schema_experiments)) & set(config.experiments):
            raise InputError(f"experiments.{min(taken)}: that name is taken; choose another")
        self.experiments = all_points(config)
        self.points = {point.name: point for each in self.experiments.values() for point in each}

        self.steps: dict[str, Step] = {}
        for module in (experiment_steps, williams_steps, sim_jun_steps, reference_steps):
            self.steps |= module.steps(self)
        self.makers = {path: name for name in self.steps for path in self.outputs(name)}
        self.step_job = cache(self._step_job)

    def _check(self, point: Point, run: SpatialRun) -> None:
        try:
            preflight.check(run)
        except InputError as error:
            raise InputError(f"{point.name}, {run.method}: {error}") from None

    # Paths

    def path(self, name: str) -> str:
        return f"{self.results}/{name}"

    def run_set(self, point: Point) -> RunSet:
        return RunSet.of(self.results, point)

    def histories(self, experiment: str) -> list[str]:
        if experiment in self.config.schema_experiments:
            methods = self.config.schema_experiments[experiment].methods
            return [self.path(f"runs/{experiment}/{method}.nc") for method in methods]
        sets = map(self.run_set, self.experiments[experiment])
        return [path for runs in sets for path in runs.files()]

    def outputs(self, step: str) -> list[str]:
        return [self.path(step + suffix) for suffix in SUFFIXES[self.steps[step].kind]]

    def inputs(self, name: str) -> list[str]:
        step = self.steps[name]
        return [*_paths(step.inputs), *(step.runs.files() if step.runs else []), *step.needs]

    def steps_of(self, kind: str) -> list[str]:
        return [name for name, step in self.steps.items() if step.kind == kind]

    @staticmethod
    def pattern(names: Iterable[str]) -> str:
        return "|".join(map(re.escape, names))

    # Targets. Each lists its intermediate files too, or Snakemake would not replace a lost one.

    def everything_for(self, *names: str) -> list[str]:
        files: dict[str, None] = {}
        waiting, seen = list(names), set()
        while waiting:
            if (name := waiting.pop()) not in seen:
                seen.add(name)
                inputs = self.inputs(name)
                files |= dict.fromkeys([*self.outputs(name), *inputs])
                waiting += [self.makers[path] for path in inputs if path in self.makers]
        return list(files)

    def replication(self) -> list[str]:
        return self.everything_for("report")

    def named_targets(self) -> dict[str, list[str]]:
        steps = {name: f"experiments/{name}/report" for name in self.experiments}
        steps["generalisation"] = "tables/generalisation"
        return {name: self.everything_for(step) for name, step in steps.items()}

    # Jobs

    def run(self, wildcards: Mapping[str, str]) -> Run:
        experiment, method = wildcards["experiment"], wildcards["method"]
        if experiment in self.config.schema_experiments:
            return schema_run(self.config, experiment, method, {})
        point = self.points[experiment]
        if method not in point.runs:
            raise InputError(f"{experiment}: {unknown('method', method, point.runs)}")
        return point.run(method, int(wildcards["seed"]))

    def run_job(self, wildcards: Mapping[str, str]) -> str:
        return json.dumps(identity(self.run(wildcards)))

    def stale_histories(self, wildcards: Mapping[str, str], here: bool) -> list[str]:
        """The run's history, if it exists and is out of date. `here` is where it would run."""
        run = self.run(wildcards)
        if isinstance(run, SpatialRun):
            self._check(self.points[wildcards["experiment"]], run)
        seed = f"/{run.seed}" if isinstance(run, SpatialRun) else ""
        path = self.path(f"runs/{wildcards['experiment']}/{run.method}{seed}.nc")
        exists = Path(path).exists()
        if exists and is_current(Path(path), identity(run)):
            return []
        if here:
            preflight.refuse_if_too_large(run)
        return [path] if exists else []

    def _step_job(self, name: str) -> str:
        """The step, with a digest of all code and settings behind it, down to the runs.

        So a change is noticed even if the files in between have been deleted.
        """
        step = self.steps[name]
        modules = ["coevo.pipeline.storage", f"coevo.{step.function.partition(':')[0]}"]
        origins = [module_digest(module) for module in modules]
        makers = dict.fromkeys(self.makers.get(path) for path in _paths(step.inputs))
        origins += [self.step_job(maker) for maker in makers if maker]
        if step.kind == "analysis":
            origins += [json.dumps(identity(run)) for run in self._first_runs(name.split("/")[1])]
        job = {"function": step.function, "inputs": step.inputs, "arguments": step.arguments}
        origin = hashlib.sha256("".join(origins).encode()).hexdigest()[:16]
        return json.dumps({**job, "runs": step.runs, "origin": origin})

    def _first_runs(self, experiment: str) -> list[Run]:
        if experiment in self.points:
            return list(self.points[experiment].runs.values())
        methods = self.config.schema_experiments[experiment].methods
        return [schema_run(self.config, experiment, method, {}) for method in methods]

    # Resources: several times the worst of the replication's own runs, scaled by the work.

    def megabytes(self, wildcards: Mapping[str, str]) -> int:
        return preflight.megabytes(self.run(wildcards))

    def minutes(self, wildcards: Mapping[str, str]) -> int:
        return preflight.minutes(self.run(wildcards))


def _paths(inputs: Mapping[str, Any]) -> list[str]:
    nested = [_paths(value) if isinstance(value, Mapping) else [value] for value in inputs.values()]
    return [path for paths in nested for path in paths]
