"""`coevo store`: list and free the stored histories that nothing uses."""

import contextlib
import json
from collections import defaultdict
from pathlib import Path

import click

from coevo.errors import InputError


@click.command()
@click.argument(
    "results", default="results", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--free", is_flag=True, help="Delete them.")
def store(results: Path, free: bool) -> None:
    """List the histories in RESULTS/store that no file in RESULTS/runs uses."""
    from coevo.history.store import Store

    unused, sizes = list(Store(results).unused()), defaultdict(list)
    for entry in unused:
        sizes[_kind(entry)].append(entry.stat().st_size / 1e6)
    for kind, megabytes in sorted(sizes.items()):
        click.echo(f"{len(megabytes):>7,} {sum(megabytes):>9,.1f} MB  {kind}")
    if not unused:
        click.echo("Every stored history is in use.")
    elif not free:
        click.echo(f"{len(unused):,} stored histories are not in use. Add --free to delete them.")
    else:
        for entry in unused:
            entry.unlink()
            with contextlib.suppress(OSError):  # the folder has other entries
                entry.parent.rmdir()
        click.echo(f"Deleted {len(unused):,} histories.")


def _kind(entry: Path) -> str:
    from coevo.history.file import read_attributes

    try:
        made = read_attributes(entry)
    except InputError:
        return "unreadable"
    run = json.loads(made["settings"])
    maker = f"coevo {made['coevo_version']}, engine {made['engine_digest']}"
    return f"{run['method']}, {run['generations']:,} generations ({maker})"
