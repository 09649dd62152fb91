"""The thesis's claims about causes (section 4.2 and chapter 5), each in a measurable form."""

from collections.abc import Iterator

import xarray as xr

from coevo.analysis.diversity import entropy_levels
from coevo.analysis.moments import around_discovery, search_mean, window
from coevo.analysis.outcomes import hardness
from coevo.analysis.statistics import Rate
from coevo.claims.evidence import (
    Evidence,
    Samples,
    difference_within,
    higher_mean,
    majority,
    same_rate,
)
from coevo.claims.verdicts import Claim
from coevo.config.names import method_name
from coevo.config.published import WILLIAMS

ROUNDING = 0.5  # bits; what "approximately 4" allows
MARGIN = 1  # bit; twice or half as many equally common phenotypes
LOCAL, GLOBAL = COEVOLUTIONARY = ("coevolution", "global_coevolution")
BEFORE, CENTRE = "before the first correct host", "the middle third of both axes"


def _of(values: xr.DataArray, *methods: str) -> dict[str, xr.DataArray]:
    return {method_name(method).lower(): values.sel({"method": method}) for method in methods}


def entropy_course_claims(diversity: xr.Dataset) -> Iterator[Claim]:
    """How one method's entropy moves through a run."""
    levels, span = entropy_levels(diversity), window(diversity)
    start, about = levels["start"].sel({"method": LOCAL}), WILLIAMS["initial_entropy"]
    shown = Rate(0, WILLIAMS["entropy_examples"])
    yield Claim(
        "diversity.start",
        "4.2",
        f"Entropy starts at about {about:g} bits",
        f"0 of {shown.runs} runs start elsewhere",
        {
            f"runs that start over {ROUNDING} bits from it; all methods start alike": same_rate(
                Rate.among(start, abs(start - about) > ROUNDING), shown
            )
        },
        data_in_view=True,
        calibrated=True,
    )

    def gain(run: xr.Dataset) -> dict[str, Evidence]:
        bits = {f"generations 1 to {span}": run["early"], "generation 0": run["start"]}
        return {"mean entropy rises above its start": higher_mean(bits, "bits", paired=True)}

    def fall(run: xr.Dataset, side: str, **margin: float) -> dict[str, Evidence]:
        bits = {"highest": run["highest"], "last": run["last"]}
        measure = (
            f"entropy falls by {side} {MARGIN} bit from a run's highest {span} generations to its "
            f"last {span}, {BEFORE}"
        )
        return {measure: difference_within(bits, "bits", paired=True, **margin)}

    for method in COEVOLUTIONARY:
        run, name = levels.sel({"method": method}), method_name(method)
        climb = {
            f"generation {span}": run["after_early"],
            "halfway": (run["start"] + run["highest"]) / 2,
        }
        yield Claim(
            f"diversity.{method}_at_once",
            "4.2",
            f"{name} has high entropy at once",
            "“immediately”",
            {
                **gain(run),
                f"by generation {span}, entropy is over halfway from its start to the run's "
                f"highest {span} generations": higher_mean(climb, "bits", paired=True),
            },
            data_in_view=True,
        )
        yield Claim(
            f"diversity.{method}_stays_high",
            "4.2",
            f"{name} keeps its entropy until a host is correct",
            "“remains high”",
            fall(run, "less than", high=MARGIN),
            data_in_view=True,
        )
        won = run.where(diversity["success"].sel({"method": method}) == 1)
        bits = {"before": won["mean"], "at the end": won["final"]}
        yield Claim(
            f"diversity.{method}_drops",
            "4.2",
            f"{name} loses entropy once a host is correct",
            "“the entropy drops”",
            {
                f"in successful runs, mean entropy {BEFORE}, against the last generation": (
                    higher_mean(bits, "bits", paired=True)
                )
            },
        )
    yield Claim(
        "diversity.random_gains",
        "4.2",
        "Random evaluation gains entropy at first",
        "“an initial gain”",
        gain(levels.sel({"method": "random"})),
        data_in_view=True,
    )
    for method in ("complete", "random"):
        yield Claim(
            f"diversity.{method}_falls_off",
            "4.2",
            f"{method_name(method)} loses entropy over the generations",
            "“drops off”",
            fall(levels.sel({"method": method}), "more than", low=MARGIN),
            data_in_view=True,
        )


