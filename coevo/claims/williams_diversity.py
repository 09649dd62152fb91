"""The thesis's first hypothesis, that coevolution keeps diversity (section 4.2, chapter 5)."""

from collections.abc import Iterator

import xarray as xr

from coevo.analysis.diversity import entropy_levels
from coevo.analysis.moments import window
from coevo.analysis.statistics import Rate
from coevo.claims.evidence import (
    Evidence,
    difference_within,
    higher_mean,
    same_rate,
)
from coevo.claims.verdicts import Claim
from coevo.claims.williams_terms import BEFORE, COEVOLUTIONARY, GLOBAL, LOCAL, of_methods
from coevo.config.names import method_name
from coevo.config.published import WILLIAMS

ROUNDING = 0.5  # bits; what "approximately 4" allows
MARGIN = 1  # bit; twice or half as many equally common phenotypes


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
        forms = {
            f"mean entropy {BEFORE}": higher_mean(of_methods(levels["mean"], high, low), "bits")
        }
        if low == "resource_sharing":
            forms[f"entropy in {highest}"] = higher_mean(
                of_methods(levels["highest"], high, low), "bits"
            )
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
                higher_mean(of_methods(levels["early"], method, "resource_sharing"), "bits")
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
                of_methods(levels["highest"], "random", LOCAL), "bits", low=-MARGIN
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
                    of_methods(levels["last"], "random", "complete"), "bits", -MARGIN, MARGIN
                )
            )
        },
        data_in_view=True,
    )
