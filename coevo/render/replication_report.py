"""The report on both papers."""

from pathlib import Path

import pandas as pd
import xarray as xr

from coevo.analysis import departures
from coevo.analysis.statistics import LEVEL, Rate
from coevo.claims.verdicts import INCONCLUSIVE, NOT_REPLICATED, NOT_TESTABLE, REPLICATED
from coevo.claims.williams_results import our_rate, published_rate
from coevo.config.names import method_name
from coevo.render.pages import load_exhibits, render_page

VERDICTS = (REPLICATED, NOT_REPLICATED, INCONCLUSIVE, NOT_TESTABLE)


def replication_report(
    claims: Path,
    files: dict[str, Path],
    texts: dict[str, list[str]],
    williams: dict[str, xr.Dataset],
    sim_jun: dict[str, xr.Dataset],
) -> str:
    table = pd.read_csv(claims, keep_default_na=False, dtype={"section": str, "p_holm": str})
    exhibits, outcomes = load_exhibits(files, texts), williams["outcomes"]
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
    return render_page(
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
