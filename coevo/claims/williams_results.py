"""The thesis's claims about results (chapter 3 and section 4.1), each in a measurable form."""

from collections.abc import Callable, Iterator

import numpy as np
import xarray as xr

from coevo.analysis.quality import CHANGES, VISIBLE_CHANGE
from coevo.analysis.results import by_reading, our_rate, published_rate, quality_rates, sizes
from coevo.analysis.statistics import Rate
from coevo.claims.evidence import (
    Evidence,
    across,
    close_rates,
    higher_rate,
    larger_trees,
    majority,
    never,
    same_rate,
    same_size,
    sooner,
)
from coevo.claims.verdicts import Claim
from coevo.config.names import method_name
from coevo.config.published import PAGIE_HOGEWEG, WILLIAMS

METHODS, RUNS = WILLIAMS["methods"], WILLIAMS["runs"]
NAME = {method: method_name(method).lower() for method in METHODS}
BEATS = {
    "coevolution": ("global_coevolution", "random", "resource_sharing", "complete"),
    "global_coevolution": ("random", "resource_sharing", "complete"),
    "random": ("complete",),
    "resource_sharing": ("complete",),
}
SUCCESS = "runs with a stable correct host"


def _runs(*rates: Rate) -> str:
    return " against ".join(f"{rate.successes} of {rate.runs}" for rate in rates) + " runs"


def rate_claims(outcomes: xr.Dataset) -> Iterator[Claim]:
    def ours(*methods: str) -> dict[str, Rate]:
        return {NAME[method]: our_rate(outcomes, method) for method in methods}

    for method in METHODS:
        theirs = published_rate(method)
        yield Claim(
            f"success.{method}",
            "Table 3.2",
            f"{method_name(method)} succeeds at the published rate",
            _runs(theirs),
            {SUCCESS: same_rate(our_rate(outcomes, method), theirs)},
            calibrated=True,
            primary=method == "coevolution",
        )
    for better, others in BEATS.items():
        for worse in others:
            yield Claim(
                f"success.{better}_over_{worse}",
                "3.3, 5",
                f"{method_name(better)} succeeds more often than {NAME[worse]}",
                _runs(published_rate(better), published_rate(worse)),
                {SUCCESS: higher_rate(ours(better, worse))},
                primary=better == "coevolution"
                and worse in ("complete", "global_coevolution", "resource_sharing"),
            )
    pair = ("resource_sharing", "random")
    yield Claim(
        "success.sharing_like_random",
        "3.3",
        "Resource sharing and random evaluation do about equally well",
        _runs(*map(published_rate, pair)),
        {f"{SUCCESS}: a difference smaller than their pooled rate": close_rates(ours(*pair))},
        data_in_view=True,
    )


def earlier_work_claims(
    outcomes: xr.Dataset, central_start: xr.Dataset, reruns: xr.Dataset
) -> Iterator[Claim]:
    """Sections 3.1 and 4.1, on what Pagie and Hogeweg found."""
    discoveries = {
        "asymmetric": outcomes["first_correct_generation"].sel({"method": "coevolution"}),
        "symmetric": reruns["symmetric_discovery"],
    }
    yield Claim(
        "success.asymmetric_sooner",
        "3.1",
        "Judging a parasite on one host finds a solution sooner than judging it on nine",
        "Pagie and Hogeweg's “better results, in terms of time”",
        {
            "the generation of the first correct host; a run without one ranks last": sooner(
                {name: first.where(first != -1, np.inf) for name, first in discoveries.items()},
                "generations",
            )
        },
    )
    original = published_rate("coevolution", PAGIE_HOGEWEG)
    central = our_rate(central_start, "coevolution")
    yield Claim(
        "success.central_start",
        "4.1",
        "With all parasites starting at the centre, coevolution matches Pagie and Hogeweg's rate",
        f"“comparable” to {_runs(original)}",
        {SUCCESS: same_rate(central, original)},
    )
    starts = {"random start": our_rate(outcomes, "coevolution"), "central start": central}
    yield Claim(
        "success.random_start_over_central",
        "2.3, 4.1",
        "Parasites that start at random give more successes than a central start",
        _runs(published_rate("coevolution"), original),
        {SUCCESS: higher_rate(starts)},
    )
    original = published_rate("random", PAGIE_HOGEWEG)
    yield Claim(
        "success.random_below_pagie_hogeweg",
        "4.1",
        "Pagie and Hogeweg's random evaluation succeeded more often",
        _runs(original, published_rate("random")),
        {SUCCESS: higher_rate({"theirs": original, "ours": our_rate(outcomes, "random")})},
    )
    for method in ("coevolution", "complete"):
        reported = PAGIE_HOGEWEG["methods"][method]["final_size"]
        nodes = {"ours": sizes(outcomes, method, "final_size"), "theirs": reported}
        yield Claim(
            f"size.{method}_above_pagie_hogeweg",
            "4.1",
            f"{method_name(method)} typically grows larger trees than Pagie and Hogeweg report",
            f"{METHODS[method]['final_size'][0]:,.0f} against {reported} nodes",
            {
                "the geometric mean of our final hosts, against the mean that they report, taken "
                "as exact": larger_trees(nodes, paired=True)
            },
            data_in_view=True,
        )


