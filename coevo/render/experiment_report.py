"""The report of any spatial experiment."""

from pathlib import Path

import xarray as xr

from coevo.analysis.outcomes import settings_of
from coevo.config.lattice import Settings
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
        changes = {k: each[k] for each in used for k in thesis if each[k] != thesis[k]}
        problem = used[0]["problem"]
        points.append(
            {
                "name": point,
                "problem": problem["formula"] or f"{problem['target']} in {problem['csv']}",
                "seeds": data["seed"].values,
                "changes": changes,
            }
        )
    exhibits = load_exhibits(files, texts)
    return render_page(
        "experiment.html", name=name, description=description, points=points, exhibits=exhibits
    )
