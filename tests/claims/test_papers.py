"""Every claim is replicated in a world where it is true, and not in one where it is false."""

import numpy as np
import pandas as pd
import planted
import planted_sim_jun
import pytest
from helpers import ROOT

from coevo.claims import evidence
from coevo.claims.papers import judge, williams_topics
from coevo.claims.verdicts import decide

LOCAL, GLOBAL, SHARING = "coevolution", "global_coevolution", "resource_sharing"
LOW, FLAT = (4, 3, 3, 3, 2), (4, 9, 9, 9, 3)

# For each claim, the facts of the planted world to change so that it is false.
WILLIAMS = {
    **{f"success.{method}": {method: {"rate": 0.3}} for method in (LOCAL, GLOBAL, "complete")},
    **{f"success.{method}": {method: {"rate": 0.5}} for method in ("random", SHARING)},
    **{
        f"success.{better}_over_{worse}": {worse: {"rate": 0.9}}
        for better, others in (
            (LOCAL, (GLOBAL, "random", SHARING, "complete")),
            (GLOBAL, ("random", SHARING, "complete")),
            ("random", ("complete",)),
            (SHARING, ("complete",)),
        )
        for worse in others
    },
    "success.sharing_like_random": {SHARING: {"rate": 0.9}},
    "success.asymmetric_sooner": {"symmetric_discovery": 10},
    "success.central_start": {"central_rate": 0.05},
    "success.random_start_over_central": {"central_rate": 0.9},
    "success.random_below_pagie_hogeweg": {"random": {"rate": 0.8}},
    **{f"quality.{method}": {method: {"exact_share": 0.1}} for method in (LOCAL, GLOBAL, "random")},
    f"quality.{SHARING}": {SHARING: {"exact_share": 0.9}},
    "quality.coevolution_over_global": {LOCAL: {"exact_share": 0.1}},
    "quality.two_clusters": {GLOBAL: {"approximate": 1e-7}},
    "quality.exact_by_jump": {LOCAL: {"jumpers": ()}, GLOBAL: {"jumpers": ()}},
    "quality.approximate_gradually": {m: {"jumpers": ("approximate",)} for m in (LOCAL, GLOBAL)},
    "quality.all_improve": {m: {"failed": 1.0} for m in planted.METHODS},
    "quality.complete_no_jumps": {"complete": {"failed": 1e-4, "jumpers": ("failed",)}},
    "quality.complete_no_losses": {"complete": {"loss": "temporary"}},
    "quality.others_lose": {"complete": {"loss": "temporary"}, "random": {"loss": None}},
    "quality.losses_temporary": {m: {"loss": "lasting"} for m in ("random", SHARING)},
    "size.coevolution_above_pagie_hogeweg": {LOCAL: {"stable_size": 20, "final_size": 30}},
    "size.complete_above_pagie_hogeweg": {"complete": {"final_size": 30}},
    **{f"size.final_{method}": {method: {"final_size": 9000}} for method in planted.METHODS},
    **{
        f"size.final_{method}_above_coevolution": {method: {"stable_size": 20, "final_size": 30}}
        for method in ("complete", "random", GLOBAL, SHARING)
    },
    **{f"size.stable_{m}": {m: {"stable_size": 10}} for m in (LOCAL, "random", GLOBAL, SHARING)},
    **{
        f"size.stable_{method}_above_coevolution": {method: {"stable_size": 10}}
        for method in ("random", GLOBAL, SHARING)
    },
    "size.failures_larger": {method: {"failed_size": 10} for method in planted.METHODS},
    "diversity.start": {LOCAL: {"bits": (6, 8, 9, 9, 3)}},
    **{f"diversity.{m}_at_once": {m: {"bits": (4, 5, 9, 9, 3)}} for m in (LOCAL, GLOBAL)},
    **{f"diversity.{m}_stays_high": {m: {"bits": (4, 8, 9, 5, 3)}} for m in (LOCAL, GLOBAL)},
    **{f"diversity.{m}_drops": {m: {"bits": (4, 8, 9, 9, 11)}} for m in (LOCAL, GLOBAL)},
    "diversity.random_gains": {"random": {"bits": (4, 3, 3, 4, 3)}},
    **{f"diversity.{m}_falls_off": {m: {"bits": FLAT}} for m in ("complete", "random")},
    **{
        f"diversity.{high}_over_{low}": {high: {"bits": LOW}}
        for high in (LOCAL, GLOBAL)
        for low in ("complete", "random", SHARING)
    },
    f"diversity.{SHARING}_over_complete": {SHARING: {"bits": LOW}},
    "diversity.sharing_slower": {SHARING: {"bits": (4, 10, 10, 10, 3)}},
    "diversity.random_reaches_coevolution": {"random": {"bits": (4, 6, 6, 4, 3)}},
    "diversity.random_ends_like_complete": {"random": {"bits": (4, 6, 9, 7, 3)}},
    **{
        f"targeting.{m}_hard_problems": {m: {"error_percentile": 30, "solved": (0.1, 0.5, 0.3)}}
        for m in (LOCAL, GLOBAL)
    },
    "diversity.knocked_back": {LOCAL: {"response": -0.1}},
    "targeting.tracks_local_hosts": {LOCAL: {"closes_in": -0.05}},
    "targeting.local_over_global": {GLOBAL: {"closes_in": 0.2}},
    "targeting.relativism": {LOCAL: {"forgotten": 0.1}},
    "targeting.edges_first": {LOCAL: {"edge": 0.1}},
    "targeting.then_centre": {LOCAL: {"centre": (0.05, 0.9)}},
    "targeting.centre_at_discovery": {LOCAL: {"centre": (0.9, 0.3)}},
    "targeting.corners_before_centre": {LOCAL: {"solved_corners": 0.1}},
    "targeting.global_centre": {GLOBAL: {"centre": (0.05, 0.9)}},
}


