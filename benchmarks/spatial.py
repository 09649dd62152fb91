"""coevo's whole generations, beside each peer's evaluation of only the hosts that changed."""

from collections import Counter, defaultdict
from typing import Any, cast

import numba
import numpy as np

from benchmarks.options import Options, Tables
from benchmarks.peers import PEERS, well_conditioned
from benchmarks.timing import fastest, spatial_run, timed_run
from coevo.config.published import WILLIAMS
from coevo.domains.trees.domain import Trees
from coevo.domains.trees.primitives import ADD, DIVIDE, MULTIPLY, SUBTRACT
from coevo.domains.trees.tape import LOAD, STEP, run_tape, vectors_for
from coevo.domains.worlds import open_world
from coevo.history.host import Host
from coevo.lattice.evolve import World

SAMPLED_GENERATIONS = {0, 1, 3, 10, 25, *range(50, 501, 50)}
SAMPLED_HOSTS = {"Operon": 16, "gplearn": 4, "DEAP": 4}
PHASES = {
    "11 to 100": slice(11, 101),
    "101 to 300": slice(101, 301),
    "301 to 500": slice(301, 501),
}


class Sampler:
    """Watches a run, and times the peers on some of the hosts that changed."""

    def __init__(self, world: World, peers: tuple[str, ...], counts: Counter) -> None:
        self.problems = cast(Trees, world.domain).problems
        self.peers = {name: PEERS[name](self.problems) for name in peers}
        self.changed_nodes: list[int] = []
        self.per_node: dict[str, dict[int, float]] = defaultdict(dict)
        self.counts, self.rng = counts, np.random.default_rng(0)

    def __call__(self, world: World) -> None:
        hosts, problems = world.hosts, self.problems
        self.changed_nodes.append(hosts.sizes[hosts.changed].sum())
        if world.generation not in SAMPLED_GENERATIONS:
            return
        cells = self.rng.choice(hosts.changed, max(SAMPLED_HOSTS.values()))
        sample = [Host(world.host(cell), problems.variables) for cell in cells]
        comparable = [len(host) > 1 and well_conditioned(host, problems) for host in sample]
        for name, peer in self.peers.items():
            evaluations, nodes = [], 0
            for host, compare in zip(sample[: SAMPLED_HOSTS[name]], comparable, strict=False):
                evaluate = peer.prepare(host)
                self.counts[name, "sampled"] += 1
                if evaluate is None:
                    self.counts[name, "skipped"] += 1
                    continue
                evaluations.append(evaluate)
                nodes += len(host)
                if compare:
                    ours = host(**dict(zip(problems.variables, problems.points, strict=True)))
                    self.counts[name, "compared"] += 1
                    self.counts[name, "agreed"] += np.allclose(
                        evaluate(), ours, rtol=1e-2, atol=1e-6
                    )
            if nodes:
                self.per_node[name][world.generation] = peer.seconds(evaluations) / nodes

    def seconds(self, name: str) -> np.ndarray:
        """A peer's time in each generation: the nodes that changed, at its interpolated rate."""
        rates, generations = self.per_node[name], np.arange(len(self.changed_nodes))
        return np.interp(generations, list(rates), list(rates.values())) * self.changed_nodes


@numba.njit
def _repeat(tape: np.ndarray, vectors: np.ndarray, times: int) -> None:
    no_code = np.zeros((1, 1), np.intp)
    for _ in range(times):
        run_tape(tape, no_code, vectors, vectors.shape[1])


def step_limit(operations: list[int]) -> float:
    """Nanoseconds for a vector step over 676 problems, with its operand in the nearest cache."""
    rng, tape = np.random.default_rng(0), np.zeros(60, STEP)
    tape["operation"], tape["slot"] = [LOAD, *rng.choice(operations, 59)], rng.integers(2, 5, 60)
    vectors = vectors_for(np.ones((3, 676)))
    return fastest(lambda: _repeat(tape, vectors, 10_000), 5) / (10_000 * len(tape)) * 1e9


def measure(options: Options) -> Tables:
    seeds, peers = options.seeds, options.peers
    whole, phases, counts = [], [], Counter[Any]()
    for method in WILLIAMS["methods"]:
        totals = {name: np.zeros(501) for name in ("coevo", *peers)}
        timings, ratios = [timed_run(method, seed) for seed in seeds], []
        for seed, timing in zip(seeds, timings, strict=True):
            with open_world(spatial_run(method, seed)) as world:
                world.evolve(sampler := Sampler(world, peers, counts))
            for name, total in totals.items():
                total[: len(timing.seconds)] += (
                    sampler.seconds(name) if name in peers else timing.seconds
                )
            ratios.append(sampler.seconds("Operon").sum() / timing.seconds.sum())
        ours = totals["coevo"].sum()
        whole.append(
            {
                "Method": method,
                "Seconds a run": f"{ours / len(seeds):.1f}",
                **{name: f"{totals[name].sum() / ours:.0f}×" for name in peers},
                "Operon, single runs": f"{min(ratios):.0f}× to {max(ratios):.0f}×",
                "ns a path step": f"{1e9 * ours / sum(timing.steps for timing in timings):.0f}",
                "Peak MB": f"{max(timing.megabytes for timing in timings):.0f}",
            }
        )
        theirs, mine = totals["Operon"], totals["coevo"]
        phase_ratios = {
            f"Generations {label}": f"{theirs[part].sum() / mine[part].sum():.1f}×"
            for label, part in PHASES.items()
            if mine[part].any()
        }
        phases.append({"Method": method, **phase_ratios})
    limits = {
        "additions": [ADD],
        "divisions": [DIVIDE],
        "an even mix": [ADD, SUBTRACT, MULTIPLY, DIVIDE],
    }
    return {
        "Whole runs: a peer's time over coevo's": whole,
        "Against Operon, by phase": phases,
        "The machine's limit": [
            {"Steps": k, "ns": f"{step_limit(v):.0f}"} for k, v in limits.items()
        ],
        "Sampled hosts": [
            {
                "Peer": name,
                **{
                    k.capitalize(): counts[name, k]
                    for k in ("sampled", "skipped", "compared", "agreed")
                },
            }
            for name in peers
        ],
    }
