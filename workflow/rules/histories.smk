# The histories that the targets need, and what each of their runs needs.

SNAKEMAKE_MEGABYTES = 400  # for the two copies of Snakemake that run inside a SLURM job
asked_for = {}  # the number of runs in each folder that the targets need


def condition_of(folder):
    with explained("The target"):
        return conditions_of(named(EXPERIMENT_OF_FOLDER, "experiment", folder))[folder]


def histories_of(folders, most_seeds=None):
    chosen = [condition_of(folder) for folder in folders]
    asked_for.update({each.name: each.own_runs(most_seeds) for each in chosen})
    if (runs := sum(asked_for.values())) > MAX_RUNS:
        sys.exit(
            f"These targets have {runs:,} runs or more, and the limit is {MAX_RUNS:,}. "
            "Use fewer seeds, or divide the work into experiments and run each in turn."
        )
    paths = (path for each in chosen for path in condition_histories(RESULTS, each, most_seeds))
    return list(dict.fromkeys(paths))


def histories(wildcards):
    return histories_of([wildcards.experiment])


def schema_histories(experiment):
    with explained("The target"):
        methods = named(SCHEMA_EXPERIMENTS, "experiment", experiment).methods
    return [history_path(RESULTS, experiment, method) for method in methods]


def method_order(wildcards):
    """The first method is the baseline, and Snakemake takes no notice of the order of inputs."""
    if experiment := SCHEMA_EXPERIMENTS.get(wildcards.experiment):
        return experiment.methods
    return list(condition_of(wildcards.experiment).runs)


def planned(wildcards):
    name, method = wildcards.experiment, wildcards.method
    if (seed := wildcards.get("seed")) is None:
        return schema_run(named(SCHEMA_EXPERIMENTS, "experiment", name), name, method, {})
    named(condition_of(name).runs, "method", method)
    return condition_of(name).run(method, int(seed))


@cache
def planner():
    executor, asked = workflow.executor_plugin, workflow.dag_settings
    executes = bool(executor) and not executor.common_settings.dryrun_exec
    forces = bool(asked.forceall or asked.forcerun or asked.forcetargets)
    return Planner(
        RESULTS, Call(executes, executes and executor.common_settings.local_exec, forces)
    )


def run_recipe(wildcards):
    """A history says what it was made from. If that is this recipe, their ages do not matter."""
    path = history_path(RESULTS, wildcards.experiment, wildcards.method, wildcards.get("seed"))
    with explained(f"The method {wildcards.method} of {wildcards.experiment}"):
        recipe = str(recipe_of_run(run := planned(wildcards)))
        is_stale = workflow.is_main_process and not planner().is_current(run, Path(path))
    return recipe if is_stale else ancient(recipe)


def run_threads(wildcards):
    """A run has one thread, but claims more cores if fewer runs than cores fit in memory."""
    if not (workflow.is_main_process and planner().call.is_local):
        return 1
    return math.ceil(workflow.cores / preflight.memory(planned(wildcards)).at_once())


# A job that is tried again asks for more.


def run_memory(wildcards, attempt):
    return SNAKEMAKE_MEGABYTES + attempt * preflight.memory(planned(wildcards)).bytes // 10**6


def run_minutes(wildcards, attempt=1):
    return attempt * preflight.minutes(planned(wildcards))


def analysis_memory(wildcards, input, attempt):
    return SNAKEMAKE_MEGABYTES + attempt * (1_000 + len(input) // 2)


def analysis_minutes(wildcards, input, attempt):
    return attempt * (5 + len(input) // 200)


def rerun_minutes(wildcards, input, attempt):
    return attempt * (10 + len(input) // 5)
