"""The generation loop of section 3.3. With no parasites it is the simple genetic algorithm."""

from typing import Any, NamedTuple

import numpy as np
from numba import int64

from coevo.schema.landscapes import Landscape
from coevo.schema.operators import Ledger, Rules, breed, evaluate, parasitize, randomise
from coevo.schema.settings import SchemaRun
from coevo.support.jit import allocating_kernel

BREED, REDRAW, FREEZE = range(3)
HOST_SYMBOLS, PARASITE_SYMBOLS = 2, 3


class Trace(NamedTuple):
    """Every population of one run. The first axis of each array is the generation."""

    hosts: np.ndarray
    fitness: np.ndarray
    parasites: np.ndarray
    parasitized: np.ndarray  # the hosts after parasitizing, and before breeding
    parasitized_fitness: np.ndarray
    gains: np.ndarray  # what `parasitize` returned
    evaluations: np.ndarray


def evolve(run: SchemaRun, landscape: Landscape, seed: int) -> tuple[Trace, Ledger]:
    hosts, parasites = run.population, run.parasites if run.has_parasites else 0
    last = run.generations
    trace = Trace(
        np.empty((last + 1, hosts, run.bits), np.uint8),
        np.empty((last + 1, hosts)),
        np.empty((last + 1, parasites, run.bits), np.uint8),
        np.empty((last, hosts, run.bits), np.uint8),
        np.empty((last, hosts)),
        np.empty((last, 3, parasites)),
        np.empty(last + 1, np.int64),
    )
    ledger = Ledger.opened(landscape, run.bits)
    renew_hosts = REDRAW if run.method == "random_search" else BREED
    renew_parasites = {"host_parasite": BREED, "random_parasites": REDRAW}.get(run.method, FREEZE)
    rng = np.random.default_rng(seed)
    _evolve(landscape.function, ledger, trace, Rules.of(run), renew_hosts, renew_parasites, rng)
    return trace, ledger


@allocating_kernel
def _renew(
    how: int,
    parents: np.ndarray,
    fitness: np.ndarray,
    symbols: int,
    rules: Rules,
    rng: np.random.Generator,
    children: np.ndarray,
) -> None:
    if how == BREED:
        breed(parents, fitness, symbols, rules, rng, children)
    elif how == REDRAW:
        randomise(children, symbols, rng)
    else:
        _assign(children, parents)


@allocating_kernel
def _assign(target: np.ndarray, source: np.ndarray) -> None:
    """`target[:] = source`, which Numba takes seconds to compile."""
    for i in range(source.size):
        target.flat[i] = source.flat[i]


@allocating_kernel
def _evolve(
    function: Any,
    ledger: Ledger,
    trace: Trace,
    rules: Rules,
    renew_hosts: int,
    renew_parasites: int,
    rng: np.random.Generator,
) -> None:
    host_symbols, parasite_symbols = int64(HOST_SYMBOLS), int64(PARASITE_SYMBOLS)
    randomise(trace.hosts[0], host_symbols, rng)
    randomise(trace.parasites[0], parasite_symbols, rng)
    for now in range(len(trace.hosts)):
        for host in range(trace.hosts.shape[1]):
            trace.fitness[now, host] = evaluate(function, ledger, trace.hosts[now, host])
        trace.evaluations[now] = ledger.tally[0].evaluations
        if now == len(trace.hosts) - 1:
            break

        hosts, fitness = trace.parasitized[now], trace.parasitized_fitness[now]
        _assign(hosts, trace.hosts[now])
        _assign(fitness, trace.fitness[now])
        parasites, offspring = trace.parasites[now], trace.parasites[now + 1]
        gains = parasitize(function, ledger, hosts, fitness, parasites, rules, rng)
        _assign(trace.gains[now], gains)

        _renew(renew_hosts, hosts, fitness, host_symbols, rules, rng, trace.hosts[now + 1])
        _renew(renew_parasites, parasites, gains[0], parasite_symbols, rules, rng, offspring)


@allocating_kernel
def parasitize_repeatedly(
    function: Any,
    ledger: Ledger,
    hosts: np.ndarray,
    fitness: np.ndarray,
    parasites: np.ndarray,
    rules: Rules,
    rng: np.random.Generator,
    gains: np.ndarray,
) -> None:
    """Parasitize each of many copies of a population, for Monte Carlo estimates."""
    for i in range(len(hosts)):
        _assign(gains[i], parasitize(function, ledger, hosts[i], fitness[i], parasites, rules, rng))
