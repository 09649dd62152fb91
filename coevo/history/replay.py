"""Run a history again, to see what it did not record."""

import json
import re
import weakref
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from coevo.errors import InputError
from coevo.history.file import History, digests
from coevo.history.identity import changed_files, run_from
from coevo.history.runs import execute
from coevo.lattice.run import IN_MEMORY
from coevo.support.progress import progress

if TYPE_CHECKING:
    import xarray as xr

    from coevo.lattice.evolve import Watch


class _Objects(dict[str, Any]):
    """Unlike a plain dict, this can be referred to weakly."""


_remembered = weakref.WeakValueDictionary[tuple[Any, ...], _Objects]()


def remember(objects: Mapping[str, Any], history: "xr.Dataset") -> None:
    """Keep the things in memory that made a history, for as long as the history itself lasts."""
    if objects:
        held = _remembered.setdefault(_key(history.attrs), _Objects())
        held.update(objects)
        weakref.finalize(history, len, held)  # which refers to them until then


def _key(attributes: Mapping[str, Any]) -> tuple[Any, ...]:
    """Settings alone do not tell two functions of one name apart."""
    return tuple(map(attributes.get, ("settings", "data_digest", "other_digest")))


def replay(attributes: Mapping[str, Any], watch: "Watch") -> None:
    """Show `watch` the run that a history's attributes describe, or say why that cannot be."""
    if attributes["engine"] != "spatial":
        raise InputError("only a run on the lattice can be replayed")
    objects = _remembered.get(_key(attributes))
    lost = re.findall(rf'"{IN_MEMORY}((?:[^"\\]|\\.)*)"', attributes["settings"])
    if lost and not objects:
        things = "; ".join(json.loads(f'"{name}"') for name in lost)
        raise InputError(
            f"this history cannot be replayed, since things in memory made it ({things}), "
            "and only the dataset that coevo.run returned holds on to them. Put them in files, or "
            "give the arguments of coevo.run in its place."
        )
    run = run_from(attributes)
    with progress(run.generations + 1, "generation") as step:
        replayed = execute(run, lambda world: (watch(world), step()), objects)
    if not _repeats(replayed, attributes):
        engine = f"the engine (it was coevo {attributes['coevo_version']})"
        others = f"{engine}, or something that your code reads," if run.has_user_code else engine
        cause = " or ".join(changed_files(attributes)) or others
        raise InputError(f"the replay differs from the history, because {cause} has changed")


def _repeats(replayed: History, attributes: Mapping[str, Any]) -> bool:
    """A game's observations say little, so its other variables must agree too.

    Elsewhere those include least-squares fits, whose last bits differ between machines.
    """
    others = attributes.get("other_variables", "").split()
    found = digests("spatial", replayed.values, [n for n in others if n in replayed.values])
    keys = ("data_digest", "other_digest") if "host_payoff" in others else ("data_digest",)
    return all(found[key] == attributes[key] for key in keys)
