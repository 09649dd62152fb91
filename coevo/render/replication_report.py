"""The report on both papers. Its sentences and its order are in `templates/replication.html`."""

from pathlib import Path
from typing import Any

import xarray as xr

from coevo.analysis import departures, outcomes, schema_outcomes
from coevo.analysis.moments import search_mean
from coevo.analysis.responses import rise
from coevo.analysis.results import our_rate, published_rate
from coevo.analysis.statistics import Rate, mean_estimate
from coevo.analysis.theorems import OWN, tested
from coevo.claims.findings import Findings
from coevo.claims.williams_targeting import SHIFT
from coevo.config.names import method_name
from coevo.config.published import WILLIAMS
from coevo.config.replication import REFERENCE
from coevo.render.pages import load_items, render_page

CONFIRMATION = REFERENCE / "experiments" / "confirmation" / "claims.csv"


def replication_report(
    claims: Path,
    files: dict[str, Path],
    texts: dict[str, list[str]],
    williams: dict[str, xr.Dataset],
    sim_jun: dict[str, xr.Dataset],
    summaries: dict[str, xr.Dataset],
    confirmation: Path | None = CONFIRMATION,
) -> str:
    """`confirmation` is the claims file of a second set of runs, with the papers' settings."""
    papers = {"williams": _williams(williams), "sim_jun": _sim_jun(summaries | sim_jun)}
    if not (confirmation and confirmation.exists()) or any(
        p["departures"] for p in papers.values()
    ):
        confirmation = None
    unplaced = {
        f"{path.parent.name}/{path.stem}": {
            **item,
            "target": path.stem,
            "paper": "sim_jun" if path.stem.startswith("sim_jun") else "williams",
        }
        for path, item in zip(files.values(), load_items(files, texts), strict=True)
    }

    def take(*names: str) -> list[dict[str, Any]]:
        """Tables and figures for one place; with no names, all that have no place yet."""
        return [unplaced.pop(name) for name in names or list(unplaced)]

    return render_page(
        "replication.html",
        findings=Findings(claims, confirmation),
        take=take,
        name=method_name,
        **papers,
    )


def _williams(data: dict[str, xr.Dataset]) -> dict[str, Any]:
    runs, clusters = data["outcomes"], data["quality_clusters"]
    methods, threshold = list(WILLIAMS["methods"]), float(clusters["threshold"])
    bits = search_mean(data["entropy"]["entropy"], data["entropy"])
    local, settings = runs.sel({"method": "coevolution"}), outcomes.settings_of(runs, "coevolution")
    return {
        "departures": departures.from_williams(runs, data["central_start"], threshold),
        "settings": settings,
        "own_target": settings["problem"]["formula"] == WILLIAMS["problem"]["formula"],
        "ours": {method: our_rate(runs, method) for method in methods},
        "published": {method: published_rate(method) for method in methods},
        "threshold": threshold,
        "high_quality": Rate.among(clusters["true_fitness"], clusters["high_quality"]),
        "bits": {method: mean_estimate(bits.sel({"method": method})).value for method in methods},
        "solved": {
            kind: mean_estimate(search_mean(local[f"solved_{kind}"], local)).value
            for kind in ("local", "any_parasite", "random")
        },
        "shift": SHIFT,
        "rise": {
            arm: mean_estimate(rise(data["reruns"].sel(arm=arm), "rank_lead", SHIFT))
            for arm in data["reruns"]["arm"].values
        },
        "oversize": sum(
            int(each["oversize_offspring"].sum()) for each in (runs, data["central_start"])
        ),
    }


def _sim_jun(data: dict[str, xr.Dataset]) -> dict[str, Any]:
    def cases(method: str, bound: str, group: str) -> Rate:
        row = tested(data["bounds"], method, bound, group)
        return Rate(int(row["failures"]), int(row["cases"]))

    def share(experiment: str, method: str, outcome: str = "ever") -> float:
        return Rate.of(data[experiment][outcome].sel({"method": method})).estimate().value

    peaks = data["false_peaks"]
    return {
        "departures": departures.from_sim_jun(data),
        "settings": schema_outcomes.settings_of(peaks),
        "eq_9": cases("sga", "eq. 9", "all"),
        "eq_16": cases("host_parasite", "eq. 16", OWN),
        "eq_16_everywhere": cases("host_parasite", "eq. 16", "all"),
        "corrected": cases("host_parasite", "corrected", "all"),
        "shortfall": float(
            tested(data["bounds"], "host_parasite", "eq. 16", OWN)["largest_shortfall"]
        ),
        "share": share,
        "time": {m: schema_outcomes.median_time(peaks, m) for m in peaks["method"].values},
        "longer": {
            name: schema_outcomes.settings_of(summary)["length"]
            for name, summary in data.items()
            if "initial_ones" in summary  # so it is on the false peaks
            and {"sga", "host_parasite", "random_parasites"} <= set(summary["method"].values)
            and name != "false_peaks"
        },
    }
