"""One host, outside any run: print it, parse it, evaluate it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from coevo.domains.trees.evaluation import Evaluator
from coevo.domains.trees.pool import NOTHING, Pool
from coevo.domains.trees.primitives import CONSTANT, FUNCTION_NAMES, arity, from_stored
from coevo.errors import InputError

if TYPE_CHECKING:
    import sympy
    import xarray as xr

POINTS_AT_ONCE = 2**14
SLOTS = 1024


@dataclass(frozen=True)
class Host:
    """A tree in prefix notation, such as `Host("+ % x y -0.356")`."""

    prefix: str
    variables: tuple[str, ...] = ("x", "y")

    def __post_init__(self) -> None:
        missing = 1
        for position, symbol in enumerate(self.parse()[0].tolist()):
            if not missing:
                raise InputError(f"host: the tree is complete after {position} tokens")
            missing += arity(symbol) - 1
        if missing:
            raise InputError(f"host: the tree lacks {missing} argument(s)")

    @classmethod
    def from_nodes(cls, nodes: Any, root: int, variables: Sequence[str]) -> Self:
        """Read a tree from a table with the columns symbol, constant, left and right."""
        names = (*FUNCTION_NAMES, "", *variables)
        symbols, constants, left, right = (
            nodes[k] for k in ("symbol", "constant", "left", "right")
        )
        tokens, waiting = [], [root]
        while waiting:
            if (node := waiting.pop()) != NOTHING:
                tokens.append(names[symbols[node]] or repr(float(constants[node])))
                waiting += [right[node], left[node]]
        return cls(" ".join(tokens), tuple(variables))

    @classmethod
    def from_history(cls, history: "xr.Dataset", generation: int | None = None) -> Self:
        """A history's final host, or the best host of one generation."""
        variables = tuple(history.attrs["variables"].split())
        if generation is None:
            return cls(history["final_host"].item(), variables)
        if "best_host" not in history:
            raise InputError("this history is a summary; only `record: full` keeps every best host")
        nodes = {k: history[f"node_{k}"].values for k in ("symbol", "constant", "left", "right")}
        nodes["symbol"] = from_stored(nodes["symbol"])
        return cls.from_nodes(nodes, int(history["best_host"][generation]), variables)

    def __str__(self) -> str:
        return self.prefix

    def __len__(self) -> int:
        return len(self.prefix.split())

    def __call__(self, /, **values: ArrayLike) -> np.ndarray:
        """The host's values, exactly as a run computes them, such as `host(x=xs, y=0.2)`."""
        if set(values) != set(self.variables):
            raise InputError(f"the host's variables are {', '.join(self.variables)}; give each one")
        columns = np.broadcast_arrays(*(np.asarray(values[v], float) for v in self.variables))
        points = np.array([column.ravel() for column in columns])
        parsed, results = self.parse(), np.empty(points.shape[1])
        for start in range(0, len(results), POINTS_AT_ONCE):
            pool, part = Pool(), slice(start, start + POINTS_AT_ONCE)
            (tree,) = pool.add(*parsed)
            results[part] = Evaluator(pool, points[:, part], SLOTS).values(tree)
        return results.reshape(columns[0].shape)

    def parse(self) -> tuple[np.ndarray, np.ndarray]:
        """The symbols and constants, in prefix order."""
        known = {name: i for i, name in enumerate((*FUNCTION_NAMES, "", *self.variables))}
        tokens = self.prefix.split()
        try:
            constants = [0.0 if token in known else float(token) for token in tokens]
        except ValueError as error:
            allowed = " ".join(filter(None, known))
            raise InputError(f"host: {error}; tokens are numbers and {allowed}") from None
        return np.array([known.get(token, CONSTANT) for token in tokens]), np.array(constants)

    def to_sympy(self) -> "sympy.Expr":
        """The host as a SymPy expression. Protected functions stay protected."""
        from coevo.domains.trees.symbolic import to_sympy  # SymPy is slow to import

        return to_sympy(self.prefix, self.variables)

    def to_latex(self) -> str:
        from coevo.domains.trees.symbolic import to_latex

        return to_latex(self.prefix, self.variables)
