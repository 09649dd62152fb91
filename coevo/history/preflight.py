"""What can be known of a run before it starts: whether it will work, and what it will cost."""

import math
from functools import cache

from coevo.domains.trees import run as footprint
from coevo.domains.trees.splits import training_and_test
from coevo.history.identity import Run
from coevo.history.runs import warm_up
from coevo.lattice.settings import SpatialRun
from coevo.support.locations import find_file
from coevo.support.memory import refuse_beyond_memory

THESIS_WORK = 2500 * 676 * 500  # cells × problems × generations
OWN_DOMAIN_MEGABYTES = 1_000


def check(run: Run) -> None:
    """Raise an InputError for a fault in the problems, or in a file of the user's."""
    if isinstance(run, SpatialRun):
        for name in run.files:
            find_file(name)
        _shape(run)
        if run.code_files or run.problem.domain:
            _try_out(run.model_copy(update={"seed": 0}).model_dump_json())


def refuse_if_too_large(run: Run) -> None:
    if not isinstance(run, SpatialRun):
        refuse_beyond_memory(run.peak_bytes(), "these seeds, generations, hosts and length")
    elif not run.problem.domain:
        footprint.refuse_if_too_large(run, *_shape(run))


def megabytes(run: Run) -> int:
    if not isinstance(run, SpatialRun):
        return math.ceil(run.peak_bytes() / 1e6)
    if run.problem.domain:
        return OWN_DOMAIN_MEGABYTES
    return math.ceil(footprint.peak_bytes(run, *_shape(run)) / 1e6)


def minutes(run: Run) -> int:
    """Several times the worst of the replication's own runs, scaled by the work."""
    if not isinstance(run, SpatialRun):
        work = run.seeds * run.generations * (run.hosts + run.parasites * run.sample_size)
        return 1 + math.ceil(work * (3e-6 if run.problem == "cart_pole" else 1e-9 * run.bits))
    problems, _ = _shape(run)
    asked = problems if run.asks_for_all_problems else run.monitored(problems)
    bloat = 1 if run.problem.domain else max(1, run.generations / 500)
    return 1 + math.ceil(2 * run.cells * max(asked, 200) * run.generations / THESIS_WORK * bloat)


def _shape(run: SpatialRun) -> tuple[int, int]:
    """The number of problems and of variables. Other domains count as a thousand problems."""
    if run.problem.domain:
        return 1_000, 1
    deciding = {"problem", "held_out", "parasite_start"}
    key = run.model_dump_json(include=deciding)
    if key not in _SHAPES:
        problems, _ = training_and_test(run, {})
        if run.parasite_start is not None:
            problems.index_of(run.parasite_start)
        _SHAPES[key] = len(problems), len(problems.variables)
    return _SHAPES[key]


_SHAPES: dict[str, tuple[int, int]] = {}


@cache
def _try_out(settings: str) -> None:
    """Load the user's functions, and let a domain make and score its first hosts."""
    run = SpatialRun.model_validate_json(settings)
    if run.problem.domain:
        warm_up(run)
        return

    from coevo.lattice.roles import Method
    from coevo.lattice.user.code import UserCode

    with (code := UserCode()).running(run):
        Method(run.definition, code)
