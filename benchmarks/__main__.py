"""Print the benchmarks as Markdown tables. `docs/performance.md` explains them."""

from importlib import import_module
from pathlib import Path

import click
from tabulate import tabulate

from benchmarks import machine
from benchmarks.options import Options, Tables

PARTS = (
    "spatial",
    "schema",
    "automata",
    "sparse",
    "coevolution",
    "lattices",
    "interfaces",
    "scaling",
)
ON_REQUEST = ("release", "solution", "pilot", "real_data")
PEERS, SIDES = ("Operon", "gplearn", "DEAP"), ("coevo", "Operon")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS + ON_REQUEST))
@click.option("--first-seed", default=2000, show_default=True)
@click.option(
    "--seeds", default=5, show_default=True, type=click.IntRange(1), help="Runs of each method."
)
@click.option("--avx2", is_flag=True, help="Turn AVX-512 off for Numba and NumPy.")
@click.option("--operon-only", is_flag=True, help="Leave gplearn and DEAP out of `spatial`.")
@click.option(
    "--side", type=click.Choice(SIDES), help="Run only this side of `solution` or `real_data`."
)
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A checkout of an earlier version, for `release`.",
)
def main(
    parts: tuple[str, ...],
    first_seed: int,
    seeds: int,
    avx2: bool,
    operon_only: bool,
    side: str | None,
    against: Path | None,
) -> None:
    """Run the PARTS of the benchmark; by default, those from `spatial` to `scaling`."""
    if ("release" in parts) != (against is not None):
        raise click.UsageError("the part `release` and --against go together")
    machine.restrict(avx2)
    options = Options(
        seeds=range(first_seed, first_seed + seeds),
        peers=PEERS[:1] if operon_only else PEERS,
        sides=(side,) if side else SIDES,
        against=against,
    )
    show(machine.describe())
    for part in parts or PARTS:
        show(import_module(f"benchmarks.{part}").measure(options))


def show(tables: Tables) -> None:
    for title, rows in tables.items():
        click.echo(f"\n{title}\n\n{tabulate(rows, 'keys', 'pipe', disable_numparse=True)}")


if __name__ == "__main__":
    main()
