import planted_sim_jun as planted
import pytest

from coevo.render.schema_tables import controls


def test_the_controls_leave_out_the_papers_own_comparison():
    world = planted.sim_jun(host_parasite={"finds": (1, 1)}, random_parasites={"finds": (0, 0)})
    summary = world["false_peaks"].drop_vars("balances")
    table = controls({"false_peaks": summary, "longer": summary, "cart_pole": world["cart_pole"]})
    rows = table.data.set_index(["experiment", "against"])
    assert len(rows) == 7
    assert ("false_peaks", "sga") not in rows.index
    assert rows.loc[("longer", "random_parasites"), "ever_difference"] == pytest.approx(1)
