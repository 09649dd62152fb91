"""The thesis's claims about causes (section 4.2 and chapter 5), each in a measurable form."""

from collections.abc import Iterator

import xarray as xr

from coevo.analysis.outcomes import at_end, before_discovery, hardness
from coevo.analysis.statistics import Rate, mean_estimate
from coevo.claims.verdicts import Claim, Evidence, always, higher_mean, majority
from coevo.config.names import method_name
from coevo.config.published import WILLIAMS

ENTROPY_MARGIN = 0.5  # bits
EARLY = slice(1, 10)
COEVOLUTIONARY = ("coevolution", "global_coevolution")
POST_HOC = "(a form chosen after seeing the curves)"
BEFORE = "each run's mean before its first correct host"


def _claim(claim: str, measure: str, evidence: Evidence, section: str = "4.2") -> Claim:
    return Claim(section, claim, "in words", measure, evidence)


def diversity_claims(diversity: xr.Dataset) -> Iterator[Claim]:
    entropy = diversity["entropy"]
    initial, final = entropy.isel(generation=0, drop=True), at_end(entropy)
    early = entropy.sel(generation=EARLY).mean("generation")
    searching = before_discovery(entropy, diversity)
    sustained = searching.mean("generation")

    starts, published = initial.sel({"method": "coevolution"}).values, WILLIAMS["initial_entropy"]
    yield Claim(
        "4.2",
        "Entropy starts at about 4 bits",
        str(published),
        f"generation 0 lies within {ENTROPY_MARGIN} bits of it; all methods start alike",
        always(
            abs(starts - published) <= ENTROPY_MARGIN,
            "seeds",
            f"mean {mean_estimate(starts).text()}",
        ),
        calibrated=True,
    )
    for method in COEVOLUTIONARY:
        yield _claim(
            f"{method_name(method)}: entropy rises at once",
            "mean bits in generations 1 to 10, against generation 0",
            higher_mean(
                early.sel({"method": method}), initial.sel({"method": method}), paired=True
            ),
        )
    for high, low in (
        *(("coevolution", other) for other in ("complete", "random", "resource_sharing")),
        ("global_coevolution", "complete"),
        ("resource_sharing", "complete"),
    ):
        yield _claim(
            f"{method_name(high)} keeps more diversity than {method_name(low).lower()}",
            f"bits of entropy, {BEFORE}",
            higher_mean(sustained.sel({"method": high}), sustained.sel({"method": low})),
            "4.2, 5",
        )
    for method in COEVOLUTIONARY:
        ended = final.where(diversity["success"]).sel({"method": method})
        yield _claim(
            f"{method_name(method)}: entropy drops once a correct host appears",
            f"bits in successful runs: {BEFORE}, against the last generation",
            higher_mean(sustained.sel({"method": method}), ended, paired=True),
        )
    first_half = searching.sel(generation=slice(entropy.sizes["generation"] // 2)).mean(
        "generation"
    )
    yield _claim(
        "Random evaluation: entropy gains at first",
        f"mean bits in the first half of the generations, against generation 0 {POST_HOC}",
        higher_mean(
            first_half.sel({"method": "random"}), initial.sel({"method": "random"}), paired=True
        ),
    )
    ended = final.where(diversity["first_correct_generation"] < 0)
    for method in ("complete", "random"):
        yield _claim(
            f"{method_name(method)}: entropy falls off over the generations",
            f"bits in runs with no correct host: the first half, against the end {POST_HOC}",
            higher_mean(
                first_half.sel({"method": method}), ended.sel({"method": method}), paired=True
            ),
        )


def parasite_claims(outcomes: xr.Dataset, density: xr.Dataset) -> Iterator[Claim]:
    local, everywhere = COEVOLUTIONARY
    for than, others in (
        ("solved_random", "random problems"),
        ("solved_any_parasite", "other cells' parasites"),
    ):
        yield _claim(
            f"Parasites are harder for their local hosts than {others}",
            f"percent fewer solved in coevolution, {BEFORE}",
            higher_mean(
                100 * hardness(outcomes, than).sel({"method": local}), 0, paired=True, form=".1f"
            ),
            "4.2, 5",
        )
    advantage = 100 * hardness(outcomes, "solved_any_parasite")
    yield _claim(
        "Parasites target local hosts better in coevolution than in global coevolution",
        f"percent fewer solved of the local parasites than of all, {BEFORE}",
        higher_mean(
            advantage.sel({"method": local}), advantage.sel({"method": everywhere}), form=".1f"
        ),
        "5",
    )

    share = 100 * density["parasite_share"]
    ours, won = share.sel({"method": local}), outcomes["success"].sel({"method": local}).values
    edge, centre = ours.sel(region="edge"), ours.sel(region="centre")
    yield _claim(
        "Parasites first gather on the edges",
        "percent on the outermost ring in coevolution: generations 1 to 10, against 0",
        higher_mean(edge.sel(generation=EARLY).mean("generation"), edge[:, 0], True, ".1f"),
    )
    late = at_end(before_discovery(centre, density.sel({"method": local})))
    yield _claim(
        "Parasites then move to the centre",
        "percent in the middle third of both axes, in coevolution: the last generation before a "
        "correct host (or of the run), against generations 1 to 10",
        higher_mean(late, centre.sel(generation=EARLY).mean("generation"), True, ".1f"),
    )
    yield _claim(
        "With a correct host, the parasites end in the centre",
        "successful coevolution runs that end with most parasites in the centre",
        majority(Rate.of(at_end(centre).values[won] > 50)),
    )
    solved = 100 * before_discovery(density["solved_share"], density).mean("generation")
    corners, middle = (
        solved.sel({"method": local, "region": region}) for region in ("corners", "centre")
    )
    yield _claim(
        "Hosts solve the corners before the centre",
        f"percent solved in the outer thirds of both axes against the centre, {BEFORE}",
        higher_mean(corners, middle, True, ".1f"),
    )
    central = (
        before_discovery(share, density)
        .mean("generation")
        .sel({"method": everywhere, "region": "centre"})
    )
    yield _claim(
        "In global coevolution the parasites stay mainly in the centre",
        f"runs with most parasites in the centre, by {BEFORE}",
        majority(Rate.of(central.dropna("seed").values > 50)),
    )
    forgotten = 100 * before_discovery(density["forgotten"], density).mean("generation")
    yield _claim(
        "Hosts forget more in global coevolution than in coevolution (relativism)",
        f"percent of problems that most hosts solved a generation ago and no longer do, {BEFORE}",
        higher_mean(forgotten.sel({"method": everywhere}), forgotten.sel({"method": local})),
        "4.2, 5",
    )
