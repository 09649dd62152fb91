"""The thesis's claims about results (chapter 3 and section 4.1), each in a measurable form."""

from collections.abc import Iterator

import numpy as np
import xarray as xr

from coevo.analysis.outcomes import at_end
from coevo.analysis.statistics import Rate, present
from coevo.claims.verdicts import (
    Claim,
    Evidence,
    always,
    higher_mean,
    higher_rate,
    majority,
    same_rate,
    same_size,
)
from coevo.config.names import method_name
from coevo.config.published import PAGIE_HOGEWEG, WILLIAMS

LARGE_JUMP = 3  # powers of ten in one generation
ORDER = {
    "coevolution": ("global_coevolution", "random", "resource_sharing", "complete"),
    "global_coevolution": ("random", "resource_sharing", "complete"),
    "random": ("complete",),
    "resource_sharing": ("complete",),
}
SUCCESS = "share of runs with a stable correct host"


def our_rate(outcomes: xr.Dataset, method: str) -> Rate:
    return Rate.of(outcomes["success"].sel({"method": method}).values)


def published_rate(method: str, paper: dict = WILLIAMS) -> Rate:
    return Rate(paper["methods"][method]["successes"], paper["runs"])


def quality_rates(clusters: xr.Dataset, method: str) -> tuple[Rate, Rate]:
    """High-quality hosts among the stable correct ones: published, and ours."""
    theirs, ours = WILLIAMS["methods"][method], clusters.sel({"method": method})
    return (
        Rate(theirs["high_quality"], theirs["successes"]),
        Rate(int(ours["high_quality"].sum()), int(ours["true_fitness"].count())),
    )


def sizes(outcomes: xr.Dataset, method: str, which: str) -> np.ndarray:
    """`which` is "final_size" for all runs, or "stable_size" for the successful ones."""
    runs = outcomes.sel({"method": method})
    return present(runs["final_size"].where(runs["success"] | (which == "final_size")))


def rate_claims(outcomes: xr.Dataset, central_start: xr.Dataset) -> Iterator[Claim]:
    for method in WILLIAMS["methods"]:
        theirs = published_rate(method)
        evidence = same_rate(our_rate(outcomes, method), theirs)
        claim = f"{method_name(method)}: success rate"
        yield Claim("Table 3.2", claim, theirs.text(False), SUCCESS, evidence, calibrated=True)
    for better, others in ORDER.items():
        for worse in others:
            yield Claim(
                "3.3",
                f"{method_name(better)} succeeds more often than {method_name(worse).lower()}",
                f"{published_rate(better).text(False)} against {published_rate(worse).text(False)}",
                SUCCESS,
                higher_rate(our_rate(outcomes, better), our_rate(outcomes, worse)),
            )
    pair = ("resource_sharing", "random")
    yield Claim(
        "3.3",
        "Resource sharing and random evaluation do about equally well",
        " against ".join(published_rate(method).text(False) for method in pair),
        f"resource sharing's {SUCCESS}, judged like a published rate against random evaluation's",
        same_rate(*(our_rate(outcomes, method) for method in pair)),
    )
    original, central = (
        published_rate("coevolution", PAGIE_HOGEWEG),
        our_rate(central_start, "coevolution"),
    )
    yield Claim(
        "4.1",
        "With Pagie and Hogeweg's start, coevolution succeeds about as often as theirs",
        original.text(False),
        f"{SUCCESS}, with every parasite starting at one central problem",
        same_rate(central, original),
    )
    yield Claim(
        "4.1",
        "Parasites that start at random give more successes than a central start",
        f"{published_rate('coevolution').text(False)} against {original.text(False)}",
        SUCCESS,
        higher_rate(our_rate(outcomes, "coevolution"), central),
    )
    original = published_rate("random", PAGIE_HOGEWEG)
    yield Claim(
        "4.1",
        "Random evaluation succeeds less often than Pagie and Hogeweg report",
        f"{original.text(False)} against {published_rate('random').text(False)}",
        f"their {SUCCESS}, against ours",
        higher_rate(original, our_rate(outcomes, "random")),
    )