def entropy_contrast_claims(diversity: xr.Dataset) -> Iterator[Claim]:
    """One method's entropy against another's."""
    levels, span = entropy_levels(diversity), window(diversity)
    highest = f"a run's highest {span} generations {BEFORE}"
    for high, low, words, data_in_view in (
        (LOCAL, "complete", "“significantly lower”", False),
        (GLOBAL, "complete", "“significantly lower”", False),
        ("resource_sharing", "complete", "“also encourages high entropy”", False),
        (LOCAL, "random", "“continued diversity”", False),
        (GLOBAL, "random", "“continued diversity”", True),
        (LOCAL, "resource_sharing", "not “quite as high”", True),
        (GLOBAL, "resource_sharing", "not “quite as high”", True),
    ):
        forms = {f"mean entropy {BEFORE}": higher_mean(_of(levels["mean"], high, low), "bits")}
        if low == "resource_sharing":
            forms[f"entropy in {highest}"] = higher_mean(_of(levels["highest"], high, low), "bits")
        yield Claim(
            f"diversity.{high}_over_{low}",
            "4.2, 5",
            f"{method_name(high)} keeps more diversity than {method_name(low).lower()}",
            words,
            forms,
            data_in_view,
            primary=(high, low) == (LOCAL, "complete"),
        )
    yield Claim(
        "diversity.sharing_slower",
        "4.2",
        "Entropy rises sooner in the two coevolutions than in resource sharing",
        "not “as immediately”",
        {
            f"mean entropy in generations 1 to {span}, for {method_name(method).lower()}": (
                higher_mean(_of(levels["early"], method, "resource_sharing"), "bits")
            )
            for method in COEVOLUTIONARY
        },
        data_in_view=True,
    )
    yield Claim(
        "diversity.random_reaches_coevolution",
        "4.2",
        "Random evaluation's entropy reaches that of coevolution for a time",
        "“levels competitive with”",
        {
            f"entropy in {highest} is at most {MARGIN} bit lower": difference_within(
                _of(levels["highest"], "random", LOCAL), "bits", low=-MARGIN
            )
        },
        data_in_view=True,
    )
    yield Claim(
        "diversity.random_ends_like_complete",
        "4.2",
        "Random evaluation's entropy ends near that of complete evaluation",
        "“comparable”",
        {
            f"entropy in a run's last {span} generations {BEFORE} differs by under {MARGIN} bit": (
                difference_within(
                    _of(levels["last"], "random", "complete"), "bits", -MARGIN, MARGIN
                )
            )
        },
        data_in_view=True,
    )


def targeting_claims(outcomes: xr.Dataset, density: xr.Dataset) -> Iterator[Claim]:
    """Whether the parasites are where the hosts are weak: all of them, and each host's own."""
    kinds = {
        "solved_random": "random problems",
        "solved_any_parasite": "all cells' parasites",
        "solved_local": "local parasites",
    }
    solved = {name: 100 * search_mean(outcomes[name], outcomes) for name in kinds}

    def fewer(method: str, of: str, than: str) -> dict[str, Evidence]:
        shares = {kinds[name]: solved[name].sel({"method": method}) for name in (than, of)}
        return {f"the share that hosts solve, {BEFORE}": higher_mean(shares, "%", paired=True)}

    for method in COEVOLUTIONARY:
        places: Samples = {
            "parasites": density["error_percentile"].sel({"method": method}),
            "an even spread": 50,
        }
        yield Claim(
            f"targeting.{method}_hard_problems",
            "4.2",
            f"The parasites of {method_name(method).lower()} gather on hard problems",
            "“particularly hard problems”",
            {
                "the share of all problems on which the best host errs less than on a parasite, "
                f"{BEFORE}": higher_mean(places, "%", paired=True),
                **fewer(method, "solved_any_parasite", "solved_random"),
            },
            data_in_view=True,
        )
    for name, than in (("random", "solved_random"), ("foreign", "solved_any_parasite")):
        yield Claim(
            f"targeting.local_over_{name}",
            "4.2, 5",
            f"In coevolution, a host's local parasites are harder for it than {kinds[than]}",
            "“specific weaknesses in the local hosts”",
            fewer(LOCAL, "solved_local", than),
        )
    yield Claim(
        "targeting.local_over_global",
        "5",
        "Parasites target their local hosts better in coevolution than in global coevolution",
        "“an advantage over global evaluation”",
        {
            f"how many fewer of their local parasites than of all the hosts solve, {BEFORE}": (
                higher_mean(
                    _of(100 * hardness(outcomes, "solved_any_parasite"), *COEVOLUTIONARY), "points"
                )
            )
        },
    )
    forgotten, known = (search_mean(density[name], density) for name in ("forgotten", "known"))
    lost = "that most hosts solved a generation ago and no longer do"
    yield Claim(
        "targeting.relativism",
        "4.2, 5",
        "Hosts forget more in global coevolution than in coevolution",
        "“relativism”",
        {
            f"problems {lost}, {BEFORE}, as a share of all problems": higher_mean(
                _of(100 * forgotten, GLOBAL, LOCAL), "%", digits=2
            ),
            "the same, as a share of the problems that most hosts solved": higher_mean(
                _of(100 * forgotten / known.where(known > 0), GLOBAL, LOCAL), "%"
            ),
        },
        data_in_view=True,
        primary=True,
    )


