"""One host, outside any run: print it, parse it, evaluate it."""

import contextlib
import textwrap
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from coevo.domains.catalogue import classes_for
from coevo.domains.trees import notation
from coevo.domains.trees.data.arrays import columns_of, finite_table, points_of
from coevo.domains.trees.data.variable_names import as_python_reads
from coevo.domains.trees.display.reduction import TooLarge
from coevo.domains.trees.fitting.fitter import NO_FIT, Fitter
from coevo.domains.trees.pool import Pool
from coevo.domains.trees.primitives import BUILT_IN, Primitive, Table, from_stored, table_with
from coevo.domains.trees.problems import Problems
from coevo.domains.trees.run import TreeRun
from coevo.domains.trees.settings import MAX_FITTED_SIZE, TreeSource
from coevo.domains.trees.splits import training_and_test
from coevo.domains.trees.uncached import evaluate_tree
from coevo.errors import InputError
from coevo.history.file import open_history, result_of, stored_settings
from coevo.history.identity import changed_files
from coevo.lattice.run import IN_MEMORY

if TYPE_CHECKING:
    import sympy
    import xarray as xr

    from coevo.domains.trees.display.readable import Formula

LONGEST_LINE = 300
STEPS, LEAST_GAIN = 50, 1e-9  # of a fit


