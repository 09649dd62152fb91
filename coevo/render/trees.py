"""Figures 2.1, 2.2 and 2.4: trees."""

from collections.abc import Container

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coevo.domains.trees import variation
from coevo.domains.trees.pool import Pool
from coevo.domains.trees.primitives import BUILT_IN, MULTIPLY, arities
from coevo.history.host import Host
from coevo.render.style import GREY, ORANGE, SKY, panels

EXAMPLE, DONOR = Host("+ % x y -0.356"), Host("- y * x x")


def exclusive_or() -> Figure:
    figure, axes = panels(1, 1, 2.8)
    tokens = ["Or", "And", "A", "Not", "B", "And", "Not", "A", "B"]
    draw_tree(axes[0, 0], tokens, [{"Or": 2, "And": 2, "Not": 1}.get(token, 0) for token in tokens])
    return figure


def example_host() -> Figure:
    figure, axes = panels(1, 1, 2.3)
    _draw_host(axes[0, 0], EXAMPLE)
    return figure


def operators() -> Figure:
    pool = Pool()
    (host,), (donor,) = pool.add(*EXAMPLE.parse()), pool.add(*DONOR.parse())
    cell, division, product = np.array([0]), np.array([1.5 / 5]), np.array([2.5 / 5])
    mutant, child = np.array([host]), np.array([host])
    variation.mutate(pool, mutant, cell, division, np.full((1, 3), MULTIPLY), np.zeros(1))
    variation.cross(pool, child, cell, division, np.array([donor]), product, max_size=100)
    mutated, crossed = (Host.from_pool(pool, tree[0], "xy") for tree in (mutant, child))

    figure, axes = panels(2, 3, 4.2)
    axes[0, 1].set_axis_off()
    axes[0, 1].annotate("", (0.85, 0.5), (0.15, 0.5), arrowprops={"arrowstyle": "->"})
    axes[0, 1].text(0.5, 0.56, "point mutation", ha="center")
    _draw_host(axes[0, 0], EXAMPLE, "Host", {1}, SKY)
    _draw_host(axes[0, 2], mutated, "Mutant", {1}, ORANGE)
    _draw_host(axes[1, 0], EXAMPLE, "Host", {1, 2, 3}, SKY)
    _draw_host(axes[1, 1], DONOR, "Crossed with a partner", {2, 3, 4}, ORANGE)
    _draw_host(axes[1, 2], crossed, "Offspring", {1, 2, 3}, ORANGE)
    return figure


def _draw_host(
    axes: Axes, host: Host, title: str = "", marked: Container[int] = (), colour: str = SKY
) -> None:
    tokens = [token.replace("-", "−") for token in host.prefix.split()]
    draw_tree(
        axes, tokens, arities(BUILT_IN).take(host.parse()[0], mode="clip").tolist(), marked, colour
    )
    axes.set_title(title)


def draw_tree(
    axes: Axes,
    tokens: list[str],
    arities: list[int],
    marked: Container[int] = (),
    colour: str = SKY,
) -> None:
    """Leaves stand side by side, and each function above the middle of its arguments."""
    depths, waiting = [], [0]
    for count in arities:
        depths.append(waiting.pop())
        waiting += [depths[-1] + 1] * count
    placed: list[float] = []
    next_leaf = leaves = arities.count(0)
    for node in reversed(range(len(tokens))):
        children = [placed.pop() for _ in range(arities[node])]
        next_leaf -= not children
        x, y = float(np.mean(children)) if children else next_leaf, -depths[node]
        for child in children:
            axes.plot([x, child], [y, y - 1], color=GREY)
        box = {"boxstyle": "round,pad=0.45", "facecolor": colour if node in marked else "white"}
        axes.text(x, y, tokens[node].center(3), ha="center", va="center", bbox=box, size=11)
        placed.append(x)
    axes.set(xlim=(-0.6, leaves - 0.4), ylim=(-max(depths) - 0.4, 0.4), aspect=0.9)
    axes.set_axis_off()
