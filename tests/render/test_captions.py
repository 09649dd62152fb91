from coevo.render.captions import texts_of


def test_results_that_share_a_stem_have_their_own_captions():
    names = (
        "figures/sim_jun_theorems",
        "tables/sim_jun_theorems",
        "report",
        "experiments/a/report",
    )
    assert len({texts_of(name)["caption"] for name in names}) == len(names)