def size_claims(outcomes: xr.Dataset) -> Iterator[Claim]:
    for which, hosts in (("final_size", "final hosts"), ("stable_size", "stable correct hosts")):
        published = {m: row[which] for m, row in WILLIAMS["methods"].items() if row[which]}
        for method, (mean, deviation) in published.items():
            count = WILLIAMS["runs"] if which == "final_size" else published_rate(method).successes
            yield Claim(
                "Table 3.3",
                f"{method_name(method)}: size of the {hosts}",
                f"{mean} ± {deviation}, n = {count}",
                "mean number of nodes",
                same_size(sizes(outcomes, method, which), mean, deviation, count),
            )
        for other in [method for method in published if method != "coevolution"]:
            yield Claim(
                "3.3",
                f"{method_name(other)} has larger {hosts} than coevolution",
                f"{published[other][0]} against {published['coevolution'][0]}",
                "log10 of the number of nodes",
                higher_mean(*(np.log10(sizes(outcomes, m, which)) for m in (other, "coevolution"))),
            )
    logs, won = np.log10(outcomes["final_size"].values), outcomes["success"].values
    yield Claim(
        "3.3",
        "Final hosts that are not correct are larger than stable correct ones",
        "in words",
        "log10 of the number of nodes, all methods pooled",
        higher_mean(logs[~won], logs[won]),
    )
    ours = f"{sizes(outcomes, 'complete', 'final_size').mean():,.0f}"
    yield Claim(
        "4.1",
        "Trees grow much larger than Pagie and Hogeweg's",
        f"{PAGIE_HOGEWEG['methods']['complete']['final_size']} for their complete evaluation",
        "mean nodes in the final hosts of complete evaluation; their spread is not given",
        Evidence("none", ours, "none"),
        testable=False,
    )


def quality_claims(outcomes: xr.Dataset, clusters: xr.Dataset) -> Iterator[Claim]:
    for method in WILLIAMS["methods"]:
        theirs, ours = quality_rates(clusters, method)
        if theirs.runs:
            yield Claim(
                "Table 3.2",
                f"{method_name(method)}: share of high-quality hosts",
                theirs.text(False),
                f"stable correct hosts with a true fitness below {float(clusters['threshold']):g}",
                same_rate(ours, theirs),
            )
    stable = present(clusters["true_fitness"])
    exact, approximate = WILLIAMS["exact_below"], WILLIAMS["approximate_above"]
    between = np.sum((stable >= exact) & (stable < WILLIAMS["high_quality"]))
    gap = f"from {float(clusters['break_low']):.1e} to {float(clusters['break_high']):.1e}"
    yield Claim(
        "3.3",
        "Stable correct hosts form two clusters, exact and approximate",
        f"below {exact:g}, or above {approximate:g}",
        "every stable correct host lies in one of the two published ranges",
        always(
            (stable < exact) | (stable >= approximate),
            "hosts",
            f"the widest gap runs {gap}; {between} between the thesis's two definitions of "
            f"high quality, {exact:g} and {WILLIAMS['high_quality']:g}",
        ),
    )
    jumped, high = clusters["jump_share"].values > 0.5, clusters["high_quality"].values
    low = outcomes["success"].values & ~high
    fall = "of the whole fall in log best true fitness"
    yield Claim(
        "3.3",
        "High-quality hosts mostly come from one large jump",
        "in words",
        f"runs in which one generation makes over half {fall}",
        majority(Rate.of(jumped[high])),
    )
    yield Claim(
        "3.3",
        "Lower-quality correct hosts evolve gradually",
        "in words",
        f"runs in which no generation makes over half {fall}",
        majority(Rate.of(~jumped[low])),
    )
    yield from _curve_claims(outcomes, clusters)


def _curve_claims(outcomes: xr.Dataset, clusters: xr.Dataset) -> Iterator[Claim]:
    curve, complete = outcomes["best_true_fitness"], clusters.sel({"method": "complete"})
    improved = at_end(curve) < curve.isel(generation=0)
    yield Claim(
        "3.3",
        "Every method improves true fitness in every run",
        "in words",
        "the best true fitness ends below where it began",
        always(improved.values, "runs"),
    )
    yield Claim(
        "3.3",
        "Complete evaluation makes no large jumps",
        "in words",
        f"the best true fitness never falls {10**LARGE_JUMP:,}-fold in one generation",
        always(complete["largest_fall"].values < LARGE_JUMP, "runs"),
    )
    yield Claim(
        "3.3",
        "Complete evaluation never loses true fitness",
        "in words",
        "the best true fitness never rises from one generation to the next",
        always(~complete["ever_worsens"].values, "runs"),
    )
    yield Claim(
        "3.3",
        "Every other method sometimes loses true fitness",
        "in words",
        "the best true fitness rises at least once in the method's runs",
        always(clusters["ever_worsens"].drop_sel(method="complete").any("seed").values, "methods"),
    )
