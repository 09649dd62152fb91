"""The automata kernel beside CellPyLib and CAX, and whole runs of density classification."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Any

import cellpylib
import numpy as np

import coevo
from benchmarks.commands import cost
from benchmarks.options import Options, Tables
from coevo.domains.automata.simulation import (
    CELLS,
    ENTRIES,
    RADIUS,
    STEPS,
    from_hex,
    solves,
    space_time,
)

GKL = from_hex("005F005F005F005F005FFF5F005FFF5F")
WEIGHTS = 2 ** np.arange(2 * RADIUS, -1, -1)

Classifier = Callable[[np.ndarray], np.ndarray]  # from rings to whether each is solved


def verdicts(rings: np.ndarray, ends: np.ndarray) -> np.ndarray:
    return (ends == (rings.mean(axis=1, keepdims=True) > 0.5)).all(axis=1)


def with_coevo(rule: np.ndarray) -> Classifier:
    return lambda rings: solves(rule[None], rings, np.zeros(len(rings), int), np.arange(len(rings)))


def with_cellpylib(rule: np.ndarray, memoize: bool | str) -> Classifier:
    def goes_on(rows: np.ndarray, step: int) -> bool:
        return step <= STEPS and (len(rows) < 2 or (rows[-1] != rows[-2]).any())

    def end(ring: np.ndarray) -> np.ndarray:
        rows = cellpylib.evolve(
            ring[None], goes_on, lambda cells, *_: rule[cells @ WEIGHTS], RADIUS, memoize
        )
        return rows[-1]

    return lambda rings: verdicts(rings, np.array([end(ring) for ring in rings]))


def with_cax(rule: np.ndarray) -> Classifier:
    """CAX's own automata have radius 1, so this is its driver around a step written in JAX."""
    import jax.numpy as jnp
    from cax.core import ComplexSystem

    class Automaton(ComplexSystem):
        def _step(self, rings: Any, input: Any = None, *, sow: bool = False) -> Any:
            padded = jnp.pad(rings, ((0, 0), (RADIUS, RADIUS)), "wrap")
            entries = sum(int(w) * padded[:, i : i + CELLS] for i, w in enumerate(WEIGHTS))
            return jnp.asarray(rule)[entries]

    automaton = Automaton()
    return lambda rings: verdicts(rings, np.asarray(automaton(rings, num_steps=STEPS)))


def seconds_a_ring(
    library: Callable[..., Classifier], rule: np.ndarray, rings: np.ndarray
) -> float:
    """In CPU time over all threads, since JAX uses several."""
    classify = library(rule)
    np.testing.assert_array_equal(classify(rings), with_coevo(rule)(rings))  # and it compiles
    return min(cost(partial(classify, rings)).cpu for _ in range(3)) / len(rings)


def kernels(seed: int) -> list[dict[str, str]]:
    rng = np.random.default_rng(seed)
    rings = rng.integers(2, size=(3600, CELLS), dtype=np.uint8)  # as many pairs as a generation has
    # No shortcut applies to this rule: it could rest in either state, but never does.
    chaotic = np.r_[0, rng.permutation(ENTRIES - 2) % 2, 1].astype(np.uint8)
    assert all(np.ptp(space_time(chaotic, ring)[-1]) for ring in rings[:100])
    libraries: dict[str, tuple[Callable[..., Classifier], int]] = {
        "coevo": (with_coevo, len(rings)),
        "CellPyLib, memoize=True": (partial(with_cellpylib, memoize=True), 10),
        "CellPyLib, memoize='recursive'": (partial(with_cellpylib, memoize="recursive"), 10),
    }
    if find_spec("cax"):  # JAX is too large for the benchmark's own dependencies
        libraries["CAX"] = (with_cax, 1000)
    return [
        {
            "Library": name,
            "Chaotic rule, ns a ring-step": (
                f"{1e9 * seconds_a_ring(library, chaotic, rings[:count]) / STEPS:,.1f}"
            ),
            "GKL rule, µs a ring": f"{1e6 * seconds_a_ring(library, GKL, rings[:count]):,.2f}",
        }
        for name, (library, count) in libraries.items()
    ]


def runs(seeds: range) -> list[dict[str, str]]:
    rows = []
    for method in ("coevolution", "random"):
        run = partial(coevo.run, method, problem="density")
        run(seeds.start, generations=1)  # compiles
        seconds = [cost(partial(run, seed)).cpu for seed in seeds]
        rows.append(
            {
                "Method": method,
                "Median, s": f"{np.median(seconds):.1f}",
                "Slowest, s": f"{max(seconds):.1f}",
            }
        )
    return rows


def measure(options: Options) -> Tables:
    return {
        "Simulating unbiased rings, in CPU time": kernels(options.seeds.start),
        "A whole run of density classification, in CPU time": runs(options.seeds),
    }
