"""`claims.csv`: one row for each checkable claim of the two papers."""

import xarray as xr

from coevo.claims.papers import judge
from coevo.render.table import Table


def claims_table(williams: dict[str, xr.Dataset], sim_jun: dict[str, xr.Dataset]) -> Table:
    frame = judge(williams, sim_jun)
    return Table(frame, frame)
