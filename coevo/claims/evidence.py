"""The test for each kind of claim. `docs/verdicts.md` states the standard in words.

A comparison takes a mapping of two labelled samples, and asks about the first against the second.
NaN stands for no observation.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from coevo.analysis.statistics import LEVEL, Estimate, Rate, chance_lower, present

REPLICATED, NOT_REPLICATED = "replicated", "not replicated"
INCONCLUSIVE, NOT_TESTABLE = "inconclusive", "not testable"
RESAMPLES = 10_000
# A rate's margin is this share of the standard deviation of one run's outcome, within two limits.
RATE_DEVIATIONS, SMALLEST_RATE_MARGIN, LARGEST_RATE_MARGIN = 2 / 3, 0.1, 0.3
SIZE_FACTOR, OTHER_SIZE_FACTORS = 3, (2, 5)

Samples = Mapping[str, ArrayLike]
Rates = Mapping[str, Rate]


@dataclass(frozen=True)
class Evidence:
    """What we found. A direction has a p-value, and gets its verdict after Holm's correction."""

    kind: str
    found: str
    test: str
    verdict: str = INCONCLUSIVE
    p: float | None = None
    as_claimed: bool = False  # the side on which the estimate lies, whether significant or not
    figure: str = ""  # the heart of `found`, in a few characters
    # For each threshold or margin, the evidence at each of its reasonable values.
    moves: Mapping[str, Mapping[str, "Evidence"]] = field(default_factory=dict)


NO_DATA = Evidence("none", "too few runs, or no variation among them", "none")


def across[Choice: (int, float, str)](
    name: str,
    test: Callable[[Choice], Evidence],
    stated: Choice,
    others: Iterable[Choice],
    label: str = "{:g}",
) -> Evidence:
    """The evidence at the stated value of a threshold or margin, with that at other fair values."""
    tried = {value: test(value) for value in sorted(set(others) | {stated})}
    if tried[stated] is NO_DATA:
        return NO_DATA
    labelled = {label.format(value): evidence for value, evidence in tried.items()}
    return replace(tried[stated], moves={name: labelled, **tried[stated].moves})


def across_margins(
    test: Callable[[float], Evidence], margin: float, label: str = "{:g}"
) -> Evidence:
    """The evidence at a margin, with that at half of it and at twice it."""
    return across("margin", test, margin, (margin / 2, 2 * margin), label)


def beside(evidence: Evidence, text: str) -> Evidence:
    """With figures that the reader needs, and that the verdict does not rest on."""
    return evidence if evidence is NO_DATA else replace(evidence, found=f"{evidence.found}{text}")


def same_rate(ours: Rate, theirs: Rate, of: str = "runs") -> Evidence:
    if not ours.runs or not theirs.runs:
        return NO_DATA
    difference, pooled = ours.minus(theirs), _pooled(ours, theirs)
    found = f"{_count(ours, of)}; {_points(difference)} from the published rate"
    evidence = Evidence("rate", found, "Newcombe's interval", figure=_share(ours))
    margin = RATE_DEVIATIONS * np.sqrt(pooled * (1 - pooled))
    margin = np.clip(margin, SMALLEST_RATE_MARGIN, LARGEST_RATE_MARGIN)
    return across_margins(lambda m: _same(evidence, difference, 0, -m, m), margin, "{:.0%}")


def never(ours: Rate, their_runs: int, of: str = "runs") -> Evidence:
    """For something that none of the paper's runs showed: ours must show it to be rare."""
    if (published := same_rate(ours, Rate(0, their_runs), of)) is NO_DATA:
        return NO_DATA
    plain = Evidence("rate", published.found, "Wilson's interval", figure=published.figure)

    def below(limit: float) -> Evidence:
        rare = _within(plain, ours.estimate(), -np.inf, limit)
        if published.verdict == NOT_REPLICATED:
            return replace(rare, verdict=NOT_REPLICATED, as_claimed=False)
        return rare

    return across_margins(below, SMALLEST_RATE_MARGIN, "{:.0%}")


