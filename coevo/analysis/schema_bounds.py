"""Test the schema theorems as statements about expectations, on every schema."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import xarray as xr
from scipy.special import stdtrit

from coevo.analysis.expectation import (
    all_strings,
    by_schema,
    by_string,
    numbered,
    offspring_chances,
)
from coevo.analysis.statistics import LEVEL
from coevo.analysis.theorems import KEYS, OWN, SchemaState, bounds
from coevo.history.file import stored_settings
from coevo.schema.algorithm import evolve, parasitize_repeatedly
from coevo.schema.landscapes import landscape
from coevo.schema.operators import Ledger, Rules
from coevo.schema.schemata import defining_length, order, survival
from coevo.schema.settings import SchemaRun

SHORT = 3  # the largest order and defining length of a building block
ROUNDING = 1e-9
BINS = 160  # of the distance from a bound up to the expectation, which is within ± the hosts


class Population(NamedTuple):
    hosts: np.ndarray
    fitness: np.ndarray
    parasites: np.ndarray


class BoundTest:
    """Compares the bounds with the expected m(H) in the next generation."""

    def __init__(self, run: SchemaRun, batches: int, batch_size: int, cases: int) -> None:
        self.run, self.landscape = run, landscape(run)
        self.batches, self.batch_size = (batches, batch_size) if run.has_parasites else (1, 1)
        self.risk = LEVEL / cases  # Bonferroni's correction
        schemata = all_strings(run.length, symbols=3)
        self.survival = survival(schemata, run.crossover_rate, run.mutation_rate)
        self.short = (order(schemata) <= SHORT) & (defining_length(schemata) <= SHORT)
        self.short &= order(schemata) > 0

    def expected(
        self, population: Population, rng: np.random.Generator
    ) -> tuple[np.ndarray, SchemaState]:
        """The expected instances, and the theorems' quantities: a row for each batch."""
        run, count = self.run, len(population.hosts)
        chances, selected = np.empty((2, self.batches, 2**run.length))
        improved, improved_fitness = np.zeros((2, self.batches, 3**run.length))
        own = numbered(population.parasites, symbols=3)
        for batch in range(self.batches):
            hosts, fitness, gains = self._parasitize(population, rng)
            picks = by_string(hosts, fitness / fitness.sum(axis=1, keepdims=True))
            selected[batch] = picks.mean(axis=0)
            chances[batch] = offspring_chances(picks, run.crossover_rate, run.mutation_rate)
            np.add.at(improved[batch], own, gains[:, 1].mean(axis=0))
            np.add.at(improved_fitness[batch], own, gains[:, 2].mean(axis=0))
        instances, total_fitness = (
            by_schema(by_string(population.hosts[None], weights))[0]
            for weights in (np.ones(count), population.fitness)
        )
        after = by_schema(count * selected)
        mean_fitness = population.fitness.mean()
        return by_schema(count * chances), SchemaState(
            instances, total_fitness, mean_fitness, improved, improved_fitness, after, self.survival
        )

    def cases(self, population: Population, rng: np.random.Generator) -> Iterator[dict[str, Any]]:
        """One row for each bound and group of schemata, with its cases as arrays."""
        expected, state = self.expected(population, rng)
        above_average = state.total_fitness > state.instances * state.mean_fitness + ROUNDING
        own = np.zeros(len(self.short), bool)
        own[numbered(population.parasites, symbols=3)] = True
        groups = {"all": np.ones_like(own), "building blocks": self.short & above_average}
        promised = bounds(state)
        if self.run.has_parasites:
            groups[OWN] = own
        else:
            promised = {"eq. 9": promised["eq. 9"]}
        for name, bound in promised.items():
            tested = np.flatnonzero(np.atleast_2d(bound).mean(axis=0) > 0)
            shortfalls = bound[..., tested] - expected[:, tested]
            shortfall, margin = shortfalls.mean(axis=0), self._margin(shortfalls)
            for group, members in groups.items():
                inside = members[tested]
                fails = shortfall[inside] > margin[inside]
                failed = shortfall[inside][fails]
                yield {
                    "bound": name,
                    "group": group,
                    "cases": inside.sum(),
                    "failures": len(failed),
                    "total_shortfall": failed.sum(),
                    "total_margin": margin[inside].sum(),
                    "largest_shortfall": failed.max(initial=0),
                    "distance": -shortfall[inside],
                    "expected": expected[:, tested[inside]].mean(axis=0),
                    "fails": fails,
                }

    def _margin(self, shortfalls: np.ndarray) -> np.ndarray:
        if self.batches == 1:
            return np.full(shortfalls.shape[1], ROUNDING)
        error = shortfalls.std(axis=0, ddof=1) / np.sqrt(self.batches)
        # An event too rare to be drawn leaves no trace in the error, yet could move every host.
        unseen = self.run.population * -np.log(self.risk) / (self.batches * self.batch_size)
        return -stdtrit(self.batches - 1, self.risk) * error + unseen

    def _parasitize(
        self, population: Population, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        hosts, fitness = (np.repeat(part[None], self.batch_size, axis=0) for part in population[:2])
        gains = np.empty((self.batch_size, 3, len(population.parasites)))
        ledger, rules = Ledger.opened(self.landscape, self.run.length), Rules.of(self.run)
        parasitize_repeatedly(
            self.landscape.function, ledger, hosts, fitness, population.parasites, rules, rng, gains
        )
        return hosts, fitness, gains


def check_bounds(
    histories: dict[str, xr.Dataset],
    seeds: int,
    generations: list[int],
    batches: int,
    batch_size: int,
) -> xr.Dataset:
    """Count failures over the populations of the first `seeds` runs at `generations`.

    Each `row` is a method, a bound and a group of schemata. The `case` dimension lists every case
    of eq. 16 on a schema that a parasite represents.
    """
    runs = {name: SchemaRun.checked(stored_settings(each)) for name, each in histories.items()}
    hosts = max(run.population for run in runs.values())
    edges = np.linspace(-hosts, hosts, BINS + 1)
    rows, own = [], []
    for method, run in runs.items():
        chosen = histories[method]["seed"].values[:seeds]
        times = sorted({min(generation, run.generations) for generation in generations})
        populations = len(chosen) * len(times)
        test = BoundTest(run, batches, batch_size, populations * 3**run.length)
        for seed in chosen:
            trace, _ = evolve(run, test.landscape, seed)
            for now in times:
                population = Population(trace.hosts[now], trace.fitness[now], trace.parasites[now])
                for row in test.cases(population, np.random.default_rng([seed, now, 1])):
                    cases = {name: row.pop(name) for name in ("distance", "expected", "fails")}
                    if (row["bound"], row["group"]) == ("eq. 16", OWN):
                        own.append(pd.DataFrame(cases))
                    distance = (cases["distance"] + ROUNDING).clip(-hosts, hosts)
                    row["cases_at"] = np.histogram(distance, edges)[0]
                    row["failures_at"] = np.histogram(distance[cases["fails"]], edges)[0]
                    rows.append({"method": method, "generation": now, **row})
    result = _totals(pd.DataFrame(rows)).assign_coords(distance=(edges[1:] + edges[:-1]) / 2)
    listed = pd.concat(own, ignore_index=True).add_prefix("case_").rename_axis("case").to_xarray()
    return result.merge(listed).assign(
        populations=populations, schemata=3**run.length, draws=batches * batch_size
    )


def _totals(rows: pd.DataFrame) -> xr.Dataset:
    grouped = rows.groupby(KEYS, sort=False)
    totals = grouped[["cases", "failures", "total_shortfall", "total_margin"]].sum()
    totals["largest_shortfall"] = grouped["largest_shortfall"].max()
    result = totals.reset_index().rename_axis("row").to_xarray()
    for name in ("cases", "failures"):
        counts = [np.sum(list(each), axis=0) for _, each in grouped[f"{name}_at"]]
        result[f"{name}_by_distance"] = (("row", "distance"), counts)
        by_time = rows.pivot_table(name, KEYS, "generation", "sum", 0).loc[totals.index]
        result[f"{name}_by_generation"] = (("row", "generation"), by_time.to_numpy())
    return result.assign_coords(generation=by_time.columns.to_numpy(int))
