"""What a run will cost, known before it starts. Asking also finds any fault in its problems."""

import math
from functools import cache

from coevo.domains.worlds import Survey, survey
from coevo.history.behaviour import on_trial
from coevo.history.identity import Run, run_from
from coevo.schema.settings import SchemaRun
from coevo.support.memory import Demand

THESIS_WORK = 2500 * 676 * 500  # cells × problems × generations


def memory(run: Run) -> Demand:
    return run.memory() if isinstance(run, SchemaRun) else _survey(run).memory


def is_game(run: Run) -> bool:
    return not isinstance(run, SchemaRun) and _survey(run).is_game


def minutes(run: Run) -> int:
    """Several times the worst of the replication's own runs, scaled by the work."""
    if isinstance(run, SchemaRun):
        work = run.seeds * run.generations * (run.hosts + run.parasites * run.sample_size)
        return 1 + math.ceil(work * (3e-6 if run.problem == "cart_pole" else 1e-9 * run.bits))
    problems = _survey(run).problems
    asked = problems if run.definition.needs("all_problems") else run.monitored(problems)
    work = run.cells * max(asked, 200) * run.longest
    return 1 + math.ceil(2 * run.slowdown * work / THESIS_WORK)


def _survey(run: Run) -> Survey:
    return _survey_of(run.model_copy(update={"seed": 0}).model_dump_json())


@cache
def _survey_of(settings: str) -> Survey:
    run = run_from({"engine": "spatial", "settings": settings})
    assert not isinstance(run, SchemaRun)
    with on_trial() as code:
        return survey(run, code)