def location_claims(outcomes: xr.Dataset, density: xr.Dataset) -> Iterator[Claim]:
    """What section 4.2 reads off Figures 4.6 and 4.7."""
    span, ours = window(density), density.sel({"method": LOCAL})
    share, even = 100 * ours["parasite_share"], 100 * ours["even_share"]
    early, later = slice(1, span), slice(span + 1, None)

    def gathered(region: str, generations: slice) -> Evidence:
        found = search_mean(share.sel(region=region, generation=generations), ours)
        shares = {"of the parasites": found, "of the problems": even.sel(region=region)}
        return higher_mean(shares, "%", paired=True)

    yield Claim(
        "targeting.edges_first",
        "4.2",
        "In coevolution, parasites first gather on the edges",
        "“an early focus”",
        {f"the share on the outermost ring, in generations 1 to {span}": gathered("edge", early)},
        data_in_view=True,
    )
    yield Claim(
        "targeting.then_centre",
        "4.2",
        "In coevolution, parasites then gather towards the centre",
        "“specific focus”",
        {
            f"the share in {CENTRE}, from generation {span + 1} on, {BEFORE}": gathered(
                "centre", later
            )
        },
        data_in_view=True,
    )
    won = outcomes["success"].sel({"method": LOCAL}) == 1
    centre = around_discovery(share.sel(region="centre"), ours).where(won)
    yield Claim(
        "targeting.centre_at_discovery",
        "4.2",
        "As a correct host is discovered, the parasites focus on the centre",
        "“all problems focus on the center”",
        {
            f"successful coevolution runs with most parasites in {CENTRE}, in the generation of "
            "the first correct host": majority(Rate.among(centre, centre > 50))
        },
        data_in_view=True,
    )
    solved = 100 * search_mean(ours["solved_share"], ours)
    yield Claim(
        "targeting.corners_before_centre",
        "4.2",
        "Hosts solve the corners before the centre",
        "“easier to solve”",
        {
            f"the share solved in the outer thirds of both axes and in the middle, {BEFORE}": (
                higher_mean({r: solved.sel(region=r) for r in ("corners", "centre")}, "%", True)
            )
        },
    )
    blocks = search_mean(density["block_share"].sel(generation=later), density).sel(
        {"method": GLOBAL}
    )
    lead = blocks.isel(block=0) - blocks.isel(block=slice(1, None)).max("block")
    yield Claim(
        "targeting.global_centre",
        "4.2",
        "In global coevolution, parasites focus primarily on the centre",
        "“primarily in the center”",
        {
            "runs in which the centre holds more parasites than any other of the 3 × 3 blocks, "
            f"from generation {span + 1} on, {BEFORE}": majority(Rate.among(lead, lead > 0))
        },
        data_in_view=True,
    )
