"""Sim and Jun's tables and figures: what each is made from, and its caption."""

from typing import TYPE_CHECKING, Any

from coevo.config.experiments import schema_run
from coevo.errors import InputError
from coevo.pipeline.step import Step

if TYPE_CHECKING:
    from coevo.pipeline.plan import Plan

LONGEST_ENUMERATED = 12
NEEDED = {
    "false_peaks": ("false_peaks", {"sga", "host_parasite", "random_parasites", "sga_equal_cost"}),
    "cart_pole": ("cart_pole", {"sga", "host_parasite", "random_search"}),
    "cart_pole_presence": ("cart_pole", {"host_parasite", "random_search"}),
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

    def add(stem: str, title: str, function: str, data: str, caption: str) -> None:
        folder, name = stem.split("/")
        found[f"{folder}/sim_jun_{name}"] = Step(
            folder.removesuffix("s"),
            f"render.{function}",
            analyses(plan, *data.split()),
            title=title,
            caption=caption,
        )

    add(
        "figures/figure_1",
        "Figure 1",
        "schema_figures:landscape",
        "false_peaks",
        "The false-peaks function of eq. 18, over every string read as a binary number. Rings mark "
        "the strings that no single flip improves.",
    )
    add(
        "figures/figure_2",
        "Figure 2",
        "schema_figures:schema_changes",
        "false_peaks",
        "Instances of the tracked schemata: means over all seeds, with 95% intervals.",
    )
    add(
        "tables/success",
        "Success",
        "schema_tables:success",
        "summaries",
        "Percent of runs, with 95% Wilson intervals, that ever evaluated the optimum and that "
        "hold it at the end: after equal generations, and within the evaluations of the "
        "experiment's cheapest method. For the cart-pole the optimum is a network that balances "
        "and is no larger than the paper's.",
    )
    add(
        "figures/theorems",
        "The schema theorems, by generation",
        "schema_figures:theorems",
        "tracked",
        "Mean instances of each tracked schema, and what each theorem promised one generation "
        "earlier. Without parasites, all four bounds are eq. 9. A bound fails where it lies above "
        "the observed line.",
    )
    add(
        "tables/theorems",
        "The schema theorems, as expectations",
        "schema_tables:theorems",
        "bounds",
        "Every schema on populations from real runs. Breeding is computed exactly, and "
        "parasitizing by Monte Carlo. A case is a population and a schema with a positive bound. "
        "It fails if the expectation falls short by more than the margin, which allows for Monte "
        "Carlo error over all cases, so failures are undercounted. Building blocks are above "
        "average, with order and defining length at most 3. Amounts are in hosts.",
    )
    add(
        "tables/table_1",
        "Table 1",
        "schema_tables:table_1",
        "cart_pole",
        "The limits on the network's structure, and the best network found by the host-parasite "
        "algorithm. The cart-pole is our reconstruction.",
    )
    add(
        "figures/figure_3",
        "Figure 3",
        "cart_pole:block_diagram",
        "cart_pole",
        "How the two populations and the cart-pole are connected in our reconstruction.",
    )
    add(
        "figures/figure_4",
        "Figure 4",
        "cart_pole:mean_fitness",
        "cart_pole",
        "Mean fitness against evaluations, as in the paper, and the best fitness in the "
        "population. Means over seeds with 95% intervals, on our reconstruction.",
    )
    add(
        "figures/network",
        "The best network",
        "cart_pole:best_network",
        "cart_pole",
        "The best network of the host-parasite algorithm (the first seed among ties), and its two "
        "episodes. Dotted lines are the limits.",
    )
    add(
        "tables/networks",
        "Networks found",
        "schema_tables:networks",
        "cart_pole cart_pole_presence",
        "Runs that evaluated a balancing network no larger than the paper's within the paper's 20 "
        "generations, and the fewest weights of any run's best network that balances. Only the "
        "presence encoding can drop a weight.",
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
