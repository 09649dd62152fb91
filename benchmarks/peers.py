"""The peers, each behind one call: convert a host, and get a function that evaluates it."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

import numpy as np
import pyoperon
from deap import gp
from gplearn._program import _Program
from gplearn.functions import make_function

from benchmarks.timing import fastest
from coevo.domains.trees.problems import Problems
from coevo.history.host import Host

Evaluation = partial[np.ndarray]


def protected_division(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    with np.errstate(all="ignore"):
        return np.where(b == 0, 1.0, np.divide(a, b))


OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "%": protected_division}


class Peer(ABC):
    @abstractmethod
    def prepare(self, host: Host) -> Evaluation | None:
        """None if the peer cannot hold the host."""

    def seconds(self, evaluations: list[Evaluation]) -> float:
        return sum(fastest(evaluation, 2) for evaluation in evaluations)


class Operon(Peer):
    """float32, and plain division."""

    def __init__(self, problems: Problems) -> None:
        self.points = np.asfortranarray(problems.points.T, np.float32)  # the dataset only views it
        self.data = pyoperon.Dataset(self.points)
        columns = sorted(self.data.Variables, key=lambda variable: variable.Index)
        self.hashes = {name: v.Hash for name, v in zip(problems.variables, columns, strict=True)}
        self.table, self.rows = pyoperon.DispatchTable(), pyoperon.Range(0, len(problems))

    def prepare(self, host: Host) -> Evaluation | None:
        if len(host) > 65_535:
            return None
        nodes = [self._node(token) for token in reversed(host.prefix.split())]
        tree = pyoperon.Tree(nodes).UpdateNodes()
        return partial(pyoperon.Evaluate, self.table, tree, self.data, self.rows)

    def seconds(self, evaluations: list[Evaluation]) -> float:
        """The faster of a call a tree and one call for many, which spares small trees Python."""
        trees = [evaluation.args[1] for evaluation in evaluations]
        copies = 1 + 50_000 // sum(tree.Length for tree in trees)
        batch, results = (
            trees * copies,
            np.empty(copies * len(trees) * len(self.points), np.float32),
        )
        together = fastest(
            partial(pyoperon.EvaluateTrees, batch, self.data, self.rows, results, 1), 2
        )
        return min(together / copies, super().seconds(evaluations))

    def _node(self, token: str) -> pyoperon.Node:
        if token in OPERATIONS:
            return getattr(pyoperon.Node, {"+": "Add", "-": "Sub", "*": "Mul", "%": "Div"}[token])()
        if token not in self.hashes:
            return pyoperon.Node.Constant(float(token))
        node = pyoperon.Node(pyoperon.NodeType.Variable, self.hashes[token])
        node.Value = 1.0
        return node


class Gplearn(Peer):
    def __init__(self, problems: Problems) -> None:
        self.points = np.asfortranarray(problems.points.T)
        self.symbols = {
            name: make_function(function=function, name=name, arity=2, wrap=False)
            for name, function in {
                "+": np.add,
                "-": np.subtract,
                "*": np.multiply,
                "%": protected_division,
            }.items()
        }
        self.symbols |= {name: column for column, name in enumerate(problems.variables)}

    def prepare(self, host: Host) -> Evaluation | None:
        program = _Program.__new__(_Program)  # its constructor wants a whole regressor's settings
        program.program = [
            self.symbols[t] if t in self.symbols else float(t) for t in host.prefix.split()
        ]
        return partial(program.execute, self.points)


class Deap(Peer):
    """With NumPy primitives. Compiling a tree is part of evaluating it, as in every DEAP run."""

    def __init__(self, problems: Problems) -> None:
        self.points, self.primitives = problems.points, gp.PrimitiveSet("host", 2)
        self.symbols = dict(zip(problems.variables, self.primitives.terminals[object], strict=True))
        for index, (token, function) in enumerate(OPERATIONS.items()):
            self.primitives.addPrimitive(function, 2, f"f{index}")
            self.symbols[token] = self.primitives.mapping[f"f{index}"]

    def prepare(self, host: Host) -> Evaluation | None:
        tokens = host.prefix.split()
        tree = gp.PrimitiveTree(
            self.symbols.get(t) or gp.Terminal(float(t), False, object) for t in tokens
        )
        if tree.height >= 200:  # Python's parser refuses deeper nesting
            return None
        return partial(lambda: gp.compile(tree, self.primitives)(*self.points))


PEERS: dict[str, Callable[[Problems], Peer]] = {"Operon": Operon, "gplearn": Gplearn, "DEAP": Deap}


def well_conditioned(host: Host, problems: Problems) -> bool:
    """Whether plain division in float32 comes near the host's values, at every node."""
    stack: list[tuple[np.ndarray, np.ndarray]] = []
    columns = dict(zip(problems.variables, problems.points, strict=True))
    for token in reversed(host.prefix.split()):
        if token in OPERATIONS:
            (a, rough_a), (b, rough_b) = stack.pop(), stack.pop()
            plain = np.divide if token == "%" else OPERATIONS[token]
            exact, rough = OPERATIONS[token](a, b), plain(rough_a, rough_b)
            if not np.allclose(rough, exact, rtol=1e-4, atol=0):
                return False
        else:
            exact = columns[token] if token in columns else np.float64(token)
            rough = exact.astype(np.float32)
        stack.append((exact, rough))
    return True
