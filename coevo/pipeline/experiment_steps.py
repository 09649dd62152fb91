"""The analyses, tables, figures and report that every spatial experiment has."""

from typing import TYPE_CHECKING, Any

from coevo.pipeline.step import Step

if TYPE_CHECKING:
    from coevo.pipeline.plan import Plan

TABLES = {
    "success": "Successful runs, with 95% Wilson intervals.",
    "summary": "Outcomes. Evaluations per success are all runs' evaluations over the successes; "
    "final true fitness, held-out error and size are medians over the final hosts. Best true "
    "fitness ever is the median of each run's lowest, in any generation.",
    "comparisons": "Each method against the point's first, and each point against the problem's "
    "first. Success: the difference in points, with a 95% Newcombe interval and Fisher's exact "
    "test. True fitness: A, the chance that a run ends lower (better) than a run of the baseline, "
    "with the Mann-Whitney test. Holm's correction covers every test in the table.",
}
FIGURES = {
    "success_by_generation": "The share of runs that have succeeded by each generation.",
    "success_by_evaluations": "The share of runs that have succeeded within a number of "
    "evaluations, counted as the method asks for them.",
    "true_fitness": "The best true fitness: median and quartiles over runs. A run that has "
    "ended keeps its last value.",
    "entropy": "Phenotype entropy: the mean over the runs still going, with a 95% interval.",
}


def steps(plan: "Plan") -> dict[str, Step]:
    found = {}
    for name, point in plan.points.items():
        runs = plan.run_set(point)
        found[f"analysis/{name}/outcomes"] = Step(
            "analysis", "analysis.outcomes:gather_outcomes", runs=runs
        )
        found[f"analysis/{name}/entropy"] = Step(
            "analysis", "analysis.diversity:gather_entropy", runs=runs
        )
    for name in plan.experiments:
        found |= _report_steps(plan, name)
    return found


def exhibits(plan: "Plan", shown: dict[str, Step]) -> tuple[dict[str, str], dict[str, Any]]:
    """What a page needs of the tables and figures among `shown`: their files, and their texts."""
    suffixes = {"table": ".html", "figure": ".png"}
    shown = {name: step for name, step in shown.items() if step.kind in suffixes}
    files = {name: plan.path(name + suffixes[step.kind]) for name, step in shown.items()}
    return files, {name: [step.title, step.caption] for name, step in shown.items()}


def _report_steps(plan: "Plan", name: str) -> dict[str, Step]:
    folder, points = f"experiments/{name}", plan.experiments[name]
    labels = {"labels": {point.name: point.labels for point in points}}

    def data(kind: str) -> dict[str, Any]:
        return {
            kind: {point.name: plan.path(f"analysis/{point.name}/{kind}.nc") for point in points}
        }

    found = {}
    for kind, module, captions in (("table", "tables", TABLES), ("figure", "figures", FIGURES)):
        for item, caption in captions.items():
            found[f"{folder}/{module}/{item}"] = Step(
                kind,
                f"render.experiment_{module}:{item}",
                data("entropy" if item == "entropy" else "outcomes"),
                labels,
                title=item.replace("_", " ").capitalize(),
                caption=caption,
            )
    files, texts = exhibits(plan, found)
    found[f"{folder}/runs"] = Step(
        "listing",
        "render.experiment_tables:runs",
        data("outcomes"),
        labels,
        caption="One row a run.",
    )
    experiment = plan.config.experiments[name]
    found[f"{folder}/report"] = Step(
        "page",
        "render.experiment_report:experiment_report",
        {"files": files, **data("outcomes")},
        {"name": name, "description": experiment.description, "texts": texts},
        caption=f"The report of the experiment {name}.",
        needs=(plan.path(f"{folder}/runs.csv"),),
    )
    return found
