"""The pictures that are drawn from a replay."""

from helpers import world

import coevo
from coevo.render import animation


def test_the_strategies_fill_their_panels_where_none_leads_and_all_solve_much():
    lines = coevo.descent("coevolution", problem="sorting_roomy", generations=3)
    above, below = coevo.figure(lines).axes
    assert above.get_ylim()[1] < 50 < below.get_ylim()[0]
    assert "peaks at" in above.get_legend().texts[-1].get_text()


def test_an_animation_says_when_its_phenotypes_come_from_a_sample():
    titles = [
        next(iter(animation._picture(world(problem=problem, lattice_size=3))))
        for problem in ("pagie", "density")
    ]
    assert ["on a sample" in title for title in titles] == [False, True]
