# The config, and the helpers that the rules use.

import json
import math
import os
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from coevo.config.experiments import MOST_PANELS, conditions, experiment_of_folders
from coevo.config.reading import parse_assignments, read_config
from coevo.config.replication import SCHEMA, check_replication, refuse_to_replace_reference
from coevo.config.runs import schema_run
from coevo.errors import InputError
from coevo.history import preflight
from coevo.history.paths import condition_histories, history_path
from coevo.jobs import SNAKEFILE, console
from coevo.jobs.planner import Call, Planner, recipe_of_run
from coevo.jobs.recipes import recipe_of_call
from coevo.render.captions import texts_of
from coevo.schema.settings import SCHEMA_METHODS
from coevo.support.locations import PACKAGE, PROJECT
from coevo.support.validation import named


@contextmanager
def explained(subject):
    """A user's mistake ends the workflow with its message, and no traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"{subject} cannot be used.\n{error}")


def given_config():
    """Snakemake reads YAML 1.1, and leaves nested values as text, so we read its sources again."""
    given = workflow.config_settings
    if config != given.overwrite_config:
        return read_config(config)  # from a workflow that uses this one as a module
    for option in ("--configfile", "--config"):
        if [argument.partition("=")[0] for argument in sys.argv].count(option) > 1:
            raise InputError(f"Snakemake keeps only the last {option}: list all after a single one")
    return read_config(*given.configfiles, parse_assignments(given.config_args, "--config"))


@cache
def conditions_of(experiment):
    with explained("The config"):
        return {condition.name: condition for condition in conditions(settings, experiment)}


with explained("The config"):
    settings = given_config()
    EXPERIMENT_OF_FOLDER = experiment_of_folders(settings)
    check_replication(settings)
for name, experiment in settings.experiments.items():
    if not experiment.study:  # a study is checked only when it is asked for
        conditions_of(name)

RESULTS = settings.results
MAX_RUNS = 20_000
STARTED = time.time()
SCHEMA_EXPERIMENTS = dict(settings.schema_experiments)
# An experiment of the user's own displaces the study of its name, rules and all.
OWN_EXPERIMENTS = [name for name, each in settings.experiments.items() if not each.study]
STUDY_RULES = [
    str(path)
    for path in sorted(PROJECT.glob("studies/*/rules.smk"))
    if path.parent.name not in OWN_EXPERIMENTS
]

# Named in the command itself, the interpreter's path would rerun everything after a move.
os.environ.update(COEVO_PYTHON=sys.executable, COEVO_PROFILES=str(PROJECT / "workflow/profiles"))
if PACKAGE.parent == PROJECT:
    # Jobs must import this checkout's code, even if another checkout is the installed one.
    paths = filter(None, [str(PROJECT), os.getenv("PYTHONPATH")])
    os.environ.update(PYTHONPATH=os.pathsep.join(paths))

call = partial(recipe_of_call, workflow.is_main_process)


include: "files.smk"
include: "histories.smk"
include: "targets.smk"
