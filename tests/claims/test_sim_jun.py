"""Each of Sim and Jun's claims is replicated where it is true, and not where it is false."""

import planted_sim_jun as planted
import pytest

from coevo.claims.papers import sim_jun_claims
from coevo.claims.verdicts import decide

OWN = "parasites' own"
SIM_JUN = {
    "theorem.eq_9": {"failing": [("sga", "eq. 9", "all")]},
    "theorem.eq_15": {"failing": [("host_parasite", "eq. 15", OWN)]},
    "theorem.eq_16": {"failing": [("host_parasite", "eq. 16", OWN)]},
    "theorem.low_order": {"failing": [("host_parasite", "eq. 16", OWN)], "failing_order": 1},
    "theorem.faster_growth": {"gains": (-1, -1)},
    "search.several_peaks": {"peaks": 1},
    "search.useful_schema_flat": {"sga": {"rise": 5}},
    "search.useful_schema_grows": {"sga": {"rise": 9}},
    "search.sooner": {"host_parasite": {"time": 2000, "finds": (0.5, 0.5)}},
    "search.finds_more_reliably": {"sga": {"time": 100, "finds": (1, 1)}},
    "search.converges_more_reliably": {"sga": {"holds": (0.9, 0.9)}},
    "search.sga_depends_on_start": {"sga": {"finds": (0.9, 0.1)}},
    "search.irrespective_of_start": {"host_parasite": {"finds": (0.6, 0.9), "holds": (0.5, 0.8)}},
    "search.ahead_from_any_start": {"sga": {"holds": (1, 1)}},
    "cart_pole.found_in_time": {"host_parasite": {"time": 3000}},
    "cart_pole.minimal": {"host_parasite": {"weights": 4}},
    "cart_pole.rises_faster": {"sga": {"fitness": 0.9}},
}


def judged(claims, id):
    (row,) = decide([next(claim for claim in claims if claim.id == id)])
    return row


def verdict(claims, id):
    row = judged(claims, id)
    return row["reconstruction"] or row["verdict"]


def test_every_claim_replicates_where_the_paper_is_right():
    rows = decide(sim_jun_claims(planted.sim_jun()))
    verdicts = {row["id"]: row["reconstruction"] or row["verdict"] for row in rows}
    assert verdicts == dict.fromkeys(SIM_JUN, "replicated")


@pytest.mark.parametrize("id", SIM_JUN)
def test_a_false_claim_of_sim_and_jun_is_not_replicated(id):
    assert verdict(sim_jun_claims(planted.sim_jun(**SIM_JUN[id])), id) == "not replicated"


def test_the_theorem_is_judged_only_on_the_schemata_that_it_is_about():
    elsewhere = planted.sim_jun(failing=[("host_parasite", "eq. 16", "all")])
    assert verdict(sim_jun_claims(elsewhere), "theorem.eq_16") == "replicated"


def test_sooner_does_not_mean_more_often():
    stalls = planted.sim_jun(host_parasite={"finds": (0.7, 0.7)}, sga={"finds": (0.8, 0.8)})
    assert verdict(sim_jun_claims(stalls), "search.sooner") == "replicated"
    assert verdict(sim_jun_claims(stalls), "search.finds_more_reliably") == "inconclusive"


@pytest.mark.parametrize(
    ("id", "facts", "moves"),
    [
        (
            "theorem.low_order",
            {"failing": [("host_parasite", "eq. 16", OWN)], "failing_order": 4},
            "3: replicated (0 of 30), 4: not replicated (1 of 40)",
        ),
        (
            "search.useful_schema_flat",
            {"sga": {"rise": 1.5}},
            "1 hosts: not replicated",
        ),
        ("search.converges_more_reliably", {"sga": {"holds_early": 1}}, "4: not replicated"),
    ],
)
def test_a_verdict_that_rests_on_its_threshold_is_inconclusive(id, facts, moves):
    row = judged(sim_jun_claims(planted.sim_jun(**facts)), id)
    assert row["verdict"] == "inconclusive"
    assert moves in row["sensitivity"]


def test_depending_on_the_start_is_apart_from_leading_from_any_start():
    world = planted.sim_jun(**SIM_JUN["search.irrespective_of_start"])
    assert verdict(sim_jun_claims(world), "search.ahead_from_any_start") == "replicated"


def test_a_comparison_gives_its_baselines_and_the_form_that_it_replaced():
    rows = {row["id"]: row for row in decide(sim_jun_claims(planted.sim_jun()))}
    baselines = "(simple GA of equal cost: 60%, random search: 0%; if each keeps its best host"
    assert baselines in rows["search.converges_more_reliably"]["replicated"]
    assert rows["search.sooner"]["superseded"].startswith("runs that find it within 4,000")
