"""The standard by which evidence becomes a verdict. `docs/verdicts.md` states it in words."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from coevo.analysis.statistics import LEVEL, Estimate, Rate, holm, present

REPLICATED, NOT_REPLICATED = "replicated", "not replicated"
INCONCLUSIVE, NOT_TESTABLE = "inconclusive", "not testable"
RATE_MARGIN, SIZE_FACTOR, RESAMPLES = 0.3, 3.0, 10_000


@dataclass(frozen=True)
class Evidence:
    """What we found. A direction has a p-value, and gets its verdict after Holm's correction."""

    kind: str
    replicated: str
    test: str
    verdict: str = INCONCLUSIVE
    p: float | None = None
    as_claimed: bool = False


@dataclass(frozen=True)
class Claim:
    section: str
    claim: str
    published: str
    measure: str
    evidence: Evidence
    calibrated: bool = False  # the published value informed one of our defaults
    testable: bool = True  # False where the paper omits details that the result depends on


NO_DATA = Evidence("none", "too few runs to measure", "none")


def same_rate(ours: Rate, theirs: Rate) -> Evidence:
    if not ours.runs or not theirs.runs:
        return NO_DATA
    difference = ours.minus(theirs)
    test = f"difference {difference.text('+.0f', 100)} points (Newcombe)"
    return Evidence(
        "rate", ours.text(), test, _by_interval(difference, 0, -RATE_MARGIN, RATE_MARGIN)
    )


def same_size(sizes: ArrayLike, mean: float, deviation: float, runs: int) -> Evidence:
    """Our mean is bootstrapped; the published one is log-normal with its standard error."""
    ours = present(sizes)
    if len(ours) < 2:
        return NO_DATA
    rng = np.random.default_rng(0)
    means = np.array([rng.choice(ours, len(ours)).mean() for _ in range(RESAMPLES)])
    ratios = means / (mean * np.exp(rng.normal(0, deviation / mean / np.sqrt(runs), RESAMPLES)))
    tails = [LEVEL / 2, 1 - LEVEL / 2]
    ratio = Estimate(ours.mean() / mean, *np.quantile(ratios, tails))
    found = Estimate(ours.mean(), *np.quantile(means, tails)).text(".0f")
    verdict = _by_interval(ratio, 1, 1 / SIZE_FACTOR, SIZE_FACTOR)
    return Evidence(
        "size", f"{found}, n = {len(ours)}", f"ratio {ratio.text()} (bootstrap)", verdict
    )


def higher_rate(high: Rate, low: Rate) -> Evidence:
    difference = high.minus(low)
    found = f"{high.text(False)} against {low.text(False)}: {difference.text('+.0f', 100)} points"
    return _direction(found, "Fisher's exact test", high.fisher(low), difference.value)


def higher_mean(
    high: ArrayLike, low: ArrayLike, paired: bool = False, form: str = ".2f"
) -> Evidence:
    """Whether the first sample's mean is above the second's. NaN stands for no observation."""
    a, b = np.broadcast_arrays(high, low) if paired else (np.asarray(high), np.asarray(low))
    a, b = (present(a + 0 * b), present(b + 0 * a)) if paired else (present(a), present(b))
    if min(len(a), len(b)) < 2 or not (np.ptp(a - b) if paired else np.ptp(a) + np.ptp(b)):
        return NO_DATA
    result = stats.ttest_1samp(a - b, 0) if paired else stats.ttest_ind(a, b, equal_var=False)
    difference = Estimate(a.mean() - b.mean(), *result.confidence_interval(1 - LEVEL))
    means = f"{a.mean():{form}} against {b.mean():{form}}: " if b.any() else ""
    found = (means + difference.text(f"+{form}")).replace("-", "−")
    test = (
        f"paired t-test, n = {len(a)}" if paired else f"Welch's t-test, n = {len(a)} and {len(b)}"
    )
    return _direction(found, test, result.pvalue, difference.value)


def majority(rate: Rate) -> Evidence:
    if not rate.runs:
        return NO_DATA
    lead = 2 * rate.successes - rate.runs
    return _direction(
        rate.text(), "binomial test against half", stats.binomtest(*rate).pvalue, lead
    )


def always(holds: ArrayLike, searched: str, detail: str = "") -> Evidence:
    """A universal statement, given whether it holds in each case."""
    return counterexamples(int(np.size(holds) - np.sum(holds)), np.size(holds), searched, detail)


def counterexamples(found: int, cases: int, searched: str, detail: str = "") -> Evidence:
    if not cases:
        return NO_DATA
    text = f"fails in {found:,} of {cases:,} {searched}" + (f"; {detail}" if detail else "")
    verdict = NOT_REPLICATED if found else REPLICATED
    return Evidence("universal", text, "search for counterexamples", verdict)


def decide(claims: list[Claim]) -> list[tuple[Claim, float | None]]:
    """One paper's claims, the directions among them decided, each with its corrected p-value."""
    corrected = iter(holm([c.evidence.p for c in claims if c.evidence.p is not None]))
    decided = []
    for claim in claims:
        evidence = claim.evidence
        p = None if evidence.p is None else float(next(corrected))
        if p is not None and p < LEVEL:
            evidence = replace(
                evidence, verdict=REPLICATED if evidence.as_claimed else NOT_REPLICATED
            )
        decided.append((replace(claim, evidence=evidence), p))
    return decided


def _direction(found: str, test: str, p: float, effect: float) -> Evidence:
    return Evidence("direction", found, test, p=float(p), as_claimed=bool(effect > 0))


def _by_interval(estimate: Estimate, same: float, lowest: float, highest: float) -> str:
    if not estimate.low <= same <= estimate.high:
        return NOT_REPLICATED
    return REPLICATED if lowest <= estimate.low and estimate.high <= highest else INCONCLUSIVE
