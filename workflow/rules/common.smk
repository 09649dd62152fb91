# What the rules share: the config, the names of files, and the job's command.

import json
import os
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from coevo.config.command_line import workflow_config
from coevo.config.experiments import MOST_PANELS, all_points, schema_run
from coevo.config.replication import CONFIRMED, check_replication, refuse_to_replace_reference
from coevo.schema.settings import SCHEMA_METHODS
from coevo.support.validation import named
from coevo.errors import InputError
from coevo.history import preflight
from coevo.history.identity import identity
from coevo.history.paths import history_path, point_histories
from coevo.jobs import SNAKEFILE, console
from coevo.jobs.planner import ALWAYS, UNLESS_RECORDED, Inspector, write_stamps
from coevo.jobs.recipes import call
from coevo.render.captions import texts_of
from coevo.support.locations import PACKAGE, PROJECT
from coevo.support.sources import digest_files


@contextmanager
def explained(subject):
    """A user's mistake ends the workflow with its message, and no traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"{subject} cannot be used.\n{error}")


with explained("The config"):
    settings = workflow_config(config, workflow.config_settings, sys.argv[1:])
    EXPERIMENTS = all_points(settings)
    check_replication(settings, EXPERIMENTS)

POINTS = {point.name: point for points in EXPERIMENTS.values() for point in points}
RESULTS = settings.results
MAX_RUNS = 20_000
STARTED = time.time()

# printf is part of the shell, so no limit on a program's arguments applies to the description.
JOB = 'printf %s {params.job:q} | "$COEVO_PYTHON" -P -m coevo.jobs {log:q}'
# Named in the command itself, the interpreter's path would rerun everything after a move.
os.environ.update(COEVO_PYTHON=sys.executable)
if PACKAGE.parent == PROJECT:
    # Jobs must import this checkout's code, even if another checkout is the installed one.
    paths = filter(None, [str(PROJECT), os.getenv("PYTHONPATH")])
    os.environ.update(PYTHONPATH=os.pathsep.join(paths))

# A cluster job reads the workflow again, with everything already decided.
PLANNING = workflow.is_main_process
inspector = Inspector(RESULTS)
if PLANNING:
    write_stamps()


wildcard_constraints:
    experiment="[^/]+",
    method="[^/]+",
    seed=r"0|[1-9]\d*",


# The names of files

TABLE_FORMATS = (".csv", ".md", ".tex", ".html")
FIGURE_FORMATS = (".png", ".pdf")
EXHIBITS = {}  # the files of the report's tables and figures, in the order of their rules


def analysis(experiment, name):
    return f"{RESULTS}/analysis/{experiment}/{name}.nc"


def log_of(name):
    return f"{RESULTS}/logs/{name}.log"


def in_formats(names, *suffixes):
    return [f"{RESULTS}/{name}{suffix}" for name in names for suffix in suffixes]


def reported(name, category):
    """A file that Snakemake's own report shows too."""
    return report(
        f"{RESULTS}/{name}", caption=f"{PROJECT}/workflow/report/caption.rst", category=category
    )


def table_files(name):
    return [reported(f"{name}.csv", "Tables"), *in_formats([name], *TABLE_FORMATS[1:])]


def figure_files(name):
    return [reported(f"{name}.png", "Figures"), *in_formats([name], *FIGURE_FORMATS[1:])]


def table(stem):
    """The files of one of the report's tables."""
    return EXHIBITS.setdefault(f"tables/{stem}", table_files(f"tables/{stem}"))


def figure(stem):
    """The files of one of the report's figures."""
    return EXHIBITS.setdefault(f"figures/{stem}", figure_files(f"figures/{stem}"))


def shown(names):
    """The form in which a page includes each of these tables and figures."""
    suffixes = {"tables": ".html", "figures": ".png"}
    return [f"{RESULTS}/{name}{suffixes[Path(name).parent.name]}" for name in names]


def texts(names):
    """The titles and captions of a page's tables and figures."""
    return {
        f"{Path(name).parent.name}/{Path(name).name}": list(texts_of(name).values())
        for name in names
    }


