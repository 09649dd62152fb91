"""Every claim of both papers, judged."""

from collections.abc import Iterator, Mapping

import pandas as pd
import xarray as xr

from coevo.claims import sim_jun, williams_diversity, williams_results, williams_targeting
from coevo.claims.verdicts import Claim, decide

Analyses = Mapping[str, xr.Dataset]


def judge(williams: Analyses, sim_jun: Analyses) -> pd.DataFrame:
    papers = {"williams": williams_claims(williams), "sim_jun": sim_jun_claims(sim_jun)}
    return pd.DataFrame(
        {"paper": paper, **row} for paper, claims in papers.items() for row in decide(claims)
    )


def williams_claims(data: Analyses) -> Iterator[Claim]:
    outcomes, clusters = data["outcomes"], data["quality_clusters"]
    yield from williams_results.rate_claims(outcomes)
    yield from williams_results.earlier_work_claims(outcomes, data["central_start"])
    yield from williams_results.quality_claims(clusters)
    yield from williams_results.curve_claims(clusters)
    yield from williams_results.size_claims(outcomes)
    yield from williams_diversity.entropy_course_claims(data["entropy"])
    yield from williams_diversity.entropy_contrast_claims(data["entropy"])
    yield from williams_targeting.targeting_claims(outcomes, data["parasite_density"])
    yield from williams_targeting.location_claims(outcomes, data["parasite_density"])


def sim_jun_claims(data: Analyses) -> Iterator[Claim]:
    yield from sim_jun.theorem_claims(data["bounds"])
    yield from sim_jun.schema_claims(data["false_peaks"])
    yield from sim_jun.search_claims(data["false_peaks"])
    yield from sim_jun.start_claims(data["false_peaks"])
    yield from sim_jun.cart_pole_claims(data["cart_pole"], data["cart_pole_presence"])
