"""A diagram's title says what the diagram shows."""

from coevo.render.space_time import diagrams


def test_a_rule_of_all_ones_solves_only_the_dense_rings():
    panels = diagrams("F" * 32).axes
    verdicts = set()
    for axes in panels:
        cells = axes.images[0].get_array()
        density = cells[0].mean()
        verdicts.add(verdict := "solved" if density > 0.5 else "not solved")
        assert axes.get_title() == f"Density {density:.3f}\n{verdict}"
        assert cells[1:].all()
    assert len(verdicts) == 2
