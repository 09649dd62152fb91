"""Functions, domains and data that go straight into Python's calls."""

import gc
import json

import numpy as np
import pandas as pd
import pytest

import coevo
from coevo import InputError

SMALL = {"lattice_size": 6, "generations": 8}
COEVOLUTION = {"host_fitness": "local_error", "parasite_fitness": "own_host_error"}
RNG = np.random.default_rng(0)
FRAME = pd.DataFrame({"Size (cm)": RNG.random(40), "b": RNG.random(40)})
FRAME["z"] = 2 * FRAME["Size (cm)"] - FRAME["b"] + 3
X, Y = FRAME.to_numpy()[:, :2], FRAME["z"].to_numpy()
TAXED = "def taxed(arena, tax):\n    return arena.mean_error() + tax * arena.sizes\n"


def digest(*arguments, **settings):
    return coevo.run(*arguments, **SMALL, **settings).attrs["data_digest"]


def test_a_function_in_memory_gives_what_it_gives_from_a_file(tmp_path):
    (tmp_path / "own.py").write_text(TAXED)
    exec(TAXED, namespace := {})
    taxed, parameters = namespace["taxed"], {"tax": 0.5}
    in_file = {"host_fitness": f"{tmp_path}/own.py:taxed", "parameters": parameters}
    digests = {
        digest("own", methods={"own": in_file}),
        digest(taxed, parameters=parameters),
        digest({**in_file, "host_fitness": taxed}),
        digest("own", config={"methods": {"own": {**in_file, "host_fitness": taxed}}}),
        digest(lambda arena, tax: taxed(arena, tax[0]), parameters={"tax": np.array([0.5])}),
    }
    assert len(digests) == 1
    assert digests != {digest("complete")}


def test_arrays_frames_and_files_give_the_same_run(tmp_path):
    FRAME.to_csv(tmp_path / "data.csv")
    forms = [
        {"problem": FRAME, "target": "z"},
        {"problem": (FRAME[["Size (cm)", "b"]], FRAME["z"])},
        {"problem": tmp_path / "data.csv", "target": "z"},
        {"problem": f"{tmp_path}/data.csv", "target": "z"},
        {"problem": FRAME.assign(note="a"), "target": "z", "inputs": ["Size (cm)", "b"]},
    ]
    assert len({digest("coevolution", held_out=0.25, **form) for form in forms}) == 1
    named, bare = (coevo.run("random", **SMALL, **form) for form in (forms[0], {"problem": (X, Y)}))
    assert named["best_true_fitness"].equals(bare["best_true_fitness"])


@pytest.mark.parametrize(
    ("name", "writer"),
    [
        ("d.csv", "to_csv"),
        ("d.csv.gz", "to_csv"),
        ("d.xlsx", "to_excel"),
        ("d.parquet", "to_parquet"),
    ],
)
def test_a_file_is_read_and_called_by_its_name(name, writer, tmp_path):
    frame = FRAME.round(6)
    getattr(frame, writer)(tmp_path / name, index=False)
    from_file, in_memory = (
        coevo.run_many("random", 1, problem=problem, target="z", **SMALL)
        for problem in (str(tmp_path / name), frame)
    )
    assert (from_file["problem"].item(), in_memory["problem"].item()) == (name, "in-memory")
    assert np.array_equal(from_file["best_true_fitness"], in_memory["best_true_fitness"])


def test_a_history_says_what_made_it_and_why_it_cannot_be_replayed():
    def coevolution(arena):
        return arena.mean_error()

    history = coevo.run(coevolution, problem=(X, Y), **SMALL)
    settings = json.loads(history.attrs["settings"])
    assert history["method"] == "own_coevolution"
    assert settings["definition"]["host_fitness"] == "memory:coevolution"
    assert settings["definition"]["parasite_fitness"] is None
    other = coevo.run(coevolution, problem=(X, Y + 1), **SMALL)
    assert other.attrs["settings"] != history.attrs["settings"]
    history = history.copy()  # only the dataset that was returned holds on to them
    gc.collect()
    with pytest.raises(InputError, match=r"in memory made it \(coevolution; data of shape \(40, 2"):
        coevo.descent(history)


def test_two_lambdas_stay_apart():
    method = {
        "host_fitness": lambda arena: arena.mean_error(arena.parasites[arena.neighbours]),
        "parasite_fitness": lambda arena: arena.errors(arena.parasites),
    }
    assert digest(method) == digest("coevolution")


