"""What the papers' tables and the committed reference require of a config."""

from pathlib import Path

from coevo.config.experiments import Condition, conditions
from coevo.config.model import Config
from coevo.config.reading import read_config
from coevo.config.runs import schema_run
from coevo.errors import InputError
from coevo.support.locations import PROJECT
from coevo.support.validation import named

REFERENCE = PROJECT / "results" / "reference"
SPATIAL = {
    "williams": {"coevolution", "complete", "random", "global_coevolution", "resource_sharing"},
    "pagie_hogeweg": {"coevolution"},
}
# The bit-string experiments that claims rest on, with their problems and methods.
SCHEMA = {
    "false_peaks": ("false_peaks", {"sga", "host_parasite", "random_parasites", "sga_equal_cost"}),
    "cart_pole": ("cart_pole", {"sga", "host_parasite", "random_search"}),
    "cart_pole_presence": ("cart_pole", {"host_parasite", "random_search"}),
}
LONGEST_ENUMERATED = 12  # bits, if every string or schema is to be tested


def check_replication(config: Config) -> None:
    for name, methods in SPATIAL.items():
        _check_spatial(name, conditions(config, name), methods)
    for name in config.schema_experiments:
        _check_schema(config, name)
    for study in config.reference_studies:
        named(config.experiments, "experiment", study, "reference_studies")


def refuse_to_replace_reference(config: Config) -> None:
    """The committed reference is of the default config alone."""
    if Path(config.results, "reference").resolve() == REFERENCE:
        free = {"results_dir", "reference_dir", "reference_studies", "verify_seeds"}
        ours, default = (each.model_dump(exclude=free) for each in (config, read_config()))
        if changed := [key for key in ours if ours[key] != default[key]]:
            raise InputError(
                f"{REFERENCE} holds the results of config/config.yaml, and this config changes "
                f"{', '.join(changed)}. Set another results_dir for a reference of your own."
            )


def _check_spatial(name: str, found: list[Condition], methods: set[str]) -> None:
    if [each.name for each in found] != [name] or set(found[0].runs) != methods:
        raise InputError(
            f"experiments.{name} must keep its methods ({', '.join(sorted(methods))}) and its "
            "one problem, since the paper's tables are made from it; to try others, add an "
            "experiment under a name of your own"
        )
    run = found[0].runs["coevolution"].model_dump()
    on_grid = list(run["problem"].get("variables", ())) == ["x", "y"]
    if not on_grid or run["problem"]["samples"] or run["held_out"] or run["record"] != "full":
        raise InputError(
            f"experiments.{name} needs a grid over x and y, held_out: 0 and record: full"
        )


def _check_schema(config: Config, name: str) -> None:
    run = schema_run(config.schema_experiments[name], name, "sga", {})
    problem, methods = SCHEMA.get(name, (run.problem, set()))
    if run.problem != problem or not methods <= set(config.schema_experiments[name].methods):
        raise InputError(
            f"schema_experiments.{name} must keep the problem {problem} and the methods "
            f"{', '.join(sorted(methods))}; to try others, add one under a name of your own"
        )
    if name == "false_peaks" and (run.length > LONGEST_ENUMERATED or not run.generations):
        raise InputError(
            "schema_experiments.false_peaks: the theorems are tested on every schema, so "
            f"length must be at most {LONGEST_ENUMERATED}, and generations at least 1"
        )
