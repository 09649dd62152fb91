"""The steps that span both papers: claims, the report, and the reference."""

from typing import TYPE_CHECKING, Any

from coevo.config.validation import unknown
from coevo.errors import InputError
from coevo.pipeline import sim_jun_steps, williams_steps
from coevo.pipeline.experiment_steps import TABLES, exhibits
from coevo.pipeline.step import Step
from coevo.render.captions import texts_of

if TYPE_CHECKING:
    from coevo.pipeline.plan import Plan

README_FIGURE = "figures/williams_diversity.png"


def steps(plan: "Plan") -> dict[str, Step]:
    kinds = ("outcomes", "central_start", "entropy", "parasite_density", "quality_clusters")
    data = {
        "williams": williams_steps.analyses(plan, *kinds),
        "sim_jun": sim_jun_steps.analyses(plan, *sim_jun_steps.NEEDED, "bounds"),
    }
    shown = {name: step for name, step in plan.steps.items() if step.title}
    shown = {name: step for name, step in shown.items() if not name.startswith("experiments/")}
    files, texts = exhibits(plan, shown)
    every_problem = sim_jun_steps.analyses(plan, *plan.config.schema_experiments, "bounds")
    claims = plan.path("claims.csv")
    return {
        "claims": Step("listing", "render.claims:claims_table", data, **texts_of("claims")),
        "report": Step(
            "page",
            "render.replication_report:replication_report",
            {"claims": claims, "files": files, **data, "sim_jun": every_problem},
            {"texts": texts},
            **texts_of("report"),
        ),
        **_reference_steps(plan, [name for name in shown if name.startswith("tables/")]),
    }


def _reference_steps(plan: "Plan", tables: list[str]) -> dict[str, Step]:
    config = plan.config
    compared = ["claims.csv", *(f"{name}.md" for name in tables)]
    tables = [*tables, "tables/generalisation"]
    for study in config.reference_studies:
        if study not in config.experiments:
            raise InputError(
                f"reference_studies: {unknown('experiment', study, config.experiments)}"
            )
        tables += [f"experiments/{study}/tables/{table}" for table in TABLES]
    copied = ["claims.csv", "report.html", README_FIGURE]
    copied += [name + suffix for name in tables for suffix in (".csv", ".md")]

    def command(function: str, seeds: int | None, files: list[str], folder: str | None) -> Step:
        """`seeds` limits it to a handful of histories: that many of each spatial method."""
        sets = [plan.run_set(plan.points[name]) for name in ("williams", "pagie_hogeweg")]
        schema = ["false_peaks"] if seeds else list(config.schema_experiments)
        arguments: dict[str, Any] = {
            "results": plan.results,
            "run_sets": [
                runs._replace(seeds=min(seeds or runs.seeds, runs.seeds)) for runs in sets
            ],
            "histories": [path for name in schema for path in plan.histories(name)],
            "files": files,
            "folder": folder,
        }
        needs = [path for runs in arguments["run_sets"] for path in runs.files()]
        needs += [*arguments["histories"], *map(plan.path, files)]
        return Step(
            "command", f"pipeline.reference:{function}", arguments=arguments, needs=tuple(needs)
        )

    handful = config.verify_seeds
    return {
        "reference": command("refresh", None, copied, plan.path("reference")),
        "verify": command("verify", handful, [] if handful else compared, config.reference_dir),
    }
