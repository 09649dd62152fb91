"""The thesis's tables and figures: what each is made from."""

from typing import TYPE_CHECKING, Any

from coevo.errors import InputError
from coevo.pipeline.step import Step
from coevo.render.captions import texts_of

if TYPE_CHECKING:
    from coevo.pipeline.plan import Plan

METHODS = ("coevolution", "complete", "random", "global_coevolution", "resource_sharing")
FITNESS_FIGURES = ("coevolution", "global_coevolution", "random", "resource_sharing", "complete")
ENTROPY_FIGURES = ("coevolution", "global_coevolution", "resource_sharing", "random", "complete")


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
            caption=texts_of("tables/generalisation")["caption"],
        ),
    }

    def add(kind: str, stem: str, function: str, data: str = "", **arguments: Any) -> None:
        name, inputs = f"{kind}s/williams_{stem}", analyses(plan, *data.split())
        found[name] = Step(kind, f"render.{function}", inputs, arguments, **texts_of(name))

    add("figure", "success_rates", "quality:success_rates", "outcomes")
    add("table", "table_3_1", "williams_tables:table_3_1", "outcomes central_start")
    add("table", "table_3_2", "williams_tables:table_3_2", "outcomes quality_clusters")
    add("table", "table_3_3", "williams_tables:table_3_3", "outcomes")
    add("figure", "figure_2_1", "trees:exclusive_or")
    add("figure", "figure_2_2", "trees:operators")
    problem = plan.points["williams"].runs["coevolution"].problem.model_dump()
    add("figure", "figure_2_3", "target:target_function", problem=problem)
    add("figure", "figure_2_4", "trees:example_host")
    add("figure", "figure_3_1", "quality:clusters", "quality_clusters")
    for number, method in enumerate(FITNESS_FIGURES, 2):
        add("figure", f"figure_3_{number}", "quality:best_fitness", "outcomes", method=method)
    for number, method in enumerate(ENTROPY_FIGURES, 1):
        add("figure", f"figure_4_{number}", "diversity:examples", "entropy", method=method)
    for number, method, every in ((6, "coevolution", 10), (7, "global_coevolution", 5)):
        snapshots = ("parasites:snapshots", "parasite_density")
        add("figure", f"figure_4_{number}", *snapshots, method=method, every=every)
    add("figure", "diversity", "diversity:all_runs", "entropy")
    add("figure", "targeting", "parasites:targeting", "outcomes parasite_density")
    add("table", "hypotheses", "williams_tables:hypotheses", "outcomes entropy")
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
