"""The thesis's tables and figures: what each is made from, and its caption."""

from typing import TYPE_CHECKING, Any

from coevo.errors import InputError
from coevo.pipeline.step import Step

if TYPE_CHECKING:
    from coevo.pipeline.plan import Plan

METHODS = {
    "coevolution": "coevolution",
    "complete": "complete evaluation",
    "random": "random evaluation",
    "global_coevolution": "global evaluation coevolution",
    "resource_sharing": "resource sharing",
}
FITNESS_FIGURES = ("coevolution", "global_coevolution", "random", "resource_sharing", "complete")
ENTROPY_FIGURES = ("coevolution", "global_coevolution", "resource_sharing", "random", "complete")
EXAMPLE = (
    "The run is the successful one with the median generation of discovery, or the first seed "
    "if none succeeded."
)


def analyses(plan: "Plan", *kinds: str) -> dict[str, Any]:
    paths = {kind: plan.path(f"analysis/williams/{kind}.nc") for kind in kinds}
    if "central_start" in paths:
        paths["central_start"] = plan.path("analysis/pagie_hogeweg/outcomes.nc")
    return paths


def steps(plan: "Plan") -> dict[str, Step]:
    _check_shape(plan)
    runs, outcomes = plan.run_set(plan.points["williams"]), analyses(plan, "outcomes")
    quality = {"high_quality": plan.config.high_quality}
    found = {
        "analysis/williams/parasite_density": Step(
            "analysis", "analysis.parasite_density:gather_density", outcomes, runs=runs
        ),
        "analysis/williams/quality_clusters": Step(
            "analysis", "analysis.quality:find_clusters", outcomes, quality
        ),
        "analysis/williams/generalisation": Step(
            "analysis", "analysis.generalisation:on_denser_grid", runs=runs
        ),
        "tables/generalisation": Step(
            "table",
            "render.williams_tables:generalisation",
            analyses(plan, "generalisation"),
            caption="The final hosts on a grid of step 0.1, offset by 0.05 from the problems.",
        ),
    }

    def add(name: str, function: str, data: str, caption: str, **arguments: Any) -> None:
        """`name` is the paper's own, such as "Figure 4.6", or "Table: title" for an addition."""
        kind, added = name.split()[0].rstrip(":").lower(), name.partition(": ")[2]
        stem = (added or name).lower().replace(" ", "_").replace(".", "_")
        found[f"{kind}s/williams_{stem}"] = Step(
            kind,
            f"render.{function}",
            analyses(plan, *data.split()),
            arguments,
            title=added or name,
            caption=caption,
        )

    add(
        "Figure: Success rates",
        "quality:success_rates",
        "outcomes",
        "The published success rates and ours, with 95% Wilson intervals.",
    )
    add(
        "Table 3.1",
        "williams_tables:table_3_1",
        "outcomes central_start",
        "Pagie and Hogeweg's results, known here only through the thesis, beside ours. In "
        "coevolution every parasite starts at one central problem; the other two methods have no "
        "parasites, so their runs are those of Table 3.2.",
    )
    add(
        "Table 3.2",
        "williams_tables:table_3_2",
        "outcomes quality_clusters",
        "Runs that produced a stable correct host, and how many of those hosts are of high "
        "quality. Brackets hold 95% Wilson intervals.",
    )
    add(
        "Table 3.3",
        "williams_tables:table_3_3",
        "outcomes",
        "Nodes in the final hosts of all runs, and of the successful ones: mean ± standard "
        "deviation.",
    )
    add("Figure 2.1", "trees:exclusive_or", "", "Exclusive-or as a tree of Or, And and Not.")
    add(
        "Figure 2.2",
        "trees:operators",
        "",
        "Point mutation and crossover, carried out by the engine's own operators. The nodes "
        "concerned are coloured.",
    )
    add(
        "Figure 2.3",
        "target:target_function",
        "",
        "The target function from above, from below and from the side.",
        problem=plan.points["williams"].runs["coevolution"].problem.model_dump(),
    )
    add("Figure 2.4", "trees:example_host", "", "The host (x % y) + −0.356.")
    add(
        "Figure 3.1",
        "quality:clusters",
        "quality_clusters",
        "The true fitness of every stable correct host. The grey band is the widest gap in the "
        "data, and the dashed line is the threshold of high quality.",
    )
    for number, method in enumerate(FITNESS_FIGURES, 2):
        add(
            f"Figure 3.{number}",
            "quality:best_fitness",
            "outcomes",
            f"The best true fitness by generation, in every run of {METHODS[method]}. A dot marks "
            "the final host of a successful run. The lower panel enlarges the upper range.",
            method=method,
        )
    for number, method in enumerate(ENTROPY_FIGURES, 1):
        add(
            f"Figure 4.{number}",
            "diversity:examples",
            "entropy",
            f"Phenotype entropy in the first four seeds of {METHODS[method]}. A dashed line marks "
            "the first correct host.",
            method=method,
        )
    for number, method, every in ((6, "coevolution", 10), (7, "global_coevolution", 5)):
        add(
            f"Figure 4.{number}",
            "parasites:snapshots",
            "parasite_density",
            f"Where the parasites are, through one run of {METHODS[method]}. {EXAMPLE} Frames "
            "from the first correct host on are outlined.",
            method=method,
            every=every,
        )
    add(
        "Figure: Diversity",
        "diversity:all_runs",
        "entropy",
        "The first hypothesis, on all runs: mean phenotype entropy with 95% intervals, before any "
        "host is correct, and aligned on the first correct host.",
    )
    add(
        "Figure: Targeting",
        "parasites:targeting",
        "outcomes parasite_density",
        "The second hypothesis, on all runs, before any host is correct. Above: how much of each "
        "kind of problem the hosts solve. Below: where the parasites are; dotted lines show an "
        "even spread. Means with 95% intervals.",
    )
    add(
        "Table: Hypotheses",
        "williams_tables:hypotheses",
        "outcomes entropy",
        "Both hypotheses in numbers. Each run is averaged over its generations before the first "
        "correct host; brackets hold 95% intervals over runs. Hardness is how many points fewer "
        "of their local parasites the hosts solve.",
    )
    return found


def _check_shape(plan: "Plan") -> None:
    for name, methods in (("williams", set(METHODS)), ("pagie_hogeweg", {"coevolution"})):
        point = plan.points.get(name)
        if not point or len(plan.experiments[name]) > 1 or set(point.runs) != methods:
            raise InputError(
                f"experiments.{name} must keep its methods ({', '.join(sorted(methods))}) and its "
                "one problem, since the paper's tables are made from it; to try others, add an "
                "experiment under a name of your own"
            )
        run = point.runs["coevolution"]
        on_grid = list(run.problem.variables) == ["x", "y"] and not run.problem.samples
        if not on_grid or run.held_out or run.record != "full":
            raise InputError(
                f"experiments.{name} needs a grid over x and y, held_out: 0 and record: full"
            )
