"""Sim and Jun's tables and figures: what each is made from."""

from typing import TYPE_CHECKING, Any

from coevo.config.experiments import schema_run
from coevo.errors import InputError
from coevo.pipeline.step import Step
from coevo.render.captions import texts_of

if TYPE_CHECKING:
    from coevo.pipeline.plan import Plan

LONGEST_ENUMERATED = 12
NEEDED = {
    "false_peaks": ("false_peaks", {"sga", "host_parasite", "random_parasites", "sga_equal_cost"}),
    "cart_pole": ("cart_pole", {"sga", "host_parasite", "random_search"}),
    "cart_pole_presence": ("cart_pole", {"host_parasite", "random_search"}),
}
EXHIBITS = {
    "figures/figure_1": ("schema_figures:landscape", "false_peaks"),
    "figures/figure_2": ("schema_figures:schema_changes", "false_peaks"),
    "figures/discovery": ("schema_figures:discovery", "false_peaks"),
    "tables/success": ("schema_tables:success", "summaries"),
    "tables/controls": ("schema_tables:controls", "summaries"),
    "figures/theorems": ("theorem_figures:theorems", "bounds"),
    "figures/tracked": ("theorem_figures:along_runs", "tracked"),
    "tables/theorems": ("schema_tables:theorems", "bounds"),
    "tables/table_1": ("schema_tables:table_1", "cart_pole"),
    "figures/figure_3": ("cart_pole:block_diagram", "cart_pole"),
    "figures/figure_4": ("cart_pole:mean_fitness", "cart_pole"),
    "figures/network": ("cart_pole:best_network", "cart_pole"),
    "tables/networks": ("schema_tables:networks", "cart_pole cart_pole_presence"),
}


def analyses(plan: "Plan", *kinds: str) -> dict[str, Any]:
    summaries = {
        name: plan.path(f"analysis/{name}/summary.nc") for name in plan.config.schema_experiments
    }
    known = {
        **summaries,
        "summaries": summaries,
        "tracked": plan.path("analysis/false_peaks/tracked.nc"),
        "bounds": plan.path("analysis/false_peaks/bounds.nc"),
    }
    return {kind: known[kind] for kind in kinds}


def steps(plan: "Plan") -> dict[str, Step]:
    _check_shape(plan)
    found = {}
    for name, experiment in plan.config.schema_experiments.items():
        histories = dict(zip(experiment.methods, plan.histories(name), strict=True))
        found[f"analysis/{name}/summary"] = Step(
            "analysis", "analysis.schema_outcomes:summarise", {"histories": histories}
        )
    test = plan.config.theorem_test
    pair = {m: plan.path(f"runs/false_peaks/{m}.nc") for m in ("sga", "host_parasite")}
    found["analysis/false_peaks/tracked"] = Step(
        "analysis",
        "analysis.tracked_schemata:track",
        {"histories": pair},
        {"seeds": test.tracked_seeds},
    )
    found["analysis/false_peaks/bounds"] = Step(
        "analysis",
        "analysis.schema_bounds:check_bounds",
        {"histories": pair},
        test.model_dump(exclude={"tracked_seeds"}),
    )

    for stem, (function, data) in EXHIBITS.items():
        folder, name = stem.replace("/", "/sim_jun_").split("/")
        found[f"{folder}/{name}"] = Step(
            folder.removesuffix("s"),
            f"render.{function}",
            analyses(plan, *data.split()),
            **texts_of(f"{folder}/{name}"),
        )
    return found


def _check_shape(plan: "Plan") -> None:
    for name, experiment in plan.config.schema_experiments.items():
        run = schema_run(plan.config, name, "sga", {})
        problem, methods = NEEDED.get(name, (run.problem, set()))
        if run.problem != problem or not methods <= set(experiment.methods):
            raise InputError(
                f"schema_experiments.{name} must keep the problem {problem} and the methods "
                f"{', '.join(sorted(methods))}; to try others, add one under a name of your own"
            )
        if name == "false_peaks" and (run.length > LONGEST_ENUMERATED or not run.generations):
            raise InputError(
                "schema_experiments.false_peaks: the theorems are tested on every schema, so "
                f"length must be at most {LONGEST_ENUMERATED}, and generations at least 1"
            )