def same_size(sizes: ArrayLike, mean: float, deviation: float, runs: int) -> Evidence:
    """Our mean is bootstrapped; the published one is log-normal with its standard error."""
    ours = present(sizes)
    if len(ours) < 2:
        return NO_DATA
    rng = np.random.default_rng(0)
    means = rng.choice(ours, (RESAMPLES, len(ours))).mean(axis=1)
    ratios = means / (mean * np.exp(rng.normal(0, deviation / mean / np.sqrt(runs), RESAMPLES)))
    ratio = Estimate(ours.mean() / mean, *np.quantile(ratios, [LEVEL / 2, 1 - LEVEL / 2]))
    found = (
        f"{ours.mean():,.0f} nodes in {len(ours):,} hosts; {ratio.text()} times the published mean"
    )
    evidence = Evidence("size", found, "bootstrap", figure=f"{ours.mean():,.0f} nodes")
    return across(
        "factor", lambda f: _same(evidence, ratio, 1, 1 / f, f), SIZE_FACTOR, OTHER_SIZE_FACTORS
    )


def higher_rate(rates: Rates) -> Evidence:
    high, low = rates.values()
    if not high.runs or not low.runs:
        return NO_DATA
    lead, figure = high.minus(low).value, f"{_share(high)} against {_share(low)}"
    return _direction(_both_rates(rates), "Fisher's exact test", high.fisher(low), lead, figure)


def close_rates(rates: Rates) -> Evidence:
    """The margin is the pooled rate, so that neither is over three times the other."""
    one, other = rates.values()
    if not one.runs or not other.runs:
        return NO_DATA
    evidence, pooled = (
        Evidence("margin", _both_rates(rates), "Newcombe's interval"),
        _pooled(one, other),
    )
    margin = min(pooled, 1 - pooled, LARGEST_RATE_MARGIN)
    return across_margins(lambda m: _within(evidence, one.minus(other), -m, m), margin, "{:.0%}")


def majority(rate: Rate) -> Evidence:
    if not rate.runs:
        return NO_DATA
    p, lead = stats.binomtest(*rate).pvalue, 2 * rate.successes - rate.runs
    return _direction(_count(rate, "runs"), "binomial test against half", p, lead, _share(rate))


def higher_mean(samples: Samples, unit: str, paired: bool = False, digits: int = 1) -> Evidence:
    if not (test := _t_test(samples, paired)):
        return NO_DATA
    lead = test.difference.value
    gap = f"{abs(lead):.{digits}f} {'points' if unit == '%' else unit}"
    figure = f"{gap} {'less' if lead < 0 else 'more'}"
    return _direction(test.text(unit, digits), test.name, test.p, lead, figure)


def difference_within(
    samples: Samples, unit: str, low: float = -np.inf, high: float = np.inf, paired: bool = False
) -> Evidence:
    """Whether the first mean less the second lies between two stated margins."""
    if not (test := _t_test(samples, paired)):
        return NO_DATA
    figure = f"difference {_signed(test.difference.value, 1)}"
    evidence = Evidence("margin", test.text(unit, 1), f"interval of the {test.name}", figure=figure)
    return _within(evidence, test.difference, low, high)


def larger_trees(nodes: Samples, paired: bool = False) -> Evidence:
    """Sizes have a long tail, so this compares their geometric means."""
    if not (test := _t_test({label: np.log(each) for label, each in nodes.items()}, paired)):
        return NO_DATA
    sides = ", ".join(f"{label}: {np.exp(mean):,.0f} nodes" for label, mean in test.means.items())
    found = f"{sides}; ratio {Estimate(*np.exp(test.difference)).text()}"
    return _direction(found, f"{test.name}, on logarithms", test.p, test.difference.value)


def sooner(times: Samples, unit: str = "evaluations") -> Evidence:
    """By ranks, so a run that never arrives can count as infinitely late."""
    ours, theirs = map(present, times.values())
    if not ours.size or not theirs.size:
        return NO_DATA
    chance, p = chance_lower(ours, theirs)
    medians = (np.median(ours), np.median(theirs))
    sides = ", ".join(
        f"{label}: " + (f"{median:,.0f} {unit}" if median < np.inf else "never")
        for label, median in zip(times, medians, strict=True)
    )
    found = f"{sides} (medians); the first is sooner in {chance:.0%} of pairs of runs"
    test = f"Mann-Whitney test, {ours.size:,} and {theirs.size:,} runs"
    return _direction(found, test, p, chance - 0.5)


