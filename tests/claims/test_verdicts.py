"""Each kind of claim can get each verdict."""

import numpy as np
import pytest

from coevo.analysis.statistics import Rate
from coevo.claims.verdicts import (
    Claim,
    Evidence,
    always,
    decide,
    higher_mean,
    higher_rate,
    majority,
    same_rate,
    same_size,
)

YES, NO, UNSURE = "replicated", "not replicated", "inconclusive"
SPREAD = np.linspace(50, 150, 50)


def verdicts(*evidence):
    return [
        claim.evidence.verdict for claim, _ in decide([Claim("", "", "", "", e) for e in evidence])
    ]


@pytest.mark.parametrize(
    ("evidence", "verdict"),
    [
        (same_rate(Rate(37, 50), Rate(39, 50)), YES),
        (same_rate(Rate(20, 50), Rate(39, 50)), NO),
        (same_rate(Rate(2, 3), Rate(39, 50)), UNSURE),
        (same_rate(Rate(0, 0), Rate(39, 50)), UNSURE),
        (same_size(SPREAD, 110, 60, 50), YES),
        (same_size(SPREAD, 300, 60, 50), NO),
        (same_size(SPREAD, 110, 200, 4), UNSURE),
        (same_size([100], 100, 10, 50), UNSURE),
        (higher_rate(Rate(40, 50), Rate(10, 50)), YES),
        (higher_rate(Rate(10, 50), Rate(40, 50)), NO),
        (higher_rate(Rate(27, 50), Rate(25, 50)), UNSURE),
        (higher_mean(SPREAD + 40, SPREAD), YES),
        (higher_mean(SPREAD, SPREAD + 40), NO),
        (higher_mean(SPREAD * 1.01, SPREAD), UNSURE),
        (higher_mean(SPREAD * 1.01, [np.nan, *SPREAD[1:]], paired=True), YES),
        (higher_mean(SPREAD, SPREAD, paired=True), UNSURE),
        (majority(Rate(18, 20)), YES),
        (majority(Rate(2, 20)), NO),
        (always([True] * 9, "runs"), YES),
        (always([True] * 9 + [False], "runs"), NO),
        (always([], "runs"), UNSURE),
    ],
)
def test_the_standard(evidence, verdict):
    assert verdicts(evidence) == [verdict]


def test_directions_are_corrected_together():
    marginal = Evidence("direction", "", "", p=0.03, as_claimed=True)
    assert verdicts(marginal) == [YES]
    assert verdicts(marginal, always([True], "runs"), marginal) == [UNSURE, YES, UNSURE]
