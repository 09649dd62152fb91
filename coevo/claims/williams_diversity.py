"""The thesis's first hypothesis, that coevolution keeps diversity (section 4.2, chapter 5)."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import xarray as xr

from coevo.analysis.diversity import entropy_levels
from coevo.analysis.moments import window
from coevo.analysis.outcomes import before_discovery
from coevo.analysis.responses import DELAYS, SURGES
from coevo.analysis.statistics import Rate
from coevo.claims.evidence import (
    Evidence,
    across,
    across_margins,
    difference_within,
    higher_mean,
    never,
)
from coevo.claims.verdicts import Claim
from coevo.claims.williams_terms import (
    BEFORE,
    BLIND,
    COEVOLUTIONARY,
    GLOBAL,
    LOCAL,
    by_window,
    of_methods,
)
from coevo.config.names import method_name
from coevo.config.published import WILLIAMS

ROUNDING = 0.5  # bits; what "approximately 4" allows
MARGIN = 1  # bit; twice or half as many equally common phenotypes
HIGH, OTHER_HIGHS = 0.75, (0.5, 0.9)  # of the way from a run's first entropy to its highest


class Entropy:
    """Tests on each run's levels of entropy, with every fair window and margin."""

    def __init__(self, diversity: xr.Dataset) -> None:
        self.diversity, self.span = diversity, window(diversity)
        self.levels = cache(partial(entropy_levels, diversity))

    def test(self, test: Callable[[xr.Dataset], Evidence]) -> Evidence:
        return by_window(self.span, lambda span: test(self.levels(span)))

    def within(self, test: Callable[[xr.Dataset, float], Evidence]) -> Evidence:
        return self.test(lambda levels: across_margins(partial(test, levels), MARGIN, "{:g} bit"))

    def higher(self, level: str, *methods: str) -> Evidence:
        return self.test(lambda levels: higher_mean(of_methods(levels[level], *methods), "bits"))

    def gain(self, method: str) -> Evidence:
        def test(levels: xr.Dataset) -> Evidence:
            run = levels.sel({"method": method})
            bits = {"early": run["early"], "generation 0": run["start"]}
            return higher_mean(bits, "bits", paired=True)

        return self.test(test)

    def fall(self, method: str, side: str) -> dict[str, Evidence]:
        def test(levels: xr.Dataset, margin: float) -> Evidence:
            bits = {name: levels[name].sel({"method": method}) for name in ("highest", "last")}
            limit = {"high" if side == "less" else "low": margin}
            return difference_within(bits, "bits", paired=True, **limit)

        return {
            f"entropy falls by {side} than {MARGIN} bit from a run's highest {self.span} "
            f"generations to its last {self.span}, {BEFORE}": self.within(test)
        }

    def climb(self, method: str, generation: int, way: float) -> Evidence:
        run = self.levels(self.span).sel({"method": method})
        searching = before_discovery(self.diversity["entropy"], self.diversity)
        then = searching.reindex(generation=[generation]).squeeze("generation")
        bits = {
            f"generation {generation}": then.sel({"method": method}),
            "that level": run["start"] + way * (run["highest"] - run["start"]),
        }
        return higher_mean(bits, "bits", paired=True)

    def high_at_once(self, method: str) -> dict[str, Evidence]:
        def by(generation: int) -> Evidence:
            climb = partial(self.climb, method, generation)
            return across("share of the way", climb, HIGH, OTHER_HIGHS, "{:.0%}")

        return {
            f"by generation {self.span // 2}, entropy is {HIGH:.0%} of the way from its start to "
            f"the run's highest {self.span} generations": by_window(
                self.span // 2, by, "generation"
            )
        }


