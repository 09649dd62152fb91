"""Expression trees on the lattice. A host is the index of its tree in the run's pool."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from coevo.domains.trees import notation
from coevo.domains.trees.baselines import baseline_errors
from coevo.domains.trees.evaluation import Evaluator
from coevo.domains.trees.moves import GridMoves
from coevo.domains.trees.pool import Pool
from coevo.domains.trees.primitives import to_stored
from coevo.domains.trees.run import TreeRun, cache_slots, memory, pool_capacity
from coevo.domains.trees.spines import NOTHING
from coevo.domains.trees.splits import training_and_test
from coevo.domains.trees.tape import BLOCK
from coevo.domains.trees.uncached import evaluate_pairs, evaluate_tree
from coevo.domains.trees.variation import Variation
from coevo.errors import InputError
from coevo.lattice.domain import Domain
from coevo.lattice.scores import Scores
from coevo.lattice.user.code import UserCode

# These were measured. They trade time against memory and cannot change a result.
LIVE_TREES_PER_SLOT = 6
GROWTH_UNTIL_COLLECTION, GARBAGE_BYTES_PER_CELL = 1.5, 600
BLOCK_CACHE_BYTES = 2**24


class Trees(Domain):
    block = BLOCK

    def __init__(self, run: TreeRun, rng: np.random.Generator, code: UserCode) -> None:
        self.run, self.rng = run, rng
        self.problems, self.held_out = training_and_test(run.problem, run.held_out, code.objects)
        self.problems.check_tolerance(run.tolerance)
        self.problem_count, self.variables = len(self.problems), self.problems.variables
        self.memory = memory(run, self.problem_count, len(self.variables))
        self.memory.check()  # before the pool is reserved
        self.pool = Pool(*pool_capacity(run))
        self.variation = Variation(self.pool, len(self.variables), run, rng)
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
        return self.variation.random_trees(count)

    def crossover(self, hosts: np.ndarray, cells: np.ndarray, partners: np.ndarray) -> None:
        self.variation.crossover(hosts, cells, partners)

    def mutate(self, hosts: np.ndarray, cells: np.ndarray) -> None:
        self.variation.mutate(hosts, cells)

    def graft(self, hosts: np.ndarray, subtrees: np.ndarray) -> np.ndarray:
        """Each host, with a random subtree replaced by the one given for it."""
        hosts = self.checked_hosts(hosts, np.size(hosts), "graft").copy()
        self.variation.graft(hosts, self.checked_hosts(subtrees, len(hosts), "graft"))
        return hosts

    def parse(self, text: str) -> int:
        """The host that `text` spells in prefix notation."""
        return int(self.pool.add(*notation.parse(text, self.variables))[0])

    def checked_hosts(self, hosts: Any, count: int, origin: str) -> np.ndarray:
        trees = np.asarray(hosts)
        if trees.shape != (count,) or trees.dtype.kind not in "iu":
            raise InputError(
                f"{origin}: expected {count} hosts, and got {trees.dtype} of shape {trees.shape}"
            )
        if count and not NOTHING < trees.min() <= trees.max() < self.pool.count:
            raise InputError(f"{origin}: these numbers are not hosts of this generation")
        return trees.astype(np.int64, copy=False)

    def same(self, hosts: np.ndarray, others: np.ndarray) -> np.ndarray:
        return self.pool.same(hosts, others)

    def sizes(self, hosts: np.ndarray) -> np.ndarray:
        return self.pool.sizes(hosts)

    def text(self, host: Any) -> str:
        nodes, (root,) = self.pool.nodes(np.array([host]))
        return notation.spell(nodes, root, self.variables)

    def keep_hosts(self, hosts: np.ndarray, remembered: list[Any]) -> np.ndarray:
        allowed = GROWTH_UNTIL_COLLECTION * self._live_bytes + GARBAGE_BYTES_PER_CELL * len(hosts)
        if self.pool.nbytes <= allowed:
            return hosts
        moved = self.pool.collect(np.append(hosts, remembered).astype(np.int64))
        remembered[:] = moved[remembered].astype(np.int64)
        if self.evaluator:
            self.evaluator.follow(moved)
        self._live_trees, self._live_bytes = self.pool.count, self.pool.nbytes
        return moved[hosts].astype(np.int64)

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
        return evaluate_pairs(self.pool, self.problems.points, hosts, which, problems)

    def score(self, hosts: np.ndarray, rows: np.ndarray, scores: Scores) -> None:
        if not self.evaluator:
            slots = cache_slots(self.run, len(scores.problems))
            self.evaluator = Evaluator(self.pool, self.problems.points[:, scores.problems], slots)
        self.evaluator.use_slots(2 * self.run.cells + self._live_trees // LIVE_TREES_PER_SLOT)
        self.evaluator.score(hosts, rows, scores)

    def score_blocks(self, hosts: np.ndarray, blocks: Iterable[Scores]) -> Iterator[Scores]:
        # A tree remembers one cached value, so other problems than the monitor need a copy.
        pool, trees = self.pool.copy_of(hosts)
        for scores in blocks:
            slots = min(pool.count, BLOCK_CACHE_BYTES // (8 * scores.width))
            evaluator = Evaluator(pool, self.problems.points[:, scores.problems], slots)
            evaluator.score(trees, np.arange(len(trees)), scores)
            pool.forget_values()
            yield scores

    # The history

    def report(self, final: Any, best: Any) -> dict[str, Any]:
        report: dict[str, Any] = {"oversize_offspring": self.variation.refused}
        if len(self.held_out):
            for name, tree in (("held_out_error", final), ("best_found_held_out_error", best)):
                outputs = evaluate_tree(self.pool, tree, self.held_out.points)
                with np.errstate(over="ignore"):
                    report[name] = self.held_out.errors(outputs).mean()
        if len(self.held_out) or not self.run.problem.formula:
            report |= baseline_errors(self.problems, self.held_out)
        return report

    def archive(self, best_hosts: np.ndarray, monitor: np.ndarray) -> dict[str, Any]:
        """The best hosts still share their subtrees, which keeps them small on disk."""
        nodes, roots = self.pool.nodes(best_hosts)
        return {
            "best_host": roots,
            "node_symbol": to_stored(nodes["symbol"]),
            "node_constant": nodes["constant"],
            "node_left": nodes["left"],
            "node_right": nodes["right"],
            **dict(zip(self.variables, self.problems.points[:, monitor], strict=True)),
            "target": self.problems.targets[monitor],
        }
