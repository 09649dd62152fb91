"""The replication's verdicts and success rates, beside those on fresh seeds."""

from pathlib import Path

import numpy as np
import xarray as xr
from matplotlib.figure import Figure

from coevo.analysis.results import our_rate, published_rate
from coevo.analysis.statistics import Estimate
from coevo.claims.findings import Findings
from coevo.config.names import method_name
from coevo.config.published import WILLIAMS
from coevo.render.intervals import draw_interval, name_rows
from coevo.render.style import BLUE, GREY, VERMILION, legend_below, panels
from coevo.render.table import Table


def table(claims: Path, fresh: Path) -> Table:
    rows = []
    for claim in Findings(claims, fresh).rows():
        again = claim["fresh"] or {"verdict": "", "replicated": ""}
        data = {key: claim[key] for key in ("paper", "id", "claim", "data_in_view", "verdict")}
        shown = {"Claim": claim["claim"], "First runs": claim["verdict"]}
        shown |= {"Fresh runs": again["verdict"], "Found in the fresh runs": again["replicated"]}
        shown["Measure chosen with data in view"] = "yes" if claim["data_in_view"] else "no"
        rows.append(({**data, "fresh_verdict": again["verdict"]}, shown))
    return Table.of(rows)


def figure(first: xr.Dataset, fresh: xr.Dataset) -> Figure:
    methods = sorted(WILLIAMS["methods"], key=lambda method: -published_rate(method).successes)
    drawn, ((axes,),) = panels(1, 1, 3.6)
    for label, colour, shift, rates in (
        ("published", GREY, -0.25, [published_rate(method) for method in methods]),
        ("first runs", VERMILION, 0, [our_rate(first, method) for method in methods]),
        ("fresh runs", BLUE, 0.25, [our_rate(fresh, method) for method in methods]),
    ):
        for row, rate in enumerate(rates):
            estimate = Estimate(*100 * np.array(rate.estimate()))
            draw_interval(
                axes, row + shift, estimate, colour, f"{rate.successes}/{rate.runs}", label
            )
    name_rows(axes, [method_name(method) for method in methods])
    axes.set(xlabel="Successful runs (%)", xlim=(-1, 100))
    legend_below(drawn)
    return drawn
