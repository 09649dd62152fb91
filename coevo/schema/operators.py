"""Evaluating, breeding and parasitizing a population of strings (sections 2 and 3.3)."""

from typing import Any, NamedTuple

import numpy as np

from coevo.schema.landscapes import Landscape
from coevo.schema.schemata import ANY
from coevo.schema.settings import SchemaSettings
from coevo.support.jit import allocating_kernel, helper

NEVER = -1
TALLY = np.dtype([("evaluations", "i8"), ("to_optimum", "i8"), ("best_fitness", "f8")])


class Rules(NamedTuple):
    crossover_rate: float
    mutation_rate: float
    elite: bool
    sample_size: int
    replace_all: bool
    square_gains: bool

    @classmethod
    def of(cls, settings: SchemaSettings) -> "Rules":
        return cls(
            settings.crossover_rate,
            settings.mutation_rate,
            settings.elite,
            settings.sample_size,
            settings.replace == "all_improved",
            settings.gains == "sum_of_squares",
        )


class Ledger(NamedTuple):
    """The account of every evaluation in a run."""

    parameter: int
    optimum: float
    memo: np.ndarray
    tally: np.ndarray
    best: np.ndarray

    @classmethod
    def opened(cls, landscape: Landscape, length: int) -> "Ledger":
        tally = np.array([(0, NEVER, -np.inf)], TALLY)
        return cls(*landscape[1:], tally, np.zeros(length, np.uint8))


@helper
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    for i in range(len(source)):
        target[i] = source[i]


@helper
def evaluate(function: Any, ledger: Ledger, string: np.ndarray) -> float:
    """The only place where fitness is computed, and so the only place where it is counted."""
    fitness, tally = function(string, ledger.parameter, ledger.memo), ledger.tally[0]
    tally.evaluations += 1
    if fitness > tally.best_fitness:
        tally.best_fitness = fitness
        _copy(string, ledger.best)
        if fitness >= ledger.optimum and tally.to_optimum == NEVER:
            tally.to_optimum = tally.evaluations
    return fitness


@allocating_kernel
def randomise(strings: np.ndarray, symbols: int, rng: np.random.Generator) -> None:
    for i in range(strings.size):
        strings.flat[i] = int(rng.random() * symbols)


@allocating_kernel
def roulette(fitness: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Draws with replacement, in proportion to fitness; uniform if every fitness is zero."""
    wheel = np.cumsum(fitness if fitness.any() else np.ones(len(fitness)))
    chosen = np.empty(count, np.int64)
    for i in range(count):
        spin, low, span = rng.random() * wheel[-1], 0, len(wheel)
        while span > 1:  # a binary search without the branches of `searchsorted`
            half = span // 2
            low += half * (wheel[low + half - 1] <= spin)
            span -= half
        chosen[i] = low
    return chosen


@allocating_kernel
def breed(
    parents: np.ndarray,
    fitness: np.ndarray,
    symbols: int,
    rules: Rules,
    rng: np.random.Generator,
    children: np.ndarray,
) -> None:
    """Roulette selection, one-point crossover and mutation to one of the other symbols."""
    count, length = parents.shape
    chosen = roulette(fitness, count + count % 2, rng)
    for pair in range(0, count, 2):
        cut = length
        if rng.random() < rules.crossover_rate:
            cut = 1 + int(rng.random() * (length - 1))
        for child in range(pair, min(pair + 2, count)):
            head, tail = chosen[child], chosen[child ^ 1]
            for position in range(length):
                symbol = parents[head if position < cut else tail, position]
                if rng.random() < rules.mutation_rate:
                    symbol = (symbol + 1 + int(rng.random() * (symbols - 1))) % symbols
                children[child, position] = symbol
    if rules.elite:
        _copy(parents[fitness.argmax()], children[0])


@allocating_kernel
def parasitize(
    function: Any,
    ledger: Ledger,
    hosts: np.ndarray,
    fitness: np.ndarray,
    parasites: np.ndarray,
    rules: Rules,
    rng: np.random.Generator,
) -> np.ndarray:
    """Let the parasites act in turn on `hosts` and `fitness`, which change in place.

    Returns three rows with a column for each parasite: its fitness (eq. 11), the number of
    samples that it improved (eq. 13), and the sum of their new fitness (eq. 14).
    """
    results = np.zeros((3, len(parasites)))
    order = np.arange(len(hosts))
    trials = np.empty((rules.sample_size, hosts.shape[1]), np.uint8)
    for parasite in range(len(parasites)):
        most_improved, largest_gain, its_fitness = NEVER, 0.0, 0.0
        for sample in range(rules.sample_size):
            other = sample + int(rng.random() * (len(hosts) - sample))
            order[sample], order[other] = order[other], order[sample]
            host = order[sample]
            for position in range(hosts.shape[1]):
                symbol, own = parasites[parasite, position], hosts[host, position]
                trials[sample, position] = own if symbol == ANY else symbol
            trial_fitness = evaluate(function, ledger, trials[sample])
            gain = trial_fitness - fitness[host]
            if gain <= 0:
                continue
            results[0, parasite] += gain * gain if rules.square_gains else gain
            results[1, parasite] += 1
            results[2, parasite] += trial_fitness
            if rules.replace_all:
                _copy(trials[sample], hosts[host])
                fitness[host] = trial_fitness
            elif gain > largest_gain:
                most_improved, largest_gain, its_fitness = sample, gain, trial_fitness
        if most_improved != NEVER:
            _copy(trials[most_improved], hosts[order[most_improved]])
            fitness[order[most_improved]] = its_fitness
    return results
