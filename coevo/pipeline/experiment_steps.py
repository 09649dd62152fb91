"""The analyses, tables, figures and report that every spatial experiment has."""

from typing import TYPE_CHECKING, Any

from coevo.pipeline.step import Step
from coevo.render.captions import texts_of

if TYPE_CHECKING:
    from coevo.pipeline.plan import Plan

TABLES = ("success", "summary", "comparisons")
FIGURES = ("success_by_generation", "success_by_evaluations", "true_fitness", "entropy")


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
    for kind, module, items in (("table", "tables", TABLES), ("figure", "figures", FIGURES)):
        for item in items:
            found[f"{folder}/{module}/{item}"] = Step(
                kind,
                f"render.experiment_{module}:{item}",
                data("entropy" if item == "entropy" else "outcomes"),
                labels,
                **texts_of(f"{folder}/{item}"),
            )
    files, texts = exhibits(plan, found)
    found[f"{folder}/runs"] = Step(
        "listing",
        "render.experiment_tables:runs",
        data("outcomes"),
        labels,
        **texts_of(f"{folder}/runs"),
    )
    experiment = plan.config.experiments[name]
    found[f"{folder}/report"] = Step(
        "page",
        "render.experiment_report:experiment_report",
        {"files": files, **data("outcomes")},
        {"name": name, "description": experiment.description, "texts": texts},
        **texts_of(f"{folder}/report"),
        needs=(plan.path(f"{folder}/runs.csv"),),
    )
    return found
