"""Sim and Jun's claims, each in a measurable form."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import xarray as xr

from coevo.analysis.schema_outcomes import found_within, settings_of, time_to_optimum
from coevo.analysis.statistics import Rate
from coevo.analysis.theorems import OWN, tested
from coevo.claims.evidence import (
    Evidence,
    Samples,
    computed,
    counterexamples,
    difference_within,
    higher_mean,
    higher_rate,
    majority,
    sooner,
)
from coevo.claims.verdicts import Claim
from coevo.config.published import SIM_JUN

BOTH = {"host-parasite": "host_parasite", "simple GA": "sga"}
NO_INCREASE = 0.1  # of the hosts


def _both(values: xr.DataArray) -> dict[str, xr.DataArray]:
    return {label: values.sel({"method": method}) for label, method in BOTH.items()}


def _rates(outcomes: Samples) -> dict[str, Rate]:
    return {label: Rate.of(each) for label, each in outcomes.items()}


def theorem_claims(bounds: xr.Dataset) -> Iterator[Claim]:
    """Section 3.4 derives its bounds for a schema that a parasite represents."""
    own = "the schemata that a parasite represents"
    for bound, section, claim, method, group, scope in (
        ("eq. 9", "2", "The schema theorem (eq. 9) holds for the simple GA", "sga", "all",
         f"all {int(bounds['schemata']):,} schemata"),
        ("eq. 15", "3.4", "Eq. 15 holds with parasites", "host_parasite", OWN, own),
        ("eq. 16", "3.4", "The extended schema theorem (eq. 16) holds", "host_parasite", OWN, own),
    ):  # fmt: skip
        row = tested(bounds, method, bound, group)
        failures = int(row["failures"])
        worst = f", by up to {float(row['largest_shortfall']):.2f} hosts" if failures else ""
        yield Claim(
            f"theorem.{bound.replace('. ', '_')}",
            section,
            claim,
            "a theorem",
            {
                f"the expected instances are not below the bound, for {scope}, in "
                f"{int(bounds['populations'])} populations of real runs": counterexamples(
                    failures, int(row["cases"]), "cases", worst
                )
            },
            data_in_view=group == OWN,
        )


def schema_claims(summary: xr.Dataset) -> Iterator[Claim]:
    """What section 4.1 reads off Figures 1 and 2."""
    yield Claim(
        "search.several_peaks",
        "4.1",
        "The function has several false peaks",
        "“several deceptive local optima”",
        {
            f"separate local optima besides the best, {neighbours}": computed(
                count > 1, f"{count} false {'peak' if count == 1 else 'peaks'}"
            )
            for neighbours, count in (
                ("along the axis of Figure 1", int(summary["peaks_on_axis"])),
                ("under single flips, as mutation meets them", int(summary["peaks_by_flip"])),
            )
        },
        data_in_view=True,
    )
    useful = summary["schema"].values[0]
    runs = summary.sel(schema=useful)
    sga, margin = runs.sel({"method": "sga"}), NO_INCREASE * settings_of(summary, "sga")["hosts"]

    def rise(last: xr.DataArray) -> Evidence:
        instances = {"at the end": last, "at the start": sga["first_instances"]}
        return difference_within(instances, "hosts", high=margin, paired=True)

    yield Claim(
        "search.useful_schema_flat",
        "4.1",
        "The useful schema does not increase in the simple GA",
        "“does not increase”",
        {
            f"instances of {useful} rise by under {margin:g} hosts, a tenth of all, over all "
            "runs": rise(sga["last_instances"]),
            "the same in the runs that never find the optimum, the case that the paper "
            "explains": rise(sga["last_instances"].where(sga["ever"] == 0)),
        },
        data_in_view=True,
    )
    gains = _both(runs["last_instances"] - runs["first_instances"])
    yield Claim(
        "search.useful_schema_grows",
        "3.4, 4.1",
        "The useful schema increases more with parasites",
        "Figure 2",
        {f"the rise in instances of {useful} over a run": higher_mean(gains, "hosts")},
        data_in_view=True,
    )


def search_claims(summary: xr.Dataset) -> Iterator[Claim]:
    """To "find" the optimum is to evaluate it, and to "converge" is to hold it at the end."""
    times = {label: time_to_optimum(summary, method) for label, method in BOTH.items()}
    yield Claim(
        "search.sooner",
        "3.4, 4.1",
        "The host-parasite algorithm finds the optimum sooner than the simple GA",
        "“in shorter time”",
        {
            "evaluations until the optimum, in the runs that find it": sooner(
                {label: spent[spent < np.inf] for label, spent in times.items()}
            ),
            "the same in all runs, with those that never find it ranked last": sooner(times),
        },
        data_in_view=True,
    )
    short = int(summary["budget"]) // 10
    yield Claim(
        "search.finds_more_reliably",
        "1, 3.4, 5",
        "The host-parasite algorithm finds the optimum more reliably than the simple GA",
        "“more reliably in a short time”",
        {
            f"runs that evaluate it within {short:,} evaluations, a tenth of the simple GA's "
            "run": higher_rate(_rates({label: t <= short for label, t in times.items()})),
            f"runs that evaluate it within {settings_of(summary)['generations']} generations; the "
            "paper gives no length": higher_rate(_rates(_both(summary["ever"]))),
        },
        data_in_view=True,
    )
    yield Claim(
        "search.converges_more_reliably",
        "3.4, 4.1",
        "The host-parasite algorithm converges on the optimum more reliably than the simple GA",
        "“more reliable guarantee”",
        {"runs that hold the optimum at the end": higher_rate(_rates(_both(summary["holds"])))},
    )


def start_claims(summary: xr.Dataset) -> Iterator[Claim]:
    """Both algorithms start from the same hosts. Zeros lead to the false peak."""
    ones = summary["initial_ones"].sel({"method": "sga"}, drop=True)
    poor, rich = ones <= ones.quantile(0.25).item(), ones >= ones.quantile(0.75).item()
    quarters = "the quarters of the runs that start with the most and the fewest ones"

    def by_start(values: xr.DataArray) -> dict[str, xr.DataArray]:
        return {"most ones": values.where(rich), "fewest ones": values.where(poor)}

    ours, theirs = _both(summary["ever"].astype(float)).values()
    yield Claim(
        "search.sga_depends_on_start",
        "4.1",
        "Whether the simple GA finds the optimum depends on its initial population",
        "“depends on”",
        {f"runs that evaluate the optimum, in {quarters}": higher_rate(_rates(by_start(theirs)))},
        data_in_view=True,
    )
    yield Claim(
        "search.irrespective_of_start",
        "4.1",
        "With parasites, success depends less on the initial population",
        "“irrespective of the initial population”",
        {
            "a good start helps the simple GA more: its lead over the host-parasite algorithm in "
            f"runs that evaluate the optimum, in {quarters}": higher_mean(
                by_start(100 * (theirs - ours)), "points"
            ),
            "runs that hold the optimum at the end, in the quarter that start with the fewest "
            "ones": higher_rate(_rates(_both(summary["holds"].where(poor)))),
        },
        data_in_view=True,
    )


def cart_pole_claims(plain: xr.Dataset, presence: xr.Dataset) -> Iterator[Claim]:
    """None is testable: the paper gives no encoding, fitness or physical constants."""
    found, methods = SIM_JUN["found"], ("host_parasite", "random_search")
    in_time = found_within(plain, found["generations"])
    ours, chance = (Rate.of(in_time.sel({"method": method})) for method in methods)
    yield _reconstructed(
        "found_in_time",
        "One hidden node and five weights are found within 20 generations",
        f"{found['hidden']} node, {found['weights']} weights, generation {found['generations']}",
        "most runs evaluate such a network that balances both episodes",
        majority(ours),
        f"{chance.successes} of {chance.runs} runs",
    )
    smaller = presence["balances"] * (presence["weights"] < found["weights"])
    ours, chance = (Rate.of(smaller.sel({"method": method})) for method in methods)
    yield _reconstructed(
        "minimal",
        "That network is minimal",
        f"{found['weights']} weights",
        "with a presence bit for each weight, no run's best network balances with fewer",
        counterexamples(*ours, "runs"),
        f"{chance.successes} of {chance.runs} runs",
    )
    early = 100 * plain["early_fitness"]
    yield _reconstructed(
        "rises_faster",
        "Mean fitness rises faster than in the simple GA",
        "Figure 4",
        f"mean fitness, as a percentage, over the first {int(plain['early_budget']):,} evaluations",
        higher_mean(_both(early), "%"),
        f"{float(early.sel({'method': 'random_search'}).mean()):.1f}%",
    )


def _reconstructed(
    name: str, claim: str, published: str, measure: str, evidence: Evidence, chance: str
) -> Claim:
    evidence = replace(evidence, found=f"{evidence.found} (random search: {chance})")
    forms = {f"on our reconstruction: {measure}": evidence}
    return Claim(f"cart_pole.{name}", "4.2", claim, published, forms, testable=False)
