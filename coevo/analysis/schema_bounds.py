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
from coevo.analysis.theorems import KEYS, OWN, SHORT, SHORTS, SchemaState, bounds, short_kind
from coevo.history.file import stored_settings
from coevo.schema.algorithm import evolve, parasitize_repeatedly
from coevo.schema.landscapes import landscape
from coevo.schema.operators import Ledger, Rules
from coevo.schema.schemata import defining_length, order, survival
from coevo.schema.settings import SchemaRun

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
        self.order = order(schemata)
        self.size = np.maximum(self.order, defining_length(schemata))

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
        """One row for each bound and group of schemata. Under `each` are its cases, as arrays."""
        expected, state = self.expected(population, rng)
        above_average = state.total_fitness > state.instances * state.mean_fitness + ROUNDING
        own = np.zeros(len(self.order), bool)
        own[numbered(population.parasites, symbols=3)] = True
        blocks = (self.size <= SHORT) & above_average
        groups = {"all": np.ones_like(own), "building blocks": blocks}
        facts = {
            "expected": expected.mean(axis=0),
            "unaided": self.unaided(population),
            "above_average": above_average,
            "order": self.order,
            "size": self.size,
        }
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
                    "each": {"distance": -shortfall[inside], "fails": fails}
                    | {fact: values[tested[inside]] for fact, values in facts.items()},
                }

    def unaided(self, population: Population) -> np.ndarray:
        """The expected instances if the same hosts bred with no parasitizing."""
        hosts, fitness, _ = population
        picks = by_string(hosts[None], fitness / fitness.sum())
        chances = offspring_chances(picks, self.run.crossover_rate, self.run.mutation_rate)
        return by_schema(len(hosts) * chances)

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
    of eq. 16 on a schema that a parasite represents. `aided` and `unaided` are a host-parasite
    run's mean expected instances of each `kind` of schema, with and without parasitizing.
    """
    runs = {name: SchemaRun.checked(stored_settings(each)) for name, each in histories.items()}
    hosts = max(run.population for run in runs.values())
    edges = np.linspace(-hosts, hosts, BINS + 1)
    rows, own, growth = [], [], []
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
                    cases = row.pop("each")
                    if (row["bound"], row["group"]) == ("eq. 16", OWN):
                        own.append(pd.DataFrame(cases))
                    if row["bound"] == "eq. 16":
                        growth += [{"seed": seed, **sums} for sums in _growth(row["group"], cases)]
                    for name, weights in (("cases", None), ("failures", cases["fails"])):
                        counts = np.bincount(cases["order"], weights, run.length + 1)
                        row[f"{name}_by_order"] = counts.astype(int)
                    distance = (cases["distance"] + ROUNDING).clip(-hosts, hosts)
                    row["cases_by_distance"] = np.histogram(distance, edges)[0]
                    row["failures_by_distance"] = np.histogram(distance[cases["fails"]], edges)[0]
                    rows.append({"method": method, "generation": now, **row})
    result = _totals(pd.DataFrame(rows)).assign_coords(distance=(edges[1:] + edges[:-1]) / 2)
    listed = pd.concat(own, ignore_index=True).add_prefix("case_").rename_axis("case").to_xarray()
    sums = pd.DataFrame(growth).groupby(["seed", "kind"]).sum()
    means = sums[["aided", "unaided"]].div(sums["cases"], axis=0).to_xarray()
    result = xr.merge([result, listed, means]).assign_coords(order=np.arange(run.length + 1))
    return result.assign(
        populations=populations, schemata=3**run.length, draws=batches * batch_size
    )


def _growth(group: str, cases: dict[str, np.ndarray]) -> Iterator[dict[str, Any]]:
    """Sums over each kind of above-average schema: the parasites' own, and the short ones."""
    kinds: dict[str, dict[str, Any]] = {
        OWN: {OWN: True},
        "all": {short_kind(most): cases["size"] <= most for most in SHORTS},
    }
    for kind, members in kinds.get(group, {}).items():
        chosen = cases["above_average"] & members
        aided, unaided = (cases[name][chosen].sum() for name in ("expected", "unaided"))
        yield {"kind": kind, "cases": chosen.sum(), "aided": aided, "unaided": unaided}


def _totals(rows: pd.DataFrame) -> xr.Dataset:
    grouped = rows.groupby(KEYS, sort=False)
    totals = grouped[["cases", "failures", "total_shortfall", "total_margin"]].sum()
    totals["largest_shortfall"] = grouped["largest_shortfall"].max()
    result = totals.reset_index().rename_axis("row").to_xarray()
    for name in ("cases", "failures"):
        for by in ("distance", "order"):
            counts = [np.sum(list(each), axis=0) for _, each in grouped[f"{name}_by_{by}"]]
            result[f"{name}_by_{by}"] = (("row", by), counts)
        by_time = rows.pivot_table(name, KEYS, "generation", "sum", 0).loc[totals.index]
        result[f"{name}_by_generation"] = (("row", "generation"), by_time.to_numpy())
    return result.assign_coords(generation=by_time.columns.to_numpy(int))
