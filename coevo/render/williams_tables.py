"""The thesis's tables, with the published values beside ours."""

from typing import Any

import pandas as pd
import xarray as xr

from coevo.analysis.moments import search_mean
from coevo.analysis.outcomes import hardness
from coevo.analysis.results import by_reading, our_rate, published_rate, quality_rates, sizes
from coevo.analysis.statistics import Rate, mean_estimate
from coevo.config.names import method_name
from coevo.config.published import PAGIE_HOGEWEG, WILLIAMS
from coevo.render.table import Table, interval_columns, number

SIZES = {"final_size": "Final hosts", "stable_size": "Stable correct hosts"}


def _success(method: str, theirs: Rate, ours: Rate) -> tuple[dict[str, Any], dict[str, Any]]:
    data = {
        "method": method,
        "published_successes": theirs.successes,
        "published_runs": theirs.runs,
        **interval_columns("published_rate", theirs.estimate()),
        **ours._asdict(),
        **interval_columns("rate", ours.estimate()),
    }
    shown = {
        "Method": method_name(method),
        "Success, published": theirs.text(),
        "Success, ours": ours.text(),
    }
    return data, shown


def table_3_1(outcomes: xr.Dataset, central_start: xr.Dataset) -> Table:
    rows = []
    for method, published in PAGIE_HOGEWEG["methods"].items():
        runs = central_start if method == "coevolution" else outcomes
        data, shown = _success(
            method, published_rate(method, PAGIE_HOGEWEG), our_rate(runs, method)
        )
        size = sizes(runs, method, "final_size").mean()
        data |= {"published_final_size": published["final_size"], "final_size": size}
        shown["Mean nodes, published"] = published["final_size"] or "not reported"
        shown["Mean nodes, ours"] = f"{size:,.0f}"
        rows.append((data, shown))
    return Table.of(rows)


def table_3_2(outcomes: xr.Dataset, quality_clusters: xr.Dataset) -> Table:
    rows = []
    for method in WILLIAMS["methods"]:
        data, shown = _success(method, published_rate(method), our_rate(outcomes, method))
        theirs, ours = quality_rates(quality_clusters, method)
        data |= {"published_high_quality": theirs.successes, "high_quality": ours.successes}
        data |= interval_columns("high_quality_rate", ours.estimate())
        shown |= {"High quality, published": theirs.text(), "High quality, ours": ours.text()}
        rows.append((data, shown))
    return Table.of(rows)


def table_3_3(outcomes: xr.Dataset) -> Table:
    rows = []
    for method, published in WILLIAMS["methods"].items():
        data: dict[str, Any] = {"method": method}
        shown = {"Method": method_name(method)}
        for which, label in SIZES.items():
            ours = pd.Series(sizes(outcomes, method, which))
            for prefix, source, (mean, deviation) in (
                ("published_", "published", published[which] or (None, None)),
                ("", "ours", (ours.mean(), ours.std())),
            ):
                data |= {f"{prefix}{which}_mean": mean, f"{prefix}{which}_sd": deviation}
                shown[f"{label}, {source}"] = _size(mean, deviation)
            data[f"{which}_median"] = ours.median()
            shown[f"{label}, our median"] = number(ours.median(), ",.0f")
        rows.append((data, shown))
    return Table.of(rows)


def _size(mean: float | None, deviation: float | None) -> str:
    return number(mean, ",.0f") + ("" if pd.isna(deviation) else f" ± {deviation:,.0f}")


def stability(outcomes: xr.Dataset, reruns: xr.Dataset, high_quality: float) -> Table:
    rows = []
    for method, published in WILLIAMS["methods"].items():
        counts = {"successes": published["successes"], "high_quality": published["high_quality"]}
        row = _stability_row(method, "published", counts)
        for which, heading in SIZES.items():
            row[1][heading] = _size(*published[which] or (None, None))
        rows.append(row)
        for reading, runs in by_reading(outcomes, reruns).items():
            own = runs.sel({"method": method})
            exact = (own["success"] == 1) & (own["final_true_fitness"] < high_quality)
            counts = {"successes": int(own["success"].sum()), "high_quality": int(exact.sum())}
            data, shown = _stability_row(method, reading, counts)
            for which, heading in SIZES.items():
                nodes = pd.Series(sizes(runs, method, which))
                data |= nodes.agg(["mean", "std", "median"]).add_prefix(f"{which}_").to_dict()
                median = f" ({nodes.median():,.0f})" * (len(nodes) > 1)
                shown[heading] = _size(nodes.mean(), nodes.std()) + median
            if "correct_host_lost" in own:
                lost = Rate.of(own["correct_host_lost"])
                data["lost"], shown["Lost again"] = lost.successes, "{} of {}".format(*lost)
            rows.append((data, shown))
    return Table.of(rows)


def _stability_row(method: str, reading: str, counts: dict[str, int]) -> tuple[dict, dict]:
    headings = {key.replace("_", " ").capitalize(): count for key, count in counts.items()}
    shown = {"Method": method_name(method), "Reading": reading, **headings}
    return {"method": method, "reading": reading, **counts}, shown


def hypotheses(outcomes: xr.Dataset, entropy: xr.Dataset) -> Table:
    measures = {
        ("entropy", "Entropy (bits)"): search_mean(entropy["entropy"], entropy),
        ("hardness_random", "Hardness over random problems (points)"): 100
        * hardness(outcomes, "solved_random"),
        ("hardness_other", "Hardness over all cells' parasites (points)"): 100
        * hardness(outcomes, "solved_any_parasite"),
    }
    rows = []
    for method in WILLIAMS["methods"]:
        data: dict[str, Any] = {"method": method}
        shown = {"Method": method_name(method)}
        for (column, heading), values in measures.items():
            estimate = mean_estimate(values.sel({"method": method}))
            data |= interval_columns(column, estimate)
            shown[heading] = estimate.text(".1f")
        rows.append((data, shown))
    return Table.of(rows)
