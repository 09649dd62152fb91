"""Refit candidate formulas on many rows, and choose one on rows that none was fitted to."""

from collections.abc import Callable

import numpy as np

from coevo.domains.trees.baselines import plane
from coevo.domains.trees.problems import from_arrays
from coevo.history.host import Host

VALIDATION_SHARE = 0.25
OUTLYING, TRIMMINGS = 8, 2  # a row is an outlier beyond so many median errors
ROUNDING, EXACT = 1e-9, 1e-6  # of scaled targets
PROBES = 2_000
NEARLY, CLEARLY = 0.5, 2  # in standard errors
NO_GAIN = 0.01  # of the typical error


class Jury:
    """For scaled rows in a random order, of which it keeps the last back for validation."""

    def __init__(self, X: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> None:
        split = len(y) - max(round(VALIDATION_SHARE * len(y)), 1)
        self.X, self.y = X, y
        self.training, self.validation = (X[:split], y[:split]), (X[split:], y[split:])
        # The way from one row to another crosses any pole that lies among the rows.
        first, second = X[rng.integers(len(X), size=(2, PROBES))]
        self.probes = first + rng.random((PROBES, 1)) * (second - first)

    def candidates(self, found: list[Host]) -> list[Host]:
        """A constant, each formula that is sound once refitted, and last a line."""
        line = _trimmed(_line, _line(None, *self.training), *self.training)
        refitted = (_trimmed(Host.fit, host, *self.training) for host in found)
        constant = Host(str(np.median(self.training[1])), line.variables)
        return [constant, *filter(self.is_sound, refitted), line]

    def is_sound(self, host: Host) -> bool:
        """Whether it is exact, or between the rows stays within the targets' own range of them."""
        values, y = host(self.probes), self.y
        is_tame = ((y.min() - np.ptp(y) <= values) & (values <= y.max() + np.ptp(y))).all()
        worst = misses(host, self.X, y).max()
        return bool(worst < (np.inf if is_tame else EXACT))

    def winner(self, candidates: list[Host]) -> Host:
        """The smallest that is about as good as the best and beats the line, refitted on all rows.

        No search has picked the line for its luck, so a formula must beat it clearly, or else on
        the training rows too.
        """
        errors = np.array([misses(host, *self.validation) for host in candidates])
        means, fits = (
            errors.mean(axis=1),
            [misses(host, *self.training).mean() for host in candidates],
        )
        margin = CLEARLY * _standard_errors(errors, -1) * (np.array(fits) > fits[-1] + ROUNDING)
        line_overfits = len(self.training[1]) <= 2 * (self.X.shape[1] + 1)
        contenders = np.flatnonzero((means + margin <= means[-1] + ROUNDING) | line_overfits)
        best = contenders[means[contenders].argmin()]
        slack = NEARLY * _standard_errors(errors, best) + NO_GAIN * np.median(errors[best])
        adequate = contenders[(means <= means[best] + slack + ROUNDING)[contenders]]
        chosen = min((candidates[place] for place in adequate), key=len)
        if chosen is candidates[-1]:
            return _trimmed(_line, chosen, self.X, self.y)
        refitted = _trimmed(Host.fit, chosen, self.X, self.y)
        return refitted if self.is_sound(refitted) else chosen


def misses(host: Host, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    with np.errstate(all="ignore"):
        return np.fmin(abs(host(X) - y), np.inf)


def _standard_errors(errors: np.ndarray, other: int) -> np.ndarray:
    """Of each candidate's difference from another, row by row."""
    return (errors - errors[other]).std(axis=1) / np.sqrt(errors.shape[1])


def _trimmed(fit: Callable[..., Host], host: Host, X: np.ndarray, y: np.ndarray) -> Host:
    """Least squares without the rows that the fit so far misses by far."""
    before = np.zeros(0, bool)
    for _ in range(TRIMMINGS):
        errors = misses(host, X, y)
        usual = errors <= max(OUTLYING * np.median(errors), ROUNDING)
        if not np.array_equal(usual, before):
            host, before = fit(host, X[usual], y[usual]), usual
    return host


def _line(_: Host | None, X: np.ndarray, y: np.ndarray) -> Host:
    """The least-squares plane, which may have more terms than an evolved formula."""
    problems = from_arrays(X, y)
    slopes, intercept = plane(problems)
    terms = (f"+ * {slope} {name}" for slope, name in zip(slopes, problems.variables, strict=True))
    return Host(" ".join([*terms, str(intercept)]), problems.variables)
