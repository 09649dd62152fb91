# What each target stands for. It lists its intermediate files too, or Snakemake would not replace
# a deleted one. `experiment` is None where a rule's wildcard of that name says which.

TABLES_OF_ALL = [f"tables/{stem}" for stem in ("summary", "comparisons", "hosts")]
ITEMS_OF_GAMES = [*TABLES_OF_ALL, "figures/payoffs"]
ITEMS_OF_OTHERS = [
    "tables/success",
    *TABLES_OF_ALL,
    *(f"figures/success_by_{axis}" for axis in ("generation", "evaluations")),
    *(f"figures/{stem}" for stem in ("true_fitness", "true_fitness_by_evaluations", "entropy")),
]
# A study's rules may add to these: a function that gives more of its histories, and more files
# for its reference.
MORE_HISTORIES, MORE_FILES = {}, defaultdict(list)


def evidence(williams, central_start, prefix=""):
    """The analyses that claims are judged on. An input a__b reaches its function as a["b"]."""
    names = ("outcomes", "entropy", "parasite_density", "quality_clusters", "reruns")
    return {
        **{f"williams__{name}": analysis(williams, name) for name in names},
        "williams__central_start": analysis(central_start, "outcomes"),
        **{f"sim_jun__{name}": analysis(prefix + name, "summary") for name in SCHEMA},
        "sim_jun__bounds": analysis(f"{prefix}false_peaks", "bounds"),
    }


EVIDENCE = evidence("williams", "pagie_hogeweg")


def of_each_condition(name, experiment=None, most=None):
    return lambda wildcards: [
        analysis(folder, name) for folder in conditions_of(experiment or wildcards.experiment)
    ][:most]


def labels_of(experiment=None):
    return lambda wildcards: {
        name: each.labels
        for name, each in conditions_of(experiment or wildcards.experiment).items()
    }


def runs_in(experiment):
    return [run for each in conditions_of(experiment).values() for run in each.runs.values()]


@cache
def is_game(experiment):
    """Only a domain of the user's can be a game, and asking runs its code."""
    with explained(f"The experiment {experiment}"):
        kinds = {bool(run.problem.code and preflight.is_game(run)) for run in runs_in(experiment)}
        if len(kinds) > 1:
            raise InputError("It mixes games with problems that have a true fitness: divide it.")
    return kinds.pop()


def items_of(experiment):
    """The texts of its tables and figures. A study's own come first."""
    game, judge = is_game(experiment), settings.experiments[experiment].judge_by
    measured = any(run.definition.measurements for run in runs_in(experiment))
    usual = (ITEMS_OF_GAMES if game else ITEMS_OF_OTHERS) + ["figures/measurements"] * measured
    captions = {name: name for name in usual}
    if game or judge not in (None, "success"):
        captions |= {
            name: f"{name}_by_measure" for name in ("tables/summary", "tables/comparisons")
        }
    if game:
        captions["tables/hosts"] = "tables/hosts_of_game"
    return REPORTED[experiment] | {n: texts_of(f"experiments/{c}") for n, c in captions.items()}


def further_items(wildcards):
    """Those that rules of their own make for the report."""
    names = [n for n in items_of(wildcards.experiment) if n not in ITEMS_OF_GAMES + ITEMS_OF_OTHERS]
    return shown(names, wildcards.experiment)


def of_experiment(key):
    return lambda wildcards: getattr(settings.experiments[wildcards.experiment], key)


def report_inputs(of_game):
    """A rule's outputs are fixed, so games have their own. Snakemake takes the rule that fits,
    since the other asks for a file that nothing makes.
    """

    def fitting(wildcards):
        if is_game(wildcards.experiment) != of_game:
            return f"(not made, as {wildcards.experiment} is {'not ' * of_game}a game)"
        return further_items(wildcards)

    recipe = call(
        "render.experiment_report:everything",
        folder=lambda wildcards: folder_of(wildcards.experiment),
        description=of_experiment("description"),
        texts=lambda wildcards: as_pairs(items_of(wildcards.experiment)),
        labels=labels_of(),
        method_labels=of_experiment("labels"),
        judge_by=of_experiment("judge_by"),
    )
    return [recipe, fitting]


def report_outputs(items):
    return [
        reported(folder_of("{experiment}/report.html"), "Reports"),
        reported(folder_of("{experiment}/runs.csv"), "Data"),
        *(file for name in items for file in files_of(name, "{experiment}")),
    ]


def all_histories(experiment, most_seeds=None):
    """Those of an experiment, or with None of the replication."""
    if experiment:
        more = MORE_HISTORIES[experiment](most_seeds) if experiment in MORE_HISTORIES else []
        return histories_of(conditions_of(experiment), most_seeds) + more
    schema = ["false_peaks"] if most_seeds else settings.schema_experiments
    spatial = histories_of(["williams", "pagie_hogeweg"], most_seeds)
    return spatial + [path for name in schema for path in schema_histories(name)]


def everything_of_the_replication(wildcards):
    return [
        *all_histories(None),
        *EVIDENCE.values(),
        *SUMMARIES,
        analysis("williams", "exact_hosts"),
        analysis("false_peaks", "tracked"),
        *(str(file) for name in REPORTED[None] for file in files_of(name)),
        f"{RESULTS}/claims.csv",
        f"{RESULTS}/report.html",
    ]


def everything_of(experiment, wildcards):
    return [
        *all_histories(experiment),
        *of_each_condition("outcomes", experiment)(wildcards),
        *of_each_condition("entropy", experiment, MOST_PANELS)(wildcards),
        *of_each_condition("best_hosts", experiment, MOST_PANELS)(wildcards),
        *(str(file) for name in items_of(experiment) for file in files_of(name, experiment)),
        f"{folder_of(experiment)}/runs.csv",
        f"{folder_of(experiment)}/report.html",
    ]


def verified_histories(wildcards):
    """The replication's histories, and those of the studies that have been run."""
    most, begun = settings.verify_seeds, Path(RESULTS, "runs").glob("*")
    studies = {EXPERIMENT_OF_FOLDER.get(folder.name) for folder in begun}
    studies = [study for study in settings.reference_studies if study in studies]
    of_studies = dict.fromkeys(path for study in studies for path in all_histories(study, most))
    return [*all_histories(None, most), *filter(os.path.exists, of_studies)]


def verified_tables(wildcards):
    tables = [f"{RESULTS}/{name}.md" for name in REPORTED[None] if name.startswith("tables/")]
    return [] if settings.verify_seeds else [f"{RESULTS}/claims.csv", *tables]


def reference_parts(experiments, wildcards):
    """What the reference keeps of each: its digests, its tables of numbers and one figure."""
    with explained("The config"):
        refuse_to_replace_reference(settings)
    parts = {}
    for each in experiments:
        names = items_of(each) if each else REPORTED[None]
        tables = [n for n in names if n.startswith("tables/") and n != "tables/hosts"]
        first = next(n for n in names if n.startswith("figures/"))
        files = [str(file) for name in tables for file in files_of(name, each)[:2]]
        files += shown([first if each else "figures/williams_diversity"], each) + MORE_FILES[each]
        folder = os.path.relpath(folder_of(each), RESULTS)
        parts[folder] = {"histories": all_histories(each), "files": files}
    return parts


def for_the_reference(*experiments):
    """The inputs of a rule that refreshes the reference of these."""
    parts = partial(reference_parts, experiments)
    return [
        call("jobs.reference:refresh", results=RESULTS, parts=parts),
        lambda w: [path for each in parts(w).values() for paths in each.values() for path in paths],
    ]