def quality_claims(clusters: xr.Dataset) -> Iterator[Claim]:
    high_quality = f"a true fitness below {float(clusters['threshold']):g}"
    for method in METHODS:
        theirs, ours = quality_rates(clusters, method)
        if theirs.runs:
            yield Claim(
                f"quality.{method}",
                "Table 3.2",
                f"{method_name(method)} gives the published share of high-quality hosts",
                f"{theirs.successes} of {theirs.runs} hosts",
                {f"stable correct hosts with {high_quality}": same_rate(ours, theirs, "hosts")},
            )
    pair = ("coevolution", "global_coevolution")
    exact_runs = {
        NAME[method]: Rate.among(runs["whole_fall"], runs["high_quality"])
        for method in pair
        for runs in [clusters.sel({"method": method})]
    }
    yield Claim(
        "quality.coevolution_over_global",
        "3.3",
        "Coevolution ends with a high-quality host more often than global coevolution",
        _runs(*(Rate(METHODS[method]["high_quality"], RUNS) for method in pair)),
        {f"{SUCCESS} of {high_quality}": higher_rate(exact_runs)},
        data_in_view=True,
    )
    stable = clusters["true_fitness"]
    exact, approximate = WILLIAMS["exact_below"], WILLIAMS["approximate_above"]
    hosts = sum(row["successes"] for row in METHODS.values())
    between = Rate.among(stable, (stable >= exact) & (stable < approximate))
    yield Claim(
        "quality.two_clusters",
        "3.3",
        "Stable correct hosts form two clusters, exact and approximate",
        f"0 of {hosts} hosts between them",
        {
            f"such hosts with a true fitness from {exact:g} to {approximate:g}": never(
                between, hosts, "hosts"
            )
        },
        data_in_view=True,
    )
    share, high = clusters["jump_share"], clusters["high_quality"] == 1
    way = "over half of the fall in log best true fitness, down to the final host's"

    def by_jump(test: Callable[[float], Rate]) -> Evidence:
        return across("share", lambda part: majority(test(part)), 0.5, (1 / 3, 2 / 3), "{:.0%}")

    yield Claim(
        "quality.exact_by_jump",
        "3.3",
        "High-quality hosts mostly come from one large jump",
        "“for the most part”",
        {
            f"runs with such a host in which one generation makes {way}": by_jump(
                lambda part: Rate.among(share.where(high), share > part)
            )
        },
        data_in_view=True,
    )
    yield Claim(
        "quality.approximate_gradually",
        "3.3",
        "Lower-quality correct hosts evolve gradually",
        "“many small fitness jumps”",
        {
            f"runs with such a host in which no generation makes {way}": by_jump(
                lambda part: Rate.among(share.where(~high), share <= part)
            )
        },
        data_in_view=True,
    )


