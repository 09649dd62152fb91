"""Two simple models that an evolved one has to beat."""

import numpy as np

from coevo.domains.trees.problems import Problems

ROWS_AT_ONCE = 2**15


def baseline_errors(training: Problems, held_out: Problems) -> dict[str, float]:
    """Mean absolute errors of the targets' median, and of a least-squares plane."""
    with np.errstate(all="ignore"):
        constant, (slopes, intercept) = np.median(training.targets), plane(training)
        errors = {}
        for suffix, problems in (("error", training), ("held_out_error", held_out)):
            if len(problems):
                linear = slopes @ problems.points + intercept
                errors[f"constant_{suffix}"] = abs(problems.targets - constant).mean()
                errors[f"linear_{suffix}"] = abs(problems.targets - linear).mean()
    return errors


def plane(problems: Problems) -> tuple[np.ndarray, float]:
    """By the normal equations on standardised inputs, which need no copy of a large data set."""
    points, targets = problems.points, problems.targets
    centre, scale, level = points.mean(axis=1), np.ptp(points, axis=1), targets.mean()
    scale[scale == 0] = 1
    gram, moments = np.zeros((len(points), len(points))), np.zeros(len(points))
    for start in range(0, len(targets), ROWS_AT_ONCE):
        part = slice(start, start + ROWS_AT_ONCE)
        scaled = (points[:, part] - centre[:, None]) / scale[:, None]
        gram += scaled @ scaled.T
        moments += scaled @ (targets[part] - level)
    slopes = np.linalg.lstsq(np.nan_to_num(gram), np.nan_to_num(moments))[0] / scale
    return slopes, level - slopes @ centre