def test_the_best_host_found_and_the_baselines_on_a_users_test_set():
    noisy = FRAME.assign(z=Y + RNG.normal(0, 0.5, 40))
    train, test = noisy[:30], noisy[30:]
    settings = {"lattice_size": 3, "generations": 60, "mutation_rate": 1, "sample_size": 1}
    history = coevo.run("random", problem=train, target="z", test=test.iloc[:, ::-1], **settings)
    lowest = history["best_true_fitness"].min()
    assert history["best_found_true_fitness"] == lowest < history["final_true_fitness"]

    def with_ones(frame):
        return np.column_stack([frame.iloc[:, :2], np.ones(len(frame))])

    plane = np.linalg.lstsq(with_ones(train), train["z"])[0]
    predictions = {
        "": coevo.Host.from_history(history, "final")(test),
        "best_found_": coevo.Host.from_history(history)(test),
        "constant_": train["z"].median(),
        "linear_": with_ones(test) @ plane,
    }
    for name, predicted in predictions.items():
        assert history[f"{name}held_out_error"] == pytest.approx(abs(test["z"] - predicted).mean())


def test_a_test_frame_is_matched_by_name_whatever_the_names():
    frame = FRAME.set_axis(["x1", "x0", "z"], axis=1)
    history = coevo.run("random", problem=frame, target="z", test=frame[["x0", "x1", "z"]], **SMALL)
    assert history["linear_held_out_error"] < 1e-12


def test_any_loss_can_be_written_from_outputs_and_targets():
    def absolute(arena):
        problems = arena.parasites[arena.neighbours]
        assert np.array_equal(arena.inputs, X)
        return sum(abs(arena.outputs(problems) - arena.targets[problems]).T) / 9

    own = digest({**COEVOLUTION, "host_fitness": absolute}, problem=(X, Y))
    assert own == digest("coevolution", problem=(X, Y))


def test_variation_of_ones_own():
    def onto_the_next(arena, parasites):
        return np.full_like(parasites, arena.generation)

    def grafted(arena, hosts):
        leaves = np.full_like(hosts, arena.domain.parse("x"))
        return arena.domain.graft(leaves, np.full_like(hosts, arena.domain.parse("* y 2.5")))

    method = {**COEVOLUTION, "host_variation": grafted, "parasite_variation": onto_the_next}
    history = coevo.run(method, **SMALL)
    assert history["final_host"] == "* y 2.5"
    assert history["parasites"][1:].max(["row", "column"]).values.tolist() == list(range(8))


@pytest.mark.parametrize(
    ("method", "settings", "message"),
    [
        ("random", {"problem": (X, Y[1:])}, r"\(40, 2\) and y has \(39,\)"),
        (
            "random",
            {"problem": (np.where(X[3, 1] == X, np.nan, X), Y)},
            "X, column 1, row 3 .* NaN",
        ),
        ("random", {"problem": FRAME, "target": "zz"}, "unknown column 'zz'"),
        ("random", {"problem": FRAME}, "target= naming a column"),
        (
            "random",
            {"problem": FRAME, "target": "z", "test": FRAME[["b", "z"]]},
            "lacks a column for the variable .Size_cm",
        ),
        ("random", {"problem": (X, Y), "test": (X, Y), "held_out": 0.2}, "not both"),
        ("random", {"measurements": {"size": lambda arena: arena.sizes}}, "must return one number"),
        ("random", {"measurements": {"x": lambda arena: 1}}, "name of an input"),
        ("random", {"problem": (X, Y), "test": (np.hstack([X, X]), Y)}, "has 4 inputs"),
        (lambda arena, tax: 0, {}, "missing a required argument: 'tax'"),
        ("randon", {"parameters": {"k": 1}}, "did you mean 'random'"),
        (3, {}, "a method is a name, a function or a mapping"),
        ({**COEVOLUTION, "host_variation": lambda arena, hosts: hosts + 10**6}, {}, "not hosts of"),
    ],
)
def test_a_mistake_is_named(method, settings, message):
    with pytest.raises(InputError, match=message):
        coevo.run(method, **SMALL, **settings)


def test_dir_lists_the_interface():
    assert {"run", "run_many", "table", "figure", "descent", "Host"} <= set(dir(coevo))
    assert all(hasattr(coevo, name) for name in dir(coevo))