def render(function, **arguments):
    """Like `call`, with the caption for Snakemake's own report."""

    def caption(wildcards, output):
        return texts_of(os.path.splitext(output[0].removeprefix(f"{RESULTS}/"))[0])["caption"]

    return {**call(function, **arguments), "caption": caption}


# Histories

asked_for = {}  # the number of runs of each point that the targets need


def histories_of(points, most_seeds=None):
    asked_for.update({point.name: point.own_runs(most_seeds) for point in points})
    if (runs := sum(asked_for.values())) > MAX_RUNS:
        sys.exit(
            f"These targets have {runs:,} runs or more, and the limit is {MAX_RUNS:,}. "
            "Use fewer seeds, or divide the work into experiments and run each in turn."
        )
    paths = (path for point in points for path in point_histories(RESULTS, point, most_seeds))
    return list(dict.fromkeys(paths))


def histories(wildcards):
    with explained("The target"):
        return histories_of([named(POINTS, "experiment", wildcards.experiment)])


def schema_histories(experiment):
    with explained("The target"):
        methods = named(settings.all_schema_experiments, "experiment", experiment).methods
    return [history_path(RESULTS, experiment, method) for method in methods]


def method_order(wildcards):
    """The first method is the baseline, and Snakemake takes no notice of the order of inputs."""
    if point := POINTS.get(wildcards.experiment):
        return list(point.runs)
    return list(settings.all_schema_experiments[wildcards.experiment].methods)


def replication_histories(wildcards, most_seeds=None):
    schema = ["false_peaks"] if most_seeds else settings.schema_experiments
    spatial = histories_of([POINTS["williams"], POINTS["pagie_hogeweg"]], most_seeds)
    return spatial + [path for name in schema for path in schema_histories(name)]


# Runs


def planned(wildcards):
    if (seed := wildcards.get("seed")) is None:
        return schema_run(settings, wildcards.experiment, wildcards.method, {})
    point = named(POINTS, "experiment", wildcards.experiment)
    named(point.runs, "method", wildcards.method)
    return point.run(wildcards.method, int(seed))


def path_of(wildcards):
    return history_path(RESULTS, wildcards.experiment, wildcards.method, wildcards.get("seed"))


def if_out_of_date(wildcards):
    """A stamp that reruns the job if its history was made by other settings, code or files."""
    if not PLANNING:
        return ancient(ALWAYS)
    if (runs_here := workflow.local_exec) and workflow.scheduling_settings:
        # This limit is meant for clusters. It starts a recurring timer with every job, and those
        # soon take a core from the runs. No option turns it off, and no hook comes early enough.
        workflow.scheduling_settings.max_jobs_per_timespan = None
    with explained(f"The method {wildcards.method} of {wildcards.experiment}"):
        stale = inspector.must_rerun(planned(wildcards), Path(path_of(wildcards)), runs_here)
    return ALWAYS if stale else ancient(ALWAYS)


def run_job(wildcards):
    run = identity(planned(wildcards))
    return json.dumps({"identity": run, "results": RESULTS, "output": path_of(wildcards)})


# Resources. A job that is tried again asks for more.

SNAKEMAKE_MEGABYTES = 400  # for the two copies of Snakemake that run inside a SLURM job


def run_memory(wildcards, attempt):
    return SNAKEMAKE_MEGABYTES + attempt * preflight.megabytes(planned(wildcards))


def run_minutes(wildcards, attempt):
    return attempt * preflight.minutes(planned(wildcards))


def longest_first(wildcards):
    return preflight.minutes(planned(wildcards))


