"""The `coevo` command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from coevo import __version__
from coevo.errors import InputError
from coevo.jobs import SNAKEFILE
from coevo.store_command import store
from coevo.support.locations import PROJECT
from coevo.support.process import collect_rarely
from coevo.support.writing import replacing

FILE = click.Path(dir_okay=False, path_type=Path)
PICTURES = (".png", ".pdf", ".svg")


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except InputError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands)
@click.version_option(__version__)
def main() -> None:
    """Host-parasite coevolution: Williams (2004) and Sim and Jun (1998), replicated."""
    collect_rarely()


@main.command()
@click.option("--method", default="coevolution", show_default=True, help="The name of a method.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same run.")
@click.option("--out", type=FILE, help="Save the run's record, its history, as this NetCDF file.")
@click.option("--set", "changes", multiple=True, metavar="KEY=VALUE", help="Change a setting.")
@click.option(
    "--configfile", "files", multiple=True, type=FILE, help="Read settings from this YAML file."
)
@click.option("--experiment", help="Take this experiment's settings, such as cart_pole.")
@click.argument("more_changes", nargs=-1, metavar="[KEY=VALUE]...")
def run(
    method: str,
    seed: int,
    out: Path | None,
    changes: tuple[str, ...],
    files: tuple[Path, ...],
    experiment: str | None,
    more_changes: tuple[str, ...],
) -> None:
    """Run one method with one seed."""
    from coevo.api.single import execute_with_progress
    from coevo.config.experiments import plan_run
    from coevo.config.reading import parse_assignments
    from coevo.history.summary import describe_outcome

    planned = plan_run(method, seed, files, experiment, parse_assignments(changes + more_changes))
    if out:
        _check_output(out)
    history = execute_with_progress(planned)
    click.echo(describe_outcome(planned, history.values))
    if out:
        with _writing(out, RuntimeError):  # which is how netCDF4 reports a full disk
            history.write(out)


@main.command()
@click.argument("path", type=FILE)
@click.option("--animate", type=FILE, metavar="FILE.gif", help="Replay the run as an animation.")
@click.option(
    "--frames",
    default=80,
    show_default=True,
    type=click.IntRange(2, 1000),
    help="Pictures in the animation.",
)
@click.option(
    "--strategies", type=FILE, metavar="FILE.png", help="Draw how the leading phenotypes spread."
)
@click.option(
    "--front", type=FILE, metavar="FILE.png", help="List and draw the best host of each size."
)
@click.option(
    "--diagrams",
    type=FILE,
    metavar="FILE.png",
    help="Where to draw an automaton's space-time diagrams. By default, beside the history.",
)
@click.option(
    "--time-shift",
    type=FILE,
    metavar="FILE.png",
    help="Draw how the hosts of each time do on the parasites of each time: a CIAO plot.",
)
@click.option(
    "--every",
    default=10,
    show_default=True,
    type=click.IntRange(1),
    help="Generations between the times of the time shift.",
)
def show(
    path: Path,
    animate: Path | None,
    frames: int,
    strategies: Path | None,
    front: Path | None,
    diagrams: Path | None,
    time_shift: Path | None,
    every: int,
) -> None:
    """Summarise the history in PATH, and draw pictures of its run."""
    import coevo
    from coevo.history.file import stored_settings
    from coevo.history.summary import describe_history

    _check_picture(animate, ".gif")
    for picture in (strategies, front, diagrams, time_shift):
        _check_picture(picture, *PICTURES)
    history = coevo.open_history(path)
    problem = stored_settings(history).get("problem")
    is_automaton = isinstance(problem, dict) and problem.get("domain") == "density"
    if diagrams and not is_automaton:
        raise InputError("only a cellular automaton has space-time diagrams")
    click.echo(describe_history(history))
    if is_automaton:
        from coevo.render import space_time

        rule = history["final_host"].item()
        _save(space_time.diagrams(rule), diagrams or path.with_suffix(".diagrams.png"))
    if strategies:
        _save(coevo.figure(coevo.descent(history)), strategies)
    if front:
        click.echo(coevo.table(found := coevo.front(history)).to_markdown(index=False))
        _save(coevo.figure(found), front)
    if time_shift:
        _save(coevo.figure(coevo.time_shift(history, every=every)), time_shift)
    if animate:
        from coevo.render.animation import write_animation

        with _writing(animate):
            write_animation(history, animate, frames)


@main.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def replicate(arguments: tuple[str, ...]) -> None:
    """Run the workflow in the current folder. ARGUMENTS go to Snakemake, such as --cores all."""
    # Name a shipped file as a clone would, unless the user has their own.
    shipped = ("config/", "examples/", "studies/", "workflow/profiles/")
    arguments = tuple(
        str(PROJECT / argument)
        if argument.startswith(shipped) and not Path(argument).exists()
        else argument
        for argument in arguments
    )
    snakemake = [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(SNAKEFILE)]
    os.execv(sys.executable, [*snakemake, *arguments])


main.add_command(store)


@contextmanager
def _writing(path: Path, *other_faults: type[Exception]) -> Iterator[None]:
    faults: tuple[type[Exception], ...] = (OSError, *other_faults)
    try:
        yield
    except faults as error:
        cause = getattr(error, "strerror", None) or f"{error}; is the disk full?"
        raise InputError(f"{path} could not be written ({cause})") from None


def _save(figure: Any, path: Path) -> None:
    with _writing(path), replacing(path) as partial:
        figure.savefig(partial, format=path.suffix[1:].lower())
    click.echo(f"{'drawn in':<16}{path}")


def _check_picture(path: Path | None, *suffixes: str) -> None:
    if path:
        if path.suffix.lower() not in suffixes:
            raise InputError(f"{path}: the name must end in {' or '.join(suffixes)}")
        _check_folder(path)


def _check_output(path: Path) -> None:
    """Never replace a file that is not a history."""
    from coevo.history.file import read_attributes

    if path.exists() and path.stat().st_size:
        try:
            read_attributes(path)
        except InputError:
            raise InputError(f"{path} exists and is not a history; choose another --out") from None
    _check_folder(path)


def _check_folder(path: Path) -> None:
    """Fail before a run or its replay, not after it."""
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"{path} cannot be written: {folder} is not a writable folder")
