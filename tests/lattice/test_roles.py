"""Methods from a user's file."""

import runpy

import numpy as np
import pytest
from helpers import ROOT, line_problem, world_of

import coevo
from coevo import InputError
from coevo.lattice import boosting, measurements, methods
from coevo.lattice.built_in import REGISTER

SMALL = {"lattice_size": 6, "generations": 8}


def run_with(folder, code, role="host_fitness", **definition):
    (folder / "mine.py").write_text(f"import numpy as np\n{code}\n")
    definition = {"host_fitness": "complete_error", role: f"{folder}/mine.py:f", **definition}
    return coevo.run("mine", methods={"mine": definition}, **SMALL)


def test_the_config_knows_every_built_in_function():
    defined = {
        name
        for module in (methods, boosting, measurements)
        for name, f in vars(module).items()
        if getattr(f, "__module__", "") == module.__name__ and name[0] != "_"
    }
    assert defined == set(REGISTER)


def test_a_users_copy_of_a_built_in_method_gives_its_history(tmp_path):
    code = "def f(arena): return arena.mean_error(arena.parasites[arena.neighbours])"
    mine = run_with(tmp_path, code, parasite_fitness="own_host_error")
    assert mine.attrs["data_digest"] == coevo.run("coevolution", **SMALL).attrs["data_digest"]


def test_parameters_and_state_reach_the_function(tmp_path):
    code = (
        "def f(arena, step):\n"
        "    arena.state['n'] = arena.state.get('n', 0) + step\n"
        "    return arena.weighted_error(np.arange(676) < arena.state['n'])"
    )
    history = run_with(tmp_path, code, parameters={"step": 2})
    assert history["evaluations"] == 36 * sum(range(2, 17, 2))


@pytest.mark.parametrize(
    ("code", "options", "cause"),
    [
        ("def g(arena): pass", {}, "unknown function 'f'"),
        ("def f(arena): pass", {}, "must return one number a cell"),
        ("def f(arena): return arena.errors(arena.neighbours)", {}, r"shape \(36, 9\)"),
        ("def f(arena): return arena.errors(np.full(36, 676))", {}, "from 0 to 675"),
        ("def f(arena): return arena.weighted_error([1, 2])", {}, r"shape \(676,\)"),
        ("def f(arena): return arena.parasites", {}, "has no parasites"),
        ("def f(arena): return arena.sizes", {"parameters": {"k": 1}}, "takes 'k'"),
        ("def f(arena, fitness): return arena.sizes - 99", {"role": "selection"}, "from 0 to 35"),
    ],
)
def test_a_faulty_function_is_named(tmp_path, code, options, cause):
    with pytest.raises(InputError, match=cause):
        run_with(tmp_path, code, **options)


def test_lexicase_prefers_the_specialist_of_the_first_problem():
    lexicase = runpy.run_path(str(ROOT / "examples" / "lexicase.py"))["lexicase"]
    arena = world_of(["0", "3", *["1.5"] * 7], "complete", **line_problem("x", 0, 3)).arena
    assert lexicase(arena, np.tile([0, 3], (9, 1))).tolist() == [0] * 9
    assert lexicase(arena, np.tile([3, 0], (9, 1))).tolist() == [1] * 9
    assert set(lexicase(arena, np.tile([1, 2], (9, 1)))) <= set(range(2, 9))


def test_an_annotation_may_name_what_is_not_imported():
    def by_size(arena: Arena) -> Sizes:  # noqa: F821
        return arena.sizes

    assert coevo.run(by_size, lattice_size=5, generations=9)["mean_size"][-1] == 1
