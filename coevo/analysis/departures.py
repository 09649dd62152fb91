"""Where the settings behind some results are not the papers'."""

from collections.abc import Mapping
from typing import Any

import xarray as xr

from coevo.analysis import outcomes as spatial
from coevo.analysis import schema_outcomes as schema
from coevo.analysis.results import our_rate
from coevo.config.published import PAGIE_HOGEWEG, SIM_JUN, WILLIAMS
from coevo.domains.trees.settings import TreeSettings, TreeSource
from coevo.lattice.run import MethodSource
from coevo.schema.settings import SchemaSettings

LEFT_OPEN = ("elite", "replace", "gains")  # by Sim and Jun, so our defaults count as theirs


def from_williams(outcomes: xr.Dataset, central_start: xr.Dataset, threshold: float) -> list[str]:
    found = _differences({"high_quality": threshold}, {"high_quality": WILLIAMS["high_quality"]})
    for runs, start in ((outcomes, None), (central_start, PAGIE_HOGEWEG["parasite_start"])):
        for method in runs["method"].values:
            host, parasite = WILLIAMS["methods"][method]["fitness"]
            expected = {
                **TreeSettings(parasite_start=start).model_dump(mode="json"),
                **TreeSource.checked(WILLIAMS["problem"]).model_dump(mode="json"),
                **MethodSource(host_fitness=host, parasite_fitness=parasite).model_dump(),
            }
            used = spatial.settings_of(runs, method)
            used |= {**used["problem"], **used["definition"]}
            found += _differences(used, expected)
            if (seeds := our_rate(runs, method).runs) < WILLIAMS["runs"]:
                found.append(f"seeds is {seeds}, not {WILLIAMS['runs']}")
    return list(dict.fromkeys(found))


def from_sim_jun(summaries: Mapping[str, xr.Dataset]) -> list[str]:
    defaults = SchemaSettings().model_dump(include=set(LEFT_OPEN))
    found = []
    for name, published in SIM_JUN["settings"].items():
        used = schema.settings_of(summaries[name])
        used["sga_hosts"] = schema.settings_of(summaries[name], "sga")["sga_hosts"]
        expected = {**defaults, **published}
        if name == "false_peaks":
            expected["generations"] = SchemaSettings().generations
        found += [f"{name}: {text}" for text in _differences(used, expected)]
    return found


def _differences(used: Mapping[str, Any], expected: Mapping[str, Any]) -> list[str]:
    return [
        f"{key} is {used[key]}, not {value}"
        for key, value in expected.items()
        if used[key] != value
    ]
