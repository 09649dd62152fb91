"""A data set of any length, on which no run stops early."""

from pathlib import Path

import numpy as np

INPUTS = 10


def friedman(rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Friedman's first problem: five inputs that matter, five that do not, and noise."""
    rng = np.random.default_rng(0)
    X = rng.random((rows, INPUTS))
    a, b, c, d, e = X.T[:5]
    return X, 10 * np.sin(np.pi * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e + rng.normal(
        size=rows
    )


def write_csv(path: Path, X: np.ndarray, y: np.ndarray) -> dict[str, str]:
    """Write every digit, and return the problem's entry for a config."""
    header = ",".join([*(f"x{i}" for i in range(INPUTS)), "y"])
    np.savetxt(path, np.c_[X, y], "%.17g", ",", header=header, comments="")
    return {"csv": str(path), "target": "y"}
