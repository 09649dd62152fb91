"""Sim and Jun's claims, each in a measurable form."""

import json
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import xarray as xr
from scipy.sparse.csgraph import connected_components

from coevo.analysis.expectation import all_strings
from coevo.analysis.schema_outcomes import found_within
from coevo.analysis.statistics import Rate
from coevo.claims.verdicts import (
    Claim,
    Evidence,
    always,
    counterexamples,
    higher_mean,
    higher_rate,
    majority,
)
from coevo.config.published import SIM_JUN
from coevo.schema.landscapes import false_peaks


def settings_of(summary: xr.Dataset, method: str = "host_parasite") -> dict:
    return json.loads(summary["settings"].sel({"method": method}).item())


def survey(length: int) -> tuple[np.ndarray, np.ndarray, int]:
    """Eq. 18 on every string, the strings that no flip improves, and the false peaks they form."""
    fitness = np.array([false_peaks(string, 0) for string in all_strings(length).astype(int)])
    flips = np.arange(2**length)[:, None] ^ (1 << np.arange(length))
    optima = np.flatnonzero((fitness[flips] <= fitness[:, None]).all(axis=1))
    false = optima[fitness[optima] < fitness.max()]
    adjacent = np.bitwise_count(false[:, None] ^ false) == 1
    return fitness, optima, connected_components(adjacent)[0]


def theorem_claims(bounds: xr.Dataset) -> Iterator[Claim]:
    table = bounds.to_dataframe().set_index(["method", "bound", "group"])
    for section, claim, method, bound in (
        ("2", "The schema theorem (eq. 9) bounds the simple GA", "sga", "eq. 9"),
        ("3.4", "Eq. 15 bounds the host-parasite algorithm", "host_parasite", "eq. 15"),
        ("3.4", "The extended schema theorem (eq. 16) bounds it", "host_parasite", "eq. 16"),
    ):
        row = table.loc[method, bound, "all"]
        worst = f"by up to {row['largest_shortfall']:.1f} hosts" if row["failures"] else ""
        yield Claim(
            section,
            claim,
            "a theorem",
            f"the expected m(H) is not below the bound, for {int(bounds['schemata']):,} schemata "
            f"on {int(bounds['populations'])} populations of real runs",
            counterexamples(int(row["failures"]), int(row["cases"]), "cases", worst),
        )


def false_peaks_claims(summary: xr.Dataset) -> Iterator[Claim]:
    def claim(text: str, measure: str, evidence: Evidence) -> Claim:
        return Claim("4.1", text, "in words", measure, evidence)

    def beats(other: str, outcome: str) -> Evidence:
        rates = (
            Rate.of(summary[outcome].sel({"method": m}).values) for m in ("host_parasite", other)
        )
        return higher_rate(*rates)

    _, optima, peaks = survey(settings_of(summary)["length"])
    yield claim(
        "The function has several deceptive peaks",
        "at least two separate false peaks under single flips, over all strings",
        always(peaks > 1, "functions", f"false peaks: {peaks}, made of {len(optima) - 1} strings"),
    )
    sga, ours = summary.sel({"method": "sga"}), summary.sel({"method": "host_parasite"})
    useful = summary["schema"].values[0]
    first, last = (
        summary[name].sel(schema=useful) for name in ("first_instances", "last_instances")
    )
    yield claim(
        "The useful schema does not increase in the simple GA",
        f"instances of {useful} in generation 0, against the last",
        higher_mean(first.sel({"method": "sga"}), last.sel({"method": "sga"}), paired=True),
    )
    yield claim(
        "The useful schema increases with parasites",
        f"instances of {useful} in the last generation, against generation 0",
        higher_mean(
            last.sel({"method": "host_parasite"}),
            first.sel({"method": "host_parasite"}),
            paired=True,
        ),
    )
    started = first.sel({"method": "sga"})
    yield claim(
        "The simple GA's success depends on its initial population",
        f"initial instances of {useful} in runs that evaluate the optimum, against the others",
        higher_mean(started.where(sga["ever"]), started.where(~sga["ever"])),
    )
    yield claim(
        "The host-parasite algorithm converges irrespective of the initial population",
        "every run evaluates the optimum at some time",
        always(ours["ever"].values, "runs"),
    )
    for text, other, outcome, measure in (
        ("finds the optimum more reliably than the simple GA", "sga", "ever", "equal generations"),
        (
            "holds the optimum more reliably than the simple GA",
            "sga",
            "holds",
            "the last generation",
        ),
        (
            "finds the optimum sooner than the simple GA",
            "sga",
            "ever_in_budget",
            "equal evaluations",
        ),
        (
            "beats a larger simple GA of the same cost",
            "sga_equal_cost",
            "ever",
            "equal generations",
        ),
        ("gains from evolving its parasites", "random_parasites", "ever", "random parasites"),
    ):
        what = "hold" if outcome == "holds" else "ever evaluate"
        where = "against" if other == "random_parasites" else "at"
        yield claim(
            f"The host-parasite algorithm {text}",
            f"runs that {what} the optimum, {where} {measure}",
            beats(other, outcome),
        )


def cart_pole_claims(plain: xr.Dataset, presence: xr.Dataset) -> Iterator[Claim]:
    """None is testable: the paper gives no encoding, fitness or physical constants."""
    found = SIM_JUN["found"]
    in_time = found_within(plain, found["generations"])
    ours, chance = (
        Rate.of(in_time.sel({"method": m}).values) for m in ("host_parasite", "random_search")
    )
    yield _reconstructed(
        "One hidden node and five weights are found within 20 generations",
        f"{found['hidden']} node, {found['weights']} weights, generation {found['generations']}",
        "most runs evaluate such a network that balances both episodes",
        majority(ours),
        chance.text(),
    )
    smaller = presence["balances"] & (presence["weights"] < found["weights"])
    yield _reconstructed(
        "That network is minimal",
        f"{found['weights']} weights",
        "with a presence bit for each weight, no run's best network balances with fewer",
        always(~smaller.sel({"method": "host_parasite"}).values, "runs"),
        f"fewer weights in {Rate.of(smaller.sel({'method': 'random_search'}).values).text(False)}",
    )
    early = plain["early_fitness"]
    yield _reconstructed(
        "Mean fitness rises faster than in the simple GA",
        "Figure 4",
        f"mean fitness, averaged over the first {int(plain['early_budget']):,} evaluations",
        higher_mean(
            early.sel({"method": "host_parasite"}), early.sel({"method": "sga"}), form=".3f"
        ),
        f"{float(early.sel({'method': 'random_search'}).mean()):.3f}",
    )


def _reconstructed(
    claim: str, published: str, measure: str, evidence: Evidence, chance: str
) -> Claim:
    evidence = replace(evidence, replicated=f"{evidence.replicated} (random search: {chance})")
    return Claim(
        "4.2", claim, published, f"on our reconstruction: {measure}", evidence, testable=False
    )
