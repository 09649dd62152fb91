"""Symbolic regression as a scikit-learn estimator."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import check_consistent_length, check_random_state, check_scalar, column_or_1d
from sklearn.utils.validation import check_is_fitted, validate_data

from coevo.analysis.front import undominated
from coevo.domains.trees.data.arrays import finite_table
from coevo.domains.trees.data.variable_names import as_variables
from coevo.errors import InputError
from coevo.regression.choice import Jury, misses
from coevo.regression.scaling import Scaling
from coevo.regression.search import search

if TYPE_CHECKING:
    import sympy

FUNCTIONS = ("+", "-", "*", "%", "sin", "cos", "exp", "log", "sqrt", "square")
FEWEST_ROWS, MOST_ROWS = 4, 10_000
LARGEST = 1e100  # so that sums of squares are finite
# coevo refuses a NaN itself, and says where it is.
AS_FLOATS: dict[str, Any] = {"dtype": np.float64, "ensure_all_finite": False}
OF_INPUTS = AS_FLOATS | {"ensure_min_samples": FEWEST_ROWS}
OF_TARGETS = AS_FLOATS | {"ensure_2d": False}


class Regressor(RegressorMixin, BaseEstimator):
    """Finds a short formula for the target.

    The search ends with an exact formula, after `max_evaluations`, or after `max_time` seconds.
    Only without `max_time` does a `random_state` repeat exactly. `settings` are further keys of
    the config, for its run.

    After `fit`, `formula_` is a SymPy expression and `host_` the same as a `coevo.Host`. `front_`
    lists the formulas that no other beats in both size and validation error.
    """

    def __init__(
        self,
        *,
        functions: Sequence[str] = FUNCTIONS,
        max_size: int = 50,
        max_evaluations: int | None = 50_000_000,
        max_time: float | None = None,
        settings: Mapping[str, Any] | None = None,
        random_state: Any = None,
    ) -> None:
        self.functions, self.max_size, self.settings = functions, max_size, settings
        self.max_evaluations, self.max_time = max_evaluations, max_time
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = self._checked(X, y)
        seed = int(check_random_state(self.random_state).randint(2**31))
        rng = np.random.default_rng(seed)
        sample = rng.choice(len(y), min(len(y), MOST_ROWS), replace=False)
        X, y = X[sample], y[sample]
        scaling = Scaling.of(X, y)
        jury = Jury(*scaling.scaled(X, y), rng)

        limits = {key: getattr(self, key) for key in ("functions", "max_size", "max_evaluations")}
        found = search(*jury.training, seed, self.max_time, limits | dict(self.settings or {}))
        candidates = jury.candidates(found)
        variables = as_variables(getattr(self, "feature_names_in_", candidates[0].variables))
        self.host_, *hosts = (
            scaling.unscaled(host, variables, X) for host in (jury.winner(candidates), *candidates)
        )
        errors = [scaling.unit * misses(host, *jury.validation).mean() for host in candidates]
        table = pd.DataFrame({"size": map(len, hosts), "error": errors, "host": hosts})
        front = undominated(table["size"].to_numpy(), table["error"].to_numpy())
        self.front_ = table.iloc[front].reset_index(drop=True)
        self.target_range_ = np.quantile(y, [0, 0.5, 1])
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The formula's values. Where it overflows or has none, a target that was seen."""
        check_is_fitted(self)
        low, middle, high = self.target_range_
        values = self.host_(validate_data(self, X, reset=False, **AS_FLOATS))
        return np.nan_to_num(values, nan=middle, neginf=low, posinf=high)

    @property
    def formula_(self) -> "sympy.Expr":
        check_is_fitted(self)
        try:
            return self.host_.formula()
        except InputError:  # it has no short form, as a line of a hundred terms has not
            return self.host_.to_sympy()

    def _checked(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        if self.max_time is not None:
            check_scalar(self.max_time, "max_time", Real, min_val=0)
        elif self.max_evaluations is None:
            raise InputError("the search needs a limit: give max_evaluations or max_time")
        X, y = validate_data(self, X, y, validate_separately=(OF_INPUTS, OF_TARGETS))
        y = column_or_1d(y, warn=True)
        check_consistent_length(X, y)
        names = getattr(self, "feature_names_in_", range(X.shape[1]))
        if (
            not -LARGEST < min(X.min(), y.min()) <= max(X.max(), y.max()) < LARGEST
            or np.isnan(y).any()
        ):
            finite_table([*X.T, y], [*(f"X, column {name!r}" for name in names), "y"])
            raise InputError(f"the data has numbers beyond ±{LARGEST:g}; rescale them")
        return X, y
