"""Every claim of both papers, judged."""

from collections.abc import Iterator, Mapping
from itertools import chain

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
    return chain.from_iterable(williams_topics(data))


def williams_topics(data: Analyses) -> Iterator[Iterator[Claim]]:
    outcomes, clusters, reruns = data["outcomes"], data["quality_clusters"], data["reruns"]
    entropy, density = williams_diversity.Entropy(data["entropy"]), data["parasite_density"]
    yield williams_results.rate_claims(outcomes)
    yield williams_results.earlier_work_claims(outcomes, data["central_start"], reruns)
    yield williams_results.quality_claims(clusters)
    yield williams_results.curve_claims(clusters)
    yield williams_results.size_claims(outcomes, reruns)
    yield williams_diversity.entropy_course_claims(entropy)
    yield williams_diversity.entropy_contrast_claims(entropy)
    yield williams_diversity.balance_claims(reruns)
    yield williams_targeting.targeting_claims(outcomes, density, reruns)
    yield williams_targeting.forgetting_claims(density, reruns)
    yield williams_targeting.location_claims(outcomes, density)


def sim_jun_claims(data: Analyses) -> Iterator[Claim]:
    yield from sim_jun.theorem_claims(data["bounds"])
    yield from sim_jun.schema_claims(data["false_peaks"])
    yield from sim_jun.search_claims(data["false_peaks"])
    yield from sim_jun.start_claims(data["false_peaks"])
    yield from sim_jun.cart_pole_claims(data["cart_pole"], data["cart_pole_presence"])
