"""Sim and Jun's claims, each in a measurable form."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import xarray as xr

from coevo.analysis.schema_outcomes import (
    EARLY_GENERATIONS,
    PARTS_OF_RUN,
    found_within,
    median_time,
    settings_of,
    time_to_optimum,
)
from coevo.analysis.statistics import Rate
from coevo.analysis.theorems import OWN, SHORT, SHORTS, short_kind, tested
from coevo.claims.evidence import (
    NO_DATA,
    Evidence,
    Samples,
    across,
    across_margins,
    beside,
    computed,
    counterexamples,
    difference_within,
    higher_mean,
    higher_rate,
    majority,
    same_rate,
    sooner,
)
from coevo.claims.verdicts import Claim
from coevo.config.published import SIM_JUN

BOTH = {"host-parasite": "host_parasite", "simple GA": "sga"}
BASELINES = {"simple GA of equal cost": "sga_equal_cost", "random search": "random_search"}
NO_INCREASE = 0.1  # of the hosts


def _both(values: xr.DataArray) -> dict[str, xr.DataArray]:
    return {label: values.sel({"method": method}) for label, method in BOTH.items()}


def _rates(outcomes: Samples) -> dict[str, Rate]:
    return {label: Rate.of(each) for label, each in outcomes.items()}


def _percent(outcomes: xr.DataArray, method: str) -> str:
    runs = Rate.of(outcomes.sel({"method": method}))
    return f"{runs.successes / runs.runs:.0%}" if runs.runs else "–"


def _baselines(methods: xr.DataArray, figure: Callable[[str], str]) -> str:
    ran = {label: method for label, method in BASELINES.items() if method in methods}
    return ", ".join(f"{label}: {figure(method)}" for label, method in ran.items())


def _more_often(outcomes: xr.DataArray, more: str = "") -> Evidence:
    """The paper's simple GA makes fewer evaluations, so the fair baselines stand beside it."""
    others = _baselines(outcomes["method"], lambda method: _percent(outcomes, method))
    return beside(higher_rate(_rates(_both(outcomes))), f" ({others}{more})")


def _shares(outcomes: xr.DataArray) -> str:
    ours, theirs = (_percent(outcomes, method) for method in BOTH.values())
    return f"{ours} against {theirs}, and {_percent(outcomes, 'sga_equal_cost')} at equal cost"


def _failures(row: xr.Dataset) -> Evidence:
    failures, cases = int(row["failures"]), int(row["cases"])
    if not failures:
        return counterexamples(0, cases, "cases")
    mean, most = float(row["total_shortfall"]) / failures, float(row["largest_shortfall"])
    size = f" ({failures / cases:.1%}), by {mean:.2f} hosts on average and {most:.2f} at most"
    return counterexamples(failures, cases, "cases", size)


def theorem_claims(bounds: xr.Dataset) -> Iterator[Claim]:
    """Section 3.4 derives its bounds for a schema that a parasite represents."""
    holds = "the expected instances are not below the bound"
    where = f"in {int(bounds['populations'])} populations of real runs"
    every = f"all {int(bounds['schemata']):,} schemata"
    own = "the schemata that a parasite represents"
    yield Claim(
        "theorem.eq_9",
        "2",
        "The schema theorem (eq. 9) holds for the simple GA",
        "a theorem",
        {f"{holds}, for {every}, {where}": _failures(tested(bounds, "sga", "eq. 9", "all"))},
    )
    for number, claim, published in (
        (15, "Eq. 15 holds with parasites", "a theorem"),
        (16, "The extended schema theorem (eq. 16) holds as a bound", "an approximate theorem"),
    ):  # fmt: skip
        within, beyond = (
            _failures(tested(bounds, "host_parasite", f"eq. {number}", group))
            for group in (OWN, "all")
        )
        earlier = {f"{every}, which is beyond the paper's scope": beyond}
        yield Claim(
            f"theorem.eq_{number}",
            "3.4",
            claim,
            published,
            {f"{holds}, for {own}, {where}": within},
            superseded=earlier,
            data_in_view=True,
            primary=number == 16,
            headline=within.found,
        )

    def up_to(order: float, group: str = OWN) -> Evidence:
        row = tested(bounds, "host_parasite", "eq. 16", group).sel(order=slice(1, order))
        failures, cases = (int(row[f"{name}_by_order"].sum()) for name in ("failures", "cases"))
        evidence = counterexamples(failures, cases, "cases")
        return replace(evidence, figure=f"{failures:,} of {cases:,}") if cases else evidence

    yield Claim(
        "theorem.low_order",
        "3.4",
        "In real runs, eq. 16 holds for schemata of low order",
        "“short, low-order, above-average”",
        {
            f"{holds}, for those of {own} that fix at most {SHORT} bits": beside(
                across("order at most", up_to, SHORT, SHORTS),
                f" (on every schema of such an order, it {up_to(SHORT, 'all').found})",
            )
        },
    )

    def gain(kind: str) -> Evidence:
        runs = bounds[["aided", "unaided"]].sel(kind=kind)
        instances = {"with parasitizing": runs["aided"], "without": runs["unaided"]}
        return higher_mean(instances, "hosts", paired=True, digits=2)

    yield Claim(
        "theorem.faster_growth",
        "3.4, 4.2",
        "Above-average schemata grow faster with parasites",
        "“with higher order than SGA”",
        {
            f"expected instances a generation later, from the same hosts, for {own}": gain(OWN),
            f"the same for every one whose order and defining length are at most {SHORT}": across(
                "limit", lambda most: gain(short_kind(most)), SHORT, SHORTS
            ),
        },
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
        return across_margins(
            lambda most: difference_within(instances, "hosts", high=most, paired=True),
            margin,
            "{:g} hosts",
        )

    ends = {"at the start": sga["first_instances"], "at the end": sga["last_instances"]}
    earlier = {"a fall, with no margin": higher_mean(ends, "hosts", paired=True)}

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
        superseded=earlier,
        data_in_view=True,
    )
    gains = runs["last_instances"] - runs["first_instances"]
    others = _baselines(gains["method"], lambda m: f"{float(gains.sel({'method': m}).mean()):z.1f}")
    evidence = beside(higher_mean(_both(gains), "hosts"), f" ({others})")
    yield Claim(
        "search.useful_schema_grows",
        "3.4, 4.1",
        "The useful schema increases more with parasites",
        "Figure 2",
        {f"the rise in instances of {useful} over a run": evidence},
        data_in_view=True,
    )


