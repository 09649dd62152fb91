"""`claims.csv`: one row for each checkable claim of the two papers."""

import pandas as pd
import xarray as xr

from coevo.claims import sim_jun as sim_jun_claims
from coevo.claims import williams_hypotheses, williams_results
from coevo.claims.verdicts import NOT_TESTABLE, Claim, decide
from coevo.render.table import Table, number


def claims_table(williams: dict[str, xr.Dataset], sim_jun: dict[str, xr.Dataset]) -> Table:
    outcomes = williams["outcomes"]
    papers = {
        "williams": [
            *williams_results.rate_claims(outcomes, williams["central_start"]),
            *williams_results.quality_claims(outcomes, williams["quality_clusters"]),
            *williams_results.size_claims(outcomes),
            *williams_hypotheses.diversity_claims(williams["entropy"]),
            *williams_hypotheses.parasite_claims(outcomes, williams["parasite_density"]),
        ],
        "sim_jun": [
            *sim_jun_claims.theorem_claims(sim_jun["bounds"]),
            *sim_jun_claims.false_peaks_claims(sim_jun["false_peaks"]),
            *sim_jun_claims.cart_pole_claims(sim_jun["cart_pole"], sim_jun["cart_pole_presence"]),
        ],
    }
    frame = pd.DataFrame(
        _row(paper, claim, p) for paper, claims in papers.items() for claim, p in decide(claims)
    )
    return Table(frame, frame)


def _row(paper: str, claim: Claim, corrected_p: float | None) -> dict[str, object]:
    evidence = claim.evidence
    reconstructed = not claim.testable and evidence.kind != "none"
    return {
        "paper": paper,
        "section": claim.section,
        "claim": claim.claim,
        "published": claim.published,
        "replicated": evidence.replicated,
        "verdict": evidence.verdict if claim.testable else NOT_TESTABLE,
        "reconstruction": evidence.verdict if reconstructed else "",
        "measure": claim.measure,
        "kind": evidence.kind,
        "test": evidence.test,
        "p_holm": "" if corrected_p is None else number(corrected_p, ".2g"),
        "calibrated": claim.calibrated,
    }
