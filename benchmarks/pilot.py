"""Choose Operon's settings for each problem of `solution`, on other seeds."""

import numpy as np

from benchmarks.options import Options, Tables
from benchmarks.solution import CONFIG, DESIGN, tally, with_operon


def measure(_: Options) -> Tables:
    rows = []
    for name in CONFIG["problems"]:
        merits, row = {}, {"Problem": name}
        for choice in DESIGN["grid"]:
            result = tally(with_operon(name, choice), name, DESIGN["pilot"])
            merits[choice] = each, error = (
                result.each if result.solutions else np.inf,
                np.median(result.errors),
            )
            figure = f"{each:.3g} s" if result.solutions else f"error {error:.3g}"
            row[choice] = f"{result.solutions}/{len(result.errors)}, {figure}"
        rows.append({**row, "Best": min(merits, key=merits.__getitem__)})
    return {"Operon's runs solved, and its CPU seconds a solution or its largest error": rows}
