"""Sim and Jun's cart-pole: Figures 3 and 4, and the best network."""

import numpy as np
import xarray as xr
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coevo.analysis.schema_outcomes import best_run, settings_of
from coevo.render.schema_figures import with_runs
from coevo.render.style import (
    BLACK,
    BLUE,
    COLOURS,
    GREY,
    VERMILION,
    WIDTH,
    draw_band,
    legend_below,
    panels,
)
from coevo.schema import cart_pole as model

BOX = {"boxstyle": "round,pad=0.7", "facecolor": "white"}
NODE = {"boxstyle": "round,pad=0.45", "facecolor": "white"}


def block_diagram(cart_pole: xr.Dataset) -> Figure:
    settings = settings_of(cart_pole)
    blocks = [
        f"Parasites\n{settings['parasites']} schemata",
        f"Hosts\n{settings['hosts']} bit strings",
        f"Network\n1 to {model.MOST_HIDDEN} nodes",
        "Cart-pole\neqs. 19 and 20",
    ]
    links = [("parasitize", "gain in fitness"), ("decode", "steps and size"), ("force", "state")]
    figure, ((axes,),) = panels(1, 1, 1.5)
    for x, text in enumerate(blocks):
        axes.text(x, 0, text, ha="center", va="center", bbox=BOX)
    for x, labels in enumerate(links):
        for y, label, style in zip((0.12, -0.12), labels, ("->", "<-"), strict=True):
            axes.annotate("", (x + 0.7, y), (x + 0.3, y), arrowprops={"arrowstyle": style})
            axes.text(x + 0.5, 2.4 * y, label, ha="center", va="center", size=7.5)
    axes.set(xlim=(-0.35, 3.35), ylim=(-0.7, 0.7))
    axes.set_axis_off()
    return figure


def mean_fitness(cart_pole: xr.Dataset) -> Figure:
    figure, grid = panels(1, 2, 3.3, sharey=True)
    for axes, name in zip(grid.flat, ("mean_fitness", "best_fitness"), strict=True):
        for method in cart_pole["method"].values:
            runs = cart_pole.sel({"method": method})
            label = with_runs(cart_pole, method)
            draw_band(axes, runs["evaluations"], runs[name], COLOURS[method], label=label)
        axes.set(xlabel="Evaluations", title=name.replace("_", " ").capitalize(), ylim=(0, 1))
    grid[0, 0].set_ylabel("Fitness")
    legend_below(figure, 3)
    return figure


def best_network(cart_pole: xr.Dataset) -> Figure:
    best, presence = best_run(cart_pole), settings_of(cart_pole)["encoding"] == "presence"
    weights = model.decode(best["best_ever"].values.astype(np.uint8), int(presence))
    figure = Figure((WIDTH, 3.3), layout="constrained")
    axes = figure.subplot_mosaic("nx;na")
    _draw_network(axes["n"], weights)
    axes["n"].set_title(f"Seed {int(best['seed'])}, fitness {float(best['best_ever_fitness']):.3f}")
    for episode, (start, colour) in enumerate(zip(model.STARTS, (BLUE, BLACK), strict=True), 1):
        states = np.empty((model.EPISODE_STEPS, model.INPUTS))
        states = states[: model.balance(weights, start, states) + 1]
        time = model.TIME_STEP * np.arange(len(states))
        axes["x"].plot(time, states[:, 0], color=colour, linewidth=1, label=f"episode {episode}")
        axes["a"].plot(time, states[:, 2], color=colour, linewidth=1)
    for key, limit, label in (
        ("x", model.TRACK_LIMIT, "x (m)"),
        ("a", model.ANGLE_LIMIT, "θ (rad)"),
    ):
        axes[key].set_ylabel(label)
        for side in (-limit, limit):
            axes[key].axhline(side, color=GREY, linestyle=":", linewidth=1)
    axes["x"].legend(ncols=2, loc="lower center", bbox_to_anchor=(0.5, 0.97))
    axes["a"].set_xlabel("Time (s)")
    return figure


def _draw_network(axes: Axes, weights: np.ndarray) -> None:
    inputs = [(0.0, y) for y in np.linspace(1, -1, model.INPUTS)]
    hidden = [(1.0, y) for y in np.linspace(1.2, -1.2, len(weights) + 2)[1:-1]]
    for node, row in zip(hidden, weights, strict=True):
        for other, weight in zip([*inputs, (2.0, 0.0)], row, strict=True):
            if weight:
                colour = BLUE if weight > 0 else VERMILION
                axes.plot(
                    *zip(node, other, strict=True), color=colour, linewidth=0.5 + 2 * abs(weight)
                )
            if weight and len(weights) <= 2:
                label = f"{weight:+.2f}".replace("-", "−")
                box = {"facecolor": "white", "linewidth": 0, "pad": 1}
                x, y = np.mean([node, other], axis=0)
                axes.text(x, y, label, ha="center", va="center", size=8, bbox=box)
    names = ["x", "dx/dt", "θ", "dθ/dt", *["tanh"] * len(hidden), "sign"]
    for (x, y), name in zip([*inputs, *hidden, (2.0, 0.0)], names, strict=True):
        axes.text(x, y, name.center(5), ha="center", va="center", bbox=NODE)
    axes.set(xlim=(-0.3, 2.3), ylim=(-1.3, 1.3))
    axes.set_axis_off()
