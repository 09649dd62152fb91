"""The tables for Sim and Jun."""

from typing import Any

import numpy as np
import xarray as xr

from coevo.analysis.schema_outcomes import best_run, found_within, settings_of
from coevo.analysis.statistics import Rate
from coevo.config.names import method_name
from coevo.config.published import SIM_JUN
from coevo.render.table import Table, interval_columns, number
from coevo.schema.cart_pole import INPUTS, MOST_HIDDEN

OUTCOMES = {
    "ever": "Ever, equal generations",
    "holds": "Holds, equal generations",
    "ever_in_budget": "Ever, equal evaluations",
    "holds_in_budget": "Holds, equal evaluations",
    "holds_with_elite": "Holds, with an elite",
}
CONTROLS = ("sga", "sga_equal_cost", "random_parasites", "random_search")


def success(summaries: dict[str, xr.Dataset]) -> Table:
    rows = []
    for name, summary in summaries.items():
        for method in summary["method"].values:
            runs = summary.sel({"method": method})
            cost, count = int(runs["evaluations"][-1]), int(runs["ever"].count())
            data = {"experiment": name, "method": method, "runs": count, "evaluations": cost}
            data["equal_evaluations"] = int(summary["budget"])
            shown = {"Experiment": name, "Method": method_name(method)}
            shown |= {"Runs": f"{count:,}", "Evaluations": f"{cost:,}"}
            for outcome, heading in OUTCOMES.items():
                estimate = Rate.of(runs.get(outcome, np.nan)).estimate()
                data |= interval_columns(outcome, estimate)
                shown[heading] = estimate.text(".0f", 100, "%")
            rows.append((data, shown))
    return Table.of(rows)


def controls(summaries: dict[str, xr.Dataset]) -> Table:
    """The comparisons that the paper does not make. They are findings, and get no verdict."""
    rows = []
    for name, summary in summaries.items():
        methods = summary["method"].values
        if "host_parasite" not in methods or "balances" in summary:
            continue
        settings = settings_of(summary)
        problem = f"{settings['problem'].replace('_', ' ').capitalize()}, {settings['length']} bits"
        for other in CONTROLS:
            if other not in methods or (name, other) == ("false_peaks", "sga"):
                continue
            data: dict[str, Any] = {"experiment": name, "against": other}
            shown = {"Problem": problem, "Against": method_name(other)}
            for outcome, heading in (
                ("ever", "Finds the optimum"),
                ("holds", "Holds it at the end"),
            ):
                ours, theirs = (
                    Rate.of(summary[outcome].sel({"method": m})) for m in ("host_parasite", other)
                )
                mine, its, gap = ours.estimate().value, theirs.estimate().value, ours.minus(theirs)
                data |= {"runs": ours.runs, outcome: mine, f"{outcome}_other": its}
                data |= interval_columns(f"{outcome}_difference", gap)
                shown["Runs"] = f"{ours.runs:,}"
                shown[heading] = f"{mine:.0%} against {its:.0%}: {gap.text('+.0f', 100)} points"
            rows.append((data, shown))
    return Table.of(rows)


def theorems(bounds: xr.Dataset) -> Table:
    rows = []
    totals = bounds.drop_dims([name for name in bounds.dims if name != "row"])
    for row in totals.to_dataframe().to_dict("records"):
        cases, failures = row["cases"] or np.nan, row["failures"] or np.nan
        row["mean_shortfall"] = row.pop("total_shortfall") / failures
        row["mean_margin"] = row.pop("total_margin") / cases
        shown = {
            "Algorithm": method_name(row["method"]),
            "Bound": row["bound"],
            "Schemata": row["group"],
            "Cases": f"{row['cases']:,}",
            "Failures": f"{row['failures']:,} ({number(row['failures'] / cases, '.1%')})",
            "Mean shortfall": number(row["mean_shortfall"], ".2f"),
            "Largest": number(row["largest_shortfall"] or np.nan, ".2f"),
            "Mean margin": number(row["mean_margin"], ".2f") if row["method"] != "sga" else "exact",
        }
        rows.append((row, shown))
    return Table.of(rows)


def table_1(cart_pole: xr.Dataset) -> Table:
    limits, found, best = SIM_JUN["network"], SIM_JUN["found"], best_run(cart_pole)
    lines = [
        ("Input nodes", limits["inputs"], INPUTS),
        ("Output nodes", limits["outputs"], 1),
        ("Fewest hidden nodes", limits["fewest_hidden"], 1),
        ("Most hidden nodes", limits["most_hidden"], MOST_HIDDEN),
        ("Hidden nodes of the best network", found["hidden"], int(best["hidden"])),
        ("Weights of the best network", found["weights"], int(best["weights"])),
    ]
    rows: list[dict[str, Any]] = [
        {"structure": name, "published": theirs, "ours": ours} for name, theirs, ours in lines
    ]
    return Table.of(
        [(row, {key.capitalize(): value for key, value in row.items()}) for row in rows]
    )


def networks(cart_pole: xr.Dataset, cart_pole_presence: xr.Dataset) -> Table:
    rows = []
    for encoding, summary in (("plain", cart_pole), ("presence", cart_pole_presence)):
        in_time = found_within(summary, SIM_JUN["found"]["generations"])
        for method in summary["method"].values:
            runs, rate = (
                summary.sel({"method": method}),
                Rate.of(in_time.sel({"method": method}).values),
            )
            fewest = runs["weights"].where(runs["balances"] == 1).to_series().min()
            data = {
                "encoding": encoding,
                "method": method,
                **rate._asdict(),
                "fewest_weights": fewest,
            }
            shown = {
                "Encoding": encoding,
                "Method": method_name(method),
                "Found in time": rate.text(),
                "Fewest weights that balance": number(fewest, ".0f"),
            }
            rows.append((data, shown))
    return Table.of(rows)
