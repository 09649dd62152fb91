"""The thesis's second hypothesis, that parasites target weaknesses (section 4.2, chapter 5)."""

from collections.abc import Iterator

import xarray as xr

from coevo.analysis.moments import around_discovery, search_mean, window
from coevo.analysis.outcomes import at_end, hardness
from coevo.analysis.responses import DELAYS, SHIFTS, rise
from coevo.analysis.statistics import Rate
from coevo.claims.evidence import Evidence, Samples, across, higher_mean, majority
from coevo.claims.verdicts import Claim
from coevo.claims.williams_terms import (
    BEFORE,
    BLIND,
    COEVOLUTIONARY,
    DRIFT,
    GLOBAL,
    LOCAL,
    by_window,
    of_methods,
)
from coevo.config.names import method_name

SHIFT = SHIFTS[2]
CENTRE = "the middle third of both axes"


def targeting_claims(
    outcomes: xr.Dataset, density: xr.Dataset, reruns: xr.Dataset
) -> Iterator[Claim]:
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

    def closing_in(lead: str, than: str) -> Evidence:
        def test(shift: int) -> Evidence:
            rises = of_methods(rise(reruns, lead, shift), LOCAL, than, along="arm")
            return higher_mean(rises, "points")

        return across("shift", test, SHIFT, SHIFTS[1:])

    shifted = (
        "with a generation's hosts held fixed, how much more a host's local parasites than all "
        f"parasites rise in {SHIFT} generations, as a percentile of its errors"
    )
    snapshot = "in a snapshot, which shows only who is ahead"
    own, drifting, blind = (
        float(rise(reruns.sel(arm=arm), "rank_lead", SHIFT).mean()) for arm in (LOCAL, DRIFT, BLIND)
    )
    yield Claim(
        "targeting.tracks_local_hosts",
        "1, 4.2, 5",
        "Parasites target the weaknesses of their local hosts",
        "“specific weaknesses in the local hosts”",
        {
            f"{shifted}, against parasites that drift": closing_in("rank_lead", DRIFT),
            "the same against parasites that are selected at random": closing_in(
                "rank_lead", BLIND
            ),
        },
        primary=True,
        headline=f"they gain {own:z.1f} percentile points on fixed hosts, against {drifting:z.1f} "
        f"and {blind:z.1f} in two controls",
        superseded={
            f"{snapshot}, the share solved of {kinds[than]} and of local ones": evidence
            for than in ("solved_random", "solved_any_parasite")
            for evidence in fewer(LOCAL, "solved_local", than).values()
        },
    )
    fewer_local = of_methods(100 * hardness(outcomes, "solved_any_parasite"), *COEVOLUTIONARY)
    yield Claim(
        "targeting.local_over_global",
        "5",
        "Parasites target their local hosts better in coevolution than in global coevolution",
        "“an advantage over global evaluation”",
        {
            shifted: closing_in("rank_lead", GLOBAL),
            "the same as the share of them that it fails": closing_in("unsolved_lead", GLOBAL),
            "how far above all parasites they then rank, whatever they started from": higher_mean(
                of_methods(100 * reruns["rank_lead"].sel(shift=SHIFT), LOCAL, GLOBAL, along="arm"),
                "points",
            ),
        },
        data_in_view=True,
        superseded={
            f"{snapshot}, how many fewer local parasites than others are solved": higher_mean(
                fewer_local, "points"
            )
        },
    )


