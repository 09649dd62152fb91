"""Replay a run as an animation of its lattice."""

from pathlib import Path
from typing import Any

import numpy as np
import xarray as xr
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import hsv_to_rgb
from PIL import Image

from coevo.config.names import method_name
from coevo.history.replay import replay
from coevo.lattice.evolve import World
from coevo.render.style import panels
from coevo.support.writing import replacing

FRAME_MILLISECONDS, FINAL_MILLISECONDS, DOTS_PER_INCH = 200, 2_000, 80


def write_animation(history: xr.Dataset, path: Path, frames: int) -> None:
    last = history.sizes["generation"] - 1
    wanted = set(np.linspace(0, last, frames).round().astype(int))
    pictures: dict[int, dict[str, np.ndarray]] = {}

    def watch(world: World) -> None:
        if world.generation in wanted:
            pictures[world.generation] = _picture(world)

    replay(history.attrs, watch)
    title = f"{method_name(history['method'].item())}, seed {int(history['seed'])}"
    images = _draw(pictures, title)
    durations = [FRAME_MILLISECONDS] * (len(images) - 1) + [FINAL_MILLISECONDS]
    with replacing(path) as partial:
        images[0].save(
            partial, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0
        )


def _picture(world: World) -> dict[str, np.ndarray]:
    side, scoring = world.settings.lattice_size, world.hosts.scoring
    solved = scoring.scores.solved(scoring.phenotypes.rows)
    # A hue that depends on the phenotype alone, and a brightness that grows with its size.
    hue = solved @ np.random.default_rng(0).random(solved.shape[1]) % 1
    share = solved.mean(axis=1)
    colours = hsv_to_rgb(
        np.column_stack([hue, np.where(share == 1, 0, 0.65), 0.2 + 0.8 * share**0.5])
    )
    sample = " on a sample of the problems" if scoring.sampled else ""
    hosts = f"Hosts by phenotype{sample}\n(brighter solves more; white solves all)"
    picture = {hosts: colours[scoring.phenotypes.of_cell]}
    if (parasites := world.parasites) is not None:
        stumped = world.arena.errors(parasites) > world.settings.tolerance
        first, last = _places(world.domain.inputs[scoring.monitor], world.domain.inputs[parasites])
        tint = np.column_stack([first, 0.25 + 0.5 * last, 1 - first * last])
        label = "Parasites by problem\n(dark where the host solves it)"
        picture[label] = tint * np.where(stumped, 1, 0.3)[:, None]
    return {label: cells.reshape(side, side, 3) for label, cells in picture.items()}


def _places(typical: np.ndarray, problems: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two numbers from 0 to 1 for each problem: the means of each half of its scaled inputs."""
    typical, problems = (rows.reshape(len(rows), -1).astype(float) for rows in (typical, problems))
    low, span = typical.min(axis=0), np.ptp(typical, axis=0)
    scaled = ((problems - low) / np.where(span, span, 1)).clip(0, 1)
    half = -(-scaled.shape[1] // 2)
    return scaled[:, :half].mean(axis=1), scaled[:, -half:].mean(axis=1)


def _draw(pictures: dict[int, dict[str, np.ndarray]], title: str) -> list[Image.Image]:
    figure, grid = panels(1, len(pictures[0]), 4.2)
    figure.set_dpi(DOTS_PER_INCH)
    canvas: Any = FigureCanvasAgg(figure)
    shown = {}
    for axes, (label, cells) in zip(grid.flat, pictures[0].items(), strict=True):
        shown[label] = axes.imshow(cells, interpolation="nearest")
        axes.set_title(label)
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set_visible(True)  # correct hosts are as white as the page
    heading, images = figure.suptitle("", parse_math=False), []
    for generation, picture in pictures.items():
        heading.set_text(f"{title}, generation {generation}")
        for label, cells in picture.items():
            shown[label].set_data(cells)
        canvas.draw()
        figure.set_layout_engine("none")
        images.append(
            Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB").quantize(128)
        )
    return images