def counterexamples(found: int, cases: int, searched: str, detail: str = "") -> Evidence:
    """For a mathematical statement, which one counterexample refutes."""
    if not cases:
        return NO_DATA
    text = f"fails in {found:,} of {cases:,} {searched}{detail}"
    verdict = NOT_REPLICATED if found else REPLICATED
    return Evidence("universal", text, "search for counterexamples", verdict, None, not found)


def computed(holds: bool, found: str) -> Evidence:
    verdict = REPLICATED if holds else NOT_REPLICATED
    return Evidence("exact", found, "enumeration", verdict, as_claimed=holds)


class _TTest(NamedTuple):
    name: str
    means: dict[str, float]
    difference: Estimate
    p: float

    def text(self, unit: str, digits: int) -> str:
        suffix, step = ("%", "points") if unit == "%" else (f" {unit}", unit)
        sides = ", ".join(
            f"{name}: {mean:z.{digits}f}{suffix}" for name, mean in self.means.items()
        )
        difference = self.difference.text(f"+.{digits}f")
        return f"{sides.replace(' -', ' −')}; difference {difference} {step}"


def _t_test(samples: Samples, paired: bool) -> _TTest | None:
    """When paired, the second sample may be one number."""
    a, b = (np.asarray(sample, float) for sample in samples.values())
    a, b = (present(a + 0 * b), present(b + 0 * a)) if paired else (present(a), present(b))
    if min(len(a), len(b)) < 2 or (np.ptp(a - b) if paired else np.ptp(a) + np.ptp(b)) < 1e-12:
        return None
    if paired:
        name, result = f"paired t-test, {len(a):,} runs", stats.ttest_1samp(a - b, 0)
    else:
        name = f"Welch t-test, {len(a):,} and {len(b):,} runs"
        result = stats.ttest_ind(a, b, equal_var=False)
    difference = Estimate(a.mean() - b.mean(), *result.confidence_interval(1 - LEVEL))
    means = dict(zip(samples, (a.mean(), b.mean()), strict=True))
    return _TTest(name, means, difference, result.pvalue)


def _pooled(one: Rate, other: Rate) -> float:
    return (one.successes + other.successes) / (one.runs + other.runs)


def _count(rate: Rate, of: str) -> str:
    return f"{_share(rate)} {of} ({rate.successes / rate.runs:.0%})"


def _share(rate: Rate) -> str:
    return f"{rate.successes:,} of {rate.runs:,}"


def _signed(value: float, digits: int) -> str:
    return f"{value:+z.{digits}f}".replace("-", "−")


def _points(difference: Estimate) -> str:
    return f"{difference.text('+.0f', 100)} points"


def _both_rates(rates: Rates) -> str:
    sides = ", ".join(f"{label}: {_count(rate, 'runs')}" for label, rate in rates.items())
    return f"{sides}; difference {_points(Rate.minus(*rates.values()))}"


def _direction(found: str, test: str, p: float, effect: float, figure: str = "") -> Evidence:
    return Evidence("direction", found, test, INCONCLUSIVE, float(p), bool(effect > 0), figure)


def _same(
    evidence: Evidence, estimate: Estimate, same: float, lowest: float, highest: float
) -> Evidence:
    if not estimate.low <= same <= estimate.high:
        return replace(evidence, verdict=NOT_REPLICATED)
    return _within(evidence, estimate, lowest, highest)


def _within(evidence: Evidence, estimate: Estimate, lowest: float, highest: float) -> Evidence:
    if estimate.high < lowest or highest < estimate.low:
        return replace(evidence, verdict=NOT_REPLICATED)
    if lowest <= estimate.low and estimate.high <= highest:
        return replace(evidence, verdict=REPLICATED, as_claimed=True)
    return replace(evidence, as_claimed=bool(lowest <= estimate.value <= highest))