@pytest.fixture(autouse=True, scope="module")
def few_resamples():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evidence, "RESAMPLES", 200)
        yield


@pytest.fixture(scope="module")
def all_true(few_resamples):
    return judge(planted.williams(), planted_sim_jun.sim_jun())


@pytest.fixture(scope="module")
def judged(few_resamples):
    """One claim's row in a changed world. Only its own topic is computed."""
    topics = enumerate(williams_topics(planted.williams()))
    places = {claim.id: place for place, claims in topics for claim in claims}

    def row(id, **facts):
        claims = list(williams_topics(planted.williams(**facts)))[places[id]]
        return next(decide([next(claim for claim in claims if claim.id == id)]))

    return row


def test_every_claim_replicates_where_the_papers_are_right(all_true):
    rows = all_true[all_true["paper"] == "williams"].itertuples()
    verdicts = {row.id: row.reconstruction or row.verdict for row in rows}
    assert verdicts == dict.fromkeys(WILLIAMS, "replicated")
    assert all_true["id"].is_unique


@pytest.mark.parametrize("id", WILLIAMS)
def test_a_false_claim_of_williams_is_not_replicated(judged, id):
    assert judged(id, **WILLIAMS[id])["verdict"] == "not replicated"


@pytest.mark.parametrize(
    ("id", "facts", "moves"),
    [
        (
            "size.stable_coevolution",
            {LOCAL: {"stable_size": 10}, "lineage": {LOCAL: {"stable_size": 61}}},
            "by age: not replicated (10 nodes), lineage: replicated",
        ),
        ("diversity.coevolution_stays_high", {LOCAL: {"bits": (4, 8, 9, 8.2, 3)}}, "0.5 bit: not"),
    ],
)
def test_a_verdict_that_rests_on_a_choice_is_inconclusive(judged, id, facts, moves):
    row = judged(id, **facts)
    assert (row["verdict"], row["flips"]) == ("inconclusive", True)
    assert moves in row["sensitivity"]


def test_hosts_that_are_ahead_do_not_hide_that_parasites_track_them(judged):
    row = judged("targeting.tracks_local_hosts", coevolution={"solved": (0.6, 0.3, 0.5)})
    assert row["verdict"] == "replicated"
    assert row["superseded"].count("(not replicated)") == 2


def test_seeds_that_a_method_lacks_count_for_nothing(all_true):
    def padded(analyses):
        more = np.arange(1300)
        return {k: v.reindex(seed=more) if "seed" in v.dims else v for k, v in analyses.items()}

    williams = padded(planted.williams())
    williams["quality_clusters"] = planted.find_clusters(williams["outcomes"], 1e-8)
    pd.testing.assert_frame_equal(judge(williams, padded(planted_sim_jun.sim_jun())), all_true)


def test_the_docs_describe_every_column(all_true):
    described = (ROOT / "docs" / "verdicts.md").read_text()
    assert [column for column in all_true if f"`{column}`" not in described] == []
