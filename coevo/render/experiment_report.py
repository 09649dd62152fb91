"""Everything that any experiment on the lattice gets: its tables, its figures and its page."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from coevo.analysis.conditions import Conditions, Labels, presented
from coevo.analysis.outcomes import is_game, settings_of
from coevo.domains.catalogue import AllSettings, classes_for
from coevo.render import experiment_figures as figures
from coevo.render import experiment_tables as tables
from coevo.render.hosts import best
from coevo.render.pages import load_items, render_page


def everything(
    folder: str,
    description: str,
    texts: dict[str, list[str]],
    labels: Labels,
    method_labels: dict[str, str],
    judge_by: str | None,
    outcomes: Conditions,
    best_hosts: Conditions,
    entropy: Conditions | None = None,
) -> Iterator[tuple[str, Any]]:
    """Each result, with its name in `folder`. The page comes last, since it includes the others."""
    outcomes, best_hosts, entropy = (
        _presented(each, method_labels, judge_by) for each in (outcomes, best_hosts, entropy or {})
    )
    yield "runs", tables.runs(outcomes, labels)
    for table in (tables.summary, tables.comparisons):
        yield f"tables/{table.__name__}", table(outcomes, labels)
    yield "tables/hosts", best(best_hosts, labels)
    if any(map(is_game, outcomes.values())):
        yield "figures/payoffs", figures.payoffs(outcomes, labels)
    else:
        yield "tables/success", tables.success(outcomes, labels)
        for figure in (
            figures.success_by_generation,
            figures.success_by_evaluations,
            figures.true_fitness,
            figures.true_fitness_by_evaluations,
        ):
            yield f"figures/{figure.__name__}", figure(outcomes, labels)
        yield "figures/entropy", figures.entropy(entropy, labels)

    files = {n: Path(folder, n + (".png" if n.startswith("figures") else ".html")) for n in texts}
    page = {
        "name": Path(folder).name,
        "description": description,
        "items": load_items(files, texts),
    }
    yield "report", render_page("experiment.html", conditions=list(_settings(outcomes)), **page)


def measurements(labels: Labels, method_labels: dict[str, str], outcomes: Conditions) -> Figure:
    return figures.measurements(_presented(outcomes, method_labels), labels)


def _presented(each: Conditions, labels: dict[str, str], by: str | None = None) -> Conditions:
    return {name: presented(data, labels, by) for name, data in each.items()}


def _settings(outcomes: Conditions) -> Iterator[dict[str, Any]]:
    thesis = AllSettings().model_dump(mode="json")
    for name, data in outcomes.items():
        used = [settings_of(data, method) for method in data["method"].values]
        changes = {k: v for each in used for k, v in each.items() if v != thesis.get(k, v)}
        _, source = classes_for(problem := used[0]["problem"])
        title = source.stored(problem).title
        yield {"name": name, "problem": title, "seeds": data["seed"].values, "changes": changes}
