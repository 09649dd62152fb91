"""Print the benchmarks as Markdown tables. `docs/performance.md` explains them."""

import os

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ[variable] = "1"  # before NumPy loads

from importlib import import_module  # noqa: E402

import click  # noqa: E402
from tabulate import tabulate  # noqa: E402

PARTS = ("spatial", "schema", "interfaces", "scaling")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--first-seed", default=2000, show_default=True)
@click.option("--seeds", default=5, show_default=True, help="Runs of each spatial method.")
def main(parts: tuple[str, ...], first_seed: int, seeds: int) -> None:
    """Run the PARTS of the benchmark; by default, all."""
    for part in parts or PARTS:
        tables = import_module(f"benchmarks.{part}").measure(range(first_seed, first_seed + seeds))
        for title, rows in tables.items():
            click.echo(f"\n{title}\n\n{tabulate(rows, 'keys', 'pipe', disable_numparse=True)}")


if __name__ == "__main__":
    main()
