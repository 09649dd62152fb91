"""Expression trees on the lattice. A host is the number of its tree in the run's pool."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from coevo.domains.trees import notation
from coevo.domains.trees.baselines import baseline_errors
from coevo.domains.trees.evaluation import Evaluator
from coevo.domains.trees.fitting.fitter import Fitter
from coevo.domains.trees.moves import GridMoves
from coevo.domains.trees.numbering import Numbering
from coevo.domains.trees.pool import Pool
from coevo.domains.trees.primitives import to_stored
from coevo.domains.trees.run import TreeRun, cache_slots, memory, pool_capacity
from coevo.domains.trees.spines import NOTHING
from coevo.domains.trees.splits import training_and_test
from coevo.domains.trees.tape import BLOCK
from coevo.domains.trees.uncached import evaluate_pairs, evaluate_tree
from coevo.domains.trees.variation import Variation
from coevo.errors import InputError
from coevo.lattice.domain import Domain, Met
from coevo.lattice.kept import current
from coevo.lattice.scores import Scores
from coevo.lattice.user.code import UserCode

# These were measured. They trade time against memory and cannot change a result.
LIVE_TREES_PER_SLOT = 6
GROWTH_UNTIL_COLLECTION, GARBAGE_BYTES_PER_CELL = 1.5, 600
BLOCK_CACHE_BYTES = 2**24

_trees = Numbering.trees


class Trees(Domain):
    block = BLOCK

    def __init__(self, run: TreeRun, rng: np.random.Generator, code: UserCode) -> None:
        self.run, self.rng = run, rng
        self.problems, self.held_out = training_and_test(run.problem, run.held_out, code.objects)
        self.problems.check_tolerance(run.tolerance)
        self.problem_count, self.variables = len(self.problems), self.problems.variables
        self.memory = memory(run, self.problem_count, len(self.variables))
        self.memory.check()  # before the pool is reserved
        self.pool = Pool(*pool_capacity(run), run.table)
        self.numbering = Numbering(self.pool, f"{run.seed} {run.definition} {run.problem}")
        self.variation = Variation(self.pool, len(self.variables), run, rng)
        self.fitter = None
        if run.fit_constants:
            self.fitter = Fitter(self.pool, self.problems, run.fit_rows, run.largest)
        self.evaluator: Evaluator | None = None  # on the monitor, once that is known
        self._live_trees = self._live_bytes = 0

    @property
    def inputs(self) -> np.ndarray:
        return self.problems.points.T

    @property
    def targets(self) -> np.ndarray:
        return self.problems.targets

    # Hosts

    def random_hosts(self, count: int) -> np.ndarray:
        return self.numbering.numbers(self.variation.random_trees(count))

    def first_hosts(self, count: int) -> np.ndarray:
        hosts = self.random_hosts(count)
        if given := notation.initial_hosts(self.run, self.variables):
            trees = np.concatenate([self.pool.add(*host) for host in given])
            hosts[self.rng.choice(count, len(trees), replace=False)] = self.numbering.numbers(trees)
        return hosts

    def crossover(self, hosts: np.ndarray, cells: np.ndarray, partners: np.ndarray) -> None:
        self.variation.crossover(trees := _trees(hosts), cells, _trees(partners))
        hosts[:] = self.numbering.numbers(trees)

    def mutate(self, hosts: np.ndarray, cells: np.ndarray) -> None:
        self.variation.mutate(trees := _trees(hosts), cells)
        hosts[:] = self.numbering.numbers(trees)

    def graft(self, hosts: np.ndarray, subtrees: np.ndarray) -> np.ndarray:
        """Each host, with a random subtree replaced by the one given for it."""
        trees = _trees(self.checked_hosts(hosts, np.size(hosts), "graft"))
        grafts = _trees(self.checked_hosts(subtrees, len(trees), "graft"))
        self.variation.graft(trees, grafts)
        return self.numbering.numbers(trees)

    def parse(self, text: str) -> int:
        """The host that `text` spells, in infix or prefix notation."""
        names = self.variables, self.pool.table
        trees = self.pool.add(*notation.parse(notation.as_prefix(text, *names), *names))
        return int(self.numbering.numbers(trees)[0])

    def trained(
        self, hosts: np.ndarray, parents: np.ndarray | None, parasites: Met
    ) -> tuple[np.ndarray, int]:
        if not self.fitter:
            return hosts, 0
        trees = _trees(hosts)
        before = trees.copy() if parents is None else _trees(parents)
        cells = np.flatnonzero(~self.pool.same(trees, before) | (parents is None))
        rows = self.fitter.rows(self.rng, parasites(cells))
        fitted, evaluations = self.fitter.fit(trees[cells], rows, self.run.fit_steps)
        self.variation.refused += int((is_refused := fitted == NOTHING).sum())
        trees[cells] = np.where(is_refused, before[cells], fitted)
        return self.numbering.numbers(trees), evaluations

    def checked_hosts(self, hosts: Any, count: int, origin: str) -> np.ndarray:
        numbers = np.asarray(current(hosts, "hosts", self, origin))
        if numbers.shape != (count,) or (count and numbers.dtype.kind not in "iu"):
            found = f"{numbers.dtype} of shape {numbers.shape}"
            raise InputError(f"{origin}: expected {count} hosts, and got {found}")
        self.numbering.check(numbers := numbers.astype(np.int64, copy=False), origin)
        return numbers

    def same(self, hosts: np.ndarray, others: np.ndarray) -> np.ndarray:
        return self.pool.same(_trees(hosts), _trees(others))

    def sizes(self, hosts: np.ndarray) -> np.ndarray:
        return self.pool.sizes(_trees(self.checked_hosts(hosts, np.size(hosts), "sizes")))

    def text(self, host: Any) -> str:
        number = np.ravel(current(host, "hosts", self, "text"))
        nodes, (root,) = self.pool.nodes(_trees(self.checked_hosts(number, 1, "text")))
        return notation.spell(nodes, root, self.variables, self.pool.table)

    def preserve_hosts(self, hosts: np.ndarray) -> np.ndarray:
        return _trees(hosts)

    def revive_hosts(self, lasting: np.ndarray) -> np.ndarray:
        return self.numbering.numbers(lasting)

    def carry_hosts(self, hosts: np.ndarray) -> np.ndarray:
        trees = _trees(hosts)
        allowed = GROWTH_UNTIL_COLLECTION * self._live_bytes + GARBAGE_BYTES_PER_CELL * len(hosts)
        if self.pool.nbytes > allowed:
            self._collect([trees, *(kept.lasting for kept in self.kept["hosts"])])
        self.numbering.advance()
        return self.numbering.numbers(trees)

    def _collect(self, live: list[np.ndarray]) -> None:
        """Free all other trees, and renumber these in place."""
        moved = self.pool.collect(np.concatenate(live))
        for trees in live:
            trees[:] = moved[trees]
        if self.evaluator:
            self.evaluator.follow(moved)
        self._live_trees, self._live_bytes = self.pool.count, self.pool.nbytes

    # Problems

    def draw(self, count: int) -> np.ndarray:
        return self.rng.integers(self.problem_count, size=count)

    def first_parasites(self, count: int) -> np.ndarray:
        if self.run.parasite_start is None:
            return self.draw(count)
        return np.full(count, self.problems.index_of(self.run.parasite_start))

    def move(self, problems: np.ndarray) -> np.ndarray:
        return self._moves.move(problems, self.rng.integers(self._moves.count, size=len(problems)))

    @cached_property
    def _moves(self) -> Any:
        if self.problems.grid_shape:
            return GridMoves(self.problems.grid_shape, self.run.parasite_step)
        from coevo.domains.trees.nearby import Nearby

        return Nearby(self.problems.points, self.run.nearby_points)

    # Evaluation

    def outputs(self, hosts: np.ndarray, which: np.ndarray, problems: np.ndarray) -> np.ndarray:
        return evaluate_pairs(self.pool, self.problems.points, _trees(hosts), which, problems)

    def score(self, hosts: np.ndarray, rows: np.ndarray, scores: Scores) -> None:
        if not self.evaluator:
            slots = cache_slots(self.run, len(scores.problems))
            self.evaluator = Evaluator(self.pool, self.problems.points[:, scores.problems], slots)
        self.evaluator.use_slots(2 * self.run.cells + self._live_trees // LIVE_TREES_PER_SLOT)
        self.evaluator.score(_trees(hosts), rows, scores)

    def score_blocks(self, hosts: np.ndarray, blocks: Iterable[Scores]) -> Iterator[Scores]:
        # A tree remembers one cached value, so other problems than the monitor need a copy.
        pool, trees = self.pool.copy_of(_trees(hosts))
        for scores in blocks:
            slots = min(pool.count, BLOCK_CACHE_BYTES // (8 * scores.width))
            evaluator = Evaluator(pool, self.problems.points[:, scores.problems], slots)
            evaluator.score(trees, np.arange(len(trees)), scores)
            pool.forget_values()
            yield scores

    # The history

    def held_out_error(self, host: Any) -> float | None:
        if not len(self.held_out):
            return None
        outputs = evaluate_tree(self.pool, int(_trees(host)), self.held_out.points)
        with np.errstate(over="ignore"):
            return self.held_out.errors(outputs).mean()

    def report(self, final: Any, best: Any) -> dict[str, Any]:
        report: dict[str, Any] = {"oversize_offspring": self.variation.refused}
        if len(self.held_out):
            report["held_out_error"] = self.held_out_error(final)
            report["best_found_held_out_error"] = self.held_out_error(best)
        if len(self.held_out) or not self.run.problem.formula:
            report |= baseline_errors(self.problems, self.held_out)
        return report

    def archive(self, best_hosts: np.ndarray, monitor: np.ndarray) -> dict[str, Any]:
        """The best hosts still share their subtrees, which keeps them small on disk."""
        nodes, roots = self.pool.nodes(_trees(best_hosts))
        return {
            "best_host": roots,
            "node_symbol": to_stored(nodes["symbol"]),
            "node_constant": nodes["constant"],
            "node_left": nodes["left"],
            "node_right": nodes["right"],
            **dict(zip(self.variables, self.problems.points[:, monitor], strict=True)),
            "target": self.problems.targets[monitor],
        }