def entropy_course_claims(entropy: Entropy) -> Iterator[Claim]:
    """How one method's entropy moves through a run."""
    span, levels = entropy.span, entropy.levels(entropy.span)
    start, about = levels["start"].sel({"method": LOCAL}), WILLIAMS["initial_entropy"]
    shown = WILLIAMS["entropy_examples"]

    def elsewhere(bits: float) -> Evidence:
        return never(Rate.among(start, abs(start - about) > bits), shown)

    yield Claim(
        "diversity.start",
        "4.2",
        f"Entropy starts at about {about:g} bits",
        f"0 of {shown} runs start elsewhere",
        {
            f"runs that start over {ROUNDING} bits from it; all methods start alike": across(
                "bits", elsewhere, ROUNDING, (ROUNDING / 2, 2 * ROUNDING)
            )
        },
        data_in_view=True,
        calibrated=True,
    )
    for method in COEVOLUTIONARY:
        run, name = levels.sel({"method": method}), method_name(method)
        yield Claim(
            f"diversity.{method}_at_once",
            "4.2",
            f"{name} has high entropy at once",
            "“immediately”",
            entropy.high_at_once(method),
            data_in_view=True,
            superseded={
                f"only halfway by generation {span}, which a slow, steady rise can pass": (
                    entropy.climb(method, span, 0.5)
                )
            },
        )
        yield Claim(
            f"diversity.{method}_stays_high",
            "4.2",
            f"{name} keeps its entropy until a host is correct",
            "“remains high”",
            entropy.fall(method, "less"),
            data_in_view=True,
        )
        won = run.where(entropy.diversity["success"].sel({"method": method}) == 1)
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
        {f"mean entropy in generations 1 to {span} is above its start": entropy.gain("random")},
        data_in_view=True,
    )
    for method in ("complete", "random"):
        yield Claim(
            f"diversity.{method}_falls_off",
            "4.2",
            f"{method_name(method)} loses entropy over the generations",
            "“drops off”",
            entropy.fall(method, "more"),
            data_in_view=True,
        )


def entropy_contrast_claims(entropy: Entropy) -> Iterator[Claim]:
    """One method's entropy against another's."""
    span, mean = entropy.span, entropy.levels(entropy.span)["mean"]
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
        forms = {f"mean entropy {BEFORE}": higher_mean(of_methods(mean, high, low), "bits")}
        if low == "resource_sharing":
            forms[f"entropy in {highest}"] = entropy.higher("highest", high, low)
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
                entropy.higher("early", method, "resource_sharing")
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
            f"entropy in {highest} is at most {MARGIN} bit lower": entropy.within(
                lambda levels, margin: difference_within(
                    of_methods(levels["highest"], "random", LOCAL), "bits", low=-margin
                )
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
                entropy.within(
                    lambda levels, margin: difference_within(
                        of_methods(levels["last"], "random", "complete"), "bits", -margin, margin
                    )
                )
            )
        },
        data_in_view=True,
    )


def balance_claims(reruns: xr.Dataset) -> Iterator[Claim]:
    """Parasites that are selected at random show what happens without any response."""
    surge, delay = SURGES[1], DELAYS[1]

    def higher(name: str, *arms: str) -> Evidence:
        def test(surge: float, delay: int) -> Evidence:
            points = 100 * reruns[name].sel(surge=surge, delay=delay)
            return higher_mean(of_methods(points, *arms, along="arm"), "points")

        def by_delay(surge: float) -> Evidence:
            return across("generations", partial(test, surge), delay, DELAYS)

        return across("share of the hosts", by_delay, surge, SURGES, "{:.0%}")

    check, response = higher("surge_growth", BLIND, LOCAL), higher("surge_escape", LOCAL, BLIND)
    yield Claim(
        "diversity.knocked_back",
        "4.2, 5",
        "Parasites knock back a phenotype that starts to dominate",
        "“restore the balance”",
        {
            f"the growth in a phenotype's share of the hosts, in the {delay} generations after it "
            f"first reaches {surge:.0%}": check,
            "the rise, meanwhile, in the share that it fails of its cells' parasites": response,
        },
        primary=True,
        headline=f"against a control, they move {response.figure} toward its weaknesses, "
        f"and check its growth {check.figure}",
    )