def search_claims(summary: xr.Dataset) -> Iterator[Claim]:
    """To "find" the optimum is to evaluate it, and to "converge" is to hold it at the end."""
    budget, generations = int(summary["budget"]), settings_of(summary)["generations"]
    spent = summary["evaluations_to_optimum"]

    def found_by(evaluations: float) -> xr.DataArray:
        return ((spent >= 0) & (spent <= evaluations)).where(spent.notnull())

    def within(evaluations: float) -> Evidence:
        return _more_often(found_by(evaluations))

    def by_length(test: Callable[[float], Evidence]) -> Evidence:
        parts = {int(part * generations): part for part in PARTS_OF_RUN}
        return across("generations", lambda end: test(parts[int(end)]), generations, parts)

    times = {label: time_to_optimum(summary, method) for label, method in BOTH.items()}
    others = _baselines(summary["method"], lambda method: f"{median_time(summary, method):,.0f}")
    earlier = f"runs that find it within {budget:,} evaluations, which is how often, not how soon"
    yield Claim(
        "search.sooner",
        "3.4, 4.1",
        "The host-parasite algorithm finds the optimum sooner than the simple GA",
        "“in shorter time”",
        {
            "evaluations until the optimum, in the runs that find it": beside(
                sooner({label: each[each < np.inf] for label, each in times.items()}),
                f" ({others})",
            ),
            "the same in all runs, with those that never find it ranked last": sooner(times),
        },
        superseded={earlier: within(budget)},
        data_in_view=True,
    )
    short = budget // 10
    yield Claim(
        "search.finds_more_reliably",
        "1, 3.4, 5",
        "The host-parasite algorithm finds the optimum more reliably than the simple GA",
        "“more reliably in a short time”",
        {
            f"runs that evaluate it within {short:,} evaluations, a tenth of the simple GA's "
            "run": across("evaluations", within, short, (short // 2, 2 * short), "{:,}"),
            f"runs that evaluate it within {generations} generations; the paper gives no "
            "length": by_length(
                lambda part: _more_often(found_within(summary, int(part * generations)))
            ),
        },
        data_in_view=True,
        primary=True,
        headline=f"within {short:,} evaluations, {_percent(found_by(short), 'host_parasite')} "
        f"against {_percent(found_by(short), 'sga')}; in {generations} generations, "
        + _shares(summary["ever"]),
    )
    elite = summary["holds_with_elite"]
    kept = (
        f"; if each keeps its best host, host-parasite: {_percent(elite, 'host_parasite')}, "
        f"simple GA: {_percent(elite, 'sga')}, at equal cost: {_percent(elite, 'sga_equal_cost')}"
    )
    yield Claim(
        "search.converges_more_reliably",
        "3.4, 4.1, 5",
        "The host-parasite algorithm converges on the optimum more reliably than the simple GA",
        "“more reliable guarantee”",
        {
            "runs that hold the optimum at the end": by_length(
                lambda part: _more_often(summary["holds_after"].sel(part=part), kept)
            )
        },
        primary=True,
        headline=_shares(summary["holds"]),
    )


def start_claims(summary: xr.Dataset) -> Iterator[Claim]:
    """Both algorithms start from the same hosts. Zeros lead to the false peak."""
    ones = summary["initial_ones"].sel({"method": "sga"}, drop=True)
    quarters = "the quarters of the runs that start with the most and the fewest ones"

    def by_start(values: xr.DataArray, share: float = 0.25) -> dict[str, xr.DataArray]:
        poor = ones <= ones.quantile(share).item()
        rich = (ones >= ones.quantile(1 - share).item()) & ~poor
        return {"most ones": values.where(rich), "fewest ones": values.where(poor)}

    def by_share(test: Callable[[float], Evidence]) -> Evidence:
        return across("share of the runs", test, 0.25, (0.1, 0.5), "{:.0%}")

    def alike(outcomes: xr.DataArray) -> Evidence:
        def test(share: float) -> Evidence:
            rates = _rates(by_start(outcomes, share))
            rich, poor = rates.values()
            same, told = same_rate(rich, poor), higher_rate(rates)
            return same if same is NO_DATA else replace(same, found=told.found, figure=told.figure)

        return by_share(test)

    ours, theirs = _both(summary["ever"].astype(float)).values()
    useful = summary["first_instances"].sel({"method": "sga"}).isel(schema=0)
    by_fate = {"found": useful.where(theirs == 1), "not found": useful.where(theirs == 0)}
    yield Claim(
        "search.sga_depends_on_start",
        "4.1",
        "Whether the simple GA finds the optimum depends on its initial population",
        "“depends on”",
        {
            f"runs that evaluate the optimum, in {quarters}": by_share(
                lambda share: higher_rate(_rates(by_start(theirs, share)))
            )
        },
        superseded={
            "initial instances of the first bit, which is neutral on the false slope": (
                higher_mean(by_fate, "hosts")
            )
        },
        data_in_view=True,
    )
    runs = Rate.of(ours)
    earlier = {
        "every run evaluates the optimum, which the paper does not promise": counterexamples(
            runs.runs - runs.successes, runs.runs, "runs"
        ),
        "a good start helps the simple GA more, which is a weaker claim; its lead in runs that "
        "evaluate the optimum": higher_mean(by_start(100 * (theirs - ours)), "points"),
    }
    yield Claim(
        "search.irrespective_of_start",
        "4.1",
        "With parasites, success does not depend on the initial population",
        "“irrespective of the initial population”",
        {
            f"host-parasite runs that hold the optimum at the end, in {quarters}": alike(
                summary["holds"].sel({"method": "host_parasite"})
            ),
            "the same for runs that ever evaluate it": alike(ours),
        },
        superseded=earlier,
        data_in_view=True,
    )

    def ahead_from(start: str) -> Evidence:
        # The larger controls start from other hosts, so no quarter of theirs matches.
        return by_share(
            lambda share: higher_rate(_rates(_both(by_start(summary["holds"], share)[start])))
        )

    others = _baselines(summary["method"], lambda method: _percent(summary["holds"], method))
    yield Claim(
        "search.ahead_from_any_start",
        "4.1",
        "From good and poor starts alike, parasites converge more reliably than the simple GA",
        "“more reliable … irrespective of the initial population”",
        {
            f"runs that hold the optimum at the end, in the quarter that start with the {start}": (
                beside(ahead_from(start), f" (over all starts, {others})")
            )
            for start in ("fewest ones", "most ones")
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
    early, stated = 100 * plain["early_fitness"], found["generations"]
    spent = int(plain["early_budget"].sel(early=stated))
    yield _reconstructed(
        "rises_faster",
        "Mean fitness rises faster than in the simple GA",
        "Figure 4",
        f"mean fitness, as a percentage, over the first {spent:,} evaluations",
        across(
            "the simple GA's generations",
            lambda end: higher_mean(_both(early.sel(early=end)), "%"),
            stated,
            EARLY_GENERATIONS,
        ),
        f"{float(early.sel({'method': 'random_search', 'early': stated}).mean()):.1f}%",
    )


def _reconstructed(
    name: str, claim: str, published: str, measure: str, evidence: Evidence, chance: str
) -> Claim:
    forms = {f"on our reconstruction: {measure}": beside(evidence, f" (random search: {chance})")}
    return Claim(f"cart_pole.{name}", "4.2", claim, published, forms, testable=False)
