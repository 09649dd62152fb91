"""The problems that a run evolves on, and those that it is tested on."""

from collections.abc import Mapping
from typing import Any

from coevo.domains.trees.data.arrays import column_of, is_frame
from coevo.domains.trees.problems import Problems, from_arrays, from_frame, hold_out, load_problems
from coevo.domains.trees.settings import TreeSource
from coevo.errors import InputError
from coevo.lattice.run import IN_MEMORY


def training_and_test(
    source: TreeSource, held_out: float, objects: Mapping[str, Any]
) -> tuple[Problems, Problems]:
    if source.data:
        problems = _from_memory(objects[source.data], source)
        training, test = hold_out(problems, held_out, source.data_seed)
    else:
        training, test = load_problems(source, held_out)
    if not source.test:
        return training, test
    if source.test.startswith(IN_MEMORY):
        test = _from_memory(data := objects[source.test], source)
        if isinstance(data, tuple | list) and not is_frame(data[0]):
            return training, _by_place(test, training.variables)
    else:
        test, _ = load_problems(source.model_copy(update={"csv": source.test}))
    return training, _by_name(test, training)


def _from_memory(data: Any, source: TreeSource) -> Problems:
    if isinstance(data, tuple | list) and len(data) == 2:
        return from_arrays(*data)
    if source.target is None:
        raise InputError("data is a pair (X, y), or a DataFrame with target= naming a column")
    labels = {str(label): label for label in getattr(data, "columns", ())}
    target, *inputs = (labels.get(name, name) for name in (source.target, *source.inputs))
    return from_frame(data, target, inputs)


def _by_place(test: Problems, variables: tuple[str, ...]) -> Problems:
    if len(test.variables) != len(variables):
        raise InputError(
            f"the test set has {len(test.variables)} inputs, and the problem has {len(variables)}"
        )
    return Problems(variables, test.points, test.targets)


def _by_name(test: Problems, training: Problems) -> Problems:
    """By the columns' own names first, since `Na+` and `Na` make variables that are alike."""
    labels = training.labels or training.variables
    order = [
        test.labels.index(label) if label in test.labels else column_of(name, test.labels, "test")
        for label, name in zip(labels, training.variables, strict=True)
    ]
    if len(set(order)) < len(order):
        raise InputError(f"test needs a column for each of {', '.join(labels)}")
    return Problems(training.variables, test.points[order], test.targets)