def analysis_memory(wildcards, input, attempt):
    return SNAKEMAKE_MEGABYTES + attempt * (1_000 + len(input) // 2)


def analysis_minutes(wildcards, input, attempt):
    return attempt * (5 + len(input) // 200)


# Experiments

TABLES_OF_ALL = ("success", "summary", "comparisons", "hosts")
FIGURES_OF_ALL = ("success_by_generation", "success_by_evaluations", "true_fitness", "entropy")
ANSWERS = {name: experiment.answer for name, experiment in settings.experiments.items()}


def points_of(wildcards):
    with explained("The target"):
        return named(EXPERIMENTS, "experiment", wildcards.experiment)


def of_each_point(name, most=None):
    return lambda wildcards: [analysis(point.name, name) for point in points_of(wildcards)[:most]]


def labels(wildcards):
    return {point.name: point.labels for point in points_of(wildcards)}


def tables_of(experiment):
    stems = filter(None, [ANSWERS.get(experiment), *TABLES_OF_ALL])
    return [f"experiments/{experiment}/tables/{stem}" for stem in stems]


def figures_of(experiment):
    runs = [run for point in EXPERIMENTS[experiment] for run in point.runs.values()]
    measures = any(run.definition.measurements for run in runs)
    stems = filter(None, [ANSWERS.get(experiment), *FIGURES_OF_ALL, measures and "measurements"])
    return [f"experiments/{experiment}/figures/{stem}" for stem in stems]


def experiment_exhibits(wildcards):
    """A study's answer comes first."""
    points_of(wildcards)
    names = tables_of(wildcards.experiment) + figures_of(wildcards.experiment)
    return sorted(names, key=lambda name: Path(name).name != ANSWERS.get(wildcards.experiment))


def study_histories(study):
    """The confirmation has the parts that the replication has."""
    if ANSWERS[study] != "verdicts":
        return histories_of(EXPERIMENTS[study])
    schema = [path for name in CONFIRMED for path in schema_histories(f"confirmation_{name}")]
    return histories_of([POINTS["confirmation"], POINTS["confirmation_central"]]) + schema


# Targets. Each lists its intermediate files too, or Snakemake would not replace a deleted one.


def everything_of_the_replication(wildcards):
    return [
        *replication_histories(wildcards),
        *EVIDENCE["sim_jun"],
        *(path for key, path in EVIDENCE.items() if key != "sim_jun"),
        analysis("williams", "exact_hosts"),
        analysis("false_peaks", "tracked"),
        *(str(file) for files in EXHIBITS.values() for file in files),
        f"{RESULTS}/claims.csv",
        f"{RESULTS}/report.html",
    ]


def everything_of(experiment, wildcards):
    points, folder = EXPERIMENTS[experiment], f"experiments/{experiment}"
    return [
        *study_histories(experiment),
        *(analysis(point.name, "outcomes") for point in points),
        *(analysis(point.name, "entropy") for point in points[:MOST_PANELS]),
        *(analysis(point.name, "best_hosts") for point in points[:MOST_PANELS]),
        *in_formats(tables_of(experiment), *TABLE_FORMATS),
        *in_formats(figures_of(experiment), *FIGURE_FORMATS),
        f"{RESULTS}/{folder}/runs.csv",
        f"{RESULTS}/{folder}/report.html",
    ]


# The reference


def verified_histories(wildcards):
    """The replication's histories, and those of the studies that have been run."""
    most = settings.verify_seeds
    points = [point for study in settings.reference_studies for point in EXPERIMENTS[study]]
    points.append(POINTS["confirmation_central"])
    studies = [path for point in points for path in point_histories(RESULTS, point, most)]
    studies += [path for name in CONFIRMED for path in schema_histories(f"confirmation_{name}")]
    return [
        *replication_histories(wildcards, most),
        *filter(os.path.exists, dict.fromkeys(studies)),
    ]


def kept_of(study):
    """What the reference keeps of a study: its tables of numbers, and one figure."""
    claims = [f"{RESULTS}/experiments/{study}/claims.csv"] if ANSWERS[study] == "verdicts" else []
    tables = [name for name in tables_of(study) if Path(name).name != "hosts"]
    return [*claims, *in_formats(tables, ".csv", ".md"), *shown(figures_of(study)[:1])]


def for_the_reference(study, wildcards):
    """The histories of a study, or of the replication."""
    with explained("The config"):
        refuse_to_replace_reference(settings)
    return study_histories(study) if study else replication_histories(wildcards)
