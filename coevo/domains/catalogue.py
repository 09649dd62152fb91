"""Which domain a problem belongs to. Nothing here imports a kernel."""

from collections.abc import Mapping
from typing import Any

from coevo.domains.arrays.run import ArrayRun, ArraySource
from coevo.domains.trees.run import TreeRun
from coevo.domains.trees.settings import TreeSettings, TreeSource
from coevo.lattice.run import ProblemSource, SpatialRun


class AllSettings(TreeSettings):
    """The lattice's settings and every domain's, as the top level of a config holds them."""


def classes_for(problem: Mapping[str, Any]) -> tuple[type[SpatialRun], type[ProblemSource]]:
    """The classes of a run and of its problems, for a problem's keys."""
    return (ArrayRun, ArraySource) if problem.get("domain") else (TreeRun, TreeSource)
