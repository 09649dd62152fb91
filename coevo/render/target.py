"""Figure 2.3: the target function."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from coevo.domains.trees.problems import load_problems
from coevo.domains.trees.settings import TreeSource
from coevo.render.style import panels

VIEWS = {"From above": (40, -55), "From below": (-30, -55), "From the side": (0, -90)}


def target_function(problem: dict[str, Any]) -> Figure:
    problems, _ = load_problems(TreeSource.checked(problem))
    shape = problems.grid_shape or ()
    x, y, target = (values.reshape(shape) for values in (*problems.points, problems.targets))
    figure, grid = panels(1, 3, 2.7, subplot_kw={"projection": "3d", "facecolor": "none"})
    for axes, (title, view) in zip(grid.flat, VIEWS.items(), strict=True):
        axes.plot_surface(x, y, target, cmap="viridis", edgecolor="black", linewidth=0.1)
        axes.view_init(*view)
        axes.set_box_aspect(None, zoom=0.82)
        axes.set_title(title)
        for axis, label in ((axes.xaxis, "x"), (axes.yaxis, "y"), (axes.zaxis, "f(x, y)")):
            axis.set_major_locator(MaxNLocator(2))
            axis.set_label_text(label)
            axis.labelpad = -4
        axes.tick_params(pad=-2, labelsize=8)
    grid[0, -1].set(yticks=[], ylabel="")  # it points at the viewer
    return figure
