"""The self-contained HTML reports."""

import base64
from pathlib import Path
from typing import Any

import pandas as pd
import xarray as xr
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from coevo import __version__
from coevo.analysis import departures
from coevo.analysis.outcomes import settings_of
from coevo.analysis.statistics import LEVEL, Rate
from coevo.analysis.verdicts import INCONCLUSIVE, NOT_REPLICATED, NOT_TESTABLE, REPLICATED
from coevo.analysis.williams_results import our_rate, published_rate
from coevo.config.lattice import Settings
from coevo.config.names import method_name

VERDICTS = (REPLICATED, NOT_REPLICATED, INCONCLUSIVE, NOT_TESTABLE)


def replication_report(
    claims: Path,
    files: dict[str, Path],
    texts: dict[str, list[str]],
    williams: dict[str, xr.Dataset],
    sim_jun: dict[str, xr.Dataset],
) -> str:
    table = pd.read_csv(claims, keep_default_na=False, dtype={"section": str, "p_holm": str})
    exhibits, outcomes = _exhibits(files, texts), williams["outcomes"]
    threshold = float(williams["quality_clusters"]["threshold"])
    changed = {
        "williams": departures.from_williams(outcomes, williams["central_start"], threshold),
        "sim_jun": departures.from_sim_jun(sim_jun),
    }
    papers = {}
    for paper, rows in table.groupby("paper", sort=False):
        papers[paper] = {
            "claims": rows.to_dict("records"),
            "counts": {verdict: int((rows["verdict"] == verdict).sum()) for verdict in VERDICTS},
            "by_chance": LEVEL * rows["kind"].isin(["rate", "size"]).sum(),
            "departures": changed[str(paper)],
            "exhibits": [each for each in exhibits if f"/{paper}_" in each["name"]],
        }
    ranked = sorted(outcomes["method"].values, key=lambda method: -our_rate(outcomes, method)[0])
    peaks, bounds = sim_jun["false_peaks"], sim_jun["bounds"].to_dataframe()
    bounds = bounds[(bounds["method"] == "host_parasite") & (bounds["group"] == "all")]
    return _render(
        "replication.html",
        papers=papers,
        rates=[(method_name(m), our_rate(outcomes, m), published_rate(m)) for m in ranked],
        oversize=sum(
            int(williams[k]["oversize_offspring"].sum()) for k in ("outcomes", "central_start")
        ),
        bounds=bounds.set_index("bound").to_dict("index"),
        peaks={
            (method, outcome): Rate.of(peaks[outcome].sel({"method": method}).values)
            .estimate()
            .value
            for method in peaks["method"].values
            for outcome in ("ever", "holds", "ever_in_budget")
        },
    )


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
    exhibits = _exhibits(files, texts)
    return _render(
        "experiment.html", name=name, description=description, points=points, exhibits=exhibits
    )


def _exhibits(files: dict[str, Path], texts: dict[str, list[str]]) -> list[dict[str, Any]]:
    exhibits = []
    for name, path in files.items():
        title, caption = texts[name]
        exhibit = {"name": name, "title": title, "caption": caption, "image": "", "table": ""}
        if path.suffix == ".png":
            exhibit["image"] = base64.b64encode(path.read_bytes()).decode()
        else:
            exhibit["table"] = Markup(path.read_text("utf-8"))  # escaped when it was written
        exhibits.append(exhibit)
    return exhibits


def _render(template: str, **values: Any) -> str:
    loader = PackageLoader("coevo.render")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return environment.get_template(template).render(version=__version__, **values)
