"""The thesis's second hypothesis, that parasites target weaknesses (section 4.2, chapter 5)."""

from collections.abc import Iterator

import xarray as xr

from coevo.analysis.moments import around_discovery, search_mean, window
from coevo.analysis.outcomes import hardness
from coevo.analysis.statistics import Rate
from coevo.claims.evidence import (
    Evidence,
    Samples,
    higher_mean,
    majority,
)
from coevo.claims.verdicts import Claim
from coevo.claims.williams_terms import BEFORE, COEVOLUTIONARY, GLOBAL, LOCAL, of_methods
from coevo.config.names import method_name

CENTRE = "the middle third of both axes"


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
                    of_methods(100 * hardness(outcomes, "solved_any_parasite"), *COEVOLUTIONARY),
                    "points",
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
                of_methods(100 * forgotten, GLOBAL, LOCAL), "%", digits=2
            ),
            "the same, as a share of the problems that most hosts solved": higher_mean(
                of_methods(100 * forgotten / known.where(known > 0), GLOBAL, LOCAL), "%"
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
