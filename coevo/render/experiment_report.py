"""The report of any spatial experiment."""

from pathlib import Path

import xarray as xr

from coevo.analysis.outcomes import settings_of
from coevo.lattice.settings import Settings
from coevo.render.pages import load_exhibits, render_page


def experiment_report(
    name: str,
    description: str,
    files: dict[str, Path],
    texts: dict[str, list[str]],
    outcomes: dict[str, xr.Dataset],
) -> str:
    thesis, points = Settings().model_dump(mode="json"), []
    for point, data in outcomes.items():
        used = [settings_of(data, method) for method in data["method"].values]
        changes = {
            key: each[key]
            for each in used
            for key in Settings.model_fields
            if each.get(key) != thesis.get(key)
        }
        problem = used[0]["problem"]
        source = problem.get("domain") or f"{problem['target']} in {problem['csv']}"
        points.append(
            {
                "name": point,
                "problem": problem["formula"] or source,
                "seeds": data["seed"].values,
                "changes": problem.get("parameters", {}) | changes,
            }
        )
    exhibits = load_exhibits(files, texts)
    return render_page(
        "experiment.html", name=name, description=description, points=points, exhibits=exhibits
    )
