"""Each kind of claim can get each verdict."""

import numpy as np
import pytest

from coevo.analysis.statistics import Rate
from coevo.claims.evidence import (
    Evidence,
    close_rates,
    counterexamples,
    difference_within,
    higher_mean,
    higher_rate,
    larger_trees,
    majority,
    never,
    same_rate,
    same_size,
    sooner,
)
from coevo.claims.verdicts import Claim, decide

YES, NO, UNSURE = "replicated", "not replicated", "inconclusive"
SPREAD = np.linspace(50, 150, 50)


def two(a, b):
    return {"a": a, "b": b}


def verdicts(*claims):
    """Each claim is a list of the evidence on its forms."""
    made = [Claim("", "", "", "", {str(i): e for i, e in enumerate(forms)}) for forms in claims]
    return [row["verdict"] for row in decide(made)]


@pytest.mark.parametrize(
    ("evidence", "verdict"),
    [
        (same_rate(Rate(37, 50), Rate(39, 50)), YES),
        (same_rate(Rate(20, 50), Rate(39, 50)), NO),
        (same_rate(Rate(2, 3), Rate(39, 50)), UNSURE),
        (same_rate(Rate(0, 0), Rate(39, 50)), UNSURE),
        (same_rate(Rate(7, 50), Rate(7, 50)), YES),
        (same_rate(Rate(13, 50), Rate(7, 50)), UNSURE),
        (never(Rate(0, 50), 20), YES),
        (never(Rate(4, 50), 50), UNSURE),
        (never(Rate(10, 50), 50), NO),
        (same_rate(Rate(10, 50), Rate(0, 50)), NO),
        (same_size(SPREAD, 110, 60, 50), YES),
        (same_size(SPREAD, 300, 60, 50), NO),
        (same_size(SPREAD, 110, 200, 4), UNSURE),
        (same_size([100], 100, 10, 50), UNSURE),
        (higher_rate(two(Rate(40, 50), Rate(10, 50))), YES),
        (higher_rate(two(Rate(10, 50), Rate(40, 50))), NO),
        (higher_rate(two(Rate(27, 50), Rate(25, 50))), UNSURE),
        (higher_rate(two(Rate(0, 0), Rate(25, 50))), UNSURE),
        (close_rates(two(Rate(1500, 10_000), Rate(1000, 10_000))), YES),
        (close_rates(two(Rate(7, 50), Rate(4, 50))), UNSURE),
        (higher_mean(two(SPREAD + 40, SPREAD), ""), YES),
        (higher_mean(two(SPREAD, SPREAD + 40), ""), NO),
        (higher_mean(two(SPREAD * 1.01, SPREAD), ""), UNSURE),
        (higher_mean(two(SPREAD * 1.01, [np.nan, *SPREAD[1:]]), "", paired=True), YES),
        (higher_mean(two(SPREAD, SPREAD), "", paired=True), UNSURE),
        (difference_within(two(SPREAD, SPREAD), "", -20, 20), YES),
        (difference_within(two(SPREAD + 40, SPREAD), "", -20, 20), NO),
        (difference_within(two(SPREAD, SPREAD), "", -5, 5), UNSURE),
        (sooner(two([*SPREAD, *[np.inf] * 10], SPREAD + 100)), YES),
        (sooner(two([np.inf] * 10, SPREAD)), NO),
        (sooner(two([np.inf] * 10, [np.inf] * 10)), UNSURE),
        (majority(Rate(18, 20)), YES),
        (majority(Rate(2, 20)), NO),
        (counterexamples(0, 9, "cases"), YES),
        (counterexamples(1, 10**6, "cases"), NO),
        (counterexamples(0, 0, "cases"), UNSURE),
    ],
)
def test_the_standard(evidence, verdict):
    assert verdicts([evidence]) == [verdict]


def test_directions_are_corrected_together():
    marginal = [Evidence("direction", "", "", p=0.03, as_claimed=True)]
    assert verdicts(marginal) == [YES]
    assert verdicts(marginal, [counterexamples(0, 1, "")], marginal) == [UNSURE, YES, UNSURE]


def test_forms_must_agree():
    yes, no, unsure = (Evidence("", "", "", verdict) for verdict in (YES, NO, UNSURE))
    assert verdicts([yes, yes], [no, no], [yes, no], [yes, unsure]) == [YES, NO, UNSURE, UNSURE]


def test_every_number_has_a_unit_and_a_label():
    assert higher_mean(two([1, 2, 3], 0), "bits", paired=True).found == (
        "a: 2.0 bits, b: 0.0 bits; difference +2.0 [−0.5, +4.5] bits"
    )
    assert larger_trees(two([10, 1000], [1, 100])).found.startswith(
        "a: 100 nodes, b: 10 nodes; ratio 10.00 ["
    )