def curve_claims(clusters: xr.Dataset) -> Iterator[Claim]:
    """What section 3.3 reads off the curves of Figures 3.2 to 3.6."""

    def by_change(test: Callable[[float], Evidence]) -> Evidence:
        return across("change", test, VISIBLE_CHANGE, CHANGES, "{:.0%}")

    def unimproved(method: str) -> Evidence:
        fall = clusters["whole_fall"].sel({"method": method})
        return by_change(lambda by: never(Rate.among(fall, fall <= np.log10(1 + by)), RUNS))

    yield Claim(
        "quality.all_improve",
        "3.3",
        "Every method improves true fitness during each run",
        f"0 of each method's {RUNS} runs fail to",
        {
            f"runs of {NAME[method]} whose best true fitness never improves on generation 0 by "
            f"over {VISIBLE_CHANGE:.0%}": unimproved(method)
            for method in METHODS
        },
        data_in_view=True,
    )
    jump = clusters["largest_fall"].sel({"method": "complete"})
    yield Claim(
        "quality.complete_no_jumps",
        "3.3",
        "Complete evaluation makes no large jumps",
        f"0 of {RUNS} runs jump",
        {
            f"runs whose best true fitness falls {factor:,}-fold in one generation": never(
                Rate.among(jump, jump >= np.log10(factor)), RUNS
            )
            for factor in (1000, 10)
        },
        data_in_view=True,
    )

    def losing(change: float) -> dict[str, Rate]:
        counts = {m: clusters["losses"].sel({"method": m, "change": change}) for m in METHODS}
        return {NAME[method]: Rate.among(count, count > 0) for method, count in counts.items()}

    def rarest_against_complete(change: float) -> Evidence:
        complete = (rates := losing(change)).pop(NAME["complete"])
        rarest = min(rates, key=lambda name: rates[name].estimate().value)
        return higher_rate({rarest: rates[rarest], NAME["complete"]: complete})

    def made_good(change: float) -> Evidence:
        regained = clusters["regained"].sel(change=change).drop_sel(method="complete")
        return majority(Rate.among(regained, regained > 0.5))

    lose = f"runs whose best true fitness worsens by over {VISIBLE_CHANGE:.0%} in one generation"
    yield Claim(
        "quality.complete_no_losses",
        "3.3",
        "Complete evaluation shows no loss of true fitness",
        f"0 of {RUNS} runs show one",
        {lose: by_change(lambda change: never(losing(change)[NAME["complete"]], RUNS))},
        data_in_view=True,
    )
    yield Claim(
        "quality.others_lose",
        "3.3",
        "Every other method loses true fitness at times",
        "all “except complete evaluation”",
        {
            f"{lose}: the other method with the fewest, against complete evaluation": by_change(
                rarest_against_complete
            )
        },
        data_in_view=True,
    )
    yield Claim(
        "quality.losses_temporary",
        "3.3",
        "Those losses are generally temporary",
        "“generally temporary”",
        {"runs with such losses in which most are later made good": by_change(made_good)},
        data_in_view=True,
    )


def size_claims(outcomes: xr.Dataset, reruns: xr.Dataset) -> Iterator[Claim]:
    """A run ends when a host is stable, so every size depends on how that word is read."""
    readings = by_reading(outcomes, reruns)

    def as_published(method: str, which: str, count: int) -> Evidence:
        def test(reading: str) -> Evidence:
            mean, deviation = METHODS[method][which]
            return same_size(sizes(readings[reading], method, which), mean, deviation, count)

        return across("“stable” by", test, reruns.attrs["own_reading"], readings, "{}")

    typical = "the geometric mean of the nodes"
    for which, hosts in (("final_size", "final hosts"), ("stable_size", "stable correct hosts")):
        prefix = f"size.{which.removesuffix('_size')}"
        published = {method: row[which] for method, row in METHODS.items() if row[which]}
        for method, (mean, deviation) in published.items():
            count = RUNS if which == "final_size" else published_rate(method).successes
            yield Claim(
                f"{prefix}_{method}",
                "Table 3.3",
                f"The {hosts} of {NAME[method]} have the published size",
                f"{mean:,.0f} ± {deviation:,.0f} nodes in {count} hosts",
                {"the mean number of nodes": as_published(method, which, count)},
            )
        for other in [method for method in published if method != "coevolution"]:
            nodes = {NAME[each]: sizes(outcomes, each, which) for each in (other, "coevolution")}
            yield Claim(
                f"{prefix}_{other}_above_coevolution",
                "3.3",
                f"{method_name(other)} has larger {hosts} than coevolution",
                f"{published[other][0]:,.0f} against {published['coevolution'][0]:,.0f} nodes",
                {typical: larger_trees(nodes)},
            )
    size, won = outcomes["final_size"], outcomes["success"]
    by_outcome = {"failed runs": size.where(won == 0), "successful runs": size.where(won == 1)}
    yield Claim(
        "size.failures_larger",
        "3.3",
        "Failed runs end with larger hosts than successful ones",
        "“generally”",
        {f"{typical} of final hosts, all methods pooled": larger_trees(by_outcome)},
    )