@dataclass(frozen=True, repr=False)
class Host:
    """A tree, from a formula such as `Host("x/y - 0.356")` or from `Host("- % x y 0.356")`."""

    prefix: str
    variables: tuple[str, ...] = ("x", "y")
    points: np.ndarray | None = field(default=None, compare=False)  # variable × problem, if known
    partial: bool = field(default=False, compare=False)  # whether the data has other rows too
    primitives: Mapping[str, str] = field(default_factory=dict, hash=False)  # as in the settings

    def __post_init__(self) -> None:
        if not self.variables:
            raise InputError("host: needs at least one variable")
        object.__setattr__(self, "variables", tuple(self.variables))
        object.__setattr__(self, "prefix", notation.as_prefix(str(self.prefix), *self._names))
        self.parse()

    @property
    def _names(self) -> tuple[tuple[str, ...], Table]:
        return self.variables, table_with(self.primitives)

    @property
    def _functions(self) -> dict[str, Primitive]:
        """An older history can have a variable with the name of a newer function."""
        return {each.name: each for each in self._names[1] if each.name not in self.variables}

    @classmethod
    def from_pool(cls, pool: Pool, tree: int, variables: Sequence[str]) -> Self:
        nodes, (root,) = pool.nodes(np.array([tree]))
        own = {each.name: each.formula for each in pool.table[len(BUILT_IN) :]}
        prefix = notation.spell(nodes, root, variables, pool.table)
        return cls(prefix, tuple(variables), primitives=own)

    @classmethod
    def from_history(
        cls,
        history: "xr.Dataset | str | Path",
        generation: int | Literal["final", "best"] | None = None,
    ) -> Self:
        """A host of a history or its file: a success's stable correct host, or else the best found.

        `generation` asks for the "final" host, the "best" one of all, or one generation's best.
        """
        history = open_history(history) if isinstance(history, str | Path) else history
        data = *_data_of(history), stored_settings(history).get("primitives", {})
        generation = result_of(history) if generation is None else generation
        if generation == "final":
            return cls(history["final_host"].item(), *data)
        if generation == "best" and "best_found_host" in history:
            return cls(history["best_found_host"].item(), *data)
        if "best_host" not in history:
            raise InputError("this history is a summary; only `record: full` keeps every best host")
        roots = history["best_host"].values
        if generation == "best":
            generation = int(history["best_true_fitness"].values.argmin())
        try:
            root = int(roots[generation])
        except IndexError, TypeError:
            allowed = f"'final', 'best' or 0 to {len(roots) - 1}"
            raise InputError(f"generation must be {allowed}, not {generation!r}") from None
        nodes = {k: history[f"node_{k}"].values for k in ("symbol", "constant", "left", "right")}
        nodes["symbol"] = from_stored(nodes["symbol"])
        return cls(notation.spell(nodes, root, data[0], table_with(data[-1])), *data)

    def __repr__(self) -> str:
        if len(self.prefix) <= LONGEST_LINE:
            own = f", primitives={self.primitives!r}" * bool(self.primitives)
            return f"Host({self.prefix!r}, variables={self.variables!r}{own})"
        start = textwrap.shorten(self.prefix[:LONGEST_LINE], 60, placeholder=" ...")
        return f"<Host of {len(self):,} nodes: {start}>"

    def _repr_latex_(self) -> str | None:
        """What a notebook shows. None leaves it to `repr`."""
        with contextlib.suppress(InputError):
            formula = self._formula()
            if len(formula.text()) <= LONGEST_LINE:
                return f"${formula.latex()}${formula.remark}"
        return None

    def __str__(self) -> str:
        return self.prefix

    def __len__(self) -> int:
        return len(self.prefix.split())

    def __call__(self, X: Any = None, /, **values: ArrayLike) -> np.ndarray:
        """The host's values, exactly as a run computes them.

        Give an array of rows × variables, a DataFrame, whose columns are matched by name, or each
        variable's values, as in `host(x=xs, y=0.2)`.
        """
        if X is not None and not values:
            return self._values(points_of(X, self.variables))
        given = {as_python_reads(name): value for name, value in values.items()}
        names = [as_python_reads(name) for name in self.variables]
        if X is not None or set(given) != set(names):
            raise InputError(
                f"the host's variables are {', '.join(self.variables)}; give each one by name, "
                "or else one array or DataFrame"
            )
        try:
            columns = np.broadcast_arrays(*(np.asarray(given[name], float) for name in names))
        except (TypeError, ValueError) as error:
            raise InputError(f"the values of {', '.join(self.variables)}: {error}") from None
        return self._values([column.ravel() for column in columns]).reshape(columns[0].shape)

    def _values(self, columns: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
        pool = Pool(table=self._names[1])
        (tree,) = pool.add(*self.parse())
        return evaluate_tree(pool, tree, columns)

    def fit(self, X: Any, y: Any) -> Self:
        """This host with the constants that give the least squared error, near its own.

        Each term gets a coefficient, and the whole an offset. `X` is as in a call.
        """
        points, (targets,) = (
            points_of(X, self.variables),
            finite_table(columns_of(y, "y")[:1], ["y"]),
        )
        if np.shape(y) not in ((points.shape[1],), (points.shape[1], 1)) or not len(targets):
            raise InputError(f"y has the shape {np.shape(y)}, and needs one value a row of X")
        if len(self) > MAX_FITTED_SIZE:
            raise InputError(f"only a host of up to {MAX_FITTED_SIZE:,} nodes can be fitted")
        return self._fitted(Problems(self.variables, points, targets), STEPS)

    def folded(self) -> Self:
        """This host with its constants multiplied out and added up, so that few are left."""
        nowhere = Problems(self.variables, np.zeros((len(self.variables), 1)), np.zeros(1))
        return self._fitted(nowhere, NO_FIT)

    def _fitted(self, problems: Problems, steps: int) -> Self:
        pool = Pool(table=self._names[1])
        trees, rows = pool.add(*self.parse()), np.arange(len(problems))[None]
        fitter = Fitter(pool, problems, len(problems), 3 * len(self) + 2)
        (tree,), _ = fitter.fit(trees, rows, steps, LEAST_GAIN)
        return replace(self, prefix=self.from_pool(pool, tree, self.variables).prefix)

    def parse(self) -> tuple[np.ndarray, np.ndarray]:
        """The symbols and constants, in prefix order."""
        return notation.parse(self.prefix, *self._names)

    def formula(self, X: Any = None) -> "sympy.Expr":
        """A short SymPy expression with ordinary division, checked against the host.

        It holds on every row of the run's data, or of `X`; with neither, on random points.
        A warning says where protection makes the host differ, and if some rows went unchecked.
        """
        try:
            formula = self._formula(X)
        except TooLarge as error:
            raise InputError(f"the host is too large for a formula: {error}") from None
        has_data = X is not None or self.points is not None or self.partial
        if note := "; ".join(filter(None, [formula.scope * has_data, formula.note])):
            warnings.warn(f"formula: {note}", stacklevel=2)
        return formula.expression

    def describe(self) -> str:
        """One line: the formula, with its numbers rounded and any note, or why there is none."""
        try:
            formula = self._formula()
        except TooLarge:
            formula = None
        except InputError as error:
            return f"a tree of {len(self):,} nodes; {error}"
        if formula is None or len(formula.text()) > LONGEST_LINE:
            return f"a tree of {len(self):,} nodes, too large for a short formula"
        return formula.text() + formula.remark

    def _formula(self, X: Any = None) -> "Formula":
        from coevo.domains.trees.display.readable import find_formula  # SymPy is slow to import

        points = self.points if X is None else points_of(X, self.variables)
        partial = self.partial and X is None
        return find_formula(
            self.prefix, self._functions, self.variables, points, partial, self._values
        )

    def to_sympy(self) -> "sympy.Expr":
        """The host as a SymPy expression. Protected functions stay protected."""
        from coevo.domains.trees.display.symbolic import to_sympy

        return to_sympy(self.prefix, self._functions, self.variables)

    def to_latex(self) -> str:
        from coevo.domains.trees.display.symbolic import to_latex

        return to_latex(self.prefix, self._functions, self.variables)


def _data_of(history: "xr.Dataset") -> tuple[tuple[str, ...], np.ndarray | None, bool]:
    """The variables, the rows that can be had, and whether the data has others.

    A history holds only the monitored rows, and a summary none. Its settings may lead to the rest.
    """
    if "settings" not in history.attrs:
        raise InputError("a host comes from one run: give what coevo.run returns, or its file")
    settings = stored_settings(history)
    if history.attrs["engine"] != "spatial" or classes_for(settings["problem"])[0] is not TreeRun:
        raise InputError("this history's hosts are not trees")
    source, held_out = TreeSource.stored(settings["problem"]), settings["held_out"]
    variables = tuple(history.attrs.get("variables", "").split())
    is_held = variables and all(name in history.variables for name in variables)
    held = np.array([history[name].values for name in variables]) if is_held else None
    if is_held and not ("monitored_problems" in history or held_out or source.test):
        return variables, held, False
    with contextlib.suppress(InputError):  # the file is gone, or an old name is now reserved
        changed = source.csv and "files_digest" in history.attrs and changed_files(history.attrs)
        if not (changed or source.data or str(source.test).startswith(IN_MEMORY)):
            parts = training_and_test(source, held_out, {})
            if len(variables := variables or parts[0].variables) == len(parts[0].variables):
                return variables, np.hstack([part.points for part in parts]), False
    return variables, held, True