def forgetting_claims(density: xr.Dataset, reruns: xr.Dataset) -> Iterator[Claim]:
    forgetting, forgotten, known = (
        search_mean(density[name], density) for name in ("forgetting", "forgotten", "known")
    )

    def more(share: xr.DataArray, along: str = "method", digits: int = 1) -> Evidence:
        return higher_mean(of_methods(100 * share, GLOBAL, LOCAL, along=along), "%", digits=digits)

    def in_descent(delay: int) -> Evidence:
        return more(reruns["unlearned"].sel(delay=delay), "arm")

    forms = {
        "of the problems that some host solved a generation ago, the share that none solves "
        f"now, {BEFORE}": more(forgetting),
        "the same for problems that most hosts solved": more(forgotten / known.where(known > 0)),
        "those, as a share of all problems": more(forgotten, digits=2),
        f"of the problems that a host's ancestor solved {DELAYS[1]} generations ago, the share "
        "that it fails": across("generations", in_descent, DELAYS[1], DELAYS),
    }
    yield Claim(
        "targeting.relativism",
        "4.2, 5",
        "Hosts forget more in global coevolution than in coevolution",
        "“relativism”",
        forms,
        data_in_view=True,
        primary=True,
        headline=f"more by {sum(f.as_claimed for f in forms.values())} of {len(forms)} measures",
    )


def location_claims(outcomes: xr.Dataset, density: xr.Dataset) -> Iterator[Claim]:
    """What section 4.2 reads off Figures 4.6 and 4.7."""
    span, ours = window(density), density.sel({"method": LOCAL})
    share, even = 100 * ours["parasite_share"], 100 * ours["even_share"]

    def gathered(region: str, is_early: bool) -> Evidence:
        def test(span: int) -> Evidence:
            generations = slice(1, span) if is_early else slice(span + 1, None)
            found = search_mean(share.sel(region=region, generation=generations), ours)
            shares = {"of the parasites": found, "of the problems": even.sel(region=region)}
            return higher_mean(shares, "%", paired=True)

        return by_window(span, test)

    yield Claim(
        "targeting.edges_first",
        "4.2",
        "In coevolution, parasites first gather on the edges",
        "“an early focus”",
        {f"the share on the outermost ring, in generations 1 to {span}": gathered("edge", True)},
        data_in_view=True,
    )
    yield Claim(
        "targeting.then_centre",
        "4.2",
        "In coevolution, parasites then gather towards the centre",
        "“specific focus”",
        {
            f"the share in {CENTRE}, from generation {span + 1} on, {BEFORE}": gathered(
                "centre", False
            )
        },
        data_in_view=True,
    )
    won = outcomes["success"].sel({"method": LOCAL}) == 1
    centre = around_discovery(share.sel(region="centre"), ours).where(won)
    last = at_end(share.sel(region="centre")).where(won)
    yield Claim(
        "targeting.centre_at_discovery",
        "4.2",
        "As a correct host is discovered, the parasites focus on the centre",
        "“all problems focus on the center”",
        {
            f"successful coevolution runs with most parasites in {CENTRE}, in the generation of "
            "the first correct host": across(
                "share",
                lambda most: majority(Rate.among(centre, centre > most)),
                50,
                (75, 90),
                "{}%",
            )
        },
        data_in_view=True,
        superseded={
            "the same at the end of the run, at least 50 generations later": majority(
                Rate.among(last, last > 50)
            )
        },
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
    of_global = density.sel({"method": GLOBAL})
    overall = search_mean(of_global["parasite_share"].sel(region="centre"), of_global)

    def centre_leads(span: int) -> Evidence:
        later = of_global["block_share"].sel(generation=slice(span + 1, None))
        blocks = search_mean(later, of_global)
        lead = blocks.isel(block=0) - blocks.isel(block=slice(1, None)).max("block")
        return majority(Rate.among(lead, lead > 0))

    yield Claim(
        "targeting.global_centre",
        "4.2",
        "In global coevolution, parasites focus primarily on the centre",
        "“primarily in the center”",
        {
            "runs in which the centre holds more parasites than any other of the 3 × 3 blocks, "
            f"from generation {span + 1} on, {BEFORE}": by_window(span, centre_leads)
        },
        data_in_view=True,
        superseded={
            f"runs with over half of the parasites in the centre, {BEFORE}": majority(
                Rate.among(overall, overall > 0.5)
            )
        },
    )
